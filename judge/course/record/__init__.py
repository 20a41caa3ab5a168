"""An assignment's record: one SQLite database of what was handed in, how it ran, and what was decided."""

from judge.course.record.database import RECORD
from judge.course.record.tables import (
    Grading,
    KeptJudgement,
    KeptProblem,
    Ledger,
    Version,
    program_key,
)

__all__ = [
    "RECORD",
    "Grading",
    "KeptJudgement",
    "KeptProblem",
    "Ledger",
    "Version",
    "program_key",
]
