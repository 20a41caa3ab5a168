"""results.json. Released versions must keep opening: add fields with defaults, or migrate."""

from judge.model.assignment import Assignment
from judge.model.base import Record, Verdict
from judge.model.classroom import Attention, Candidate, Override, Student
from judge.model.judgement import Judgement
from judge.model.problem import Limits
from judge.model.similarity import Similarity

FORMAT_VERSION = 1


class OtherAttempt(Record, frozen=True):
    """One that was graded too, and did no better after its penalty."""

    number: int
    submitted_at: str
    days_late: int | None
    verdict: Verdict
    score: float | None  # before the penalty
    unrounded_score: float | None = None  # as in Submission


class Submission(Judgement, frozen=True, kw_only=True):
    student: str
    file: str
    sources: dict[str, str]  # text by file name
    digest: str  # equal for identical submissions
    late: bool = False
    submitted_at: str = ""
    earlier_attempts: int = 0
    due: str = ""  # as in Handin
    days_late: int | None = 0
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


class Results(Record, frozen=True):
    format_version: int
    title: str
    graded_at: str  # ISO 8601
    system: str  # as in Intake
    problems: tuple[ProblemSummary, ...]
    students: tuple[Student, ...]
    submissions: tuple[Submission, ...]
    attention: tuple[Attention, ...] = ()
    overrides: tuple[Override, ...] = ()
    worksheet: tuple[tuple[str, ...], ...] = ()
    settings: Assignment = Assignment()
    similar: tuple[Similarity, ...] = ()  # for each problem
    decisions: tuple[Override, ...] = ()  # as in Intake
    candidates: dict[str, Candidate] = {}
    download: str = ""  # where it lay, from the output folder
