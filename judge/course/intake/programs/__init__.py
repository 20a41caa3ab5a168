"""The third step of intake: says which programs the files of one student make."""

from judge.course.intake.programs.findings import candidate_of, findings_in, submission_of
from judge.course.intake.programs.sorting import SortedAttempt

__all__ = ["SortedAttempt", "candidate_of", "findings_in", "submission_of"]
