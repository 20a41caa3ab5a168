"""From what the user typed to the problems that it names, whatever their layout."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from msgspec import ValidationError, convert
from msgspec.structs import replace

from judge.model import Checker, Group, Problem, Test
from judge.problem.spec import bare
from judge.problem.spec.assemble import LeftOut, assemble
from judge.problem.spec.bundled import bundled_folders, find_bundled, suggestion
from judge.problem.spec.icpc.package import is_package, load_package, without_tests
from judge.problem.spec.judge_yaml import FILE_NAME, JudgeYaml, read_judge_yaml, with_judge_yaml
from judge.problem.spec.pairs import file_names, natural_order, numbered_tests
from judge.problem.spec.sites import hydro
from judge.support import paths
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.text import file_name

Node = TypeVar("Node", bound=Group | Test)

MAX_CHAIN = 8  # of folders that each name another problem


def load_problem(name: str, *, time_limit: float | None = None, memory_limit: float | None = None) -> Problem:
    """`name` is a bundled problem's id or alias, or a path. A limit given here overrides the problem's."""
    return _only(load_problems(name, time_limit=time_limit, memory_limit=memory_limit), name)


def load_problems(
    name: str,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    warn: Callable[[Message], None] | None = None,
) -> list[Problem]:
    """As `load_problem`, but a contest gives all of its tasks.

    `warn` is told of each task that is left out. Without it, such a task is an error.
    """
    try:
        given = convert({"time_limit": time_limit, "memory_limit": memory_limit}, JudgeYaml)
    except ValidationError:
        raise InputError("a time limit is above 0 and at most 3600 s; a memory limit, 1048576 MB") from None
    try:
        tasks = _load(_locate(name, Path()), given, 0)
    except OSError as error:
        raise InputError("{}: {}", error.filename or name, error.strerror) from None
    return [_with_readable_names(problem) for problem in _gradable(tasks, warn)]


def load_recipe(name: str) -> Problem:
    """The problem without its tests, so that they can be written when there are none yet."""
    folder = _locate(name, Path())
    judge_yaml = replace(read_judge_yaml(folder), groups={})
    empty = without_tests(folder) if is_package(folder) else assemble(folder, Group("", ()), Checker())
    problem = with_judge_yaml(empty, judge_yaml)
    if not problem.recipe:
        raise InputError("{}: has no recipe", folder / FILE_NAME)
    return problem


def folders_read(name: str) -> list[Path]:
    """All that loading the problem reads: its folder or archive, and the problems that it names."""
    found = [_whole_problem(_locate(name, Path()))]
    if is_contest(found[0]) and found[0].is_file():
        return [found[0].parent]
    while (
        found[-1].is_dir()
        and len(found) <= MAX_CHAIN
        and (named := read_judge_yaml(_home(found[-1])).problem)
    ):
        found.append(_whole_problem(_locate(named, found[-1])))
    return found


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


def _gradable(tasks: list[Problem | LeftOut], warn: Callable[[Message], None] | None) -> list[Problem]:
    problems = [task for task in tasks if isinstance(task, Problem)]
    for task in tasks:
        if isinstance(task, LeftOut):
            if not (warn and problems):
                raise InputError(task.why)
            warn(Message("{}, so that task is left out", task.why))
    return problems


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
    return is_package(folder) or is_contest(folder) or is_polygons(folder) or bare.has_tests(folder)


def is_polygons(folder: Path) -> bool:
    return (folder / "problem.xml").is_file()


def _contest_files(path: Path) -> list[Path]:
    if os.path.isdir(path):
        return sorted(path.glob("[!.]*.[cC][dD][fF]"))
    return [path] if path.suffix.lower() == ".cdf" and path.is_file() else []


def _exported_together(folder: Path) -> list[Path]:
    """The problems of a Hydro export or a Polygon contest, each of which has a folder of its own."""
    if _holds_a_problem(folder):
        return []
    if (folder / "contest.xml").is_file():
        return sorted(filter(is_polygons, folder.glob("problems/*")))
    inner = (folder / name for name in sorted(file_names(folder), key=natural_order))
    return [each for each in inner if each.is_dir() and hydro.is_export(each)]


def _load(path: Path, given: JudgeYaml, depth: int) -> list[Problem | LeftOut]:
    if path.is_file() and path.suffix.lower() in (".zip", ".kpp"):
        return _load_archive(path, given, depth)
    if not (is_contest(path) or path.is_dir()):
        raise InputError("{}: a problem is a folder, a .zip or .kpp archive, or a Lemon .cdf file", path)
    if folders := _exported_together(path):
        if (path / FILE_NAME).exists():
            raise InputError(
                "{}: belongs in the folder of one problem, such as {}", path / FILE_NAME, folders[0]
            )
        return [task for folder in folders for task in _load(folder, given, depth)]
    path = _whole_problem(path)
    home = _home(path)
    judge_yaml = read_judge_yaml(home)
    judge_yaml = replace(
        judge_yaml,
        time_limit=given.time_limit or judge_yaml.time_limit,
        memory_limit=given.memory_limit or judge_yaml.memory_limit,
    )
    if not judge_yaml.problem:
        tasks = _read_layout(path, judge_yaml)
    elif is_package(path) or is_contest(path) or is_polygons(path):
        raise InputError("{}: problem: only a bare folder can name another", home / FILE_NAME)
    else:
        tasks = [bare.load_more_tests(path, _named(path, judge_yaml, depth))]
    return [
        task if isinstance(task, LeftOut) else with_judge_yaml(replace(task, folder=home), judge_yaml)
        for task in tasks
    ]


def _whole_problem(path: Path) -> Path:
    """A package's folder of tests stands for the package, lest its limits and checker be missed."""
    if path.name == "testdata" and hydro.is_export(path.parent) and not read_judge_yaml(path).problem:
        return path.parent
    if path.name == "tests" and is_polygons(path.parent) and numbered_tests(file_names(path)):
        return path.parent
    return path


