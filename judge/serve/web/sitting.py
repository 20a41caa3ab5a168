"""A student's side of timed work: starting, finishing, the clock, and asking the teacher."""

import hmac
import secrets

from msgspec.structs import replace

from judge.serve.notices import Notice, keep_notices, notices_of
from judge.serve.refusal import Refusal, not_for_this_account
from judge.serve.sittings import keep_sitting, must_be_started, room_code, sitting_of
from judge.serve.web.visit import Reply, Visit
from judge.serve.window import has_ended_for
from judge.support.cache import digest
from judge.support.filenames import squash
from judge.support.messages import Message

MAX_WORDS = 2000  # characters
_UNANSWERED = 5  # of one student
_BROWSER_S = 7 * 24 * 3600


def start(visit: Visit) -> Reply:
    served, student = visit.served, _own(visit)
    if has_ended_for(served, student, visit.at):
        raise Refusal(403, Message("Your time has ended."))
    sitting, response = sitting_of(served, student), visit.go(visit.here())
    if served.settings.exam and not sitting.browser:
        visit.site.pace.count(visit.user.id, "code")
        if not hmac.compare_digest(squash(visit.value("code")).encode(), room_code(served).encode()):
            raise Refusal(403, Message("That is not the code that is shown in the room."), field="code")
        address, mark = visit.address, secrets.token_urlsafe(24)
        response.set_cookie(
            f"{address.cookie}-browser",
            mark,
            _BROWSER_S,
            path=address.base,
            httponly=True,
            secure=address.is_secure,
        )
        sitting = replace(sitting, browser=digest(mark))
    if must_be_started(served):
        keep_sitting(served, student, replace(sitting, started=sitting.started or visit.at))
    return response


def finish(visit: Visit) -> Reply:
    sitting = sitting_of(visit.served, student := _own(visit))
    if sitting.started:
        keep_sitting(visit.served, student, replace(sitting, finished=sitting.finished or visit.at))
    return visit.go(visit.here())


def bulletin(visit: Visit) -> Reply:
    """Every open page of timed work asks for this every few seconds."""
    return visit.page("bulletin.html")


def ask(visit: Visit) -> Reply:
    student, notices = _own(visit), notices_of(visit.served)
    if not visit.served.settings.is_timed:
        raise Refusal(404)
    if sum(each.student == student and not each.answer for each in notices) >= _UNANSWERED:
        raise Refusal(
            429, Message("{} of your questions are waiting for an answer.", _UNANSWERED), field="question"
        )
    keep_notices(visit.served, [*notices, Notice(visit.at, student, words_in(visit, "question"))])
    return visit.go(visit.here())


def words_in(visit: Visit, field: str) -> str:
    if not 0 < len(words := visit.value(field).strip()) <= MAX_WORDS:
        raise Refusal(422, Message("Write from 1 to {} characters.", MAX_WORDS), field=field)
    return words.encode(errors="replace").decode()


def _own(visit: Visit) -> str:
    if visit.is_staff:
        raise not_for_this_account()
    return visit.student
