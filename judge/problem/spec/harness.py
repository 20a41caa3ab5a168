"""The keys of judge.yaml for exercises on functions and classes: calls, a driver or unit tests."""

import ast
import os
import posixpath
import re
import warnings
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from judge.model import UNANSWERED, Harness, Problem, Test
from judge.problem.spec.fields import Keys
from judge.problem.spec.own_programs import own_path
from judge.problem.spec.pairs import file_names, name_and_role
from judge.problem.spec.tree import files_in, scan
from judge.support.errors import InputError
from judge.support.files import MB, read_limited, read_tree
from judge.support.messages import Message
from judge.support.text import decode

MAX_FILE = 16 * MB
MAX_CALLS = 1000
_HEADERS = (".h", ".hpp", ".hh")
_C = (".c", ".cpp", ".cc", ".cxx")
_LITERAL = re.compile(
    r'''R"(\w*)\([\s\S]*?\)\1"|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//.*'''
)


class Call(Keys, frozen=True):
    call: str
    prints: str | None = None
    transcript: str = ""  # in a handout, which has no solution to run


def tests_of_calls(calls: dict[str, str | Call], checker_args: tuple[str, ...]) -> tuple[Test, ...]:
    whole = {name: Call(each) if isinstance(each, str) else each for name, each in calls.items()}
    return tuple(
        Test(
            name,
            _line(each.call),
            UNANSWERED if each.prints is None else _line(each.prints),
            False,
            checker_args,
            transcript=each.transcript.encode(),
        )
        for name, each in whole.items()
    )


def _line(text: str) -> bytes:
    return (text if not text or text.endswith("\n") else text + "\n").encode()


def with_samples(problem: Problem, names: Sequence[str], file: Path) -> Problem:
    """A unit test may be named without its class or its parameters, and a class stands for all of its own."""

    def is_named(test: Test, name: str) -> bool:
        return name == test.name or f"::{name}::" in f"::{test.name.partition('[')[0]}::"

    tests = problem.tests
    for name in names:
        if len({test.suite_file for test in tests if is_named(test, name)}) > 1:
            raise InputError("{}: samples: several files have a test {}; name its file too", file, repr(name))
        if not any(is_named(test, name) for test in tests):
            known = ", ".join(test.name for test in tests[:20])
            raise InputError("{}: samples: no test is called {}; there are {}", file, repr(name), known)
    return problem.with_each_test(
        lambda test: replace(test, sample=test.sample or any(is_named(test, name) for name in names))
    )


def harness_of(
    problem: Problem,
    file: Path,
    hand_in: tuple[str, ...],
    has_calls: bool,
    driver: str,
    unit_tests: tuple[str, ...],
    home: Path,
) -> Harness | None:
    """The files of a suite keep their places below `home`."""
    if has_calls + bool(driver) + bool(unit_tests) > 1:
        raise InputError("{}: give only one of `calls`, `driver` and `unit_tests`", file)
    for name in hand_in:
        named = PurePosixPath(name)
        if not re.fullmatch(r"[\w .+-]+(?:/[\w .+-]+)*", name) or ".." in named.parts or not named.suffix:
            raise InputError("{}: hand_in: {} is not a file's name with its suffix", file, repr(name))
    if has_calls:
        return _for_calls(problem, file, hand_in or tuple(e.path.name for e in problem.solutions[:1]))
    if not (driver or unit_tests):
        return Harness("program", hand_in, ready=True) if hand_in else problem.harness
    if unit_tests and problem.tests:
        raise InputError("{}: `unit_tests` need a folder with no other tests", file)
    key = "driver" if driver else "unit_tests"
    paths = [own_path(name, file, key) for name in unit_tests or [driver]]
    for path in paths:
        if path.is_dir() if driver else not (path.is_dir() or path.suffix in (".py", ".java")):
            raise InputError("{}: {}: {} is not a source file that can be used here", file, key, path.name)
    is_suite = len(paths) > 1 or paths[0].is_dir() or (home != problem.folder and not driver)
    home = home if is_suite else paths[0].parent
    start, entries = _files_at(paths, home, problem, hand_in)
    if len({PurePosixPath(name).suffix for name in entries}) != 1:
        raise InputError(
            "{}: unit_tests: give either Java files or Python files, which in a folder are called "
            "test*.py or *_test.py",
            file,
        )
    for name in entries:
        if name.endswith(".py"):
            _require_python(decode(start[name]), Message("{}", home / name))
    hand_in = hand_in or _inferred(entries, start, home, problem, file)
    if both := next((name for name in entries if name in hand_in), None):
        raise InputError("{}: {} cannot be both the teacher's and in `hand_in`", file, both)
    files = _given(problem, hand_in, home, start)
    return Harness("driver" if driver else "unit_tests", hand_in, files, entries[0], entries * is_suite)


def _files_at(
    paths: list[Path], home: Path, problem: Problem, hand_in: tuple[str, ...]
) -> tuple[dict[str, bytes], tuple[str, ...]]:
    """Those files and all in those folders; and which of them are to be run."""
    solutions = {each.path for each in problem.solutions}
    students = {PurePosixPath(name).name.lower() for name in hand_in}
    files, entries = {}, []
    for path in paths:
        for each in files_in(scan(path.resolve()), path) if path.is_dir() else [path]:
            if each == path or (
                solutions.isdisjoint((each, *each.parents)) and each.name.lower() not in students
            ):
                name = Path(os.path.relpath(each, home)).as_posix()
                if name.startswith("../"):
                    raise InputError("{}: lies outside {}", each, home)
                files[name] = read_limited(each, MAX_FILE)
                if each == path or any(map(each.match, ("test*.py", "*_test.py", "*.java"))):
                    entries.append(name)
    return files, tuple(dict.fromkeys(entries))


