"""The ICPC format's default output validator, with five line-wise modes that other judges use.

Both files are cut into items, a block at a time: the tokens, and whatever whitespace the mode counts.
"""

import io
import math
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import BinaryIO, NamedTuple

from judge.grade.checkers.excerpts import around
from judge.model import Check, Mismatch
from judge.support.errors import CannotJudge
from judge.support.messages import Message
from judge.support.text import common_length, excerpt

BLOCK = 1 << 16  # also the longest item; a longer token is compared in pieces
_SHOWN = 40

_ACCEPTED = Check("AC")
_WHITESPACE = b" \t\n\r\v\f"
_SPACES_AND_XS = bytes(ord(" " if byte in _WHITESPACE else "x") for byte in range(256))
_NUMBER = re.compile(rb"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?")
_TOKEN = re.compile(rb"(\S+)")
_EXACT = re.compile(rb"(\S+|\s)")
_EXACT_BUT_CRLF = re.compile(rb"(?:\r(?=\n))?(\S+|\s)")
_LINE_BREAKS = re.compile(rb"(\S+|\n)")
_TRIMMED = re.compile(rb"(?:[^\S\n]++(?=\n))?(\S+|[^\S\n]+|\n)")
_NONBLANK = re.compile(rb"(?:\s*(?=\n))?(\S+|\s+)")  # a line break is one item with the next indent


class _Spacing(NamedTuple):
    answer_item: re.Pattern[bytes]
    output_item: re.Pattern[bytes]
    padding: bytes  # what may be left over at the end of either file
    counts_last_lines: bool = False  # blank ones, though the very last line break is still optional


_SPACINGS = {
    "space_change_sensitive": _Spacing(_EXACT_BUT_CRLF, _EXACT, b""),
    "line_break_sensitive": _Spacing(_LINE_BREAKS, _LINE_BREAKS, _WHITESPACE),
    "trimmed_lines": _Spacing(_TRIMMED, _TRIMMED, _WHITESPACE),
    "nonblank_lines": _Spacing(_NONBLANK, _NONBLANK, _WHITESPACE),
    "exact_lines": _Spacing(_EXACT_BUT_CRLF, _EXACT_BUT_CRLF, b"\r\n"),
    "strict_lines": _Spacing(_EXACT_BUT_CRLF, _EXACT_BUT_CRLF, b"\r\n", counts_last_lines=True),
}


class Rules(NamedTuple):
    spacing: _Spacing
    case_sensitive: bool
    tolerance: tuple[float, float] | None  # absolute, relative


def compare(answer: BinaryIO, output: BinaryIO, args: Sequence[str]) -> Check:
    """Both streams must be seekable, and at their start."""
    try:
        rules = rules_of(tuple(args))
    except CannotJudge as error:
        return Check("JE", error.message)
    while (expected := answer.read(BLOCK)) == (printed := output.read(BLOCK)):
        if len(expected) < BLOCK:
            return _ACCEPTED
    padding = rules.spacing.padding
    only_padding_differs = len(expected) < BLOCK > len(printed) and expected.rstrip(
        padding
    ) == printed.rstrip(padding)
    if only_padding_differs and not rules.spacing.counts_last_lines:
        return _ACCEPTED
    fault = _first_fault(answer, output, rules)
    return fault or _ACCEPTED


@lru_cache(maxsize=256)
def rules_of(args: tuple[str, ...]) -> Rules:
    spacing, case_sensitive = _Spacing(_TOKEN, _TOKEN, _WHITESPACE), False
    tolerances: dict[str, float] = {}
    words = iter(args)
    for word in words:
        if word == "case_sensitive":
            case_sensitive = True
        elif word in _SPACINGS:
            spacing = _SPACINGS[word]
        elif match := re.fullmatch("float_(?:(absolute|relative)_)?tolerance", word):
            value = next(words, "")
            if not _NUMBER.fullmatch(value.encode()) or not 0 <= float(value) < math.inf:
                raise CannotJudge("the checker flag {} needs a number that is not negative", word)
            for kind in [match[1]] if match[1] else ["absolute", "relative"]:
                if kind in tolerances:
                    raise CannotJudge("the checker flag {} sets a tolerance for the second time", word)
                tolerances[kind] = float(value)
        else:
            raise CannotJudge("unknown checker flag {}", repr(word))
    tolerance = (tolerances.get("absolute", 0), tolerances.get("relative", 0)) if tolerances else None
    return Rules(spacing, case_sensitive, tolerance)


