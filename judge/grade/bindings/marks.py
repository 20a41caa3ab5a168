"""How the teacher's side of a run tells its own doings from those of the student's code.

Each sign follows a mark, which is made from the student's files, so that they cannot hold it.
On the standard output, the call's own text lies between `<` and `>`, and `=` adds a Python value.
On the standard error, each event is a line that begins with one of the letters below.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.support.cache import digest

ENDED, LOADED, PASSED_OVER, WILDCARD = "E", "L", "P", "W"
GROWTH = 6  # marks and values may make an output this many times as long
_KEPT = "\x1e\x1f~"  # the mark in a transcript that is stored


class Piece(NamedTuple):
    text: bytes
    is_calls: bool  # else the student's code printed it, or a helper of the teacher's
    value: bytes = b""


def mark_for(students: Iterable[bytes], teachers: Iterable[bytes]) -> str:
    return "~" + digest("mark", sorted(students), sorted(teachers))[:7]


def pieces_of(output: bytes, mark: str = _KEPT) -> list[Piece]:
    first, *parts = output.split(mark.encode())
    pieces = [Piece(first, False)]
    for part in parts:
        if part[:1] == b"=":
            pieces[-1] = Piece(pieces[-1].text, True, part[1:])
        elif part != b">":
            pieces.append(Piece(part[1:], part[:1] == b"<"))
    return pieces


def transcript_of(pieces: Iterable[Piece]) -> bytes:
    """For `pieces_of`. It is never empty."""
    mark = _KEPT.encode()
    return b"".join(
        mark + (b"<" if each.is_calls else b">") + each.text + (each.value and mark + b"=" + each.value)
        for each in pieces
    )


def solution_prints(transcript: bytes) -> bool:
    """Itself, as against through the call."""
    return bool(re.search(rf"{_KEPT}>\s*+(?!{_KEPT})\S".encode(), transcript))


def events_in(stderr: bytes, mark: str) -> tuple[list[tuple[str, str]], bytes]:
    """Each with its text, and what is left without them."""
    event = re.compile(re.escape(mark).encode() + rb"(\w?)(.*)\n?")
    found = [(kind.decode(), text.decode(errors="replace")) for kind, text in event.findall(stderr)]
    return found, event.sub(b"", stderr)
