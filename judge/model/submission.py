"""What intake finds in a student's attempts: submissions, and questions for the teacher."""

from typing import Literal

from judge.model.base import Record
from judge.model.download import Attempt
from judge.support.messages import Message


class Choice(Record, frozen=True):
    """The judge chose among a student's files. Unless the program then does well, the teacher is asked."""

    stands_if: Literal["it builds", "full marks", "it is named"]
    files: tuple[str, ...]  # the candidates, by their paths in the download
    reason: Message


class Submission(Record, frozen=True):
    """One attempt at one problem."""

    student: str
    problem: str
    attempt: str  # its id
    file: str  # where its main file lay in the download, as overrides.csv would name it
    files: dict[str, str] = {}  # hashes by name, the main file first; none if no program can be told
    paths: tuple[str, ...] = ()  # of those files, in the download
    key: str = ""  # equal for the same program on the same problem, which is judged once
    digest: str = ""  # equal also where only a lone file's name or the line ends differ
    late: bool = False  # as the download marks it
    submitted_at: str = ""
    earlier_attempts: int = 0
    choice: Choice | None = None
    encoding: str = ""  # where the teacher has said how to read it
    language: str = ""  # where the student chose another than its suffix says


class Question(Record, frozen=True):
    """What the teacher is asked about a file."""

    path: str
    problem: str  # empty where none can be told
    reason: Message
    bears_on: frozenset[str]  # the problems whose grades the answer could change


class Candidate(Record, frozen=True):
    """A file that the teacher may be asked about."""

    can_be_graded: bool
    text: str = ""
    is_cut: bool = False


class Stake(Record, frozen=True):
    """What a decision on one problem is about, as fingerprints of files."""

    files: frozenset[str] = frozenset()  # those that are graded, or might have been
    around: frozenset[str] = frozenset()  # all those of the attempts that hold them, and of later ones

    def __or__(self, other: "Stake") -> "Stake":
        return Stake(self.files | other.files, self.around | other.around)


class Findings(Record, frozen=True):
    submissions: tuple[Submission, ...] = ()  # the latest first
    questions: tuple[Question, ...] = ()
    stakes: dict[str, Stake] = {}  # by problem
    candidates: dict[str, Candidate] = {}  # by path, as is `rules`
    rules: dict[str, Message] = {}  # why a file is ignored, if it is neither graded nor asked about


class NamedFile(Record, frozen=True):
    """The file that a decision names."""

    path: str
    fingerprint: str
    submission: Submission | None = None  # the program that starts there, if one does
    is_taken: bool = False  # it is not among the student's own files


class Work(Record, frozen=True):
    """All that one student has handed in, and that is not withdrawn. With the empty id, it is nobody's."""

    student: str
    found: Findings = Findings()
    named: dict[tuple[str, str], NamedFile] = {}  # by problem, and the name as the teacher typed it
    latest: Attempt | None = None
    twin: str = ""  # a student who had handed in the same programs, and was gone when these came
