"""Says whether an output is right."""

from judge.grade.checkers.dispatch import check, needs_sandbox
from judge.grade.checkers.looser import SHORT_BYTES, passing_settings
from judge.grade.checkers.plain import answers_in, compare_together, demanded, surplus

__all__ = [
    "SHORT_BYTES",
    "answers_in",
    "check",
    "compare_together",
    "demanded",
    "needs_sandbox",
    "passing_settings",
    "surplus",
]
