"""What the marking pages share."""

from typing import Any

from msgspec.structs import replace

from judge.model import Decision
from judge.serve.marking.changes import note_step
from judge.serve.marking.pile import handle_of, hides_names
from judge.serve.refusal import Refusal
from judge.serve.web.visit import Reply, Visit
from judge.serve.window import now
from judge.support.messages import Message

MOST_CHARACTERS = 5000


def marking_page(visit: Visit, name: str, **facts: Any) -> Reply:
    served = visit.served
    is_hidden = hides_names(served)

    def who(student: str) -> str:
        known = served.students.get(student)
        return f"#{handle_of(served, student)[:6]}" if is_hidden else (known and known.name) or student

    def work_link(problem: str, student: str, *more: str) -> str:
        problem = problem if problem in served.problems else next(iter(served.problems))
        return visit.here("mark", problem, handle_of(served, student), *more)

    return visit.page(f"marking/{name}", who=who, work_link=work_link, is_hidden=is_hidden, **facts)


def student_of(visit: Visit, handle: str = "") -> str:
    served, handle = visit.served, handle or visit.value("work")
    if not (student := next((each for each in served.students if handle_of(served, each) == handle), "")):
        raise Refusal(404, Message("There is no such student."))
    return student


def text_of(visit: Visit, name: str, *, is_needed: bool = True) -> str:
    text = visit.value(name).strip()
    if is_needed and not text:
        raise Refusal(422, Message("Write something first."), field=name)
    if len(text) > MOST_CHARACTERS:
        raise Refusal(422, Message("This is longer than {} characters.", MOST_CHARACTERS), field=name)
    return text


def decide(visit: Visit, *decisions: Decision) -> None:
    """As one step. Its time is that of its turn on the desk, so the later step always holds."""
    at = now().isoformat(timespec="microseconds")
    if decisions and visit.is_staff:
        note_step(visit.served, visit.session, at)
    for each in decisions:
        visit.served.decide(replace(each, author=visit.user.author, at=at, row=()))
