"""A problem's tests as UTF-8, whatever they were saved in, so that programs meet them as the same text."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeGuard

from msgspec.structs import replace

from judge.model import Problem, Record, Test
from judge.support.files import Data, cleaned_blocks, is_binary, read_data, read_tree
from judge.support.text import file_name, fits, guess_code_page, may_be_in, unicode_form

_FINAL_CTRL_Z = re.compile(rb"\x1a+\s*\Z")  # old editors end a file with it

_CLUTTER = re.compile(r"(?i)(?:^|/)(?:\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)$")


class Recoded(Record, frozen=True):
    problem: Problem
    as_saved: Problem  # with the tests that are in a code page left in it
    code_page: str  # theirs; empty if there are none


def recoded(problem: Problem, code_page: str = "") -> Recoded:
    """Without a `code_page`, it is guessed from all the tests together, as each alone may be one word."""
    code_page = code_page or problem.encoding
    as_saved = _with_data(problem, tidied)
    files = [data for test in as_saved.tests for data in texts_of(test) if in_code_page(data)]
    if not (files or code_page):
        return Recoded(as_saved, as_saved, "")
    code_page = code_page or guess_code_page(b"\n".join(data[:10_000] for data in files))
    problem = _with_data(as_saved, lambda data: in_utf8(data, code_page)).with_each_test(
        lambda test: replace(test, code_page=code_page) if test.files or test.expected else test
    )
    return Recoded(problem, as_saved, code_page)


def texts_of(test: Test) -> list[Data]:
    """Its input and answer and, as they were saved, those of its files that are not plain ASCII."""
    files = (data for folder in (test.files, test.expected) for data in files_in(folder).values())
    return [test.input, test.answer, *(data for data in files if not data.isascii())]


def files_in(folder: Path | None, code_page: str = "") -> dict[str, bytes]:
    """One of a test's folders, each file cleaned as an input is. Without a `code_page`, none is recoded."""
    files = read_tree(folder) if folder else {}
    return {
        file_name(name): cleaned(data, code_page) for name, data in files.items() if not _CLUTTER.search(name)
    }


def cleaned(content: bytes, code_page: str) -> bytes:
    data = tidied(content)
    return b"".join(cleaned_blocks(in_utf8(data, code_page) if code_page else data))


def tidied(data: Data) -> Data:
    """Out of UTF-16, and without a final Ctrl-Z. A file that needs neither stays on disk."""
    if all(block.isascii() and b"\x1a" not in block for block in cleaned_blocks(data)):
        return data
    content = read_data(data)
    if unicode_form(content) == "utf-16" and fits(content, "utf-16"):
        text = content.decode("utf-16").encode()
        content = content if is_binary(text) else text
    return content if is_binary(content) else _FINAL_CTRL_Z.sub(b"", content)


def in_utf8(data: Data, code_page: str) -> Data:
    """Takes what `tidied` returned. Binary data stays bytes, as does what cannot be in the code page."""
    if isinstance(data, bytes) and may_be_in(data, code_page) and not is_binary(data):
        return data.removeprefix(codecs.BOM_UTF8).decode(code_page).encode()
    return data


def in_code_page(data: Data) -> TypeGuard[bytes]:
    return isinstance(data, bytes) and not (is_binary(data) or unicode_form(data))


def _with_data(problem: Problem, changed: Callable[[Data], Data]) -> Problem:
    return problem.with_each_test(
        lambda test: replace(test, input=changed(test.input), answer=changed(test.answer))
    )
