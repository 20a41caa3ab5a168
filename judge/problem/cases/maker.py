"""Where a problem's new inputs and answers come from: its generator and solution, or else its reference."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from judge.model import UNANSWERED, Draw, Problem, Test
from judge.problem.cases.reference import Reference, TextCase, load_reference
from judge.support.errors import CannotJudge, InputError
from judge.support.files import read_data
from judge.support.text import decode

T = TypeVar("T")
R = TypeVar("R")

SEEDS = 2**31  # a drawn seed fits a C int


class Case(NamedTuple):
    input: bytes
    answer: bytes = UNANSWERED

    @classmethod
    def of(cls, texts: TextCase) -> "Case":
        return cls(texts[0].encode(), texts[1].encode())


class Programs(Protocol):
    """A problem's solution and generator, which run in the sandbox."""

    def answer(self, test: Test, cached: bool) -> bytes: ...
    def transcript(self, test: Test) -> bytes: ...
    def input(self, seed: int, args: tuple[str, ...]) -> bytes: ...
    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]: ...


class CaseMaker:
    def __init__(self, problem: Problem, programs: Programs | None = None) -> None:
        """A problem with no solution and no generator needs no `programs`, and so no sandbox."""
        self.problem = problem
        self._programs = programs

    @cached_property
    def reference(self) -> Reference | None:
        return load_reference(self.problem) if self.problem.reference else None

    def require_solver(self) -> None:
        if not (self.problem.solutions or self.reference):
            raise InputError(
                "{}: nothing supplies its answers; name your own program as `solution` in judge.yaml",
                self.problem.folder,
            )

    def answer(self, test: Test, *, cached: bool = False) -> bytes:
        self.require_solver()
        if self.problem.solutions and self._programs:
            return self._programs.answer(test, cached)
        assert self.reference
        return self.reference.solve(decode(read_data(test.input))).encode()

    def transcript(self, test: Test) -> bytes:
        """Of the solution's run of a call."""
        return self._programs.transcript(test) if self._programs else b""

    def solve(self, input: bytes) -> bytes:
        return self.answer(self.problem.case(input, UNANSWERED))

    def answered(self, case: Case) -> Case:
        return Case(case.input, self.solve(case.input)) if case.answer == UNANSWERED else case

    def case(self, draw: Draw) -> Case:
        """The first of `cases`, made in this thread."""
        if draw.input is not None:
            return self.answered(Case(draw.input.encode()))
        if self.uses_generator(draw):
            return self.answered(self.input(draw))
        return self.cases(draw, 1)[0]

    def cases(self, draw: Draw, count: int) -> list[Case]:
        """The same for the same arguments."""
        if self.uses_generator(draw):
            rng = Random(draw.seed)
            seeds = [draw.seed, *(rng.randrange(SEEDS) for _ in range(count - 1))][:count]
            return list(self.map(lambda seed: self.case(replace(draw, seed=seed)), seeds))
        cases = self.first_inputs(draw, draw.seed, count, count)
        if len(cases) < count:
            raise CannotJudge(
                "{}: the reference generated {} cases of {}", self.problem.reference, len(cases), count
            )
        return cases

    def first_inputs(self, draw: Draw, seed: int | str, count: int, first: int) -> list[Case]:
        """The `first` few of `count` cases, in this thread. Those of a generator are not yet answered."""
        if self.uses_generator(draw):
            rng = Random(seed)
            return [self.input(replace(draw, seed=rng.randrange(SEEDS))) for _ in range(first)]
        assert self.reference
        return list(map(Case.of, self.reference.generate(draw, seed, count, first)))

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """On every core, where there are programs to run."""
        return self._programs.map(function, items) if self._programs else map(function, items)

    def input(self, draw: Draw) -> Case:
        """The generator's, not yet answered."""
        assert self._programs
        return Case(self._programs.input(draw.seed, draw.arguments))

    def uses_generator(self, draw: Draw) -> bool:
        problem = self.problem
        is_for_reference = (draw.kind, draw.depth, draw.queries) != ("any", None, None)
        if not (problem.generator or problem.reference):
            raise InputError(
                "{}: nothing makes new inputs; name a program that prints one as `generator` in judge.yaml",
                problem.folder,
            )
        if draw.args and (is_for_reference or not problem.generator):
            raise InputError("{}: args are for a generator, not for a reference", problem.id)
        if is_for_reference and not problem.reference:
            raise InputError(
                "{}: a kind, a depth and queries are for a reference; a generator takes args", problem.id
            )
        return bool(problem.generator) and not is_for_reference
