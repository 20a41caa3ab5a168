"""A student's released grade, and their request for a second look."""

from msgspec.structs import replace

from judge.model import Decision
from judge.pages import views
from judge.serve.refusal import Refusal, not_for_this_account
from judge.serve.sight import Sight
from judge.serve.web.marking.common import decide, text_of
from judge.serve.web.student import colouring
from judge.serve.web.visit import Reply, Visit
from judge.support.messages import Message

MOST_REQUESTS = 3  # for each problem


def grade(visit: Visit) -> Reply:
    served = visit.served
    sight = Sight(served, visit.student, visit.at)
    if not (visit.student and sight.is_final and (row := sight.row())):
        raise Refusal(404, Message("The grades have not been released yet."))
    works, entries = [], served.standing.ruling(visit.student).entries
    for cell in row.cells:
        counted = (
            each.submission for each in entries.get(cell.problem, ()) if sight.counts(each.submission, row)
        )
        work = next((sight.work(each, row, colouring(served, each)()) for each in counted), None)
        works.append(
            work or views.work(served.problems[cell.problem], {}, replace(cell, submission=None), [], "none")
        )
    return visit.page("marking/grade.html", row=row, works=works)


def ask(visit: Visit) -> Reply:
    served, problem = visit.served, visit.problem().id
    if visit.is_staff:
        raise not_for_this_account()
    if not Sight(served, visit.student, visit.at).is_final:
        raise Refusal(
            403, Message("You can ask for a second look once the grades are released."), field="text"
        )
    marks = next(each for each in served.row(visit.student).cells if each.problem == problem).marks
    if marks.awaits_reply:
        raise Refusal(409, Message("Your last request is still waiting for its reply."), field="text")
    if sum(each.kind == "request" for each in marks.second_look) >= MOST_REQUESTS:
        raise Refusal(
            429, Message("You have asked {} times. Speak to your teacher.", MOST_REQUESTS), field="text"
        )
    decide(visit, Decision(visit.student, problem, "request", text_of(visit, "text")))
    return visit.go(visit.here("grade"))
