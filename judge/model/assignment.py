"""All that decides an assignment's grades and pages. It is kept as DIR/assignment.yaml."""

from typing import Annotated, Literal

from msgspec import Meta

from judge.model.base import Record

Points = Annotated[float, Meta(gt=0, le=100)]


class Assignment(Record, frozen=True, forbid_unknown_fields=True):
    """Paths start from DIR."""

    title: str = ""

    # What is graded, and how
    problems: tuple[str, ...] = ()  # bundled problems' ids, and paths
    time_limit: Annotated[float, Meta(gt=0, le=3600)] | None = None
    memory_limit: Annotated[float, Meta(ge=1, le=1 << 20)] | None = None
    std: str = ""
    encoding: str = ""
    layout: str = ""
    against: str | tuple[str, ...] = ()  # more sources to compare the programs with

    # How results become grades and pages
    roster: str = ""
    overrides: str | tuple[str, ...] = ()
    due: str = ""  # with its zone, as is `closes`
    closes: str = ""
    grace: Annotated[int, Meta(ge=0, le=100_000)] = 0  # minutes
    late_penalty: Annotated[float, Meta(ge=0, le=100)] = 0  # percent of the score, for each day begun
    counts: Literal["last", "best"] = "last"
    weights: dict[str, Annotated[float, Meta(ge=0, le=1e6)]] = {}  # by problem id; 1 where absent
    rubric: dict[str, Points | dict[str, Points]] = {}  # by criterion, for all problems or under one's id
    all_or_nothing: bool = False
    reveal: Literal["none", "first", "all"] = "first"
    lang: Literal["en", "zh"] = "en"
    column: str = ""  # the assignment's title in the learning system's grade sheet

    # On the server
    opens: str = ""  # with its zone, as is `freeze`
    feedback: Literal["none", "samples", "score"] = "score"
    max_attempts: Annotated[int, Meta(ge=1, le=10_000)] = 20
    minutes: Annotated[int, Meta(ge=0, le=100_000)] = 0  # from each student's start
    exam: bool = False
    scoreboard: Literal["none", "icpc", "ioi"] = "none"
    freeze: str = ""

    @property
    def is_timed(self) -> bool:
        return self.exam or self.minutes > 0 or self.scoreboard != "none"

    @property
    def closing(self) -> str:
        """Timed work closes when it is due, unless the teacher says otherwise."""
        return self.closes or (self.due if self.is_timed else "")


# A change to one of these needs `judge grade`; `judge report` can apply any other.
GRADED_BY = ("problems", "time_limit", "memory_limit", "std", "encoding", "layout", "against")
