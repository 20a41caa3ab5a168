"""A problem's tests as UTF-8, whatever they were saved in, so that programs meet them as the same text."""

import codecs
import re
from collections.abc import Callable
from typing import TypeGuard

from msgspec.structs import replace

from judge.files import cleaned_blocks, is_binary, read_data
from judge.model import Data, Problem, Record
from judge.text import fits, guess_code_page, may_be_in, unicode_form

_FINAL_CTRL_Z = re.compile(rb"\x1a+\s*\Z")  # old editors end a file with it


class Recoded(Record, frozen=True):
    problem: Problem
    as_saved: Problem  # with the tests that are in a code page left in it
    code_page: str  # theirs; empty if there are none


def recoded(problem: Problem, code_page: str = "") -> Recoded:
    """Without a `code_page`, it is guessed from all the tests together, as each alone may be one word."""
    as_saved = _with_data(problem, tidied)
    files = [data for test in as_saved.tests for data in (test.input, test.answer) if in_code_page(data)]
    if not (files or code_page):
        return Recoded(as_saved, as_saved, "")
    code_page = code_page or guess_code_page(b"\n".join(data[:10_000] for data in files))
    return Recoded(_with_data(as_saved, lambda data: in_utf8(data, code_page)), as_saved, code_page)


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
    """Takes what `tidied` returned. Binary data stays bytes."""
    if in_code_page(data) and not may_be_in(data, code_page):
        code_page = guess_code_page(data)
    if isinstance(data, bytes) and may_be_in(data, code_page) and not is_binary(data):
        return data.removeprefix(codecs.BOM_UTF8).decode(code_page).encode()
    return data


def in_code_page(data: Data) -> TypeGuard[bytes]:
    return isinstance(data, bytes) and not (is_binary(data) or unicode_form(data))


def _with_data(problem: Problem, changed: Callable[[Data], Data]) -> Problem:
    return problem.with_each_test(
        lambda test: replace(test, input=changed(test.input), answer=changed(test.answer))
    )