def _home(path: Path) -> Path:
    """Where the problem's judge.yaml is, or would be."""
    if path.is_file():
        return path.parent
    inner = path / ("testdata" if hydro.is_export(path) else "tests" if is_polygons(path) else "")
    if inner == path or not (inner / FILE_NAME).exists():
        return path
    if (path / FILE_NAME).exists():
        raise InputError("{}: holds both {} and {}; keep one", path, FILE_NAME, f"{inner.name}/{FILE_NAME}")
    return inner


def _read_layout(path: Path, judge_yaml: JudgeYaml) -> list[Problem | LeftOut]:
    if hydro.is_export(path):
        task = bare.load_folder(path / "testdata", judge_yaml, is_hydros=True)
        return [task if isinstance(task, LeftOut) else hydro.named_as_exported(task, path)]
    if is_package(path):
        return [replace(load_package(path), trusted=path.parent == paths.bundled("problems").resolve())]
    if contests := _contest_files(path):
        from judge.problem.spec.sites.lemon import load_contest

        return load_contest(contests, judge_yaml)
    if is_polygons(path):
        from judge.problem.spec.sites.polygon import load_polygon

        return [load_polygon(path)]
    return [bare.load_folder(path, judge_yaml)]


def _load_archive(file: Path, given: JudgeYaml, depth: int) -> list[Problem | LeftOut]:
    from judge.problem.spec.archive import unpack

    folder = unpack(file)
    try:
        tasks = _load(folder, given, depth)
    except InputError as error:
        raise InputError(_relocated(error.message, folder, file)) from None
    return [LeftOut(_relocated(t.why, folder, file)) if isinstance(t, LeftOut) else t for t in tasks]


def _relocated(message: Message, folder: Path, archive: Path) -> Message:
    """The message, with each path in the unpacked folder given as the user knows it."""
    arguments = (
        _relocated(each, folder, archive)
        if isinstance(each, Message)
        else each.replace(str(folder), str(archive))
        for each in message.arguments
    )
    return Message(message.template, *arguments) if message.template else message


def _named(folder: Path, judge_yaml: JudgeYaml, depth: int) -> Problem:
    """The problem that a folder of generated tests belongs to."""
    try:
        path = _locate(judge_yaml.problem, folder)
    except InputError as error:
        raise InputError("{}: problem: {}", folder / FILE_NAME, error) from None
    if depth >= MAX_CHAIN:
        raise InputError("{}: problem: the folders name each other in a circle", folder / FILE_NAME)
    return _only(_gradable(_load(path, judge_yaml, depth + 1), None), judge_yaml.problem)
