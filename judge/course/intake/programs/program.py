"""One program: its sources, the data files that it names, and what was guessed on the way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from judge.course.intake.programs.gathering import Gathering, nearness
from judge.course.intake.programs.source_file import SourceFile
from judge.model import Brief, Choice, File, Source
from judge.support.filenames import Parts, folders_of, is_compiled, is_test_data, safe_path, suffix
from judge.support.text import common_length

_BUILT_NAME = re.compile(r"^\.|[{%*$]")  # as in ".txt", "level{n}.txt" and "%d.txt"


@dataclass
class FoundProgram:
    gathering: Gathering
    source: Source
    files: list[File]  # the main one first, and the data files last
    withheld: list[File]  # data files that it names, and is not given
    choice: Choice | None = None


def program_of(gathering: Gathering, others: Sequence[File], problem: Brief) -> FoundProgram:
    """`others` has the student's files that are not source code."""
    files = [code.file for code in gathering.files]
    contents = {code.parts: code.data for code in gathering.files}
    room = problem.code_kb * 1024 - sum(map(len, contents.values()))
    withheld = []
    for file in _named_data(gathering.files, others):
        name = file.parts[-1]
        if name in problem.test_files:
            continue
        # A program may read its own input.txt, if there is one, in place of the test.
        if file.data is None or len(file.data) > room or is_test_data(name):
            withheld.append(file)
        else:
            files.append(file)
            contents[file.parts] = file.data
            room -= len(file.data)
    return FoundProgram(gathering, _source(contents), files, withheld)


def _named_data(sources: list[SourceFile], others: Sequence[File]) -> list[File]:
    """Those whose name or folder is in quotes, or whose suffix is. Of namesakes, the nearest."""
    main = sources[0]
    strings = set().union(*(file.strings for file in sources)) if others else set()
    suffixes = {suffix("x" + text) for text in strings if _BUILT_NAME.search(text)} - {""}
    named: dict[str, list[File]] = {}
    for file in others:
        name, path = file.parts[-1].lower(), file.parts[nearness(file, main) :]
        if not is_compiled(name) and (
            suffix(name) in suffixes or any(part.lower() in strings for part in path)
        ):
            named.setdefault(name, []).append(file)
    nearest = {name: max(nearness(file, main) for file in files) for name, files in named.items()}
    return [file for name, files in named.items() for file in files if nearness(file, main) == nearest[name]]


def _source(contents: dict[Parts, bytes]) -> Source:
    """Names are taken from the folder that the files share. The first file is the main one."""
    shared = common_length(min(parts[:-1] for parts in contents), max(parts[:-1] for parts in contents))
    files: dict[str, bytes] = {}
    folders: set[str] = set()
    for parts, data in contents.items():
        name = safe_path(parts[shared:])
        if name not in files and name not in folders and files.keys().isdisjoint(folders_of(name)):
            files[name] = data
            folders.update(folders_of(name))
    return Source(files, next(iter(files)))
