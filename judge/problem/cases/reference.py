"""A problem's reference, wherever it runs: a bundled or trusted one in this process, any other sandboxed."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from judge.model import Draw, Picture, Problem
from judge.problem.cases.module import Fails, Module
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import Message, outside
from judge.support.paths import bundled

if TYPE_CHECKING:
    from judge.problem.cases.resident import Resident

T = TypeVar("T")
TextCase = tuple[str, str]  # input, answer

_KEPT_RUNNING = 8
_loading = threading.Lock()


class Reference:
    """Its refusal of a request is an InputError, and its crash a CannotJudge."""

    def __init__(self, path: Path, source: bytes, trusted: bool) -> None:
        self.path = path
        is_bundled = path.resolve().parent == bundled("reference")
        self._module = Module() if trusted or is_bundled else _in_sandbox(path)
        outcome, value = self._module.call("load", [str(path), source.hex(), is_bundled], lambda text: None)
        if outcome != "returned":
            raise InputError("{}: the reference cannot be imported: {}", path, self._cause(value))
        self.functions = self._as(list[str], value)
        for name in ("solve", "generate"):
            if name not in self.functions:
                raise InputError("{}: the reference has no function {}", path, name)

    @property
    def stopped(self) -> bool:
        return not (isinstance(self._module, Module) or self._module.close.alive)

    def solve(self, text: str) -> str:
        return self._call(str, "solve", text)

    def generate(self, draw: Draw, seed: int | str, count: int, first: int) -> list[TextCase]:
        """The `first` few of `count` cases."""
        return self._call(list[TextCase], "generate", seed, count, draw.kind, draw.depth, draw.queries, first)

    def case_count(self) -> int:
        """Of `every_case`; 0 without one."""
        return self._call(int, "case_count") if "every_case" in self.functions else 0

    def cases(self, indices: range) -> list[TextCase]:
        return self._call(list[TextCase], "cases", indices.start, indices.stop)

    def join(self, inputs: list[str]) -> str:
        return self._call(str, "join", inputs)

    def pictures(self, text: str, output: str | None, most: int | None) -> list[Picture]:
        return (
            self._call(list[Picture], "pictures", text, output, most) if "pictures" in self.functions else []
        )

    def search(self, seed: int, count: int, fails: Fails) -> None:
        """Asks about `count` inputs of the strategy or, once one fails, about simpler ones."""
        errors = []

        def asked(text: object) -> bool | None:
            try:
                return fails(self._as(str, text))
            except Exception as error:  # not the reference's, so it must not pass through it
                errors.append(error)
                return None

        self._call(object, "search", seed, count, fails=asked)
        if errors:
            raise errors[0]

    def _call(self, kind: type[T], method: str, *arguments: object, fails: Fails = lambda text: None) -> T:
        outcome, value = self._module.call(method, list(arguments), fails)
        if outcome == "refused":
            raise InputError(outside(self._as(str, value)))
        if outcome == "failed":
            raise CannotJudge("{}: the reference failed: {}", self.path, self._cause(value))
        return self._as(kind, value)

    def _cause(self, value: Any) -> Message:
        error, line = self._as(tuple[str, int | None], value)
        return Message("{} (line {})", outside(error), line) if line else outside(error)

    def _as(self, kind: type[T], value: object) -> T:
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            raise CannotJudge("{}: the reference returned the wrong type: {}", self.path, error) from None


def _in_sandbox(path: Path) -> "Resident":
    from judge.problem.cases.resident import Resident

    return Resident(path)


_started = lru_cache(_KEPT_RUNNING)(Reference)


def load_reference(problem: Problem) -> Reference:
    """Started once for each version of its file."""
    assert problem.reference
    with _loading:
        version = problem.reference, problem.reference.read_bytes(), problem.trusts_reference
        if _started(*version).stopped:
            _started.cache_clear()
        return _started(*version)


def pictures(problem: Problem, text: str, output: str | None, most: int | None = None) -> list[Picture]:
    """Every query's picture or, given a program's output, that of the first wrong query."""
    return load_reference(problem).pictures(text, output, most) if problem.reference else []


def picture_of_failure(problem: Problem, text: str, wrong_output: str | None) -> Picture | None:
    """A program that crashed or was stopped may have lost output, so which query it failed is not known."""
    drawn = pictures(problem, text, wrong_output, most=2)
    return drawn[0] if len(drawn) == 1 else None