class _Cursor:
    """A place among a file's items. `items[index:]` are the next few; none are left only at the end."""

    def __init__(self, stream: BinaryIO, start: int, item: re.Pattern[bytes], rules: Rules) -> None:
        self.stream, self.item, self.rules = stream, item, rules
        self.start, self.end = start, self.end_of_content(start)
        if item is _NONBLANK:
            head = self.read(start, min(BLOCK, self.end - start))
            self.start += head.rfind(b"\n", 0, len(head) - len(head.lstrip())) + 1
        self.batches = self.cut()
        self.offset, self.text = start, b""  # of the batch
        self.items: list[bytes] = []
        self.index = 0
        self.advance(0)

    def end_of_content(self, start: int) -> int:
        end = self.stream.seek(0, io.SEEK_END)
        while end > start:
            size = min(BLOCK, end - start)
            end -= size
            if content := self.read(end, size).rstrip(self.rules.spacing.padding):
                return end + len(content)
        return start

    def blank_lines_after(self) -> int:
        breaks = self.read(self.end, BLOCK).count(b"\n")
        return max(breaks - 1, 0) if self.end > self.start else breaks

    def read(self, offset: int, size: int) -> bytes:
        self.stream.seek(offset)
        return self.stream.read(size)

    def cut(self) -> Iterator[tuple[int, bytes, list[bytes]]]:
        split = bytes.split if self.item is _TOKEN else self.item.findall
        unfinished = b""
        for offset in range(self.start, self.end, BLOCK):
            block = self.read(offset, min(BLOCK, self.end - offset))
            text = unfinished + (block if self.rules.case_sensitive else block.lower())
            text_offset = offset - len(unfinished)
            items = split(text)
            if items and len(items[0]) > BLOCK:
                yield text_offset, text, [text[:BLOCK] + b"-"]  # too long to equal any whole item
                text_offset, text, items[0] = text_offset + BLOCK, text[BLOCK:], items[0][BLOCK:]
            may_go_on = offset + BLOCK < self.end and items and text.endswith(items[-1])
            unfinished = items.pop() if may_go_on else b""
            if items:
                yield text_offset, text, items

    def advance(self, count: int) -> None:
        self.index += count
        if self.index == len(self.items):
            self.offset, self.text, self.items = next(self.batches, (self.end, b"", []))
            self.index = 0

    def skip_spaces(self) -> None:
        while self.items and self.items[self.index].isspace():
            rest = self.items[self.index :]
            self.advance(len(rest) if b"".join(rest).isspace() else [*map(bytes.isspace, rest)].index(False))

    def position(self) -> int:
        match = next(islice(self.item.finditer(self.text), self.index, None), None)
        return self.offset + match.start(1) if match else self.end

    def current(self) -> bytes:
        """The next item as it was written; empty at the end."""
        return self.read(self.position(), len(self.items[self.index])) if self.items else b""

    def place(self) -> tuple[int, int]:
        """The line, and the number of the token within it."""
        stop = min(self.position() + 1, self.end)
        line, token, before = 1, 0, b" "
        for offset in range(0, stop, BLOCK):
            block = self.read(offset, min(BLOCK, stop - offset))
            if offset + BLOCK >= stop:
                block = block.removesuffix(b"\n")  # a line break belongs to the line that it ends
            if b"\n" in block:
                line, token, before = line + block.count(b"\n"), 0, b" "
            shape = before + block.rpartition(b"\n")[2].translate(_SPACES_AND_XS)
            token, before = token + shape.count(b" x"), shape[-1:]
        return line, token


