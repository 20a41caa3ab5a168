"""Each student's sitting of timed work. It is in the record, so that a restart loses no clock."""

import secrets
from datetime import datetime, timedelta

from judge.model import Record
from judge.serve.served import Served


class Intrusion(Record, frozen=True):
    """A browser that tried, while the student was bound to another."""

    browser: str
    at: datetime
    address: str


class Sitting(Record, frozen=True):
    started: datetime | None = None
    finished: datetime | None = None  # by the student's own choice
    extra_minutes: int = 0
    browser: str = ""  # empty once the teacher has let them change it
    intrusions: tuple[Intrusion, ...] = ()

    def end(self, minutes: int) -> datetime | None:
        timed = (
            self.started + timedelta(minutes=minutes + self.extra_minutes)
            if self.started and minutes
            else None
        )
        return min(filter(None, [self.finished, timed]), default=None)


def must_be_started(served: Served) -> bool:
    return served.settings.exam or served.settings.minutes > 0


def sitting_of(served: Served, student: str) -> Sitting:
    return (must_be_started(served) and served.record.fact(f"sitting {student}", Sitting)) or Sitting()


def keep_sitting(served: Served, student: str, sitting: Sitting) -> None:
    served.record.keep_fact(f"sitting {student}", sitting)
    served.forget(student)


def room_code(served: Served, *, is_new: bool = False) -> str:
    if is_new or not served.record.fact("room code", str):
        served.record.keep_fact("room code", f"{secrets.randbelow(10**6):06}")
    return served.record.fact("room code", str) or ""
