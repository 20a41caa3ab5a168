"""The pages that a student reads."""

import io
import zipfile
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from starlette.responses import RedirectResponse

from judge.authoring.handout.online import OnlineHandout
from judge.course.gradebook.grades import Row
from judge.model import Submission
from judge.pages import highlight
from judge.pages.views import Listings, WorkView
from judge.serve.drafts import draft_of
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.serve.sight import Sight
from judge.serve.sittings import must_be_started, sitting_of
from judge.serve.web.editor import editor_for
from judge.serve.web.invigilation import exam_being_sat
from judge.serve.web.visit import Later, Reply, Visit, attachment
from judge.serve.window import Window, has_ended_for, window_of
from judge.support.files import read_data
from judge.support.text import decode

HANDOUT = "handout.zip"


class Overview(NamedTuple):
    served: Served
    window: Window
    has_ended: bool
    attempts: int
    row: Row | None
    is_final: bool


class Listed(NamedTuple):
    """An attempt, in a list of them."""

    submission: Submission
    state: str
    work: WorkView | None
    counts: bool


def home(visit: Visit) -> Reply:
    if exam := exam_being_sat(visit):
        return RedirectResponse(visit.link("a", exam.name, ""), 303)
    visible = [each for each in visit.site.assignments.values() if visit.may_see(each)]
    if visible and not visit.site.course:
        return RedirectResponse(visit.link("a", visible[0].name, "" if visit.account else "class"), 303)
    return visit.page("home.html", assignments=[_overview(visit, each) for each in visible])


def _overview(visit: Visit, served: Served) -> Overview:
    student = visit.account and served.student_for(visit.account)
    sight = Sight(served, student, visit.at)
    return Overview(
        served,
        window_of(served, student),
        has_ended_for(served, student, visit.at),
        len(list(served.submissions_of(student))) if student else 0,
        sight.row() if student else None,
        sight.is_final,
    )


def assignment(visit: Visit) -> Reply:
    served, sitting = visit.served, sitting_of(visit.served, visit.student)
    overview = _overview(visit, served)
    if visit.student and must_be_started(served):
        lacks_browser = served.settings.exam and not (sitting.browser or overview.has_ended)
        if (lacks_browser or not sitting.started) and not overview.is_final:
            return visit.page("start.html", overview=overview, sitting=sitting)
    own = list(visit.served.submissions_of(visit.student)) if visit.student else []
    attempts = {name: [each for each in own if each.problem == name] for name in visit.served.problems}
    return visit.page("assignment.html", overview=overview, attempts=attempts)


def problem(visit: Visit) -> Reply:
    served, summary, student = visit.served, visit.problem(), visit.student
    if visit.bench.is_opening and (later := visit.once_rung(served.name, problem)):
        return later
    sight, given = Sight(served, student, visit.at), _handout(visit)
    attempts = listed(visit, sight, summary.id) if student else []
    waiting = next((each.submission for each in attempts if each.state != "done"), None)
    if waiting and (later := visit.once_rung(visit.bench.key_of(waiting), problem)):
        return later
    return visit.page(
        "problem.html",
        problem=summary,
        handout=given,
        window=window_of(served, student, summary.id),
        attempts=attempts,
        is_waiting=bool(waiting),
        editor=editor_for(visit.bench, summary.id, given, student),
        draft=draft_of(served, student, summary.id),
    )


def listed(visit: Visit, sight: Sight, problem: str) -> list[Listed]:
    row = sight.row()
    return [
        Listed(
            each,
            visit.bench.state_of(each),
            sight.work(each, None),
            sight.counts(each, row),
        )
        for each in visit.served.submissions_of(sight.student)
        if each.problem == problem and each.files
    ]


def handout(visit: Visit) -> Reply:
    files, name = given.files if (given := _handout(visit)) else {}, visit.value("name")
    if name in files:
        return Later(lambda: read_data(files[name]), lambda data: attachment(data, name.rpartition("/")[2]))
    if name != HANDOUT or not files:
        raise Refusal(404)

    def zipped() -> bytes:
        with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for inner, data in files.items():
                archive.writestr(inner, read_data(data))
        return stream.getvalue()

    return Later(zipped, lambda data: attachment(data, f"{visit.problem().id}.zip"))


def _handout(visit: Visit) -> OnlineHandout | None:
    name, edition = visit.problem().id, visit.bench.edition
    return edition.handouts[name][visit.locale] if edition else None


def own_submission(visit: Visit) -> Submission:
    """Staff may have anyone's. Another student's is as absent as one that never was."""
    served, name = visit.served, visit.value("id")
    owner = visit.student or served.classroom.owner_of(name)
    own = served.submissions_of(owner) if owner in served.students else ()
    problem = visit.value("problem")  # an attempt from a download may hold several
    if not (
        found := next((s for s in own if s.attempt == name and problem in ("", s.problem) and s.files), None)
    ):
        raise Refusal(404)
    return found


def attempt(visit: Visit) -> Reply:
    served, submission = visit.served, own_submission(visit)
    state = visit.bench.state_of(submission)
    if state != "done" and (later := visit.once_rung(visit.bench.key_of(submission), attempt)):
        return later
    if state != "done":
        return _attempt(visit, submission, state, [])
    return Later(colouring(served, submission), partial(_attempt, visit, submission, state))


def colouring(served: Served, submission: Submission) -> Callable[[], Listings]:
    """For beside the desk, since a long source can take a second."""
    source, row = (
        served.record.source(submission),
        served.standing.ruling(submission.student).overrides.get(submission.problem),
    )
    encoding = (row and row.encoding) or served.settings.encoding
    return lambda: highlight.listings({name: decode(data, encoding) for name, data in source.files.items()})


def _attempt(visit: Visit, submission: Submission, state: str, listings: Listings) -> Reply:
    served = visit.served
    sight = Sight(served, submission.student, visit.at, is_staff=not visit.student)
    row = sight.row()
    work = sight.work(submission, row, listings) if state == "done" else None
    return visit.page(
        "attempt.html",
        submission=submission,
        student=served.students[submission.student],
        files=served.classroom.attempt(submission.attempt).files,
        state=state,
        is_withheld=sight.level == "none",
        counts=sight.counts(submission, row),
        work=work,
        listings=[] if work else listings,
    )


def attempt_file(visit: Visit) -> Reply:
    files = visit.served.classroom.attempt(own_submission(visit).attempt).files
    number = visit.whole_number("number", 10**6)
    if not (file := next((each for each in files[number : number + 1] if each.hash), None)):
        raise Refusal(404)
    return attachment(visit.served.record.file(file.hash), file.parts[-1])


def find_attempt(visit: Visit) -> Reply:
    name = visit.value("id")
    for served in filter(visit.may_see, visit.site.assignments.values()):
        if (owner := served.classroom.owner_of(name)) and (
            visit.is_staff or owner == served.student_for(visit.account)
        ):
            return RedirectResponse(visit.link("a", served.name, "attempts", name), 303)
    raise Refusal(404)
