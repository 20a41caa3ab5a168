"""What timed work keeps from a student. Every request of theirs passes here before its route."""

from typing import Literal

from msgspec.structs import replace

from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.serve.sittings import Intrusion, keep_sitting, must_be_started, sitting_of
from judge.serve.web.visit import Visit
from judge.serve.window import has_ended_for, has_ended_for_all
from judge.support.cache import digest
from judge.support.messages import Message

# When a route of timed work is open: at any time, once the student has started, or while their time runs.
Stage = Literal["always", "started", "running"]

_INTRUSIONS_KEPT = 20


def require_allowed(visit: Visit, stage: Stage, is_api: bool) -> None:
    name = visit.request.path_params.get("assignment")
    if exam := exam_being_sat(visit):
        if is_api or (name != exam.name and (name or stage != "always")):
            raise Refusal(403, Message("The rest of the course is closed while you sit the exam."))
        if name and not visit.is_staff:
            _require_own_browser(visit, stage)
    if not (name and must_be_started(visit.served)):
        return
    has_started = sitting_of(visit.served, visit.student).started
    if visit.served.released and has_ended_for_all(visit.served, visit.at):
        return
    if is_api and visit.served.settings.exam:
        raise Refusal(403, Message("An exam is sat in the browser."))
    if stage != "always" and not has_started:
        if _is_over(visit):
            raise Refusal(403, Message("Your time has ended."))
        raise Refusal(403, Message("You have not started yet. Open the assignment's page to start."))
    # Others may be still to sit it.
    if stage == "running" and _is_over(visit) and not has_ended_for_all(visit.served, visit.at):
        raise Refusal(403, Message("Your time has ended."))


def exam_being_sat(visit: Visit) -> Served | None:
    for served in visit.site.assignments.values():
        student = served.settings.exam and served.student_for(visit.account)
        if student and sitting_of(served, student).started and not has_ended_for(served, student, visit.at):
            return served
    return None


def browser_of(visit: Visit) -> str:
    """By a cookie that outlasts a sign-in, so that closing the browser by mistake is no second browser."""
    mark = visit.request.cookies.get(f"{visit.address.cookie}-browser")
    return digest(mark) if mark else ""


def _is_over(visit: Visit) -> bool:
    return has_ended_for(visit.served, visit.student, visit.at)


def _require_own_browser(visit: Visit, stage: Stage) -> None:
    served, student = visit.served, visit.student
    sitting = sitting_of(served, student)
    if not sitting.browser:
        if stage != "always":
            raise Refusal(403, Message("Open the assignment's page, and give the room's code again."))
    elif sitting.browser != browser_of(visit):
        other, client = digest(visit.session)[:8], visit.request.client
        if all(each.browser != other for each in sitting.intrusions):
            tried = (*sitting.intrusions, Intrusion(other, visit.at, client.host if client else ""))
            keep_sitting(served, student, replace(sitting, intrusions=tried[-_INTRUSIONS_KEPT:]))
            served.commit()
        raise Refusal(
            403,
            Message("You began this exam in another browser. Ask the teacher to let you go on in this one."),
        )
