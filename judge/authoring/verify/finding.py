from judge.model import Record
from judge.support.messages import Message


class Finding(Record, frozen=True):
    """One thing that a sound problem does."""

    claim: Message
    faults: list[Message] = []
    remarks: list[Message] = []  # worth knowing, but no fault
    checked: bool = True
    excused: bool = False  # the claim does not hold, and the remarks say why that is no fault
