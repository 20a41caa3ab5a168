"""The keys and files that make a problem homework: its comparison, and each test's arguments and files."""

import os
import shlex
from pathlib import Path

from msgspec.structs import replace

from judge.model import UNANSWERED, Comparison, Problem, Test
from judge.problem.spec.pairs import file_names, name_and_role
from judge.problem.spec.tree import check_link, scan
from judge.support.errors import InputError
from judge.support.files import MB, read_limited
from judge.support.text import decode

_ARGUMENT_BYTES = 30_000
_SUFFIXES = (".args", ".files", ".expected")


def listed(names: str | tuple[str, ...]) -> tuple[str, ...]:
    """A list that may have been written without its brackets."""
    parts = names.split(",") if isinstance(names, str) else names
    return tuple(dict.fromkeys(part.strip() for part in parts if part.strip()))


def with_comparison(problem: Problem, comparison: Comparison, file: Path) -> Problem:
    if comparison == Comparison():
        return problem
    if problem.checker.programs:
        raise InputError(
            "{}: the problem has a checker, so `compare`, `tolerance`, `ignore_case` and `prompts` would do "
            "nothing; remove them or the checker",
            file,
        )
    return problem.with_each_test(
        lambda test: replace(test, checker_args=comparison.applied_to(test.checker_args))
    )


def with_test_files(problem: Problem) -> Problem:
    """Gives each test the X.args, X.files/ and X.expected/ that lie beside its input."""
    folders = {os.path.dirname(test.input) for test in problem.tests if isinstance(test.input, Path)}
    found = {folder: companions for folder in map(Path, folders) if (companions := _companions(folder))}
    if not found:
        return problem

    def completed(test: Test) -> Test:
        if not isinstance(test.input, Path):
            return test
        beside, stem = found.get(test.input.parent, {}), name_and_role(test.input.name)[0].lower()
        args, files, expected = (beside.get(stem + suffix) for suffix in _SUFFIXES)
        test = replace(
            test,
            args=_arguments(args) if args else test.args,
            files=test.files or _folder(files, problem),
            expected=_folder(expected, problem),
        )
        if test.expected and test.answer == UNANSWERED and not (problem.solutions or problem.reference):
            return replace(test, answer=b"", checks_output=False)
        return test

    problem = problem.with_each_test(completed)
    return replace(problem, writes_files=problem.writes_files or any(t.expected for t in problem.tests))


def _companions(folder: Path) -> dict[str, Path]:
    """By lower-case name. Notepad adds .txt to a name."""
    names = file_names(folder)
    plain = {name.lower().removesuffix(".txt"): name for name in names}
    companions = {key: folder / name for key, name in plain.items() if key.endswith(_SUFFIXES)}
    # Some test runners call an answer X.expected, and their files have always been passed over.
    companions = {k: path for k, path in companions.items() if path.is_dir() or not k.endswith(".expected")}
    if companions:
        inputs = {stem.lower() for stem, role in map(name_and_role, names) if role == "in"}
        for name, path in sorted(companions.items()):
            if (stem := name.rpartition(".")[0]) not in inputs:
                raise InputError(
                    "{}: belongs to no test; add the input {}, which may be empty", path, f"{stem}.in"
                )
    return companions


def _arguments(file: Path) -> tuple[str, ...]:
    text = decode(read_limited(file, MB))
    if len(text.encode()) > _ARGUMENT_BYTES or "\0" in text:
        raise InputError("{}: a command line is text of at most {} bytes", file, f"{_ARGUMENT_BYTES:,}")
    try:
        return tuple(shlex.split(text))
    except ValueError:
        raise InputError("{}: a quotation mark is not closed, or a backslash ends the file", file) from None


def _folder(path: Path | None, problem: Problem) -> Path | None:
    if path and not path.is_dir():
        raise InputError(
            "{}: must be a folder, which holds the files under the names that programs use", path
        )
    if path and path.is_symlink():
        check_link(path, problem.folder.resolve())
    return path if path and scan(path.resolve()) else None
