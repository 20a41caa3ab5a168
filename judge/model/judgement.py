"""What became of one program on one problem."""

from typing import Literal, Self

from msgspec.structs import replace

from judge.model.base import Record, Verdict
from judge.model.problem import Aggregation, Limits
from judge.support.messages import NOTHING, Message, joined

IN_DOUBT = Message("only the teacher can say whether an output of this form is right")


class Excerpt(Record, frozen=True):
    """A few lines of a text around one marked place. A line that was cut has "…" at the cut."""

    line: int  # the number of the first
    before: str
    marked: str  # empty where the text has ended
    after: str
    more: bool = False  # further lines follow


class Mismatch(Record, frozen=True):
    """Where an output first goes wrong."""

    expected: Excerpt
    printed: Excerpt
    input: Excerpt | None = None  # where the checker knows which part was being answered


class Doubt(Record, frozen=True):
    """A form of output that only the teacher can judge. The forms may come from a hidden test."""

    group: str  # the same wherever one answer settles it
    question: Message


class Check(Record, frozen=True):
    """A checker's opinion of one output."""

    verdict: Literal["AC", "WA", "JE"]
    message: Message = NOTHING
    fraction: float | None = None  # of the test's worth, where the checker gives partial credit
    points: float | None = None  # the same, on the problem's own scale
    mismatch: Mismatch | None = None
    question: Message = NOTHING  # why a rejected output may be right all the same; it quotes no test
    doubt: Doubt | None = None  # where one answer can settle that question for a class


class Track(Record, frozen=True):
    """A sequence of boards. A frame is rows joined by "/", tiles by spaces, with "_" for a gap."""

    role: Literal["yours", "right"]
    frames: tuple[str, ...]
    moves: tuple[str, ...] = ()  # one label for each step, so one fewer than the frames
    allowed: int | None = None  # steps beyond this many are over the limit
    omitted: int = 0  # how many more moves there were than are drawn
    fault: str = ""  # what is wrong with the answer besides its moves


class Picture(Record, frozen=True):
    """A case, drawn by the problem's reference."""

    caption: str
    target: str  # the frame that a right track ends on
    tracks: tuple[Track, ...]
    start: str = ""  # the frame to show where no track leads to the target


class TestResult(Record, frozen=True):
    name: str
    verdict: Verdict | None  # None: skipped
    time_ms: float | None
    memory_kb: int | None
    message: Message
    output: str = ""  # an excerpt, as is `stderr`
    stderr: str = ""
    fraction: float | None = None  # as in Check
    points: float | None = None
    picture: Picture | None = None
    mismatch: Mismatch | None = None
    question: Message = NOTHING  # as in Check
    passes_with: tuple[str, ...] = ()  # settings of judge.yaml, with each of which the program would pass
    parts: tuple[Message, ...] = ()  # of a message with remarks: the cause, and then each of them
    plain_cause: Message = NOTHING  # what the graded run showed, if a second run found a better cause
    is_concealed: bool = (
        False  # students see only the verdict: the teacher wishes it, or it may quote a secret
    )
    group: str = ""  # that of the doubt about its output, answered or not

    @property
    def cause(self) -> Message:
        return self.parts[0] if self.parts else self.message

    def saying(self, cause: Message, *remarks: Message) -> Self:
        """With this cause, and with these remarks after any that it has."""
        parts = (cause, *self.parts[1:], *filter(None, remarks))
        return replace(self, message=joined(parts), parts=parts if parts[1:] else ())


class GroupResult(Record, frozen=True):
    name: str  # its tests' names start with this and a "/"
    score: float | None  # on the scale of the whole problem's 100
    max_score: float


class Scoring(Record, frozen=True):
    """A test or a group, with only what a score depends on."""

    name: str
    points: float | None = None
    members: "tuple[Scoring, ...] | None" = None  # None for a test
    sample: bool = False
    aggregation: Aggregation = "sum"
    requires: tuple[str, ...] = ()
    accepts: Literal["always", "all", "any"] = "always"
    stops_at_rejection: bool = False


class Judgement(Record, frozen=True):
    problem: str
    verdict: Verdict
    score: float | None  # None for JE
    tests: tuple[TestResult, ...]
    message: Message = NOTHING  # why it did not compile or could not be judged; it quotes no test
    notes: tuple[Message, ...] = ()  # likely causes seen in the source; they quote no test
    groups: tuple[GroupResult, ...] = ()
    language: str = ""  # "C++"
    standard: str = ""  # "c++17"
    compiler_output: str = ""
    limits: Limits | None = None  # as applied: the problem's, plus the runtime's allowance
    allowance: Message = NOTHING  # "time ×3 + 1 s, memory + 64 MB"
    questions: tuple[Message, ...] = ()  # for the teacher; in a class, the grade waits for an answer
    compile_timed_out: bool = False
    machine: Message = NOTHING  # the cluster worker that ran it
    doubts: tuple[Doubt, ...] = ()  # answered or not; the open ones' questions are in `questions` too
    scoring: Scoring | None = None  # where there are doubts, so that an answer needs no run
