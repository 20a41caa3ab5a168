"""Which looser comparison would pass an output, so that the teacher can be told what to add to judge.yaml."""

from io import BytesIO
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.checkers.plain import compare
from judge.model import Comparison, Problem, Test
from judge.support.files import read_data

_MOST_BYTES = 2000  # a longer output is not a beginner's

# The least loose come first.
_LOOSER = {
    "ignore_case: true": Comparison(ignore_case=True),
    "compare: tokens": Comparison("tokens"),
    "compare: numbers": Comparison("numbers"),
    "compare: contains": Comparison("contains"),
    "compare: contains\nignore_case: true": Comparison("contains", ignore_case=True),
    "tolerance: 0.01": Comparison(tolerance=0.01),
    "compare: numbers\ntolerance: 0.01": Comparison("numbers", tolerance=0.01),
}


def passing_settings(
    problem: Problem, test: Test, output: BinaryIO, *, loose: bool = False
) -> tuple[str, ...]:
    """As lines of judge.yaml. With `loose`, only those that choose `numbers` or `contains`."""
    output.seek(0)
    answer, printed = read_data(test.answer, _MOST_BYTES + 1), output.read(_MOST_BYTES + 1)
    if not (printed.strip() and answer.strip()) or max(len(printed), len(answer)) > _MOST_BYTES:
        return ()
    passing = []
    for lines, comparison in _LOOSER.items():
        loosened = replace(test, answer=answer, checker_args=comparison.applied_to(test.checker_args))
        applies = loosened.is_compared_loosely or not loose
        if applies and compare(problem, loosened, BytesIO(printed), explains=False).verdict == "AC":
            passing.append(lines)
    has_decimals = b"." in answer  # a whole number that is 1% off is simply wrong
    exact = [lines for lines in passing if not _LOOSER[lines].tolerance]
    return tuple(passing if has_decimals or exact else ())
