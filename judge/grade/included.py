"""The teacher's files that join each submission, and the languages that they leave it."""

from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from judge.grade.encodings import in_utf8
from judge.model import Harness, Problem, Source
from judge.program.languages import Language, Languages
from judge.program.sources import entry_of
from judge.program.sources.code import Code
from judge.program.sources.wanted import wanted_by
from judge.support.filenames import suffix
from judge.support.files import read_tree


def with_included(problem: Problem, source: Source, languages: Languages) -> Source:
    """A package's include/ wins where names meet, and a driver in it is the file to start."""
    language = languages.of(source)
    included = in_utf8(Source(_included(problem.include, language)), languages, problem.encoding).files
    return replace(source, files=source.files | included, entry=_driver(included, language) or source.entry)


def harness_for(problem: Problem, language: Language) -> Harness | None:
    """judge.yaml's, with a package's include/ added. A driver in there makes one by itself."""
    stated, included = problem.harness or Harness("program"), _included(problem.include, language)
    if stated.kind != "program":
        return replace(stated, files=included | stated.files)
    if not (entry := _driver(included, language)):
        return None
    hand_in = stated.hand_in or _lacking(entry, included, problem.packages)
    # A script that imports nothing by name finds the student's file in its own way.
    return Harness("driver", hand_in, included, entry) if hand_in or language.main else None


def languages_for(problem: Problem, source: Source, languages: Languages) -> list[Language]:
    """Those in which the exercise can take the source, the likeliest first. Only headers may have two."""
    own = languages.of(source)
    is_headers = bool(own.companions) and not any(suffix(name) in own.suffixes for name in source.files)
    rows = [row for row in languages.rows.values() if row.companions and row.key != own.key]
    others = [
        row for row in rows if is_headers and not source.language and suffix(source.entry) in row.companions
    ]
    return [each for each in (own, *others) if allows(problem, each) and _covers(problem, each, languages)]


def allows(problem: Problem, language: Language) -> bool:
    return not problem.languages or not language.names.isdisjoint(problem.languages)


def _covers(problem: Problem, language: Language, languages: Languages) -> bool:
    harness = problem.harness or Harness("program")
    endings = {suffix(name) for name in (*harness.hand_in, harness.entry)}
    sources = {ending for row in languages.rows.values() for ending in endings.intersection(row.suffixes)}
    own = {*language.suffixes, *(claimed for claimed in language.claims if claimed.islower())}
    headers = {ending for row in languages.rows.values() for ending in endings.intersection(row.companions)}
    if sources.isdisjoint(own) if sources else not headers <= set(language.companions):
        return False
    if harness.kind != "program" or not problem.include:
        return True
    driven = {row.key for row in languages.rows.values() if _driver(_included(problem.include, row), row)}
    return not driven or language.key in driven


def _included(include: Path | None, language: Language) -> dict[str, bytes]:
    folders = [include / name for name in (*sorted(language.names), "default")] if include else []
    return next((read_tree(folder) for folder in folders if folder.is_dir()), {})


def _driver(files: dict[str, bytes], language: Language) -> str:
    kind = replace(language.kind, suffixes=(*language.suffixes, *language.claims))
    entry = entry_of(files, [kind])
    if not entry or not Code((entry,), files[entry], kind).acts:
        return ""
    # Where any file can be started, a driver is known by its name or by importing what is not there.
    is_named = PurePosixPath(entry).stem.lower().strip("_") in ("main", "driver")
    return entry if language.main or is_named or _lacking(entry, files) else ""


def _lacking(entry: str, files: dict[str, bytes], packages: tuple[str, ...] = ()) -> tuple[str, ...]:
    sources = (file for file in files if suffix(file) == suffix(entry))
    wanted = (name for file in sources for name in wanted_by(file, files[file], packages))
    return tuple(dict.fromkeys(name for name in wanted if name not in files))
