"""Every loop that counts, as a `while` loop."""

from collections.abc import Iterator
from dataclasses import replace

from judge.course.similar.instructions import NAME, NUMBER, Instruction

_Part = tuple[list[str], list[str]]  # some words, and their shape
_UP_TO = {"to": "<=", "downto": ">=", "..": "<", "..=": "<="}


def with_while_loops(statements: list[Instruction]) -> Iterator[Instruction]:
    before_condition = False  # of C's `for (a; b; c)`, which is read as three statements
    for statement in statements:
        words, shape = statement.words, statement.shape
        if shape[0] != "loop":
            if before_condition:
                words.insert(0, "loop")
                shape.insert(0, "loop")
            before_condition = False
            yield statement
        elif counting := _over_range(words, shape) or _from_to(words, shape):
            (start, start_shape), sign, (end, end_shape) = counting
            yield replace(statement, words=[words[1], "=", *start], shape=[NAME, "=", *start_shape])
            yield replace(
                statement, words=["loop", words[1], "<", *end], shape=["loop", NAME, sign, *end_shape]
            )
        elif statement.is_initial:
            before_condition = True
            if len(words) > 1:
                yield replace(statement, words=words[1:], shape=shape[1:])
        else:
            yield statement


def _over_range(words: list[str], shape: list[str]) -> tuple[_Part, str, _Part] | None:
    """Python's `for i in range(start, end)`."""
    if shape[1:5] != [NAME, "in", "range", "("]:
        return None
    words, shape = words[4:], shape[5:-1]
    if "," not in words or "," not in shape:
        return (["0"], [NUMBER]), "<", (words, shape)
    start, end = _split(words, words.index(","), shape, shape.index(","))
    return start, "<", end


def _from_to(words: list[str], shape: list[str]) -> tuple[_Part, str, _Part] | None:
    """Pascal's `for i := start to end`, and Rust's `for i in start..end`."""
    sign = next((sign for sign in shape if sign in _UP_TO), "")
    if not sign or words[2:3] not in (["="], ["in"]) or "<" not in words[3:] or sign not in shape[3:]:
        return None
    words, shape = words[3:], shape[3:]
    start, end = _split(words, words.index("<"), shape, shape.index(sign))
    return start, _UP_TO[sign], end


def _split(words: list[str], word: int, shape: list[str], place: int) -> tuple[_Part, _Part]:
    return (words[:word], shape[:place]), (words[word + 1 :], shape[place + 1 :])
