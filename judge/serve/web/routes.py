"""Every address, with who may use it. Within a route, a student reaches only their own work."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from judge.serve.accounts import Role
from judge.serve.uploads import MAX_UPLOAD
from judge.serve.web import (
    api,
    editions,
    handing_in,
    people,
    reports,
    room,
    scoreboard,
    signing,
    sitting,
    student,
    teacher,
    term,
)
from judge.serve.web.invigilation import Stage
from judge.serve.web.marking import overview, programs, questions, second_look
from judge.serve.web.visit import Reply, Visit
from judge.support.files import MB

Rule = Literal["anyone", "member", "staff", "teacher"]  # a member is anyone who has signed in

_ROLES: dict[Rule, tuple[Role, ...]] = {
    "anyone": (),
    "member": ("student", "staff", "teacher"),
    "staff": ("staff", "teacher"),
    "teacher": ("teacher",),
}


class Route(NamedTuple):
    method: Literal["GET", "POST"]
    path: str
    rule: Rule
    function: Callable[[Visit], Reply]
    most_bytes: int = 0  # of its body, beyond a small form
    stage: Stage = "running"  # for a student, where the work is timed

    @property
    def roles(self) -> tuple[Role, ...]:
        return _ROLES[self.rule]

    @property
    def is_api(self) -> bool:
        return self.path.startswith("/api/")


_A, _API = "/a/{assignment}", "/api/contests/{assignment}"
_WORK = _A + "/mark/{problem}/{work}"

ROUTES = [
    Route("GET", "/static/{stamp}/{name}", "anyone", signing.asset),
    Route("GET", "/sign-in", "anyone", signing.form),
    Route("POST", "/sign-in", "anyone", signing.sign_in),
    Route("GET", "/enter/{key}", "anyone", signing.enter),
    Route("GET", "/language/{locale}", "anyone", signing.language),
    Route("POST", "/sign-out", "member", signing.sign_out, stage="always"),
    # A student's pages
    Route("GET", "/", "member", student.home, stage="always"),
    Route("GET", _A + "/", "member", student.assignment, stage="always"),
    Route("GET", _A + "/p/{problem}/", "member", student.problem),
    Route("GET", _A + "/p/{problem}/{name:path}", "member", student.handout),
    Route("GET", _A + "/attempts/{id}", "member", student.attempt, stage="started"),
    Route("GET", _A + "/attempts/{id}/{number}", "member", student.attempt_file, stage="started"),
    Route("GET", "/team/submission/{id}", "member", student.find_attempt),  # as DOMjudge's client prints it
    Route("POST", _A + "/submit", "member", handing_in.submit, MAX_UPLOAD, "started"),
    Route("POST", _A + "/draft", "member", handing_in.save_draft, MB),
    Route("POST", _A + "/try", "member", handing_in.begin_trial, MAX_UPLOAD),
    Route("GET", _A + "/trials/{id}", "member", handing_in.trial),
    # The teacher's
    Route("GET", _A + "/class", "staff", teacher.class_table),
    Route("GET", _A + "/student", "staff", teacher.one_student),
    Route("POST", _A + "/settings", "teacher", teacher.change_settings),
    Route("POST", _A + "/extension", "teacher", teacher.extend),
    Route("POST", _A + "/hand-in", "teacher", handing_in.hand_in_for, MAX_UPLOAD),
    Route("POST", _A + "/release", "teacher", teacher.release),
    Route("GET", _A + "/changes", "teacher", editions.changes),
    Route("POST", _A + "/changes/try", "teacher", editions.try_out),
    Route("POST", _A + "/changes/apply", "teacher", editions.apply),
    Route("POST", _A + "/judge-again", "teacher", editions.judge_again),
    Route("POST", _A + "/download", "teacher", reports.add_download, 512 * MB),
    Route("POST", _A + "/report", "teacher", reports.write),
    Route("GET", _A + "/report/{name:path}", "teacher", reports.file),
    Route("GET", "/people", "teacher", people.listing),
    Route("POST", "/people/slips", "teacher", people.slips),
    Route("POST", "/people/add", "teacher", people.add),
    Route("POST", "/people/drop", "teacher", people.drop),
    # Exams and contests
    Route("POST", _A + "/start", "member", sitting.start, stage="always"),
    Route("POST", _A + "/finish", "member", sitting.finish, stage="started"),
    Route("POST", _A + "/ask", "member", sitting.ask, stage="started"),
    Route("GET", _A + "/bulletin", "member", sitting.bulletin, stage="started"),
    Route("GET", _A + "/scoreboard", "member", scoreboard.page, stage="started"),
    Route("GET", _A + "/scoreboard.csv", "staff", scoreboard.sheet),
    Route("GET", _A + "/projector", "staff", scoreboard.projector),
    Route("GET", _A + "/room", "staff", room.page),
    Route("POST", _A + "/room/announce", "staff", room.announce),
    Route("POST", _A + "/room/reopen", "staff", room.reopen),
    Route("POST", _A + "/room/code", "teacher", room.new_code),
    Route("POST", _A + "/room/time", "teacher", room.more_time),
    Route("POST", _A + "/room/draft", "teacher", room.count_draft),
    # Marking, and the term
    Route("GET", _A + "/mark", "staff", overview.overview),
    Route("POST", _A + "/rubric", "teacher", overview.change_rubric),
    Route("POST", _A + "/hide-names", "teacher", overview.hide_names),
    Route("GET", _A + "/history", "staff", overview.history),
    Route("POST", _A + "/undo", "staff", overview.undo),
    Route("GET", _A + "/questions", "staff", questions.questions),
    Route("GET", _A + "/questions/file", "staff", questions.file),
    Route("POST", _A + "/answer", "staff", questions.answer),
    Route("POST", _A + "/settle", "staff", questions.settle),
    Route("POST", _A + "/mark/{problem}/next", "staff", programs.next_program),
    Route("GET", _WORK, "staff", programs.program_page),
    Route("POST", _WORK + "/marks", "staff", programs.mark),
    Route("POST", _WORK + "/comment", "staff", programs.comment),
    Route("POST", _WORK + "/remark", "staff", programs.change_remark),
    Route("POST", _WORK + "/decide", "staff", programs.decide_more),
    Route("GET", _WORK + "/group", "staff", programs.group),
    Route("POST", _WORK + "/group", "staff", programs.comment_on_group),
    Route("GET", _A + "/grade", "member", second_look.grade, stage="started"),
    Route("POST", _A + "/second-look", "member", second_look.ask, stage="started"),
    Route("GET", "/term", "member", term.page),
    Route("GET", "/term/{name}", "teacher", term.sheet),
    # The API
    Route("GET", _API + "/scoreboard", "member", scoreboard.api, stage="started"),
    Route("GET", "/api/contests", "member", api.contests),
    Route("GET", _API + "/languages", "member", api.languages),
    Route("GET", _API + "/problems", "member", api.problems),
    Route("POST", _API + "/submissions", "member", api.submit, MAX_UPLOAD, "started"),
    Route("GET", _API + "/submissions/{id}", "member", api.submission, stage="started"),
]
