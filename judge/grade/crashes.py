"""What a second run tells of a program: where it crashed or ran away, and whether it misuses memory."""

from copy import copy
from functools import partial

from msgspec.structs import replace

from judge.grade.exercises import Exercise, Start
from judge.model import Limits, RunResult, TestResult
from judge.program.build import Program
from judge.program.build.debugging import locate
from judge.program.build.watching import watched
from judge.sandbox import retrying
from judge.support.errors import CannotJudge
from judge.support.messages import NOTHING, Message, joined

_MISUSE = Message("the memory check found a leak or a bad access")
_UNCHECKED = Message("the memory check could not be finished, since it needs more time, memory or stack")
_UNBUILT = Message("the memory check could not be made, since the program does not compile with it")
_MEMORY_STEPS = 64  # in which a watcher reports the way to the limit
_WATCHED_STDERR = 48_000
_SHORTEST_WATCH_S = 0.5  # a runtime must have started, and the input been read


def cause_of_runaway(
    exercise: Exercise, start: Start, result: TestResult, graded: RunResult | None
) -> Message:
    """For a test that passed the limit on time, output or memory. It takes one run, within the time limit.

    If the fault is gone in that run, it depends on the build, so the checks for a crash get a run too.
    """
    from judge.program.diagnosis import OwnCode
    from judge.program.diagnosis.runaways import explain_growth, explain_running, samples_in

    host, limits, grows = exercise.host, exercise.limits, result.verdict == "MLE"
    own, limit_kb = OwnCode(start.program, exercise.own_files), limits.memory_mb * 1024
    if grows and graded and not graded.stopped_by:  # the runtime may have named the place
        named = [each for each in samples_in(graded.stderr, own, lambda _: {}) if each.is_stuck]
        if why := explain_growth(named, own, limit_kb):
            return joined([result.cause, why])
    with host.cores.shared():
        step_kb = int(limit_kb) // _MEMORY_STEPS if grows else 0
        if not (program := watched(host.builder, start.program, limits.compile_s, step_kb)):
            return NOTHING
        seen, time_s = start._replace(program=program), limits.time_s
        if result.verdict == "TLE":
            time_s = max(time_s / 4, min(time_s / 2, _SHORTEST_WATCH_S))
        twin = _twin(exercise, seen, limits)
        request = replace(
            twin.request(seen, limits), cpu_s=time_s, wall_s=time_s, stderr_bytes=_WATCHED_STDERR
        )
        if not (run := twin.run_of(seen, request)):
            return NOTHING
        samples = samples_in(run.stderr, own, partial(locate, host.sandbox, exercise.toolchain, program))
    waits = bool(graded and graded.stopped_by == "wall")  # a watcher's signal cuts C's `sleep` short
    if grows:
        why = explain_growth(samples, own, limit_kb)
    elif run.stopped_by or waits or run.memory_kb > limit_kb:  # the optimiser may have saved that memory
        why = explain_running(samples, own, result.verdict, waits=waits)
    else:
        return cause_in_debug_build(exercise, start, result) if exercise.language.debug else NOTHING
    return why and joined([result.cause, why])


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
        own = OwnCode(program, exercise.own_files)
        places = partial(locate, host.sandbox, start.program.toolchain, program)
        if result.verdict == "RE":
            return explain_crash(run.stderr, own, places, result.cause)
        if result.verdict == "MLE":
            why = explain_memory(run.stderr, own, places)
        else:
            why = explain_crash(
                run.stderr, own, places, Message("built with checks, the program crashes here")
            )
        return why and joined([result.cause, why])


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
            cause = explain_crash(run.stderr, OwnCode(program, exercise.own_files), places, _MISUSE)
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
            self._builds[program.key] = builder.build_for_debugging(program, time_s, "leaks")
        return self._builds[program.key]


def _run(exercise: Exercise, start: Start, limits: Limits, stack_of: Limits) -> RunResult | None:
    twin = _twin(exercise, start, limits)
    stack_bytes = twin.request(start, stack_of).stack_bytes
    return twin.run_of(start, replace(twin.request(start, limits), stack_bytes=stack_bytes))


def _twin(exercise: Exercise, start: Start, limits: Limits) -> Exercise:
    twin = copy(exercise)
    twin.toolchain, twin.limits = start.program.toolchain, limits
    twin.job = replace(exercise.job, draws=False)
    return twin
