"""The class's table, one student's page, and the teacher's changes to an assignment."""

from functools import partial
from typing import Any

import msgspec

from judge.course.deadlines import class_deadline, read_deadline
from judge.course.decisions.overrides import extension_in
from judge.model import Assignment, Decision
from judge.serve.judging.edition import stamp_of
from judge.serve.refusal import Refusal
from judge.serve.sight import Sight
from judge.serve.sittings import sitting_of
from judge.serve.web.paging import Paged, searched
from judge.serve.web.reports import sheets_of
from judge.serve.web.student import listed
from judge.serve.web.visit import Later, Reply, Visit
from judge.serve.window import has_ended_for_all, window_of
from judge.support.errors import InputError
from judge.support.messages import Message

_TIMES = ("opens", "due", "closes", "freeze")
_SETTINGS = (
    *_TIMES,
    "title",
    "grace",
    "late_penalty",
    "counts",
    "feedback",
    "max_attempts",
    "reveal",
    "minutes",
    "exam",
    "scoreboard",
)


def class_table(visit: Visit) -> Reply:
    served, edition = visit.served, visit.bench.edition

    def is_edited() -> bool:
        try:
            return bool(edition and edition.copy.stamp != stamp_of(served.wanted(), served.path))
        except (InputError, OSError):
            return True

    if "wait" in visit.request.query_params:  # the script only follows the table and the queue
        return _class_table(visit, False)
    return Later(is_edited, lambda edited: _class_table(visit, edited))


def _class_table(visit: Visit, is_edited: bool) -> Reply:
    served = visit.served
    paged = Paged(visit, searched(visit, served.students.values()))
    tickets = [each for each in visit.bench.queue.tickets.values() if each.key[0] == served.name]
    return visit.page(
        "class.html",
        rows=[served.row(each.id) for each in paged.rows],
        paged=paged,
        running=[each.student for each in tickets if each.is_running],
        queued=sum(not each.is_running for each in tickets),
        is_edited=is_edited,
        at_work=_at_work(visit),
        has_ended=bool(served.released) and has_ended_for_all(served, visit.at),
        sheets=sheets_of(served),
    )


def _at_work(visit: Visit) -> int:
    """How many students' clocks the release would stop."""
    served = visit.served
    started = (each for each in served.students if sitting_of(served, each).started)
    return sum(
        own.is_open(visit.at) and not own.is_extended for own in map(partial(window_of, served), started)
    )


def one_student(visit: Visit) -> Reply:
    served, student = visit.served, visit.named_student()
    sight = Sight(served, student, visit.at, is_staff=True)
    return visit.page(
        "one_student.html",
        row=served.row(student),
        window=window_of(served, student),
        attempts={name: listed(visit, sight, name) for name in served.problems},
        extensions=[each for each in served.classroom.decisions_of(student) if each.kind == "due"],
    )


def change_settings(visit: Visit) -> Reply:
    """Only what this form changed, so that an older tab puts nothing back."""
    given: dict[str, Any] = {}
    for key in (
        key for key in _SETTINGS if key in visit.form and visit.form[key] != visit.form.get(f"was_{key}")
    ):
        text = visit.form[key].strip()
        try:
            given[key] = getattr(msgspec.convert({key: text} if text else {}, Assignment, strict=False), key)
        except msgspec.ValidationError:
            raise Refusal(
                422, Message("'{}' is not a value that this setting can have.", text), field=key
            ) from None
        if key in _TIMES and text:
            with visit.beside(key):
                before = next(
                    filter(None, (getattr(visit.served.settings, each) for each in (key, *_TIMES))), ""
                )
                zone = read_deadline(before).zone if before else None
                given[key] = str(read_deadline(text, key, zone, is_start=key in ("opens", "freeze")))
    with visit.beside(next(iter(given), "")):
        visit.served.amend(**given)
    return visit.go(visit.here("class"))


def extend(visit: Visit) -> Reply:
    """An empty time takes back the extensions that were given here."""
    served, student, text = visit.served, visit.named_student(), visit.value("due").strip()
    with visit.beside("due"):
        until = text and extension_in(Message("Extension until"), text, class_deadline(served.settings))
    for each in served.classroom.decisions_of(student):
        if each.kind == "due" and not (each.row or until):
            served.undo(each, visit.user.author)
    if until:
        served.decide(Decision(student, "", "due", until, visit.value("reason"), visit.user.author))
    return visit.go(visit.here("student", student=student))


def release(visit: Visit) -> Reply:
    served = visit.served
    at = "" if visit.value("undo") else served.released or visit.at.isoformat()
    served.record.keep_fact("released", at)
    served.commit()
    served.released = at
    return visit.go(visit.here("class"))
