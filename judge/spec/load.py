"""From what the user typed to the problems that it names, whatever their layout."""

import math
import os
from pathlib import Path
from typing import TypeVar

from msgspec import ValidationError, convert
from msgspec.structs import replace

from judge import paths
from judge.errors import InputError
from judge.messages import Message
from judge.model import Group, Limits, Problem, Test
from judge.spec import bare
from judge.spec.bundled import bundled_folders, find_bundled, suggestion
from judge.spec.extras import FILE_NAME, Extras, read_extras, with_extras
from judge.spec.icpc.package import is_package, load_package
from judge.text import file_name

Node = TypeVar("Node", bound=Group | Test)

MAX_CHAIN = 8  # of folders that each name another problem


def load_problem(name: str, *, time_limit: float | None = None, memory_limit: float | None = None) -> Problem:
    """`name` is a bundled problem's id or alias, or a path. A limit given here overrides the problem's."""
    return _only(load_problems(name, time_limit=time_limit, memory_limit=memory_limit), name)


def load_problems(
    name: str, *, time_limit: float | None = None, memory_limit: float | None = None
) -> list[Problem]:
    """As `load_problem`, but a Lemon contest gives all of its tasks."""
    try:
        given = convert({"time_limit": time_limit, "memory_limit": memory_limit}, Extras)
    except ValidationError:
        raise InputError("a time limit is above 0 and at most 3600 s; a memory limit, 1048576 MB") from None
    try:
        return [_with_readable_names(problem) for problem in _load(_locate(name, Path()), given, 0)]
    except OSError as error:
        raise InputError("{}: {}", error.filename or name, error.strerror) from None


def load_recipe(name: str) -> Problem:
    """Only what the problem's judge.yaml says, so that its tests can be written when there are none yet."""
    folder = _locate(name, Path())
    extras = replace(read_extras(folder), groups={})
    problem = with_extras(Problem(folder.name, folder, {}, Limits(0, 0), Group("", ())), extras)
    if not problem.recipe:
        raise InputError("{}: has no recipe", folder / FILE_NAME)
    return problem


def bundled_problems() -> list[Problem]:
    return [load_problem(str(folder)) for folder in bundled_folders()]


def is_contest(path: Path) -> bool:
    """Whether this is a Lemon contest's folder, or its .cdf file."""
    return bool(_contest_files(path))


def derived_time_limit(problem: Problem, slowest_s: float) -> float:
    """`slowest_s` is the slowest run of the examples whose `time_bound` is "lower"."""
    step = problem.timing.resolution_s
    return round(max(math.ceil(slowest_s * problem.timing.multiplier / step - 1e-9), 1) * step, 9)


def _with_readable_names(problem: Problem) -> Problem:
    """A zip from a Chinese Windows unpacks to names in GBK."""

    def renamed(node: Node) -> Node:
        if isinstance(node, Group):
            node = replace(node, members=tuple(map(renamed, node.members)))
        return node if node.name.isprintable() else replace(node, name=file_name(node.name))

    titles = {language: file_name(title) for language, title in problem.titles.items()}
    return replace(problem, id=file_name(problem.id), titles=titles, root=renamed(problem.root))


def _only(problems: list[Problem], name: str) -> Problem:
    if len(problems) > 1:
        tasks = ", ".join(problem.id for problem in problems)
        raise InputError("{}: a contest of several tasks ({}), where one problem is needed", name, tasks)
    return problems[0]


def _locate(name: str, base: Path) -> Path:
    path = base / os.path.expanduser(name)
    is_bare_name = name == os.path.basename(name)
    is_folder = os.path.isdir(path)
    if is_bare_name and not (is_folder and _holds_a_problem(path)) and (folder := find_bundled(name)):
        path = folder
    elif not name or not os.path.exists(path):
        if is_bare_name:
            raise InputError("{}: not a bundled problem, a folder or a file. {}", name, suggestion(name))
        raise InputError("{}: no such folder or file", name)
    return path.resolve()


def _holds_a_problem(folder: Path) -> bool:
    return is_package(folder) or is_contest(folder) or bare.has_tests(folder)


def _contest_files(path: Path) -> list[Path]:
    if os.path.isdir(path):
        return sorted(path.glob("[!.]*.[cC][dD][fF]"))
    return [path] if path.suffix.lower() == ".cdf" and path.is_file() else []


def _load(path: Path, given: Extras, depth: int) -> list[Problem]:
    if path.is_file() and path.suffix.lower() in (".zip", ".kpp"):
        return _load_archive(path, given, depth)
    contests = _contest_files(path)
    if not contests and not path.is_dir():
        raise InputError("{}: a problem is a folder, a .zip or .kpp archive, or a Lemon .cdf file", path)
    extras = read_extras(contests[0].parent if contests else path)
    extras = replace(
        extras,
        time_limit=given.time_limit or extras.time_limit,
        memory_limit=given.memory_limit or extras.memory_limit,
    )
    if is_package(path):
        problems = [replace(load_package(path), trusted=path.parent == paths.bundled("problems").resolve())]
    elif contests:
        from judge.spec.lemon import load_contest

        problems = load_contest(contests, extras)
    elif extras.problem:
        return [with_extras(bare.load_more_tests(path, _named(path, extras, depth)), extras)]
    else:
        problems = [bare.load_folder(path, extras)]
    if extras.problem:
        raise InputError("{}: problem: only a bare folder can name another", problems[0].folder / FILE_NAME)
    return [with_extras(problem, extras) for problem in problems]


def _load_archive(file: Path, given: Extras, depth: int) -> list[Problem]:
    from judge.spec.archive import unpack

    folder = unpack(file)
    try:
        return _load(folder, given, depth)
    except InputError as error:
        raise InputError(_relocated(error.message, folder, file)) from None


def _relocated(text: str, folder: Path, archive: Path) -> str:
    """The message, with each path in the unpacked folder given as the user knows it."""
    if isinstance(text, Message) and text.template:
        return Message(text.template, *(_relocated(each, folder, archive) for each in text.arguments))
    return text if isinstance(text, Message) else text.replace(str(folder), str(archive))


def _named(folder: Path, extras: Extras, depth: int) -> Problem:
    """The problem that a folder of generated tests belongs to."""
    try:
        path = _locate(extras.problem, folder)
    except InputError as error:
        raise InputError("{}: problem: {}", folder / FILE_NAME, error) from None
    if depth >= MAX_CHAIN:
        raise InputError("{}: problem: the folders name each other in a circle", folder / FILE_NAME)
    return _only(_load(path, extras, depth + 1), extras.problem)
