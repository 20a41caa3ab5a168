"""A marker's decisions, made only on what the marker has seen."""

from judge.course.gradebook.marks import Marking
from judge.model import Decision
from judge.serve.accounts import Person
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.support.cache import digest
from judge.support.messages import Message

_STEPS_KEPT = 100
_THE_TEACHERS = ("due", "withdraw", "excuse")


def stamp_of(served: Served, student: str, problem: str = "") -> str:
    """It changes with each decision about this work, and with the work."""
    row = served.row(student) if student else None
    programs = (
        [c.submission.digest for c in row.cells if c.submission and problem in ("", c.problem)] if row else []
    )
    attempts = [each.id for each in served.classroom.attempts_of(student)]
    return digest([each.id for each in decisions_on(served, student, problem)], programs, attempts)[:12]


def decisions_on(served: Served, student: str, problem: str = "") -> list[Decision]:
    own = (each for each in served.classroom.decisions_of(student) if not (each.group and not student))
    return [each for each in own if not problem or each.problem in ("", problem)]


def require_seen(seen: str, now: str, field: str = "") -> None:
    if seen != now:
        why = Message(
            "This was changed in another tab or by someone else, so your entry was not saved. "
            "The page now shows the change. Enter yours again if it should hold."
        )
        raise Refusal(409, why, field=field)


def remarks_of(served: Served, problem: str) -> list[Decision]:
    """As they now are, in the order in which they were made."""
    remarks = Marking(served.classroom.decisions_of(""), served.settings).remarks.values()
    return [each for each in remarks if each.problem == problem and each.value]


def may_undo(person: Person, decision: Decision) -> bool:
    """What a file or an option says would come back, and a student's request is theirs."""
    is_own_word = not (decision.row or decision.author.startswith("--") or decision.kind == "request")
    return is_own_word and (person.role == "teacher" or decision.kind not in _THE_TEACHERS)


def marker_of(session: str) -> str:
    """A marker is a session, since several may have come in by the teacher's link."""
    return digest("marker", session)


def note_step(served: Served, session: str, at: str) -> None:
    """A step is all that one key or click decided, and is known by its time."""
    served.record.keep_fact(f"steps {marker_of(session)}", [*_steps(served, session), at][-_STEPS_KEPT:])


def take_last_step(served: Served, session: str) -> list[Decision]:
    """Of those that are not undone."""
    steps = set(_steps(served, session))
    own = [each for each in served.classroom.decisions if each.at in steps]
    last = max((each.at for each in own), default="")
    # It is passed over from now on, even if a part of it has to stay.
    served.record.keep_fact(f"steps {marker_of(session)}", sorted(each for each in steps if each < last))
    return [each for each in own if each.at == last]


def _steps(served: Served, session: str) -> tuple[str, ...]:
    return served.record.fact(f"steps {marker_of(session)}", tuple[str, ...]) or ()
