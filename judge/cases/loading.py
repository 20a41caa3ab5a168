"""Importing a problem's reference, and calling it."""

import importlib
import importlib.util
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count, islice
from pathlib import Path
from types import ModuleType
from typing import cast

import msgspec

from judge.cases.interface import Illustrated, Reference
from judge.errors import CannotJudge, InputError
from judge.model import Picture, Problem
from judge.paths import bundled

_PACKAGE = "_judge_reference"  # the name `reference` belongs to whatever else is installed
_importing = threading.Lock()
_serials = count()


def load_reference(problem: Problem) -> Reference:
    """Runs the module in this process, once for each version of its file."""
    path = problem.reference
    if path is None:
        raise InputError("{}: the problem has no reference; name one in judge.yaml", problem.folder)
    try:
        with _importing:
            module = _import(path, path.read_bytes())
    except (Exception, SystemExit) as error:
        raise InputError("{}: the reference cannot be imported: {}", path, _describe(error, path)) from error
    for name in ("solve", "generate"):
        if not callable(getattr(module, name, None)):
            raise InputError("{}: the reference has no function {}", path, name)
    return cast(Reference, module)


@cache
def _import(path: Path, source: bytes) -> ModuleType:
    if path.resolve().parent == bundled("reference"):
        if _PACKAGE not in sys.modules:
            spec = importlib.util.spec_from_file_location(_PACKAGE, path.with_name("__init__.py"))
            assert spec is not None
            sys.modules[_PACKAGE] = importlib.util.module_from_spec(spec)
        return importlib.import_module(f"{_PACKAGE}.{path.stem}")
    # Compiled here, so that no __pycache__ is left in the problem's folder.
    module = ModuleType(f"{_PACKAGE}_{next(_serials)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(source, path, "exec"), vars(module))
    return module


def _describe(error: BaseException, path: Path | None) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")


@contextmanager
def calling(problem: Problem) -> Iterator[Reference]:
    """Yields the reference. Its refusal becomes an InputError, and its crash a CannotJudge."""
    reference = load_reference(problem)
    try:
        yield reference
    except msgspec.ValidationError as error:
        raise CannotJudge(
            "{}: the reference returned the wrong type: {}", problem.reference, error
        ) from error
    except ValueError as error:
        raise InputError("{}: {}", problem.id, error) from error
    except (Exception, SystemExit) as error:
        cause = _describe(error, problem.reference)
        raise CannotJudge("{}: the reference failed: {}", problem.reference, cause) from error


def solve(problem: Problem, text: str) -> str:
    with calling(problem) as reference:
        return msgspec.convert(reference.solve(text), str)


def pictures(problem: Problem, text: str, output: str | None, most: int | None = None) -> list[Picture]:
    """Every query's picture or, given a program's output, that of the first wrong query."""
    if problem.reference is None:
        return []
    with calling(problem) as reference:
        if not isinstance(reference, Illustrated):
            return []
        return msgspec.convert(list(islice(reference.pictures(text, output), most)), list[Picture])


def picture_of_failure(problem: Problem, text: str, wrong_output: str | None) -> Picture | None:
    """A program that crashed or was stopped may have lost output, so which query it failed is not known."""
    drawn = pictures(problem, text, wrong_output, most=2)
    return drawn[0] if len(drawn) == 1 else None
