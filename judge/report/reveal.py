"""What a student may learn of the tests."""

from collections.abc import Container
from typing import Literal

from judge.messages import Message, Translator, joined, parts_of
from judge.model import Judgement, TestResult

_recognise = Translator("en").recognise


def failed(test: TestResult) -> bool:
    """Whether the program is at fault: a skipped test and the judge's own failure are not."""
    return test.verdict not in ("AC", "JE", None)


def revealed(
    judgement: Judgement, samples: Container[str], reveal: Literal["none", "first", "all"]
) -> set[str]:
    """The names of the tests that may be shown. Of any other, only the verdict may be."""
    names = {test.name for test in judgement.tests if reveal == "all" or test.name in samples}
    if reveal == "first":
        names.update([test.name for test in judgement.tests if failed(test) and test.name not in samples][:1])
    return names


def reason(test: TestResult, judgement: Judgement) -> Message:
    """The test's message without the submission's notes, which a page gives once."""
    if not judgement.notes or not test.message:
        return test.message
    return joined(part for part in parts_of(_with_template(test.message)) if part not in judgement.notes)


def _with_template(text: str) -> Message:
    """Results of the first release hold only the finished sentence."""
    return text if isinstance(text, Message) and text.template is not None else _recognise(str(text))
