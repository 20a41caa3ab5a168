"""For the kinds in which a program reads a test's input, and a checker looks at what it wrote."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.exercises.exercise import Exercise, Start
from judge.grade.outcome import failure, thread_failure
from judge.model import Check, Picture, Problem, RunRequest, RunResult, Test, TestResult
from judge.problem import cases
from judge.sandbox import streams
from judge.support.errors import JudgeError
from judge.support.files import cleaned_blocks, read_data
from judge.support.messages import Message
from judge.support.text import decode


@contextmanager
def output_of(exercise: Exercise, start: Start, request: RunRequest) -> Iterator[tuple[RunResult, BinaryIO]]:
    problem = exercise.problem
    with ExitStack() as stack:
        if start.ran:
            yield start.ran[0], stack.enter_context(streams.sealed(start.ran[1]))
            return
        content = chain(cleaned_blocks(start.test.input), [b"" if problem.input_file else start.keys])
        given = stdin = stack.enter_context(streams.sealed(content))
        output = stdout = stack.enter_context(streams.blank())
        if problem.input_file:
            stdin = stack.enter_context(streams.sealed(start.keys))
        if problem.output_file:
            output = stack.enter_context(streams.blank())
        named = (given, output) if problem.output_file else (given,) if problem.input_file else ()
        run = exercise.box(start.program, start.test).run(request, stdin, stdout, named)
        yield exercise.ended(run), output


def assessed(
    exercise: Exercise, test: Test, run: RunResult, output: BinaryIO, check: Check | None = None
) -> TestResult:
    """`check` is the opinion on the output, if there already is one."""
    problem, result = exercise.problem, _verdict(exercise, test, run, output, check)
    if exercise.job.draws and result.verdict not in ("AC", "JE"):
        result = replace(result, picture=_picture(problem, test, output if result.verdict == "WA" else None))
    return result


def _verdict(
    exercise: Exercise, test: Test, run: RunResult, output: BinaryIO, check: Check | None
) -> TestResult:
    file, size = exercise.problem.output_file, streams.size_of(output)
    if failed := failure(run, exercise.limits, exercise.language, size):
        return exercise.result(test, run, *failed, output=output)
    check = check or exercise.opinion(test, output)
    message = check.message
    if check.verdict == "WA" and not check.fraction:
        if failed := thread_failure(run, exercise.limits, exercise.language):
            return exercise.result(test, run, *failed, output=output)
        if file and not size:
            message = Message("nothing was written to {}, where this problem wants the answer", file)
    return exercise.result(test, run, check.verdict, message, output=output, check=check)


def _picture(problem: Problem, test: Test, output: BinaryIO | None) -> Picture | None:
    # Only for the bundled problems: a student's output never reaches a stranger's reference.
    if problem.trusted:
        printed = (
            streams.start_of(output, streams.size_of(output)).decode(errors="replace") if output else None
        )
        with suppress(JudgeError):  # a picture is never worth a verdict
            return cases.picture_of_failure(problem, decode(read_data(test.input)), printed)
    return None
