"""What people say about a class's work, and what they are asked."""

from typing import Literal

from judge.model.base import Record
from judge.support.messages import Message

IGNORE = "ignore"  # in place of a problem: the decision dismisses its file

Kind = Literal[
    "withdraw", "excuse", "due", "comment", "answer",
    "file", "score", "accept", "adjust", "days_late", "encoding",
    "mark", "note", "remark", "request", "reply", "drop",
]  # fmt: skip
# These belong to the work that they were made for, and are set aside when it changes.
ABOUT_THE_WORK: frozenset[Kind] = frozenset(
    {"file", "score", "accept", "adjust", "days_late", "encoding", "mark"}
)
# A mark gives a criterion its points. A note is a comment on a program, in its own words or those of a
# remark, which belongs to no student and can be used again. A request for a second look gets a reply.
MARKING: frozenset[Kind] = frozenset({"mark", "note", "remark", "request", "reply"})


class Decision(Record, frozen=True):
    """One thing that was said. It is never changed: it is undone, and another is made."""

    student: str
    problem: str  # empty for all
    kind: Kind
    value: str  # as in that column of overrides.csv
    reason: str = ""  # private
    author: str = ""  # a file of overrides, an option or a person
    row: tuple[tuple[str, str], ...] = ()  # if it comes from such a file: its row's cells, by column
    seen: frozenset[str] = frozenset()  # fingerprints of the files that its author could have seen
    about: frozenset[str] = frozenset()  # of those that were at stake; for `withdraw`, the attempts' ids
    at: str = ""  # ISO 8601, in UTC
    id: int = 0
    group: str = ""  # the questions of an `answer`, which belongs to no student; the id of a remark
    criterion: str = ""  # of a mark, or the one that a remark takes its `points` off
    points: str = ""
    program: str = ""  # a digest, where it was made with that program in view; it holds for that alone
    file: str = ""  # where a note stands
    line: int = 0  # 0 for the whole program

    @property
    def adds_up(self) -> bool:
        """Whether it stands beside another of its kind, in place of replacing that."""
        return self.kind in ("adjust", "comment", "withdraw") or self.problem == IGNORE


class Override(Record, frozen=True):
    """The decisions about one student and problem, in the form of a row of overrides.csv."""

    student: str
    problem: str  # empty for all
    file: str = ""
    score: float | None = None
    reason: str = ""
    due: str = ""  # with its zone
    days_late: int | None = None
    adjust: str = ""  # such as "+5", "-10%" or "+5 -10%"
    comment: str = ""
    accept: str = ""  # "yes": what the tests gave counts, whatever the judge would ask about it
    encoding: str = ""
    withdraw: str = ""  # "yes", as is `excuse`
    excuse: str = ""
    others: tuple[tuple[str, str], ...] = ()  # the teacher's own columns, each with its heading
    author: str = ""  # these two only where decisions are listed as they were made
    state: Literal["holds", "set aside", "replaced"] = "holds"
    group: str = ""
    answer: str = ""  # to that group of questions: "right" or "wrong"
    marks: tuple[tuple[str, float], ...] = ()  # each after its criterion

    @property
    def settles(self) -> bool:
        """Whether it answers the question of what to grade."""
        return bool(self.file) or self.score is not None


class Attention(Record, frozen=True):
    """Something that the teacher must settle. It leaves a grade blank."""

    student: str  # empty where no student can be told
    problem: str  # empty where no one problem can be told
    files: tuple[str, ...]
    reason: Message
    earned: float | None = None  # what the tests gave, where the question is about the program itself
    asks_days: bool = False  # the question is how late the work is
    set_aside: Override | None = None  # a row that was written for other work
    mark: str = ""  # confirms that row, in its reason; empty if it cannot hold
    is_choice: bool = False  # the judge chose among the files, and what it graded did badly
    holds_up: tuple[str, ...] = ()  # where it names no problem: those whose grades wait for it
    group: str = ""  # the same for all that one answer settles
    twin: str = ""  # the question is whether this student is that one, under a new name
