"""Bytes to text, and text that is safe to show."""

import codecs
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from judge.support.errors import InputError

# What Windows calls ANSI in China, Taiwan, the West, Japan, Korea and Russia.
CODE_PAGES = ("gb18030", "big5hkscs", "cp1252", "cp932", "cp949", "cp1251")

# Only these are evidence, each once: the code around them, and repeats, mislead the detector.
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][@-\xff]*+")
_assumed = ContextVar("encoding", default="")


def decode(data: bytes, encoding: str = "") -> str:
    """The text of a file as a person saved it, without its byte-order mark. `encoding` replaces the guess."""
    encoding = unicode_form(data) or encoding or guess_code_page(data)
    return data.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")


def unicode_form(data: bytes) -> str:
    """Empty for text in a code page, which can only be guessed."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8" if fits(data, "utf-8") else ""


def may_be_in(data: bytes, code_page: str) -> bool:
    """A two-byte character of a code page can be valid UTF-8 by chance, as GBK's 女 is."""
    if data.isascii() or not fits(text := data.removeprefix(codecs.BOM_UTF8), code_page):
        return False
    form = unicode_form(data)
    return not form or (form == "utf-8" and len(text.decode(code_page)) == len(data.decode()))


def guess_code_page(data: bytes) -> str:
    if assumed := _assumed.get():
        return assumed
    import chardet

    words = b"\n".join(dict.fromkeys(_FOREIGN_WORD.findall(data.removeprefix(codecs.BOM_UTF8)[:1_000_000])))
    return chardet.detect(words, include_encodings=CODE_PAGES, compat_names=False)["encoding"] or "cp1252"


def fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True


def known_encoding(name: str) -> str:
    """Python's name for what --encoding names. Empty stands for detecting it."""
    if name and not fits(b"\0\0\0\0", name):
        raise InputError("--encoding {}: not an encoding that is known; try gbk, big5 or cp1252", name)
    return name and codecs.lookup(name).name


@contextmanager
def assuming(encoding: str) -> Iterator[None]:
    """Within it, this thread's `decode` takes text that is not Unicode to be in this encoding."""
    token = _assumed.set(known_encoding(encoding))
    try:
        yield
    finally:
        _assumed.reset(token)


def file_name(name: str) -> str:
    """A name from the file system, whose bytes may be in any encoding."""
    return name if name.isprintable() else decode(os.fsencode(name))


def printable(text: str) -> str:
    """Spells out control and invisible characters, so that the text cannot steer a terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def excerpt(data: bytes, limit: int) -> str:
    """The start of a program's input or output, for display."""
    shown = printable(data[:limit].decode(errors="backslashreplace").replace("\r\n", "\n"))
    return shown + "…" if len(data) > limit else shown


def common_length(first: Sequence[object], second: Sequence[object]) -> int:
    """How many leading letters, bytes or folders the two share."""
    unlike = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unlike, min(len(first), len(second)))


def common_start(texts: Sequence[str]) -> str:
    first, last = min(texts, default=""), max(texts, default="")
    return first[: common_length(first, last)]
