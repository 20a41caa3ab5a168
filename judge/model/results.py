"""results.json. Released versions must keep opening: add fields with defaults, or migrate."""

from judge.model.assignment import Assignment
from judge.model.base import Record, Verdict
from judge.model.decision import Attention, Decision, Override
from judge.model.download import Student
from judge.model.judgement import Judgement
from judge.model.problem import Limits
from judge.model.similarity import Similarity
from judge.model.submission import Candidate

FORMAT_VERSION = 1


class OtherAttempt(Record, frozen=True):
    """One that was graded too, and did no better after its penalty."""

    number: int
    submitted_at: str
    days_late: int | None
    verdict: Verdict
    score: float | None  # before the penalty
    unrounded_score: float | None = None  # as in GradedSubmission
    closed: bool = False


class Judged(Record, frozen=True):
    """A judgement, as the record keeps it."""

    judgement: Judgement
    unrounded_score: float | None = None  # as in GradedSubmission


class GradedSubmission(Judgement, frozen=True, kw_only=True):
    """The attempt that counts."""

    student: str
    file: str
    sources: dict[str, str]  # text by file name
    digest: str  # equal for identical submissions
    late: bool = False
    submitted_at: str = ""
    earlier_attempts: int = 0
    due: str = ""  # the student's own deadline
    days_late: int | None = 0  # None where the download does not tell
    closed: bool = False  # it came after the assignment had closed, and earns nothing
    other_attempts: tuple[OtherAttempt, ...] = ()
    unrounded_score: float | None = None  # only where `score` lost something by rounding


class TestSummary(Record, frozen=True):
    name: str
    input: str  # an excerpt, as is `answer`
    answer: str
    sample: bool = False
    hint: str = ""
    args: str = ""  # the program's command line
    files: dict[str, str] = {}  # excerpts of the first few, by name; as are `expected_files`
    expected_files: dict[str, str] = {}


class ProblemSummary(Record, frozen=True):
    id: str
    titles: dict[str, str]
    limits: Limits
    tests: tuple[TestSummary, ...]
    translations: dict[str, dict[str, str]] = {}
    statements: dict[str, str] = {}  # HTML by language code, or under "" where there is only one
    is_unproven: bool = False  # no solution shows that the teacher's calls, driver or unit tests are right


class Results(Record, frozen=True):
    format_version: int
    title: str
    graded_at: str  # ISO 8601
    system: str  # the name of a learning system, or "folder"
    problems: tuple[ProblemSummary, ...]
    students: tuple[Student, ...]
    submissions: tuple[GradedSubmission, ...]
    attention: tuple[Attention, ...] = ()
    overrides: tuple[Override, ...] = ()
    worksheet: tuple[tuple[str, ...], ...] = ()  # the roster's rows, where it is the system's grade sheet
    settings: Assignment = Assignment()
    similar: tuple[Similarity, ...] = ()  # for each problem
    decisions: tuple[Override, ...] = ()  # as they were made; `overrides` has what holds of them
    candidates: dict[str, Candidate] = {}
    download: str = ""  # where it lay, from the output folder
    marking: tuple[Decision, ...] = ()  # those of the kinds in MARKING that hold
    released: str = ""  # when the grades were released on the server, in ISO 8601
