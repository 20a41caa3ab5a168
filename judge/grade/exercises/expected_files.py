"""Compares the files that a run left with those of the test's X.expected/, which stay outside the sandbox."""

from collections.abc import Callable
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.checkers import surplus
from judge.model import Check, Test
from judge.problem.recoding import files_in
from judge.sandbox import Box, streams
from judge.support.files import is_binary
from judge.support.messages import Message
from judge.support.text import printable

_SNIFFED_BYTES = 1 << 16


def check_files(test: Test, box: Box, check: Callable[[Test, BinaryIO], Check]) -> Check:
    """The opinion on the first file that is wrong. A doubt counts only if no file is plainly wrong."""
    doubtful = None
    for name, answer in files_in(test.expected, test.code_page).items():
        opinion = _check_file(replace(test, answer=answer), answer, box.read(name), check)
        if opinion.verdict != "AC":
            opinion = replace(opinion, message=Message("the file {}: {}", printable(name), opinion.message))
            if not opinion.question:
                return opinion
            doubtful = doubtful or opinion
    return doubtful or Check("AC")


def _check_file(
    test: Test, answer: bytes, left: bytes | None, check: Callable[[Test, BinaryIO], Check]
) -> Check:
    if left is None:
        return Check("WA", Message("the program did not create it; a copy that is handed in does not count"))
    if left == answer:
        return Check("AC")
    if not left:
        with streams.sealed(left) as stream:
            opinion = check(test, stream)
        why = Message("it is empty; a file that is never closed may not be written")
        return replace(opinion, message=why) if opinion.verdict == "WA" else opinion
    if is_binary(answer[:_SNIFFED_BYTES]):
        return Check("WA", Message("its bytes differ from those expected"))
    with streams.sealed(left) as stream:
        opinion = check(test, stream)
    if test.is_compared_loosely and (opinion.verdict == "AC" or opinion.question):
        return surplus(test, answer, left) or opinion
    return opinion