def _for_calls(problem: Problem, file: Path, hand_in: tuple[str, ...]) -> Harness:
    endings = {PurePosixPath(name).suffix for name in hand_in}
    if endings <= {""}:
        raise _needs_hand_in(file)
    if endings.isdisjoint((".py", ".java", *_C, *_HEADERS)):
        raise InputError(
            "{}: `calls` work in Python, C, C++ and Java; for another language, use `driver`", file
        )
    if len(problem.tests) > MAX_CALLS:
        raise InputError("{}: more than {} calls", file, f"{MAX_CALLS:,}")
    calls = {test.name: test.input for test in problem.tests if isinstance(test.input, bytes)}
    for test in problem.tests:
        where = Message("{}: calls: {}", file, test.name)
        if not calls.get(test.name, b"").strip():
            raise InputError("{}: is not a call; `calls` need a folder with no other tests", where)
        if test.answer == UNANSWERED and not problem.solutions:
            raise InputError("{}: say what it `prints`, or name your own program as the `solution`", where)
        (_require_python if ".py" in endings else _require_brackets)(calls[test.name].decode(), where)
    name = "calls.py" if ".py" in endings else "calls.java" if ".java" in endings else "calls.h"
    files = _given(problem, hand_in, problem.folder, {name: b"".join(calls.values())})
    return Harness("calls", hand_in, {each: data for each, data in files.items() if each != name})


def _needs_hand_in(file: Path) -> InputError:
    return InputError(
        "{}: say which files a student supplies, with a line such as `hand_in: [stack.py]`", file
    )


def _inferred(
    entries: tuple[str, ...], files: dict[str, bytes], home: Path, problem: Problem, file: Path
) -> tuple[str, ...]:
    """A file beside the teacher's could be a helper or the model answer, and only the teacher knows."""
    from judge.program.sources.wanted import wanted_by

    named = (name for entry in entries for name in wanted_by(entry, files[entry], problem.packages))
    wanted = [
        name for name in dict.fromkeys(named) if not any(f"/{own}".endswith(f"/{name}") for own in files)
    ]
    solutions = [each.path for each in problem.solutions]
    beside = [name for name in wanted if (home / name).exists() and home / name not in solutions]
    if len(wanted) != 1 if entries[0].endswith(".py") else beside:
        raise _needs_hand_in(file)
    return tuple(wanted)


def _given(
    problem: Problem, hand_in: tuple[str, ...], folder: Path, start: dict[str, bytes]
) -> dict[str, bytes]:
    """The teacher's code, the files beside it that it names, and all that is in include/."""
    from judge.program.sources.wanted import wanted_by

    solutions = [each.path for each in problem.solutions]
    students = {PurePosixPath(name).name.lower() for name in hand_in}
    beside = {
        name
        for inner in {"", *map(posixpath.dirname, start)}
        for name in (posixpath.join(inner, each) for each in file_names(folder / inner))
        if (folder / name).is_file() and (folder / name).resolve().is_relative_to(problem.folder.resolve())
        if posixpath.basename(name).lower() not in (*students, "judge.yaml")
        and folder / name not in solutions
        if not name_and_role(name)[1] and (hand_in or not name.endswith((".java", *_C)))
    }
    files, waiting = dict(start), list(start.items())
    for path in solutions:  # a header that students were given, and need not hand in
        if path.suffix in (*_C, *_HEADERS) and path.is_file():
            headers = wanted_by(path.name, read_limited(path, MAX_FILE))
            waiting.append(("model.h", "".join(f'#include "{name}"\n' for name in headers).encode()))
    for name, code in waiting:
        for new in sorted(_named_by(name, code, beside) - files.keys()):
            files[new] = read_limited(folder / new, MAX_FILE)
            waiting.append((new, files[new]))
    if (include := problem.folder / "include").is_dir() and not problem.include:
        scan(include.resolve())  # refuses a link that leads out of it
        files |= {name: data for name, data in read_tree(include).items() if name.lower() not in students}
    return files


def _named_by(name: str, code: bytes, names: set[str]) -> set[str]:
    from judge.program.sources.wanted import wanted_by

    path, text = PurePosixPath(name), decode(code)
    if path.suffix not in (".py", ".java", *_C, *_HEADERS):
        return set()
    named = {*wanted_by(name, code), *re.findall(r"""["'/]([\w.-]+)(?=["'])""", text)}
    if path.suffix == ".java":
        named.update(word + ".java" for word in re.findall(r"\w+", text))
    elif path.suffix in _HEADERS:
        named.update(path.stem + ending for ending in _C if path.stem not in ("model", "calls"))
    elif path.suffix == ".py" and name != "calls.py":
        named.add("conftest.py")
    return (named | {str(path.parent / each) for each in named}) & names


def _require_python(text: str, where: Message) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except SyntaxError as error:
        raise InputError("{}: line {}: {}", where, error.lineno or 1, error.msg) from None
    except (ValueError, RecursionError, MemoryError):
        raise InputError("{}: is not Python that can be read", where) from None


def _require_brackets(text: str, where: Message) -> None:
    """An open one would spoil the calls that are compiled after it."""
    code = _LITERAL.sub("", text)
    if any(code.count(opening) != code.count(closing) for opening, closing in ("()", "[]", "{}")):
        raise InputError("{}: its brackets do not match", where)
