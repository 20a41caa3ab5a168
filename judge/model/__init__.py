"""The frozen records that pass between the parts of the judge."""

from judge.model.assignment import Assignment
from judge.model.base import Record, Verdict
from judge.model.comparison import LOOSE_COMPARISONS, Comparison
from judge.model.decision import IGNORE, Attention, Decision, Override
from judge.model.download import Attempt, Brief, File, Student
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
from judge.model.results import (
    FORMAT_VERSION,
    GradedSubmission,
    Judged,
    OtherAttempt,
    ProblemSummary,
    Results,
    TestSummary,
)
from judge.model.run import RunRequest, RunResult
from judge.model.similarity import Author, Lines, SimilarGroup, Similarity, SimilarPair
from judge.model.submission import Candidate, Choice, Findings, NamedFile, Question, Stake, Submission, Work

__all__ = [
    "FORMAT_VERSION",
    "IGNORE",
    "LOOSE_COMPARISONS",
    "UNANSWERED",
    "Assignment",
    "Attempt",
    "Attention",
    "Author",
    "Brief",
    "Candidate",
    "Check",
    "Checker",
    "Choice",
    "Comparison",
    "Decision",
    "Draw",
    "Example",
    "Excerpt",
    "File",
    "Findings",
    "GradedSubmission",
    "Group",
    "GroupResult",
    "Harness",
    "Judged",
    "Judgement",
    "Limits",
    "Lines",
    "Mismatch",
    "NamedFile",
    "OtherAttempt",
    "Override",
    "Picture",
    "Problem",
    "ProblemSummary",
    "Promise",
    "Question",
    "Record",
    "Results",
    "RunRequest",
    "RunResult",
    "SimilarGroup",
    "SimilarPair",
    "Similarity",
    "Source",
    "SourceKind",
    "Stake",
    "Student",
    "Submission",
    "Test",
    "TestResult",
    "TestSummary",
    "Timing",
    "Track",
    "Verdict",
    "Work",
]
