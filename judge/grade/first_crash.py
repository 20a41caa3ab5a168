"""Runs the first test that crashed once more, built for debugging, to say where and why."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from judge.build.debugging import locate
from judge.diagnosis import OwnCode, explain_crash, explain_memory
from judge.errors import CannotJudge
from judge.grade.exercises.exercise import CrashedRun, Exercise
from judge.messages import NOTHING, Message, joined, parts_of
from judge.model import TestResult


def with_first_crash_explained(exercise: Exercise, results: tuple[TestResult, ...]) -> tuple[TestResult, ...]:
    """Only that test's message changes. It may quote values of the test, so it is shown only with it."""
    for index, result in enumerate(results):
        if result.verdict in ("RE", "MLE") and (crash := exercise.crashes.get(result.name)):
            with suppress(CannotJudge, OSError):  # an explanation is never worth a verdict
                if message := _explained(exercise, crash, result):
                    return (*results[:index], replace(result, message=message), *results[index + 1 :])
            break
    return results


def _explained(exercise: Exercise, crash: CrashedRun, result: TestResult) -> Message:
    host = exercise.host
    with host.cores.shared():
        program = host.builder.build_for_debugging(crash.program, exercise.problem.limits.compile_s)
        run = exercise.run_for_debugging(program, crash.test) if program else None
        if not program or not run:
            return NOTHING
        own = OwnCode(program, exercise.job.source.files)
        places = partial(locate, host.sandbox, crash.program.toolchain, program)
        cause, *rest = _flattened(result.message)
        if result.verdict == "MLE":
            why = explain_memory(run.stderr, own, places)
            return joined([cause, why, *rest]) if why else NOTHING
        why = explain_crash(run.stderr, own, places, cause)
        return joined([why, *rest]) if why else NOTHING


def _flattened(message: str) -> list[str]:
    parts = parts_of(message) if isinstance(message, Message) else (message,)
    return [each for part in parts for each in _flattened(part)] if len(parts) > 1 else [message]
