"""What a student is typing. The server keeps it, where the next person at the machine cannot find it."""

from datetime import datetime

from judge.model import Record
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.support.messages import Message


class Draft(Record, frozen=True):
    text: str = ""
    language: str = ""
    at: str = ""
    page: str = ""  # the open page that saved it, which chose this name
    revision: int = 0  # counted by that page, from the one that it was given


def draft_of(served: Served, student: str, problem: str) -> Draft:
    return served.record.fact(_name(student, problem), Draft) or Draft()


def keep_draft(served: Served, student: str, problem: str, new: Draft, began_from: str, at: datetime) -> None:
    """Unless another page has saved since this one was opened. `began_from` is the time that it knows of."""
    old = draft_of(served, student, problem)
    if old.page == new.page and old.revision >= new.revision:
        return
    if old.page != new.page and old.at != began_from and old.text != new.text:
        raise Refusal(
            409,
            Message(
                "Not saved: another tab has changed this draft. Copy what you need, and load the page again."
            ),
        )
    kept = Draft(new.text, new.language, at.isoformat(timespec="microseconds"), new.page, new.revision)
    served.record.keep_fact(_name(student, problem), kept)


def _name(student: str, problem: str) -> str:
    return f"draft {problem}/{student}"
