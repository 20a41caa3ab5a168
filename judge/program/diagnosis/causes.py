"""A table of causes: what a tool says, and the same in plain words."""

import re
from collections.abc import Sequence

from judge.support.messages import NOTHING, Message
from judge.support.text import printable

# A pattern's groups fill its message's places, in order, before any values that the message has.
Causes = Sequence[tuple[str, Message]]
_LONGEST_VALUE = 120


def first_cause(causes: Causes, text: str) -> Message:
    for pattern, cause in causes:
        if seen := re.search(pattern, text, re.MULTILINE):
            values = (printable(value[:_LONGEST_VALUE]) for value in seen.groups() if value is not None)
            return Message(cause.template or "", *values, *cause.arguments)
    return NOTHING
