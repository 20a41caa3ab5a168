"""What a build with checks tells of a program: where and why it crashed, and whether it misuses memory."""

from copy import copy
from functools import partial

from msgspec.structs import replace

from judge.grade.exercises import Exercise, Start
from judge.model import Limits, RunResult, TestResult
from judge.program.build import Program
from judge.program.build.debugging import locate
from judge.sandbox import retrying
from judge.support.errors import CannotJudge
from judge.support.messages import NOTHING, Message, joined

_MISUSE = Message("the memory check found a leak or a bad access")
_UNCHECKED = Message("the memory check could not be finished, since it needs more time, memory or stack")
_UNBUILT = Message("the memory check could not be made, since the program does not compile with it")


def cause_in_debug_build(exercise: Exercise, start: Start, result: TestResult) -> Message:
    from judge.program.diagnosis import OwnCode, explain_crash, explain_memory

    host, limits = exercise.host, exercise.limits
    with host.cores.shared():
        if not (program := host.builder.build_for_debugging(start.program, limits.compile_s)):
            return NOTHING
        roomy = replace(limits, time_s=2 * limits.time_s + 1, memory_mb=1.25 * limits.memory_mb + 96)
        # The stack stays as it was, since a recursion must now reach its end.
        run = _run(exercise, start._replace(program=program), roomy, stack_of=limits)
        if not (run and run.exit_code):
            return NOTHING
        own = OwnCode(program, exercise.job.source.files)
        places = partial(locate, host.sandbox, start.program.toolchain, program)
        if result.verdict == "MLE":
            why = explain_memory(run.stderr, own, places)
            return why and joined([result.cause, why])
        return explain_crash(run.stderr, own, places, result.cause)


class MemoryCheck:
    """One submission's, under `check_memory`. Time and memory are judged on the ordinary build alone."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._builds: dict[str, Program | None] = {}
        self._is_too_costly = False

    def applied(self, start: Start, result: TestResult) -> TestResult:
        """The result of a test that the program may have passed, once it has been run with the checks."""
        from judge.program.diagnosis import OwnCode, explain_crash, ran_out_of_room

        exercise, limits = self._exercise, self._exercise.limits
        roomy = replace(limits, time_s=10 * limits.time_s + 1, memory_mb=3 * limits.memory_mb + 256)
        with exercise.host.cores.shared():
            if not (program := self._built(start.program)):
                return replace(result, question=result.question or _UNBUILT)
            checked = start._replace(program=program)
            run = None if self._is_too_costly else retrying(lambda: _run(exercise, checked, roomy, roomy))
            if not run or run.stopped_by or (run.exit_code < 0 and ran_out_of_room(run.stderr)):
                self._is_too_costly = True
                return replace(result, question=result.question or _UNCHECKED)
            if run.exit_code >= 0:  # every check ends the program with a signal
                return result
            places = partial(locate, exercise.host.sandbox, start.program.toolchain, program)
            cause = explain_crash(run.stderr, OwnCode(program, exercise.job.source.files), places, _MISUSE)
        plain_cause = _MISUSE if cause else NOTHING
        time_ms, memory_kb = result.time_ms, result.memory_kb
        return TestResult(
            result.name, "RE", time_ms, memory_kb, cause or _MISUSE, result.output, plain_cause=plain_cause
        )

    def _built(self, program: Program) -> Program | None:
        builder, language = self._exercise.host.builder, program.toolchain.language
        if not builder.can_find_leaks(language):
            raise CannotJudge(
                "`check_memory` needs the sanitizers of {}, which do not work here", language.name
            )
        if program.key not in self._builds:
            time_s = 3 * self._exercise.limits.compile_s
            self._builds[program.key] = builder.build_for_debugging(program, time_s, finds_leaks=True)
        return self._builds[program.key]


def _run(exercise: Exercise, start: Start, limits: Limits, stack_of: Limits) -> RunResult | None:
    twin = copy(exercise)
    twin.toolchain, twin.job, twin.limits = (
        start.program.toolchain,
        replace(exercise.job, draws=False),
        limits,
    )
    stack_bytes = twin.request(start, stack_of).stack_bytes
    return twin.attempt(start, replace(twin.request(start, limits), stack_bytes=stack_bytes)).run
