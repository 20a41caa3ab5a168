"""Runs the first test that crashed once more, built for debugging, to say where and why."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from judge.grade.exercises.exercise import CrashedRun, Exercise
from judge.model import TestResult
from judge.program.build.debugging import locate
from judge.support.errors import CannotJudge
from judge.support.messages import NOTHING, Message, joined


def with_first_crash_explained(exercise: Exercise, results: tuple[TestResult, ...]) -> tuple[TestResult, ...]:
    """Only that test's message changes. It may quote values of the test, so it is shown only with it."""
    for index, result in enumerate(results):
        if result.verdict in ("RE", "MLE") and (crash := exercise.crashes.get(result.name)):
            with suppress(CannotJudge, OSError):  # an explanation is never worth a verdict
                if message := _explained(exercise, crash, result):
                    explained = replace(result.saying(message), plain_cause=result.cause)
                    return (*results[:index], explained, *results[index + 1 :])
            break
    return results


def _explained(exercise: Exercise, crash: CrashedRun, result: TestResult) -> Message:
    from judge.program.diagnosis import OwnCode, explain_crash, explain_memory

    host = exercise.host
    with host.cores.shared():
        program = host.builder.build_for_debugging(crash.program, exercise.problem.limits.compile_s)
        run = exercise.run_for_debugging(program, crash.test) if program else None
        if not program or not run:
            return NOTHING
        own = OwnCode(program, exercise.job.source.files)
        places = partial(locate, host.sandbox, crash.program.toolchain, program)
        if result.verdict == "MLE":
            why = explain_memory(run.stderr, own, places)
            return why and joined([result.cause, why])
        return explain_crash(run.stderr, own, places, result.cause)
