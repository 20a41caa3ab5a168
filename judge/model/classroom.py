"""A class, as found in its download."""

from typing import Literal

from judge.model.base import Record
from judge.model.problem import Source
from judge.support.messages import NOTHING, Message


class Student(Record, frozen=True):
    id: str  # the learning system's id where the download has one, else the folder's or file's name
    name: str = ""


class Choice(Record, frozen=True):
    """The judge chose among a student's files. Unless the program then does well, the teacher is asked."""

    stands_if: Literal["it builds", "full marks"]
    files: tuple[str, ...]  # the candidates, by their paths in the download
    reason: Message


class Handin(Record, frozen=True):
    """The program that counts for one student and problem."""

    student: str
    problem: str
    file: str  # where it lies in the download, as overrides.csv would name it
    source: Source
    late: bool = False
    submitted_at: str = ""
    earlier_attempts: int = 0
    choice: Choice | None = None
    due: str = ""  # the student's own deadline
    days_late: int | None = 0  # None where the download does not tell
    earlier: tuple["Handin", ...] = ()  # where it is late: the attempts that count instead if they do better

    @property
    def attempts(self) -> tuple["Handin", ...]:
        return (self, *self.earlier)


class Override(Record, frozen=True):
    """A row of overrides.csv. Its fields are the file's columns."""

    student: str
    problem: str  # empty for all
    file: str = ""
    score: float | None = None
    reason: str = ""  # private
    due: str = ""  # with its zone
    days_late: int | None = None
    adjust: str = ""  # such as "+5" or "-10%"
    comment: str = ""
    accept: str = ""  # "yes": what the tests gave counts, whatever the judge would ask about it
    others: tuple[tuple[str, str], ...] = ()  # the teacher's own columns, each with its heading

    @property
    def settles(self) -> bool:
        """Whether it answers the question of what to grade."""
        return bool(self.file) or self.score is not None

    @property
    def is_about_the_work(self) -> bool:
        return self.settles or bool(self.adjust or self.accept) or self.days_late is not None


class Attention(Record, frozen=True):
    """Something that the teacher must settle. It leaves a grade blank."""

    student: str  # empty where no student can be told
    problem: str  # empty where no problem can be told
    files: tuple[str, ...]
    reason: Message
    earned: float | None = None  # what the tests gave, where the question is about the program itself
    asks_days: bool = False  # the question is how late the work is
    set_aside: Override | None = None  # a row that was written for other work
    mark: str = ""  # confirms that row, in its reason; empty if it cannot hold
    is_choice: bool = False  # the judge chose among the files, and what it graded did badly


class Candidate(Record, frozen=True):
    """A file that the teacher is asked about."""

    can_be_graded: bool
    text: str = ""
    is_cut: bool = False


class Fate(Record, frozen=True):
    """What became of a file of the download. It has one for each student and problem that it serves."""

    path: str  # an ignored folder stands for all that is in it
    outcome: Literal["graded", "listed", "ignored"]
    student: str = ""
    problem: str = ""
    reason: Message = NOTHING  # why it is listed, or the rule that ignores it


class Bindings(Record, frozen=True):
    """Fingerprints of files: all of each student's, and those that each override was written on seeing."""

    students: dict[str, frozenset[str]] = {}
    overrides: dict[str, frozenset[str]] = {}
    decided: dict[str, frozenset[str]] = {}  # those that each was about when it last held


class Intake(Record, frozen=True):
    system: str  # the name of one in judge.course.systems, or "folder"
    students: tuple[Student, ...]  # the roster's too
    handins: tuple[Handin, ...]
    attention: tuple[Attention, ...] = ()
    overrides: tuple[Override, ...] = ()
    worksheet: tuple[tuple[str, ...], ...] = ()  # the roster's rows, where it is the system's grade sheet
    fates: tuple[Fate, ...] = ()  # of every file, by path
    bindings: Bindings = Bindings()
    decisions: tuple[Override, ...] = ()  # every row as it was written; `overrides` has those that hold
    candidates: dict[str, Candidate] = {}  # by path
