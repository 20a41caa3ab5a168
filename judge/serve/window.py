"""When a student may see an assignment and hand in. The clock is the server's."""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple

from judge.course.deadlines import Deadline, read_deadline
from judge.course.gradebook.lateness import Lateness
from judge.serve.served import Served
from judge.serve.sittings import sitting_of

_deadline = cache(read_deadline)


class Window(NamedTuple):
    due: Deadline | None
    closes: Deadline | None
    end: datetime | None  # the first moment at which nothing is taken
    is_extended: bool

    def is_open(self, at: datetime) -> bool:
        return not self.end or at < self.end


def now() -> datetime:
    return datetime.now(UTC)


def has_opened(served: Served, at: datetime) -> bool:
    opens = served.settings.opens
    return bool(served.problems) and (not opens or _deadline(opens).moment <= at)


def window_of(served: Served, student: str, problem: str = "") -> Window:
    """The release closes the assignment, but an extension runs on."""
    overrides = served.standing.ruling(student).overrides if student else {}
    own = Lateness(served.settings, True, overrides, problem)
    is_extended = any(overrides[key].due for key in (problem, "") if key in overrides)
    last = own.closes or (own.due if served.released else None)
    end = last and last.end + timedelta(minutes=served.settings.grace)
    if served.released:
        released = datetime.fromisoformat(served.released)
        end = max(released, end) if is_extended and end else released
    end = min(filter(None, [end, sitting_of(served, student).end(served.settings.minutes)]), default=None)
    return Window(own.due, own.closes, end, is_extended)


def has_ended_for(served: Served, student: str, at: datetime) -> bool:
    return not any(window_of(served, student, problem).is_open(at) for problem in served.problems)


def is_released_for(served: Served, student: str, at: datetime) -> bool:
    return bool(served.released) and has_ended_for(served, student, at)


def has_ended_for_all(served: Served, at: datetime) -> bool:
    extended = {each.student for each in served.classroom.decisions if each.kind == "due"}
    return all(has_ended_for(served, student, at) for student in {"", *extended & served.students.keys()})
