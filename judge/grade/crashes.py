"""Where and why a program crashed, as a build with checks tells it."""

from copy import copy
from functools import partial

from msgspec.structs import replace

from judge.grade.exercises import Exercise, Start
from judge.model import TestResult
from judge.program.build.debugging import locate
from judge.support.messages import NOTHING, Message, joined


def cause_in_debug_build(exercise: Exercise, start: Start, result: TestResult) -> Message:
    from judge.program.diagnosis import OwnCode, explain_crash, explain_memory

    host, limits = exercise.host, exercise.limits
    with host.cores.shared():
        if not (program := host.builder.build_for_debugging(start.program, limits.compile_s)):
            return NOTHING
        checked, twin = start._replace(program=program), copy(exercise)
        twin.toolchain, twin.job = program.toolchain, replace(exercise.job, draws=False)
        twin.limits = replace(limits, time_s=2 * limits.time_s + 1, memory_mb=1.25 * limits.memory_mb + 96)
        stack_bytes = twin.request(checked, limits).stack_bytes  # whose end a recursion must now reach
        run = twin.attempt(checked, replace(twin.request(checked, twin.limits), stack_bytes=stack_bytes)).run
        if not (run and run.exit_code):
            return NOTHING
        own = OwnCode(program, exercise.job.source.files)
        places = partial(locate, host.sandbox, start.program.toolchain, program)
        if result.verdict == "MLE":
            why = explain_memory(run.stderr, own, places)
            return why and joined([result.cause, why])
        return explain_crash(run.stderr, own, places, result.cause)
