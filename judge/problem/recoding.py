"""A problem's tests as UTF-8, whatever they were saved in, so that programs meet them as the same text."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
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


def recoded(problem: Problem) -> Recoded:
    """A code page is guessed from all the tests together, as each alone may be one word."""
    as_saved = _with_data(problem, tidied)
    files = [d for d in texts_of(as_saved.tests) if in_code_page(d) or may_be_in(d, problem.encoding)]
    if not files:
        return Recoded(as_saved, as_saved, "")
    code_page = problem.encoding or guess_code_page(b"\n".join(data[:10_000] for data in files))
    problem = _with_data(as_saved, lambda data: in_utf8(data, code_page)).with_each_test(
        lambda test: replace(test, code_page=code_page) if test.files or test.expected else test
    )
    return Recoded(problem, as_saved, code_page)


def texts_of(tests: Iterable[Test]) -> Iterator[bytes]:
    """Their inputs, answers and files that are not plain ASCII. Once tidied, none of those is on disk."""
    for test in tests:
        for data in (
            test.input,
            test.answer,
            *files_in(test.files).values(),
            *files_in(test.expected).values(),
        ):
            if isinstance(data, bytes) and not data.isascii():
                yield data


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