def _first_fault(answer: BinaryIO, output: BinaryIO, rules: Rules) -> Check | None:
    answer.seek(0)
    start = len(BOM_UTF8) if answer.read(len(BOM_UTF8)) == BOM_UTF8 else 0
    expected = _Cursor(answer, start, rules.spacing.answer_item, rules)
    printed = _Cursor(output, 0, rules.spacing.output_item, rules)
    while expected.items and printed.items:
        count = min(len(expected.items) - expected.index, len(printed.items) - printed.index)
        right, given = (c.items[c.index : c.index + count] for c in (expected, printed))
        agreed = count if right == given else _agreeing(right, given, rules.tolerance)
        expected.advance(agreed)
        printed.advance(agreed)
        if agreed < count:
            break
    if expected.items or printed.items:
        return Check("WA", _describe(expected, printed), mismatch=_mismatch(expected, printed))
    if rules.spacing.counts_last_lines and expected.blank_lines_after() != printed.blank_lines_after():
        return Check("WA", Message("the number of blank lines at the end differs from the answer's"))
    return None


def _agreeing(expected: list[bytes], printed: list[bytes], tolerance: tuple[float, float] | None) -> int:
    """How many items agree before the first that does not."""
    for index, (right, given) in enumerate(zip(expected, printed, strict=True)):
        if right != given:
            if not (tolerance and _NUMBER.fullmatch(right) and _NUMBER.fullmatch(given)):
                return index
            value = float(right)
            error = abs(float(given) - value)
            if not (error <= tolerance[0] or error <= tolerance[1] * abs(value) < math.inf):
                return index
    return len(expected)


def _describe(expected: _Cursor, printed: _Cursor) -> Message:
    if not printed.end:
        return Message("printed nothing")
    line, token = printed.place()
    if not (expected.items and printed.items):
        expected.skip_spaces()
        printed.skip_spaces()
    right, given = expected.current(), printed.current()
    if right and not given:
        return Message("the output ends too early, at line {}", line)
    if given and not right:
        line, token = printed.place()
        return Message(
            "line {}, token {}: printed {} after the end of the answer", line, token, excerpt(given, _SHOWN)
        )
    if not right.strip() and given.strip():  # the spaces are not to blame for a word that is not due
        due = expected.read(expected.position(), BLOCK).split()[:1]
        right = due[0] if due and not set(given) & set(due[0]) else right
    if b"\n" in given and not given.strip() and b"\n" not in right:
        due, following = (each.read(each.position(), BLOCK).split()[:1] for each in (expected, printed))
        if due and (right.strip() or due != following):
            return Message("line {}: the line ends where {} is expected", line, excerpt(due[0], _SHOWN))
    if not (right.strip() and given.strip()):
        return Message("line {}: the spaces or line breaks differ from the answer's", line)
    same = _common_start(right, given, expected.rules)
    difference = Message("printed {}, expected {}", _around(given, same), _around(right, same))
    is_only_token = (line, token) == (1, 1) and expected.position() + len(right) == expected.end
    return difference if is_only_token else Message("line {}, token {}: {}", line, token, difference)


def _mismatch(expected: _Cursor, printed: _Cursor) -> Mismatch:
    """Marks the items that differ; of long ones, only from where they do."""
    right, given = expected.current(), printed.current()
    same = _common_start(right, given, expected.rules)
    is_long = _SHOWN // 2 < same < min(len(right), len(given))
    skipped = len(right[:same].decode(errors="ignore").encode()) if is_long else 0  # whole characters
    sides = ((expected, right), (printed, given))
    return Mismatch(
        *(around(c.stream, c.position() + skipped, c.position() + len(item)) for c, item in sides)
    )


def _common_start(right: bytes, given: bytes, rules: Rules) -> int:
    fold = bytes if rules.case_sensitive else bytes.lower
    return common_length(fold(right), fold(given))


def _around(token: bytes, index: int) -> str:
    """Enough of a long token to show the byte at `index`."""
    if index < _SHOWN - 5:
        return excerpt(token, _SHOWN)
    return "…" + excerpt(token[index - _SHOWN // 2 :].lstrip(bytes(range(0x80, 0xC0))), _SHOWN)
