"""The teacher's page for timed work: who has started, who is stuck, more time, drafts and questions."""

from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from judge.course.deadlines import Deadline, read_deadline
from judge.course.gradebook.grades import Row
from judge.model import Decision, Source
from judge.problem.keys import source_key
from judge.serve.drafts import Draft, draft_of
from judge.serve.notices import Notice, keep_notices, notices_of
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.serve.sittings import Sitting, keep_sitting, must_be_started, room_code, sitting_of
from judge.serve.uploads import Upload, languages, read_upload
from judge.serve.web.editor import typed_file
from judge.serve.web.handing_in import kept
from judge.serve.web.paging import Paged, searched
from judge.serve.web.sitting import words_in
from judge.serve.web.visit import Later, Reply, Visit
from judge.serve.window import window_of
from judge.support.messages import NOTHING, Message

_IDLE = timedelta(minutes=15)
_FAILURES = 3


class Seat(NamedTuple):
    student: str
    sitting: Sitting
    end: datetime | None
    is_running: bool
    stuck: Message
    drafts: dict[str, Draft]  # by problem: those that the end of their time left not handed in

    @property
    def order(self) -> tuple[bool, ...]:
        """Those who need the teacher come first."""
        return not self.sitting.intrusions, not self.drafts, not self.stuck, self.sitting.started is not None


def page(visit: Visit) -> Reply:
    served = visit.served
    if later := visit.once_ready(served.row, page):
        return later
    seats = sorted((_seat(served, each, visit.at) for each in served.students), key=lambda seat: seat.order)
    found = {each.id for each in searched(visit, served.students.values())}
    return visit.page(
        "room.html",
        code=room_code(served) if served.settings.exam else "",
        paged=Paged(visit, [seat for seat in seats if seat.student in found]),
        started=sum(seat.sitting.started is not None for seat in seats),
        running=sum(seat.is_running for seat in seats),
        languages={"": ""} | {row.key: row.name for row in languages().rows.values()},
        must_be_started=must_be_started(served),
        notices=sorted(enumerate(notices_of(served)), key=lambda each: (bool(each[1].answer), -each[0])),
    )


def _seat(served: Served, student: str, at: datetime) -> Seat:
    sitting, window = sitting_of(served, student), window_of(served, student)
    is_running = window.is_open(at) and bool(sitting.started or not must_be_started(served))
    drafts = {
        problem: draft for problem in served.problems if (draft := draft_of(served, student, problem)).at
    }
    if is_running:
        return Seat(
            student, sitting, window.end, True, _stuck(served.row(student), served, sitting, drafts, at), {}
        )
    handed_in = {(each.problem, each.digest) for each in served.submissions_of(student)}
    left = {
        problem: draft
        for problem, draft in drafts.items()
        if draft.text.strip()
        and (problem, source_key(Source({"": draft.text.encode(errors="replace")}))) not in handed_in
    }
    return Seat(student, sitting, window.end, False, NOTHING, left)


def _stuck(row: Row, served: Served, sitting: Sitting, drafts: dict[str, Draft], at: datetime) -> Message:
    own = [each for each in served.submissions_of(row.student.id) if served.classroom.is_direct(each)]
    unsolved = [
        cell.problem for cell in row.cells if not (cell.submission and cell.submission.verdict == "AC")
    ]
    for problem in unsolved:
        if (count := sum(each.problem == problem for each in own)) >= _FAILURES:
            return Message("{} attempts at {} have failed", count, problem)
    times = [
        datetime.fromisoformat(each)
        for each in (*(d.at for d in drafts.values()), *(s.submitted_at for s in own))
    ]
    last = max(filter(None, [sitting.started, *times]), default=at)
    if unsolved and at - last > _IDLE:
        return Message("nothing typed or handed in for {} minutes", (at - last) // timedelta(minutes=1))
    return NOTHING


def more_time(visit: Visit) -> Reply:
    """The deadline moves too, so that the gradebook takes the work as in time."""
    served, minutes = visit.served, visit.whole_number("minutes", 24 * 60, least=1)
    settings, only = served.settings, visit.named_student() if visit.value("student") else ""

    def later(deadline: Deadline) -> str:
        moved = datetime.fromtimestamp(deadline.moment.timestamp() + 60 * minutes, deadline.zone)
        return str(deadline._replace(minute=moved.replace(tzinfo=None)))

    if not (settings.minutes or settings.closing):
        raise Refusal(422, Message("There is no time limit to add to."), field="minutes")
    for student in [only] if only else list(served.students):
        sitting, window = sitting_of(served, student), window_of(served, student)
        if settings.minutes and (only or sitting.started):
            keep_sitting(served, student, replace(sitting, extra_minutes=sitting.extra_minutes + minutes))
        if (deadline := window.due or window.closes) and (only or window.is_extended):
            served.decide(Decision(student, "", "due", later(deadline), f"+{minutes} min", visit.user.author))
    if not only:
        served.amend(
            **{
                key: later(read_deadline(text))
                for key in ("due", "closes")
                if (text := getattr(settings, key))
            }
        )
    return visit.go(visit.here("room"))


def reopen(visit: Visit) -> Reply:
    """The next browser that gives the room's code is theirs. Their clock runs on."""
    sitting = sitting_of(visit.served, student := visit.named_student())
    if sitting.started:
        keep_sitting(visit.served, student, replace(sitting, browser="", finished=None))
    return visit.go(visit.here("room"))


def new_code(visit: Visit) -> Reply:
    room_code(visit.served, is_new=True)
    return visit.go(visit.here("room"))


def count_draft(visit: Visit) -> Reply:
    """It becomes an attempt, handed in when it was saved."""
    served, student, problem = visit.served, visit.named_student(), visit.problem().id

    def left() -> Draft | None:
        return _seat(served, student, visit.at).drafts.get(problem)

    if not (draft := left()):
        raise Refusal(409, Message("This page is out of date. Load it again."))
    language, brief = visit.value("language") or draft.language, served.classroom.problems[problem]
    sent = [typed_file(visit.bench, problem, language, draft.text)]

    def keep(upload: Upload) -> Reply:
        if left() == draft:
            kept(visit, upload, student, problem, datetime.fromisoformat(draft.at))
        return visit.go(visit.here("room"))

    return Later(lambda: read_upload(sent, brief, language, ""), keep)


def announce(visit: Visit) -> Reply:
    """Or answers the question with this number."""
    notices, words = notices_of(visit.served), words_in(visit, "words")
    if visit.value("number"):
        asked = notices[number := visit.whole_number("number", len(notices) - 1)]
        if asked.answer and asked.answer != words:
            raise Refusal(
                409, Message("{} has answered this already: {}", asked.author, asked.answer), field="words"
            )
        notices[number] = replace(
            asked, answer=words, is_for_all=bool(visit.value("to_all")), author=visit.user.author
        )
    else:
        notices.append(Notice(visit.at, answer=words, is_for_all=True, author=visit.user.author))
    keep_notices(visit.served, notices)
    return visit.go(visit.here("room"))
