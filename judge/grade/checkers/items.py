"""A beginner's output as numbers, words, signs and marks, and when two numbers agree."""

import re
from collections.abc import Callable
from decimal import MAX_EMAX, Context, Decimal
from functools import partial
from typing import Literal, NamedTuple, cast

from judge.support.messages import Message

Tolerance = tuple[float, float] | None  # absolute, relative
Kind = Literal["number", "word", "sign", "mark"]

LABEL_ENDS = ":?=>()→：？＝（）"
SPACELESS = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts in which each character may end a word
_CURRENCY = "(?:[A-Z]{0,3}[$¢-¥₠-⃀฿￥] ?)"
_LETTERS = rf"(?:[^\W\d_{SPACELESS}]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff])++"  # with their vowel marks
_ITEM = re.compile(
    rf"(?P<number>(?P<minus>(?<![0-9-])[-−–－]{_CURRENCY}?)?"  # in 1-100 and in ---5, the dash is no minus
    r"(?P<digits>(?:\d++(?:\.\d++)?|(?<![\w.])\.\d++)(?:[eE][-+]?\d{1,3}(?!\d))?))"
    rf"|(?P<word>{_LETTERS}(?:['’]{_LETTERS})?(?:[-+](?![-+>\w]))?|[{SPACELESS}])"
    r"""|(?P<mark>[\n.,;:!?'"‘’“”。，、；：！？¡¿…])|(?P<sign>\S)"""
)
_AMOUNT = rf"{_CURRENCY}?[0-9][0-9.,]*+"
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})++(?![0-9]|,[0-9])")
_GROUPING = re.compile(
    r"(?<=[0-9])(?:[ '’_\xa0\u202f](?=[0-9]{3}\b)|\.(?=(?:[0-9]{3}\.){0,5}[0-9]{3},[0-9]))"
)
_EXACT = Context(prec=60, Emax=MAX_EMAX, traps=[])
_UNROUNDED_DIGITS = 12

# What punctuation may also mean: `- 5` and `(5.50)` as negative, `Total-5` as positive, `1 234,50`.
DOUBTFUL_READINGS: dict[Message, Callable[[str], str]] = {
    Message("an output is right if a dash and a space, or brackets, stand for a minus sign"): partial(
        re.compile(rf"(?<!-)[-−–] (?={_AMOUNT})|\((?={_AMOUNT}\))").sub, "-"
    ),
    Message("an output is right if the dash before a number is no minus sign"): partial(
        re.compile(rf"(?<=[^\s0-9])[-–](?={_AMOUNT})|–").sub, " "
    ),
    Message(
        "an output is right if it has a decimal comma, or groups its digits, as in `1 234,50`"
    ): lambda text: re.sub(r"(?<=[0-9]),(?=[0-9])", ".", _GROUPING.sub("", text)),
    Message("an output is right if an ending may be joined to the result, as in `PNG'dir`"): partial(
        re.compile(r"(?<=[A-Za-z])(?:['’]\w+|[\uac00-\ud7a3]+)").sub, " "
    ),
}


class Item(NamedTuple):
    kind: Kind
    text: str
    key: Decimal | str  # a number's value, or else the text in small letters
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_wordlike(self) -> bool:
        return self.kind in ("word", "sign")

    @property
    def ends_clause(self) -> bool:
        return self.text in ("\n", ":", "?", "：", "？")

    @property
    def decimals(self) -> int:
        return -int(cast(Decimal, self.key).as_tuple().exponent)

    @property
    def digits(self) -> int:
        return len(cast(Decimal, self.key).as_tuple().digits)


def items_of(text: str) -> list[Item]:
    def item(match: re.Match[str]) -> Item:
        digits, sign = match["digits"], "-" if match["minus"] else ""
        key = Decimal(sign + digits) if digits else match[0].casefold().replace("’", "'")
        return Item(cast(Kind, match.lastgroup), match[0], key, match.start())

    return list(map(item, _ITEM.finditer(text.rstrip() + "\n")))


def without_thousands(text: str) -> str:
    return _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)


def is_unit(items: list[Item], index: int) -> bool:
    """As in cm2, cm^2 and x1."""
    item, before = items[index], items[max(0, index - 2) : index]
    if before and before[-1].text == "^":
        before.pop()
    is_glued = bool(before) and before[-1].kind == "word" and items[index - 1].end == item.start
    return is_glued and item.kind == "number" and len(item.text) == 1 and before[-1].text.isascii()


def agree(right: Item, printed: Item, decimals: int | None, tolerance: Tolerance) -> bool:
    """`decimals` are those to which the answer is known to be rounded."""
    if right.key == printed.key:
        return True
    if not right.kind == printed.kind == "number":
        return False
    if tolerance:
        return _is_within(right, printed, *tolerance)
    if right.digits >= _UNROUNDED_DIGITS and right.decimals > 6:
        return _is_within(right, printed, 0, 1e-12)
    return decimals is not None and _rounds_alike(right, printed, decimals)


def agree_roughly(right: Item, printed: Item, decimals: int | None) -> bool:
    """Where it is not known how the answer was rounded, or the difference is that of C's `float`."""
    if not right.kind == printed.kind == "number" or min(right.decimals, printed.decimals) < 1:
        return False
    if right.digits >= _UNROUNDED_DIGITS and _rounds_alike(right, printed, printed.decimals):
        return True
    return _is_within(right, printed, 0, 1e-6) or (
        decimals is None and _rounds_alike(right, printed, right.decimals)
    )


def _error(one: Item, other: Item) -> Decimal:
    return _EXACT.subtract(cast(Decimal, one.key), cast(Decimal, other.key)).copy_abs()


def _is_within(right: Item, printed: Item, absolute: float, relative: float) -> bool:
    share = _EXACT.multiply(Decimal(str(relative)), cast(Decimal, right.key).copy_abs())
    return _error(right, printed) <= max(Decimal(str(absolute)), share)


def _rounds_alike(one: Item, other: Item, decimals: int) -> bool:
    """A tie may go either way, as it does between languages."""
    return _error(one, other) <= Decimal((0, (5,), -decimals - 1))
