"""Names the cause of a wrong answer, where it is a slip of form rather than of the algorithm."""

import re
import unicodedata

from judge.support.messages import NOTHING, Message
from judge.support.text import excerpt

COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_PROMPT_WORD = re.compile(r"\b(?:enter|input|please|type in)\b|请输入|输入|請輸入", re.I)
_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?")
_INVISIBLE = {
    "\ufeff": Message("the output holds an invisible byte-order mark (U+FEFF)"),
    "\0": Message("the output holds an invisible NUL character, as from printing past the end of a string"),
    "\xa0": Message("the output holds a no-break space (U+00A0) in place of a plain space"),
}


def likely_cause(answer: bytes, output: bytes) -> Message:
    """Given the start of each, a sentence for the student, or nothing. It never quotes the answer."""
    if not (output.strip() and _is_utf8(answer)):
        return NOTHING
    if not _is_utf8(output):
        return Message("the output holds bytes that are not UTF-8 text")
    right, given = answer.decode(errors="ignore").removeprefix("\ufeff"), output.decode(errors="ignore")
    return _odd_character(right, given) or _odd_form(right, given)


def _is_utf8(data: bytes) -> bool:
    """A last character that was cut in two does not count against it."""
    return "\ufffd" not in data.decode(errors="replace").removesuffix("\ufffd")


def _odd_character(right: str, given: str) -> Message:
    if COLOUR_CODE.search(given) and "\x1b" not in right:
        return Message("the output holds terminal colour or cursor codes")
    if _PROMPT_WORD.search(given.lstrip().partition("\n")[0]) and not _PROMPT_WORD.search(right):
        return Message("the program prints a prompt; print only the answer")
    if right.isascii() and _has_label(right, given):
        return Message(
            "the program prints text before the answer, such as a prompt or label; print only the answer"
        )
    strangers = set(given) - set(right) - set(" \t\n\r\v\f")
    for character in sorted(strangers, key=given.index):
        code, plain = f"U+{ord(character):04X}", unicodedata.normalize("NFKC", character)
        if character in _INVISIBLE:
            return _INVISIBLE[character]
        if character in "−–—":
            return Message("the output holds {} ({}) in place of the ASCII minus sign -", character, code)
        if unicodedata.east_asian_width(character) == "F" and plain != character:
            return Message(
                "the output holds the full-width character {} ({}) in place of {}",
                character,
                code,
                repr(plain),
            )
        if unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp"):
            return Message("the output holds the invisible character {}", code)
    return NOTHING


def _has_label(right: str, given: str) -> bool:
    """Whether the output is words, and then the whole answer."""
    right, given = " ".join(right.split()), " ".join(given.split())
    label = given.removesuffix(right)
    return (
        bool(right)
        and label != given
        and re.search(r"[^\W\d]|>", label) is not None
        # "not possible" is another answer than "possible", not that answer with a label.
        and re.search(r"[:=>?] ?$" if right[0].isalpha() else r"(?:[ :=>?]|[^\x00-\x7f])$", label) is not None
        and set(right.split()).isdisjoint(label.split())
    )


def _odd_form(right: str, given: str) -> Message:
    expected, printed = right.split(), given.split()
    if expected == printed or not expected:
        return NOTHING
    if right.lower().split() == given.lower().split():
        return Message("only the letter case differs")
    if "".join(expected) == "".join(printed):
        return Message("only the spaces between the values differ")
    if re.sub(r"""[\[\](),;'"]""", " ", given).split() == expected:
        return Message("the values are right, but brackets, commas or quotes are printed with them")
    if len(expected) == len(printed) and all(map(_same_number, expected, printed)):
        return Message("the values are right, but the numbers are written in another form")
    rest = printed[len(expected) :]
    if printed[: len(expected)] == expected and not any(_NUMBER.fullmatch(word) for word in rest):
        return Message("the program prints text after the answer: {}", excerpt(" ".join(rest).encode(), 40))
    return NOTHING


def _same_number(right: str, given: str) -> bool:
    from decimal import Decimal, InvalidOperation

    try:
        return right == given or (bool(_NUMBER.fullmatch(given)) and Decimal(right) == Decimal(given))
    except InvalidOperation:
        return False
