"""The frozen records that pass between the parts of the judge."""

from judge.model.assignment import Assignment
from judge.model.base import Record, Verdict
from judge.model.classroom import (
    Attention,
    Bindings,
    Candidate,
    Choice,
    Fate,
    Handin,
    Intake,
    Override,
    Student,
)
from judge.model.comparison import LOOSE_COMPARISONS, Comparison
from judge.model.download import Attempt, File
from judge.model.harness import Harness
from judge.model.judgement import Check, Excerpt, GroupResult, Judgement, Mismatch, Picture, TestResult, Track
from judge.model.problem import (
    UNANSWERED,
    Checker,
    Draw,
    Example,
    Group,
    Limits,
    Problem,
    Promise,
    Source,
    SourceKind,
    Test,
    Timing,
)
from judge.model.results import FORMAT_VERSION, OtherAttempt, ProblemSummary, Results, Submission, TestSummary
from judge.model.run import RunRequest, RunResult
from judge.model.similarity import Author, Lines, SimilarGroup, Similarity, SimilarPair

__all__ = [
    "FORMAT_VERSION",
    "LOOSE_COMPARISONS",
    "UNANSWERED",
    "Assignment",
    "Attempt",
    "Attention",
    "Author",
    "Bindings",
    "Candidate",
    "Check",
    "Checker",
    "Choice",
    "Comparison",
    "Draw",
    "Example",
    "Excerpt",
    "Fate",
    "File",
    "Group",
    "GroupResult",
    "Handin",
    "Harness",
    "Intake",
    "Judgement",
    "Limits",
    "Lines",
    "Mismatch",
    "OtherAttempt",
    "Override",
    "Picture",
    "Problem",
    "ProblemSummary",
    "Promise",
    "Record",
    "Results",
    "RunRequest",
    "RunResult",
    "SimilarGroup",
    "SimilarPair",
    "Similarity",
    "Source",
    "SourceKind",
    "Student",
    "Submission",
    "Test",
    "TestResult",
    "TestSummary",
    "Timing",
    "Track",
    "Verdict",
]
