"""Hands an output to whichever checker its problem has."""

import runpy
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from msgspec.structs import replace

from judge.grade.checkers.excerpts import around
from judge.grade.checkers.mismatch import likely_cause
from judge.grade.checkers.plain import compare
from judge.model import Check, Mismatch, Problem, Test
from judge.support.files import cleaned_blocks, read_data
from judge.support.messages import Message, joined, outside

_CAUSE_BYTES = 4096


class CheckerProgram(Protocol):
    def check(self, test: Test, output: BinaryIO) -> Check: ...


def needs_sandbox(problem: Problem) -> bool:
    """Only the bundled problems' checkers are called in the judge's own process."""
    return bool(problem.checker.programs) and not problem.trusted


def check(problem: Problem, test: Test, output: BinaryIO, programs: Sequence[CheckerProgram] = ()) -> Check:
    """`programs` are the problem's checkers, built, where it `needs_sandbox`."""
    output.seek(0)
    if needs_sandbox(problem):
        opinions = [program.check(test, output) for program in programs]
        opinion = min(opinions, key=lambda each: ("JE", "WA", "AC").index(each.verdict))
    elif problem.checker.programs:
        opinion = _bundled_check(problem.checker.programs[0], test, output)
    else:
        opinion = compare(problem, test, output)
    if opinion.verdict == "WA" and problem.checker.withheld:
        doubt = Message(
            "this is not the sample's output, but only your teacher's checker can tell if it is right"
        )
        return replace(opinion, message=doubt, question=doubt)
    if opinion.verdict != "WA" or test.depends_on_other_outputs:  # where a prompt is no fault
        return opinion
    output.seek(0)
    cause = likely_cause(read_data(test.answer, _CAUSE_BYTES), output.read(_CAUSE_BYTES))
    return replace(opinion, message=joined([opinion.message, cause]))


def _bundled_check(folder: Path, test: Test, output: BinaryIO) -> Check:
    try:
        given, answer = (b"".join(cleaned_blocks(data)) for data in (test.input, test.answer))
        texts, validator = (given, answer, output.read()), _bundled_module(folder)
        fault = validator["first_fault"](*texts)
    except ValueError as error:
        return Check("JE", outside(str(error)))
    except Exception as error:
        return Check("JE", Message("the checker crashed: {}", repr(error)))
    if fault is None:
        return Check("AC")
    query, why = fault
    spans = zip(texts, validator["spans"](*texts, query), strict=True)
    asked, expected, printed = (around(BytesIO(text), *span) for text, span in spans)
    return Check("WA", outside(why), mismatch=Mismatch(expected, printed, asked))


@cache
def _bundled_module(folder: Path) -> dict[str, Any]:
    return runpy.run_path(str(folder / "validator.py"))
