"""Source code to compare, where there is no problem to say which files count: a class's, or a folder's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import filterfalse, takewhile
from pathlib import Path

from judge.course.intake.attempts import attempts_by_student, bundled_names, room_for
from judge.course.intake.download import read_files
from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.owners import Roster, enrol, find_owners
from judge.course.intake.programs.gathering import Gathering
from judge.course.intake.programs.sorting import within_limits
from judge.course.intake.programs.source_file import SourceFile, source_file
from judge.model import File, SourceKind, Student
from judge.program.sources.code import Kinds, kinds_by_suffix
from judge.program.sources.entry import starters
from judge.support.errors import InputError
from judge.support.files import read_limited
from judge.support.text import file_name

Texts = dict[str, str]  # by file name


def read_class_sources(
    submissions: Path, kinds: Sequence[SourceKind], layout: str = "", ignore: Sequence[Path] = ()
) -> dict[Student, list[Texts]]:
    """Each student's programs, from the latest attempt that has any."""
    table = kinds_by_suffix(kinds)
    files = read_files(submissions, partial(room_for, table), ignore)
    # With no problem named, the number of a bundled one is more likely a student's.
    names = {id: tuple(filterfalse(str.isdigit, aliases)) for id, aliases in bundled_names().items()}
    owners = find_owners(files, submissions, ProblemMatcher(names), [], table, layout=layout)
    attempts = attempts_by_student(owners)
    found = {}
    for student in enrol(owners.attempts, owners.system, Roster()).students:
        latest = next(filter(None, (_sources(each.files, table) for each in attempts[student.id])), [])
        found[student] = list(map(_texts, _programs(within_limits(latest))))
    return found


def read_outside(
    paths: Sequence[Path], kinds: Sequence[SourceKind], ignore: Sequence[Path] = ()
) -> dict[str, Texts]:
    """The programs in folders, archives or files, by path: each subfolder that is one, and each file."""
    return {
        prefix + name: _texts(files)
        for path, prefix in _prefixes(paths, kinds).items()
        for name, files in _by_folder(_all_sources(path, kinds, ignore), 0)
    }


def read_starter(paths: Sequence[Path], kinds: Sequence[SourceKind]) -> Texts:
    return {
        prefix + name: text
        for path, prefix in _prefixes(paths, kinds).items()
        for name, text in _texts(_all_sources(path, kinds, ())).items()
    }


def _prefixes(paths: Sequence[Path], kinds: Sequence[SourceKind]) -> dict[Path, str]:
    """What tells the files of one path from another's: its folders below those that all have in common."""
    table = kinds_by_suffix(kinds)
    places = {path: (path.parent if _is_source(path, table) else path).resolve().parts for path in paths}
    levels = zip(*places.values(), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return {path: "".join(f"{file_name(part)}/" for part in parts[shared:]) for path, parts in places.items()}


def _is_source(path: Path, kinds: Kinds) -> bool:
    return path.is_file() and path.suffix.lower() in kinds


def _all_sources(folder: Path, kinds: Sequence[SourceKind], ignore: Sequence[Path]) -> list[SourceFile]:
    table = kinds_by_suffix(kinds)
    if not folder.exists():
        raise InputError("{}: no such file or folder", folder)
    if _is_source(folder, table):
        name = file_name(folder.name)
        files = [File(name, (name,), read_limited(folder, room_for(table, name)))]
    else:
        files = read_files(folder, partial(room_for, table), ignore)
    if not (found := _sources(files, table)):
        raise InputError("{}: holds no source code", folder)
    return found


def _sources(files: Iterable[File], kinds: Kinds) -> list[SourceFile]:
    codes = (source_file(file, set(), kinds) for file in files if not (file.is_folder or file.ignored))
    return [code for code in codes if code and code.is_written]


def _programs(sources: list[SourceFile]) -> list[list[SourceFile]]:
    """One for each file that can be started, and one of whatever is left."""
    if len(sources) < 2 or len(mains := starters(sources)) < 2:
        return [sources] if sources else []
    programs = [Gathering(main, sources).files for main in {main.data: main for main in mains}.values()]
    taken = {file.data for program in programs for file in program}
    rest = [file for file in sources if file.data not in taken]
    return [*programs, rest] if rest else programs


def _by_folder(sources: list[SourceFile], depth: int) -> Iterator[tuple[str, list[SourceFile]]]:
    children = defaultdict(list)
    for source in sources:
        children[source.parts[: depth + 1]].append(source)
    for parts, inside in children.items():
        is_file = all(source.parts == parts for source in inside)
        if is_file or len(starters(inside)) == 1:
            yield "/".join(parts), inside
        else:
            yield from _by_folder(inside, depth + 1)


def _texts(sources: list[SourceFile]) -> Texts:
    return {"/".join(source.parts): source.text for source in sources}
