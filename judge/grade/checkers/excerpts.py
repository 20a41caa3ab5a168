"""Cuts a few lines out of a file of any size, around the place where an output goes wrong."""

from io import BytesIO
from typing import BinaryIO

from judge.model import Excerpt
from judge.support.text import printable

_LINES_AROUND = 3
_MARKED_LINES = 8
_WIDTH, _WIDTH_BESIDE_MARK = 80, 30  # characters of a line
_BLOCK = 1 << 14


def around(stream: BinaryIO, start: int, end: int) -> Excerpt:
    """Marks the bytes from `start` up to `end`."""
    stream.seek(0)
    line = 1 + sum(stream.read(min(_BLOCK, start - at)).count(b"\n") for at in range(0, start, _BLOCK))
    offset = stream.seek(max(0, start - _BLOCK))
    head, marked, tail = map(stream.read, (start - offset, min(end - start, _BLOCK), _BLOCK))
    if marked.startswith(b"\n"):
        head = head.removesuffix(b"\r")
    *above, before = _lines(head)
    above = above[1 if offset else 0 :][-_LINES_AROUND:]  # a block's first line may lack its start
    inside = _lines(marked)
    after, *below = _lines(tail.rstrip(b"\r\n"))
    more = len(below) > _LINES_AROUND or len(inside) > _MARKED_LINES or b"\n" in stream.read(_BLOCK).rstrip()
    if len(inside) > _MARKED_LINES:
        after, below = "", []
    if len(before) > _WIDTH_BESIDE_MARK:
        before = "…" + before[-_WIDTH_BESIDE_MARK:]
    return Excerpt(
        line - len(above),
        "\n".join([*map(_start_of, above), printable(before)]),
        "\n".join(map(_start_of, inside[:_MARKED_LINES])),
        "\n".join([_start_of(after, _WIDTH_BESIDE_MARK), *map(_start_of, below[:_LINES_AROUND])]),
        more,
    )


def marked(text: str, start: int, end: int) -> Excerpt:
    """As `around`, counting characters."""
    return around(BytesIO(text.encode()), len(text[:start].encode()), len(text[:end].encode()))


def _lines(data: bytes) -> list[str]:
    return data.decode(errors="backslashreplace").replace("\r\n", "\n").split("\n")


def _start_of(line: str, width: int = _WIDTH) -> str:
    return printable(line[:width] + "…" if len(line) > width else line)
