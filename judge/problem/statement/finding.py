"""Where each layout keeps its statement."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from judge.problem.spec.bundled import find_bundled
from judge.problem.spec.judge_yaml import read_judge_yaml
from judge.problem.spec.load import MAX_CHAIN, is_polygons
from judge.problem.spec.sites import hydro

_SUFFIXES = (".md", ".tex", ".txt", ".pdf", ".docx", ".doc", ".html")  # the most welcome first
_NAME = re.compile(r"(problem|statement)(?:[._-]([a-z]{2})(?:[_-][a-z]+)?)?(\.[a-z]+)", re.I)
_FOLDERS = ("statement", "problem_statement", "")
_POLYGON_LANGUAGES = {"english": "en", "chinese": "zh"}


class StatementFile(NamedTuple):
    path: Path
    language: str  # empty where the name does not say
    home: Path  # the problem's folder, outside which the statement may use nothing


def statement_files(folder: Path, depth: int = 0) -> list[StatementFile]:
    """The likeliest first. A folder of further tests has the statement of the problem that it names."""
    folder = folder.resolve()
    home = folder.parent if folder.name == "testdata" and hydro.is_export(folder.parent) else folder
    home = folder.parent if folder.name == "tests" and is_polygons(folder.parent) else home
    found = [
        StatementFile(path, (match[2] or "").lower(), home)
        for inner in _FOLDERS
        for path in sorted((home / inner).glob("*"))
        if (match := _NAME.fullmatch(path.name)) and match[3].lower() in _SUFFIXES
    ]
    for pattern in "statements/*/problem.tex", "statements/.pdf/*/problem.pdf":
        for path in sorted(home.glob(pattern)):
            found.append(
                StatementFile(path, _POLYGON_LANGUAGES.get(path.parent.name, path.parent.name), home)
            )
    found = [each for each in found if is_within(each.path, home) and each.path.stat().st_size]
    if not found and depth < MAX_CHAIN and (name := read_judge_yaml(folder).problem):
        return statement_files(find_bundled(name) or folder / os.path.expanduser(name), depth + 1)
    return sorted(found, key=lambda each: _SUFFIXES.index(each.path.suffix.lower()))


def in_language(files: list[StatementFile], language: str) -> list[StatementFile]:
    """Those in this language, or else in the nearest that there is."""
    languages = [each.language for each in files]
    chosen = next((each for each in (language, "", "en", *languages) if each in languages), "")
    return [each for each in files if each.language == chosen]


def is_within(path: Path, home: Path) -> bool:
    return os.path.isfile(path) and path.resolve().is_relative_to(home)
