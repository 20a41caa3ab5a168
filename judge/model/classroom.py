"""A class, as found in its download."""

from typing import Literal

from judge.messages import NOTHING, Message
from judge.model.base import Record
from judge.model.problem import Source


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


class Attention(Record, frozen=True):
    """Something that the teacher must settle. It leaves a grade blank."""

    student: str  # empty where no student can be told
    problem: str  # empty where no problem can be told
    files: tuple[str, ...]
    reason: Message


class Fate(Record, frozen=True):
    """What became of a file of the download. It has one for each student and problem that it serves."""

    path: str  # an ignored folder stands for all that is in it
    outcome: Literal["graded", "listed", "ignored"]
    student: str = ""
    problem: str = ""
    reason: Message = NOTHING  # why it is listed, or the rule that ignores it


class Override(Record, frozen=True):
    """A row of overrides.csv: a file to grade or a score to give."""

    student: str
    problem: str
    file: str = ""
    score: float | None = None
    reason: str = ""


class Bindings(Record, frozen=True):
    """Fingerprints of files: all of each student's, and those that each override was written on seeing."""

    students: dict[str, frozenset[str]] = {}
    overrides: dict[str, frozenset[str]] = {}


class Intake(Record, frozen=True):
    system: str  # the name of one in judge.systems, or "folder"
    students: tuple[Student, ...]  # the roster's too
    handins: tuple[Handin, ...]
    attention: tuple[Attention, ...] = ()
    overrides: tuple[Override, ...] = ()
    worksheet: tuple[tuple[str, ...], ...] = ()  # the roster's rows, where it is the system's grade sheet
    fates: tuple[Fate, ...] = ()  # of every file, by path
    bindings: Bindings = Bindings()
