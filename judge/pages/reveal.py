"""What a student may learn of the tests."""

import builtins
import re
from collections.abc import Container
from typing import Literal

from msgspec.structs import replace

from judge.model import Judgement, Problem, TestResult
from judge.support.messages import NOTHING, Message, Translator, joined, outside

Reveal = Literal["none", "first", "all"]

_recognise = Translator("en").recognise

# A program can name an exception of its own after a test's input, so only these are ever repeated.
_STANDARD_EXCEPTIONS = {name for name in dir(builtins) if name.endswith("Error")} | {
    *("out_of_range", "length_error", "invalid_argument", "logic_error", "bad_alloc", "RangeError"),
    *("ArithmeticException", "ArrayIndexOutOfBoundsException", "IndexOutOfBoundsException"),
    *("StringIndexOutOfBoundsException", "NullPointerException", "NumberFormatException"),
    *("InputMismatchException", "NoSuchElementException", "ClassCastException", "StackOverflowError"),
}


def failed(test: TestResult) -> bool:
    """Whether the program is at fault: a skipped test and the judge's own failure are not."""
    return test.verdict not in ("AC", "JE", None)


def revealed(judgement: Judgement, samples: Container[str], reveal: Reveal) -> set[str]:
    """The names of the tests that may be shown. Of any other, only the verdict may be."""
    tests = [test for test in judgement.tests if not test.is_concealed]
    names = {test.name for test in tests if reveal == "all" or test.name in samples}
    if reveal == "first":
        names.update([test.name for test in tests if failed(test) and test.name not in samples][:1])
    return names


def as_revealed(judgement: Judgement, problem: Problem, reveal: Reveal, say: Translator) -> Judgement:
    """A hidden test keeps only its place and its verdict. So does a judge error, which may quote one."""
    shown = revealed(judgement, {test.name for test in problem.tests if test.sample}, reveal)
    tests = (
        test
        if test.name in shown and test.verdict != "JE"
        else TestResult(
            test.name if test.name in shown else say(Message("Hidden test {}", place)),
            test.verdict,
            None,
            None,
            NOTHING,
        )
        for place, test in enumerate(judgement.tests, 1)
    )
    message = Message("This is not the program's fault.") if judgement.verdict == "JE" else judgement.message
    return replace(judgement, tests=tuple(tests), message=message)


def reason(test: TestResult, judgement: Judgement) -> Message:
    """The test's message without the submission's notes, which a page gives once."""
    if test.parts:
        return joined(part for part in test.parts if part not in judgement.notes)
    message = outside(test.message)
    if message.template is None:  # results of the first release hold only the finished sentence
        for note in reversed(judgement.notes):
            message = outside(message.removesuffix(f"; {note}"))
    return message


def kind_of_crash(test: TestResult, judgement: Judgement) -> Message:
    """The judge's own words for a crash, without the values in them, which could spell out a hidden test.

    So could the line that a second run finds: a program can crash on line N when its input is N.
    """
    cause = outside(test.plain_cause or (test.cause if test.parts else reason(test, judgement)))
    if cause.template is None:
        cause = _recognise(str(cause))
    words = re.findall(r"\w+", " ".join(_values(cause)))
    if name := next((word for word in words if word in _STANDARD_EXCEPTIONS), ""):
        kind = Message("uncaught exception {}", name)
    else:
        kind = _without_values(cause) if cause.template else NOTHING
    return joined([kind, *(remark for remark in test.parts[1:] if remark not in judgement.notes)])


def _values(text: str) -> list[str]:
    if isinstance(text, Message) and text.template is not None:
        return [value for argument in text.arguments for value in _values(argument)]
    return [text]


def _without_values(message: Message) -> Message:
    kept = (_without_values(a) if isinstance(a, Message) and a.template else "…" for a in message.arguments)
    return Message(message.template or "", *kept)
