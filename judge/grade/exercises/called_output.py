"""For the kinds in which the teacher's code prints what the student's returns."""

import re
from functools import partial
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.exercises.exercise import Start
from judge.grade.exercises.harnessed import Harnessed
from judge.grade.exercises.output import assessed, opinion_on
from judge.model import LOOSE_COMPARISONS, Check, RunResult, Test, TestResult
from judge.sandbox import streams
from judge.support.files import read_data
from judge.support.messages import Message

_PRINTS = re.compile(rb"(?i)print|puts|putchar|cout|write|console\.log")
_PRINTS_MORE = Message(
    "the output has the answer, and more that the code may have printed only for debugging"
)


def assessed_call(exercise: Harnessed, start: Start, run: RunResult, output: BinaryIO) -> TestResult:
    result = assessed(exercise, start, run, output, partial(_opinion, exercise, start.test, output))
    if result.verdict == "RE" and (why := exercise.binding.crash_in_teachers_code(result)):
        result = result.saying(why)
    # A loose comparison would also pass a function that prints its result and returns nothing.
    strict = (each for each in result.passes_with if not any(mode in each for mode in LOOSE_COMPARISONS))
    return replace(result, passes_with=tuple(strict))


def _opinion(exercise: Harnessed, test: Test, output: BinaryIO) -> Check:
    opinion = opinion_on(exercise, test, output)
    is_rejected = opinion.verdict == "WA" and not (opinion.question or test.expected)
    if is_rejected and any(map(_PRINTS.search, exercise.binding.students.values())):
        output.seek(0)
        if _has_more(exercise, test, output.read()):
            return replace(opinion, question=_PRINTS_MORE)
    return opinion


def _has_more(exercise: Harnessed, test: Test, output: bytes) -> bool:
    """Whether it ends as the answer does, with other words before or between. A line that says `None`
    comes from a function that printed its result and did not return it."""
    expected, printed = read_data(test.answer).split(), output.split()
    if len(printed) <= len(expected) or (b"None" in output.splitlines() and b"None" not in expected):
        return False
    rest = iter(printed)
    if expected[-1:] in ([], printed[-1:]) and all(word in rest for word in expected):
        return True
    with streams.sealed(b" ".join(printed[-len(expected) :])) as ending:  # right within a tolerance
        return exercise.check(test, ending).verdict == "AC"
