"""What a runner of unit tests reports.

The student's code can write there too. So the stream starts out holding a secret, which the runner takes
away before that code runs. Each record opens with a digest of the secret and of all the records so far.
"""

import hashlib
import os
from typing import BinaryIO, NamedTuple

from judge.sandbox import streams

MOST_REPORTED = 16 << 20
_SEAL = 32  # hexadecimal digits; a whole digest could be extended without the secret


class Event(NamedTuple):
    """One record: its fields are parted by the byte 31, and it ends with the byte 30."""

    # ready, found, started, passed, scored, failed, unequal, crashed, skipped, memory, missing,
    # unfit or wildcard
    kind: str
    key: str  # a test's; a class's, a file's or none, for a failure before its tests
    cpu_s: float  # since the run began
    text: str
    details: str
    output: str


class Report(NamedTuple):
    events: list[Event]
    is_forged: bool  # something else follows them


def prepared(stream: BinaryIO) -> bytes:
    """Returns the secret."""
    os.pwrite(stream.fileno(), secret := os.urandom(_SEAL), 0)
    return secret


def report_in(stream: BinaryIO, secret: bytes, folder: str) -> Report | None:
    """None if the runner never started."""
    if (written := streams.start_of(stream, MOST_REPORTED)) == secret:
        return None
    seal, events = hashlib.sha256(secret), list[Event]()
    for record in written.split(b"\x1e")[:-1]:
        seal.update(record[_SEAL:])
        if record[:_SEAL] != seal.hexdigest()[:_SEAL].encode():
            return Report(events[1:], True)
        text = record[_SEAL:].decode(errors="replace").replace(folder, "")
        kind, key, cpu_s, said, details, output = text.split("\x1f")
        events.append(Event(kind, key, float(cpu_s), said, details, output))
    return Report(events[1:], False)
