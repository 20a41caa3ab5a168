"""The third step of intake: says which programs the files of one student make."""

from judge.intake.programs.sorting import SortedAttempt
from judge.intake.programs.work import Question, Work, work_of

__all__ = ["Question", "SortedAttempt", "Work", "work_of"]
