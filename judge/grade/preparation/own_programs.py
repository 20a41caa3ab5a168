"""A problem's solution and generator, each built when it is first needed."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple, TypeVar

from msgspec.structs import replace

from judge.grade.encodings import guessed_for
from judge.grade.exercises import Exercise
from judge.grade.host import Host
from judge.grade.job import Job
from judge.grade.outcome import broken_rules, failure
from judge.grade.preparation.examples import first_runnable
from judge.grade.runs import result_of
from judge.grade.scheduler import Scheduler
from judge.model import UNANSWERED, Check, Checker, Example, Limits, Problem, Test
from judge.model.comparison import FREE_PROMPTS
from judge.problem.keys import key_of_test, setup_key
from judge.sandbox import COMPILE, retrying, streams
from judge.support.cache import digest
from judge.support.errors import CannotJudge, InputError
from judge.support.files import cleaned_blocks
from judge.support.messages import Message, joined
from judge.support.text import excerpt

T = TypeVar("T")
R = TypeVar("R")

_LONGEST_DRIVEN = 100_000  # of a transcript: well short of where a driver stops marking
_GENERATOR_LIMITS = Limits(time_s=30, memory_mb=2048, output_mb=256)


class _Solution(NamedTuple):
    example: Example
    exercise: Exercise
    key: str
    code_page: str  # if its source's had to be guessed


class OwnPrograms:
    def __init__(
        self, problem: Problem, host: Host, scheduler: Scheduler, exercise: Callable[[Job], Exercise]
    ) -> None:
        self._problem, self._host, self._scheduler, self._exercise = problem, host, scheduler, exercise
        self._solution: _Solution | None = None
        self._building = threading.Lock()
        self._printed = threading.local()

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return self._scheduler.pool.map(function, items)

    def answer(self, test: Test, cached: bool) -> bytes:
        """All that the solution prints, but for free prompts, when it is run as a submission is."""
        solution = self._built()
        key = digest("answer", solution.key, key_of_test(test)) if cached else ""
        if key and (known := self._host.cache.get(key, bytes)) is not None:
            return known
        self._printed.pieces = []
        self._printed.output = b""  # in an interactive problem, there is none to keep
        result = result_of(solution.exercise, replace(test, answer=b""))
        if result.verdict == "JE":
            raise CannotJudge("{}: {}", solution.example.path, result.message)
        if result.verdict != "AC":
            given = excerpt(test.input, 60).strip() if isinstance(test.input, bytes) else ""
            where = (
                Message("the input {}", repr(given)) if test.name == "case" else Message("test {}", test.name)
            )
            why = Message("{}: the solution fails on {}: {}", solution.example.path, where, result.message)
            raise InputError(joined([why, result.stderr.rstrip()], "\n"))
        output: bytes = self._printed.output
        if key and self._printed.pieces:
            self._host.cache.put(key + "-transcript", self._transcript(test))
        if FREE_PROMPTS in test.checker_args and solution.exercise.may_prompt:
            output = self._without_prompts(solution.exercise, test, output)
        if key and solution.code_page:
            # Back in the source's own bytes, the answer is known to be a guess, and can cost nobody a point.
            with suppress(UnicodeError):
                output = output.decode().encode(solution.code_page)
        if key:
            self._host.cache.put(key, output)
        return output

    def transcript(self, test: Test) -> bytes:
        key = digest("answer", self._built().key, key_of_test(test)) + "-transcript"
        if (known := self._host.cache.get(key, bytes)) is None:
            self.answer(test, cached=False)
            self._host.cache.put(key, known := self._transcript(test))
        return known

    def _transcript(self, test: Test) -> bytes:
        """An answer that the teacher wrote out is text, so it has no values."""
        from judge.grade.bindings.marks import transcript_of

        is_text = test.answer != UNANSWERED
        whole = transcript_of(each._replace(value=b"") if is_text else each for each in self._printed.pieces)
        is_driven = self._problem.harness and self._problem.harness.kind == "driver"
        return b"" if is_driven and len(whole) > _LONGEST_DRIVEN else whole

    def _without_prompts(self, exercise: Exercise, test: Test, output: bytes) -> bytes:
        from judge.grade.checkers.openings import solutions_opening

        def printed_for(given: bytes) -> tuple[str, bool]:
            self._printed.output = b""
            result = result_of(exercise, replace(test, input=given, answer=b""))
            if result.verdict == "JE":
                raise CannotJudge(result.message)
            return self._printed.output.decode(errors="replace") or result.output, result.verdict == "RE"

        given = b"".join(cleaned_blocks(test.input))
        opening = (
            solutions_opening(output.decode(errors="replace"), printed_for, given) if given.strip() else ""
        )
        return output.removeprefix(opening.encode())

    def input(self, seed: int, args: tuple[str, ...]) -> bytes:
        path = self._problem.generator
        assert path
        program = self._host.own_program(path, self._problem)
        request = program.request(_GENERATOR_LIMITS, (str(seed), *args), writes=True)

        def attempt() -> bytes:
            box = program.box(self._host.sandbox, "generate", COMPILE)
            if not box.holds(program.key):
                box.fill(program.artifact.files, program.key)
            with self._host.cores.shared(), streams.sealed(b"") as stdin, streams.blank() as stdout:
                run = box.run(request, stdin, stdout)
                size = streams.size_of(stdout)
                if failed := failure(run, _GENERATOR_LIMITS, program.toolchain.language, size):
                    command = " ".join([str(seed), *args])
                    cause = joined([failed[1], broken_rules(run)])
                    why = Message("{}: the generator fails with the arguments {}: {}", path, command, cause)
                    raise InputError(joined([why, excerpt(run.stderr[-600:], 600).rstrip()], "\n"))
                return streams.start_of(stdout, size)

        return retrying(attempt)

    def _built(self) -> _Solution:
        with self._building:
            if not self._solution:
                self._solution = self._build()
            return self._solution

    def _build(self) -> _Solution:
        example, source = first_runnable(self._problem.solutions, self._host)
        problem = _for_solution(self._problem)
        exercise = self._exercise(Job(problem, source))
        artifact = exercise.program.artifact
        if artifact.failure:
            why = Message("{}: the solution cannot be used: {}", example.path, artifact.failure)
            raise InputError(joined([why, artifact.messages.rstrip()], "\n"))
        exercise.check = self._keep
        exercise.record = lambda pieces: setattr(self._printed, "pieces", pieces)
        key = digest(setup_key(problem), source, self._host.toolchain_key(source))
        guessed = guessed_for(source, self._host.languages, problem.encoding)
        return _Solution(example, exercise, key, guessed)

    def _keep(self, test: Test, output: BinaryIO) -> Check:
        self._printed.output = streams.start_of(output, streams.size_of(output))
        return Check("AC")


def _for_solution(problem: Problem) -> Problem:
    """With room to spare, so that a tight limit for students or a busy machine costs no answer."""
    limits = problem.limits
    roomy = replace(
        limits,
        time_s=max(2 * limits.time_s, 2),
        memory_mb=max(limits.memory_mb, 1024),
        output_mb=max(limits.output_mb, _GENERATOR_LIMITS.output_mb),
    )
    checker = problem.checker if problem.checker.interactive else Checker()
    return replace(problem, limits=roomy, checker=checker, languages=())
