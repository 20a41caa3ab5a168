"""The third step of intake: says which programs the files of one student make."""

from judge.course.intake.programs.sorting import SortedAttempt
from judge.course.intake.programs.work import Question, StudentWork, work_of

__all__ = ["Question", "SortedAttempt", "StudentWork", "work_of"]
