"""Announcements, and students' questions with their answers."""

from datetime import datetime
from typing import NamedTuple

from judge.model import Record
from judge.serve.served import Served
from judge.serve.sittings import must_be_started, sitting_of
from judge.serve.window import is_released_for, window_of


class Notice(Record, frozen=True):
    at: datetime
    student: str = ""  # who asked; empty for an announcement
    question: str = ""
    answer: str = ""
    is_for_all: bool = False
    author: str = ""


class Bulletin(NamedTuple):
    """What heads each of a student's pages."""

    seconds_left: float | None
    notices: list[Notice]  # the latest first


def notices_of(served: Served) -> list[Notice]:
    """The earliest first. A notice's place in the list is its number."""
    return served.record.fact("notices", list[Notice]) or []


def keep_notices(served: Served, notices: list[Notice]) -> None:
    served.record.keep_fact("notices", notices)


def bulletin_for(served: Served, student: str, at: datetime) -> Bulletin | None:
    """None unless the work is timed, and the student has started."""
    is_waiting = must_be_started(served) and not sitting_of(served, student).started
    is_over = is_released_for(served, student, at)
    if not (served.settings.is_timed and student) or is_waiting or is_over:
        return None
    end = window_of(served, student).end
    own = [each for each in reversed(notices_of(served)) if each.is_for_all or each.student == student]
    return Bulletin(max((end - at).total_seconds(), 0) if end else None, own)
