"""Compares what a call printed with the solution's run of it, piece by piece. Pure."""

from collections.abc import Sequence

from judge.grade.bindings.marks import Piece
from judge.grade.checkers import tokens, values
from judge.model import Test
from judge.support.messages import NOTHING, Message


def text_of(pieces: Sequence[Piece]) -> bytes:
    return b"".join(piece.text for piece in pieces)


def by_call(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.is_calls]


def prints_itself(pieces: Sequence[Piece]) -> bool:
    return any(piece.text.strip() for piece in pieces if not piece.is_calls)


def aligned(given: Sequence[Piece], right: Sequence[Piece], test: Test) -> list[Piece]:
    """With the solution's text for each value that equals the solution's."""
    flags = [
        flag for flag in test.checker_args if flag.startswith(("float_", "case_")) or flag[0] in "0123456789."
    ]
    rules, is_exact = tokens.rules_of(tuple(flags)), "trimmed_lines" in test.checker_args
    pieces = list(given)
    for at, model in _pairs(given, right):
        own = given[at]
        may_differ = own.text != model.text and not values.is_object(own.value)
        if may_differ and values.are_equal(model.value, own.value, rules, is_exact=is_exact):
            pieces[at] = own._replace(text=model.text)
    return pieces


def wrong_type(given: Sequence[Piece], right: Sequence[Piece]) -> Message:
    """Text and another value can print alike."""
    for at, model in _pairs(given, right):
        own = given[at].value
        if values.is_text(own) and not values.is_text(model.value):
            return Message("the result is a string, and should not be, though it prints like the right value")
        if values.is_text(model.value) and not (values.is_text(own) or values.is_object(own)):
            return Message("the result should be a string, though it prints like the right one")
    return NOTHING


def _pairs(given: Sequence[Piece], right: Sequence[Piece]) -> list[tuple[int, Piece]]:
    places, models = [at for at, piece in enumerate(given) if piece.value], [p for p in right if p.value]
    return list(zip(places, models, strict=True)) if len(places) == len(models) else []
