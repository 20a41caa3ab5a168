"""Handing in, trying a program without handing it in, and saving a draft."""

import secrets
from collections.abc import Callable
from datetime import datetime

from msgspec.structs import asdict, replace
from starlette.responses import JSONResponse

from judge.course.deadlines import class_deadline, read_deadline
from judge.course.gradebook.grades import Cell
from judge.grade.evaluation import refusal
from judge.grade.job import Job
from judge.model import Checker, GradedSubmission, Group, Submission
from judge.pages import views
from judge.serve import uploads
from judge.serve.drafts import Draft, draft_of, keep_draft
from judge.serve.judging.trials import Trial
from judge.serve.refusal import Refusal
from judge.serve.uploads import Upload, languages
from judge.serve.web.editor import takes_input, typed_file
from judge.serve.web.visit import Later, Reply, Visit
from judge.serve.window import window_of
from judge.support.messages import Message
from judge.support.text import assuming

_QUEUED = 20  # of one student's jobs


def submit(visit: Visit) -> Reply:
    return take(visit, lambda submission: visit.go(visit.here("attempts", submission.attempt)))


def take(visit: Visit, receipt: Callable[[Submission], Reply]) -> Reply:
    """A student's own attempt."""
    if visit.is_staff:
        raise Refusal(
            403,
            Message("Only a student hands in here. To hand in for one, open their row in the class's table."),
        )
    served, student, problem = visit.served, visit.student, visit.problem().id

    def keep(upload: Upload) -> Reply:
        if same := uploads.repeated(upload, served, student, problem):
            return receipt(same)
        if not window_of(served, student, problem).is_open(visit.at):
            raise Refusal(403, Message("This assignment has closed, so your work was not taken."))
        most = served.settings.max_attempts
        if sum(each.problem == problem for each in served.submissions_of(student)) >= most:
            raise Refusal(403, Message("You have used all {} attempts at this problem.", most))
        _require_room(visit, student)
        return receipt(kept(visit, upload, student, problem, visit.at))

    return _with_upload(visit, keep)


def hand_in_for(visit: Visit) -> Reply:
    """Neither the deadline nor the number of attempts stops the teacher."""
    served, student, problem, at = visit.served, visit.named_student(), visit.problem().id, visit.at
    if when := visit.value("at").strip():
        with visit.beside("at"):
            deadline = class_deadline(served.settings)
            at = read_deadline(
                when, visit.say(Message("Handed in at")), deadline.zone if deadline else None
            ).moment
        at = at.replace(microsecond=visit.at.microsecond)  # two attempts never have one time

    def keep(upload: Upload) -> Reply:
        if not uploads.repeated(upload, served, student, problem, f"{at:%Y-%m-%dT%H:%M}" if when else ""):
            kept(visit, upload, student, problem, at)
        return visit.go(visit.here("student", student=student))

    return _with_upload(visit, keep)


def kept(visit: Visit, upload: Upload, student: str, problem: str, at: datetime) -> Submission:
    submission = uploads.keep(upload, visit.served, student, problem, at)
    visit.bench.judge(submission)
    return submission


def save_draft(visit: Visit) -> Reply:
    if visit.is_staff:
        raise Refusal(403, Message("Only a student's own draft is saved."))
    served, student, problem = visit.served, visit.student, visit.problem().id
    if not window_of(served, student, problem).is_open(visit.at):
        raise Refusal(403, Message("This assignment has closed, so your draft was not saved."))
    text, language, page = visit.value("text"), visit.value("language")[:40], visit.value("page")[:40]
    draft = Draft(text, language, page=page, revision=visit.whole_number("revision", 10**9 - 1))
    keep_draft(served, student, problem, draft, visit.value("began_from"), visit.at)
    return JSONResponse({"at": draft_of(served, student, problem).at})


def begin_trial(visit: Visit) -> Reply:
    def begin(upload: Upload) -> Reply:
        if not (edition := visit.bench.edition):
            raise Refusal(409, Message("The judge is not ready. Try again in a moment."))
        problem, given = edition.samples[visit.problem().id], None
        if visit.value("on") == "input" and takes_input(problem):
            given = visit.value("input").removesuffix("\n") + "\n"
            like = problem.tests[0] if problem.tests else problem.case(b"", b"")
            own = replace(
                like,
                name="input",
                input=given.encode(errors="replace"),
                answer=b"",
                expected=None,
                sample=True,
            )
            own = replace(own, checker_args=() if problem.checker.programs else own.checker_args)
            problem = replace(
                problem, root=Group("", (own,)), checker=Checker(), trusted=False, reference=None
            )
        if not problem.tests:
            raise Refusal(422, Message("This problem has no samples."))
        _require_room(visit, visit.student or visit.user.author)
        job = Job(problem, upload.source, edition.settings.std, draws=given is None)
        trial = Trial(secrets.token_hex(8), visit.user.id, job, given)
        visit.bench.trials.add(trial, visit.student or visit.user.author)
        return visit.go(visit.here("trials", trial.id), "show")

    return _with_upload(visit, begin)


def trial(visit: Visit) -> Reply:
    found = visit.bench.trials.find(visit.user.id, visit.value("id"))
    if not (found and (problem := visit.served.problems.get(found.job.problem.id))):
        raise Refusal(404)
    if not found.judgement and (later := visit.once_rung(visit.bench.trials.key_of(found), trial)):
        return later
    work = None
    if judgement := found.judgement:
        graded = GradedSubmission(
            **asdict(replace(judgement, score=None)), student="", file="", sources={}, digest=""
        )
        tests = visit.served.tests[problem.id]
        cell = Cell(problem.id, "graded", None, graded, None)
        work = replace(views.work(problem, tests, cell, [], "none"), is_of_samples=True)
    return visit.page("trial.html", trial=found, work=work, problem=problem)


def _require_room(visit: Visit, student: str) -> None:
    if visit.bench.queue.waited_for_by(student) >= _QUEUED:
        raise Refusal(
            429, Message("{} of your programs are waiting to be judged. Wait for one to end.", _QUEUED)
        )


def _with_upload(visit: Visit, then: Callable[[Upload], Reply]) -> Reply:
    """From the files, or from what was typed."""
    served, name, language = visit.served, visit.problem().id, visit.value("language")
    if not visit.is_staff:
        visit.site.pace.count(visit.user.id, "try" if visit.value("on") else "attempt")
    sent, brief, main = visit.files, served.classroom.problems[name], visit.value("entry_point")
    if not sent and visit.value("text").strip():
        with visit.beside("language"):
            sent = [typed_file(visit.bench, name, language, visit.value("text"))]
    if not sent:
        field = "text" if "text" in visit.form else "code[]"
        raise Refusal(422, Message("There is no program here. Type one, or choose its files."), field=field)

    def read() -> Upload:
        with assuming(served.settings.encoding):
            return uploads.read_upload(sent, brief, language, main)

    def allowed(upload: Upload) -> Reply:
        if (ready := visit.bench.edition and visit.bench.edition.ready.get(name)) and (
            why := refusal(Job(ready.problem, upload.source), languages().of(upload.source), languages())
        ):
            raise Refusal(422, why, field="code[]")
        return then(upload)

    return Later(read, allowed)
