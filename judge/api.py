"""The Python interface, for a course's own tests. docs/results.md is its manual."""

import io
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from judge.model import Check, Draw, Judgement, Problem, Test, TestResult
from judge.problem import cases, spec
from judge.problem.recoding import in_code_page, in_utf8, tidied
from judge.support.errors import CannotJudge, InputError
from judge.support.files import read_data
from judge.support.text import assuming, decode, guess_code_page

__all__ = [
    "CannotJudge",
    "Check",
    "InputError",
    "Judgement",
    "Problem",
    "TestResult",
    "check",
    "generate",
    "grade",
    "load_problem",
    "solve",
]

ProblemName = Problem | str | os.PathLike[str]


def load_problem(
    name: ProblemName,
    *,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    trust_reference: bool = False,
) -> Problem:
    """By id, alias or path. The limits are in seconds and megabytes."""
    if isinstance(name, Problem):
        problem = replace(name, limits=replace(name.limits, memory_mb=memory_limit or name.limits.memory_mb))
        problem = problem.limited_to(time_limit) if time_limit else problem
    else:
        problem = spec.load_problem(os.fspath(name), time_limit=time_limit, memory_limit=memory_limit)
    return replace(problem, trusts_reference=True) if trust_reference else problem


def grade(
    problem: ProblemName,
    source: str | os.PathLike[str],
    *,
    language: str = "",
    std: str = "",
    jobs: int | None = None,
    encoding: str = "",
    on_result: Callable[[TestResult], None] = lambda result: None,
) -> Judgement:
    """Grades a file, or a folder or zip that is one program, on every test."""
    from judge.grade.standby import grader_for
    from judge.program.sources import read_source

    with assuming(encoding):
        problem = replace(load_problem(problem), encoding=encoding)
        with grader_for(problem, jobs) as grader:
            program = replace(read_source(Path(source), grader.languages.kinds), language=language)
            return grader.grade(grader.job(problem, program, std), on_result)


def check(
    problem: ProblemName, input: str | bytes, output: str | bytes, answer: str | bytes | None = None
) -> Check:
    """Whether `output` is right for `input`. The solution, reference or tests supply a missing `answer`."""
    from judge.grade import checkers

    problem = load_problem(problem)
    if problem.checker.interactive:
        raise InputError("{} is interactive, so an output cannot be checked without its program", problem.id)
    text = input if isinstance(input, str) else decode(input)
    own = None if answer is not None or problem.solutions or problem.reference else _own_test(problem, text)
    answer = read_data(own.answer) if own else answer
    expected = read_data(tidied(_encoded(solve(problem, text) if answer is None else answer)))
    printed = _encoded(output)
    if in_code_page(expected):
        expected, printed = (
            read_data(in_utf8(data, guess_code_page(expected))) for data in (expected, printed)
        )
    test = replace(own, answer=expected) if own else problem.case(text.encode(), expected)
    if test.is_compared_loosely and problem.unanswered:  # the other answers show the solution's wording
        from judge.grade.standby import grader_for

        with grader_for(problem) as grader:
            problem = grader.completed(problem)
    if not checkers.needs_sandbox(problem):
        return checkers.check(problem, test, io.BytesIO(printed))

    from judge.grade.standby import grader_for
    from judge.sandbox import streams

    with grader_for(problem) as grader, streams.sealed(printed) as stream:
        return checkers.check(problem, test, stream, grader.host.checkers(problem))


def _own_test(problem: Problem, text: str) -> Test:
    lines = text.rstrip().splitlines()
    found = [test for test in problem.tests if decode(read_data(test.input)).rstrip().splitlines() == lines]
    if len({read_data(test.answer) for test in found}) != 1:  # tests may differ only in their arguments
        raise InputError(
            "nothing supplies this input's answer; give the right output as the fourth argument, ANSWER"
        )
    return found[0]


def solve(problem: ProblemName, input: str) -> str:
    """The canonical answer."""
    with case_maker(load_problem(problem)) as maker:
        return decode(maker.solve(input.encode()))


def generate(
    problem: ProblemName,
    count: int = 10,
    *,
    seed: int = 0,
    kind: Literal["any", "solvable", "unsolvable"] = "any",
    depth: tuple[int, int] | None = None,
    queries: int | None = None,
    args: Sequence[str] = (),
) -> list[tuple[str, str]]:
    """Inputs with their answers: those that `judge gen` writes for the same arguments."""
    draw = Draw(kind, depth, queries, seed, args=args if isinstance(args, str) else tuple(map(str, args)))
    with case_maker(load_problem(problem)) as maker:
        return [(decode(case.input), decode(case.answer)) for case in maker.cases(draw, count)]


@contextmanager
def case_maker(problem: Problem) -> Iterator[cases.CaseMaker]:
    """Starts a grader only for a solution or a generator, so that the rest works without a sandbox."""
    if not (problem.solutions or problem.generator):
        yield cases.CaseMaker(problem)
        return

    from judge.grade.standby import grader_for

    with grader_for(problem) as grader:
        yield grader.case_maker(problem)


def _encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text
