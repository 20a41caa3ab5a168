"""Questions about outputs. Those that read the same within a problem are one group, with one answer."""

from msgspec.structs import replace

from judge.model import Check, Doubt, Mismatch
from judge.model.judgement import IN_DOUBT
from judge.support.cache import digest
from judge.support.messages import Message


def asked(question: Message, mismatch: Mismatch | None = None) -> Check:
    """The record holds answers by their groups, so rewording a question asks it again."""
    return Check("WA", IN_DOUBT, mismatch=mismatch, question=IN_DOUBT, doubt=Doubt("", question))


def grouped(problem: str, check: Check) -> Check:
    if not check.doubt:
        return check
    group = "g" + digest(problem, str(check.doubt.question))[:8]
    return replace(check, doubt=Doubt(group, Message("{} (group {})", check.doubt.question, group)))
