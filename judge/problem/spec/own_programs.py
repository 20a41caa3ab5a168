"""The programs that judge.yaml names: the reference, the solution, the generator and the checker."""

import os
from pathlib import Path

from msgspec.structs import replace

from judge.model import Checker, Example, Problem, Promise
from judge.problem.spec.tree import scan
from judge.support import paths
from judge.support.errors import InputError

ACCEPTED = Promise(permitted=frozenset(["AC"]))


def with_programs(problem: Problem, file: Path, reference: str, solution: str, generator: str) -> Problem:
    if reference:
        problem = replace(problem, reference=_reference(reference, file), solutions=())
    if generator:
        problem = replace(problem, generator=own_path(generator, file, "generator"))
    if solution:
        path = own_path(solution, file, "solution")
        listed = tuple(example for example in problem.examples if example.path == path)
        named = listed or (Example(solution, path, (ACCEPTED,), "lower"),)
        examples = problem.examples + (() if listed else named)
        return replace(problem, solutions=named, examples=examples, answers_unproven=True)
    if problem.reference or problem.solutions:
        return problem
    return replace(problem, solutions=tuple(each for each in problem.examples if ACCEPTED in each.promises))


def named_checker(name: str, file: Path, interactive: bool) -> Checker:
    return Checker("kattis", (own_path(name, file, "checker"),), interactive)


def named_jars(names: tuple[str, ...], file: Path) -> tuple[Path, ...]:
    """Each is a jar or a folder of them in the problem's folder, or the whole path of an installed jar."""
    jars: list[Path] = []
    for name in names:
        import zipfile

        path = Path(name) if os.path.isabs(name) else own_path(name, file, "jars")
        found = sorted(path.glob("*.jar")) if path.is_dir() and not os.path.isabs(name) else [path]
        if not (found and all(e.suffix == ".jar" and e.is_file() and zipfile.is_zipfile(e) for e in found)):
            raise InputError("{}: jars: {} is not a .jar file, nor a folder of them", file, repr(name))
        jars += found
    return tuple(jars)


def require_answers(problem: Problem, file: Path) -> None:
    if (unanswered := problem.unanswered) and not (problem.solutions or problem.reference):
        raise InputError(
            "{}: has no .ans or .out file beside it. Add one, or let your own program supply the answers: "
            "put a line such as `solution: model.py` in {}",
            *(unanswered[0].input, file),
        )


def own_path(name: str, file: Path, key: str) -> Path:
    """A source file, or a folder that is one program."""
    path, home = file.parent / name.replace("\\", "/"), file.parent.resolve()
    if not os.path.exists(path) or home not in path.resolve().parents:
        raise InputError("{}: {}: there is no {} in {}", file, key, repr(name), file.parent)
    if path.is_dir():
        scan(path.resolve())  # refuses a link that leads out of it
    elif not path.is_file():
        raise InputError("{}: not a file", path)
    return path


def _reference(name: str, file: Path) -> Path:
    if name.endswith(".py"):
        home, path = file.parent, file.parent / name
    elif Path(name).suffix:
        raise InputError(
            "{}: reference: must be a Python module; for a program that prints answers, write `solution: {}`",
            *(file, name),
        )
    else:
        home = paths.bundled("reference")
        path = home / f"{name}.py"
    if not os.path.isfile(path) or not path.resolve().is_relative_to(home.resolve()):
        raise InputError("{}: reference: there is no {} in {}", file, repr(name), home)
    return path
