"""`compare: contains`: each line of the answer must occur in the output, in order, as whole words.

A text is kept as its words with one space around each, so that `str.find` finds whole words only.
"""

import re
from bisect import bisect
from collections.abc import Iterator

from judge.model import Check
from judge.support.messages import NOTHING, Message
from judge.support.text import excerpt

SPACELESS = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts in which each character may end a word
MINUS = "(?<![0-9-])[-−–－]"  # in 1-100 and in ---5, the dash is none
CURRENCY = "(?:[A-Z]{0,3}[$¢-¥₠-⃀฿￥] ?)"

_SIGN = re.compile(rf"{MINUS}({CURRENCY}?)(?=[0-9])")
_NUMBER = r"(?:(?<![0-9-])-)?[0-9]++(?:\.[0-9]++)?"
_WORD = re.compile(rf"{_NUMBER}|[^\W0-9{SPACELESS}]++|\S")
_NOT = r"not|cannot|never|cant|isnt"
_DENIAL = re.compile(rf"(?<! or) (?:{_NOT}|non -|\w*n ['’] t|不|非|没)(?: be)?(?: an?| 是| 有)?\Z", re.I)
_DENIAL_CHARACTERS = 24
# What may change a word's meaning: B+, a group of digits, a `not` earlier in its clause, or `: False` after.
_QUALIFIED = re.compile(
    r"\b\w++(?:[-+−–](?![-+\w])|\+\+)|\b[0-9]{1,3}+(?:,[0-9]{3})++|\b(?i:no es|non|não|pas|nicht|keine?"
    r"|niet|geen|nie|nem|nu|není|inte|ikke|ei|не|δεν|לא|ليس|không|bukan|tidak)(?: ++[^\W\d]++){1,3}"
    rf"|\b(?i:(?<!\bor )(?:{_NOT}|neither|\w+n['’]t)"
    r"(?: ++(?!(?:so|but|and|hence|thus|therefore|then|because|it)\b)[^\W\d]++){1,5}"
    r"|(?<!\ba )(?<!the )(?<!enter )no ++[^\W\d]++"
    r"|\w++(?=(?:(?: is)?[-:=>?, \t]{1,9}+(?=false)|[- \t]{0,9}+[:=>?][-:=>?\s]{0,9}+)"
    r"(?P<reply>false|no|nope|0|否)\b(?! ++\w|\.[0-9])))"
)
_STRUCK_OUT = "\n"  # no word holds one

_BOTH = Message("the output holds the answer, and another test's different answer as well")
_CHANGED = Message("the output holds the answer, but beside a sign or a word that may change its meaning")
_NEARLY = Message("the output holds the answer, but run into another word or with `a` or `the` inside it")


def compare(answer: str, output: str, others: list[str], tolerance: tuple[float, float] | None) -> Check:
    """`others` are the other tests' answers."""
    own, whole = _lines(answer), _spaced(answer)
    printed = _spaced(output)
    if tolerance:
        printed = _snapped(printed, whole, tolerance)
    if printed == whole:
        return Check("AC")
    if not output.strip():
        return Check("WA", Message("printed nothing"))
    if (missing := _first_missing(own, printed)) is not None and not _nearly_holds(own, printed):
        return Check("WA", _fault(answer, missing, printed))
    known = set(own)
    rivals = list(filter(None, ([line for line in _lines(other) if line not in known] for other in others)))
    # Where another test's answer is `not prime`, those words are not the answer `prime`.
    said = {line for rival in rivals for line in rival if line in printed and line not in whole}
    longer = {line for line in said if any(each in line for each in own)}
    searched = _without(printed, longer)
    missing = _first_missing(own, searched)
    possible = [rival for rival in rivals if all(line in printed for line in rival)]
    rest = _without(printed, known) if possible else printed
    has_rival = any(_first_missing(r, rest if longer.isdisjoint(r) else printed) is None for r in possible)
    if missing is None:
        doubt = _BOTH if has_rival else _CHANGED if _is_qualified(answer, output, tolerance) else NOTHING
        return Check("WA", doubt, question=doubt) if doubt else Check("AC")
    is_near = not has_rival and own[missing] not in printed and _nearly_holds(own, searched)
    return Check("WA", _fault(answer, missing, searched), question=_NEARLY if is_near else NOTHING)


def _is_qualified(answer: str, output: str, tolerance: tuple[float, float] | None) -> bool:
    """Whether the output has a line of the answer only where something may change its meaning."""
    whole = _spaced(answer)
    plain = _QUALIFIED.sub(
        lambda seen: seen[0] if _is_own(seen["reply"] or seen[0], whole) else " \0 ", output
    )
    if plain == output:
        return False
    printed = _snapped(_spaced(plain), whole, tolerance) if tolerance else _spaced(plain)
    return _first_missing(_lines(answer), printed) is not None


def _is_own(phrase: str, answer: str) -> bool:
    """The answer itself may be `B+` or `no solution`."""
    return _spaced(phrase.split()[0]) in answer


def _fault(answer: str, missing: int, printed: str) -> Message:
    line = [line.strip() for line in answer.splitlines() if line.strip()][missing]
    wanted = excerpt(line.encode(), 60)
    if missing and _spaced(line) in printed:
        return Message("the output has {}, but not after the answer's earlier lines", wanted)
    return Message("the output does not say: {}", wanted)


def _spaced(text: str) -> str:
    signed = _SIGN.sub(r"\1-", text)  # -$5 is $-5
    return f" {' '.join(_WORD.findall(signed))} "


def _lines(answer: str) -> list[str]:
    return [_spaced(line) for line in answer.splitlines() if line.strip()]


def _without(printed: str, lines: set[str]) -> str:
    for line in sorted(lines, key=lambda line: (-len(line), line)):
        for _ in range(2):  # neighbours share a space, so one pass takes every other
            printed = printed.replace(line, f" {_STRUCK_OUT} ")
    return printed


def _first_missing(lines: list[str], printed: str) -> int | None:
    start = 0
    for index, line in enumerate(lines):
        found = next((at for at in _places(line, printed, start) if not _is_denied(printed, start, at)), None)
        if found is None:
            return index
        start = found + len(line) - 1
    return None


def _places(line: str, printed: str, start: int) -> Iterator[int]:
    while (start := printed.find(line, start)) >= 0:
        yield start
        start += 1


def _is_denied(printed: str, start: int, at: int) -> bool:
    """`not a prime` does not say `prime`, whatever the other tests' answers are."""
    return bool(_DENIAL.search(printed[max(start, at - _DENIAL_CHARACTERS) : at]))


def _nearly_holds(lines: list[str], printed: str) -> bool:
    """A prompt without a final space runs into the answer, since nobody's Enter comes between."""
    printed = re.sub(r" (?:an?|the)(?= )", "", printed)
    return _first_missing([line if line[1].isdigit() else line[1:] for line in lines], printed) is None


def _snapped(printed: str, answer: str, tolerance: tuple[float, float]) -> str:
    """With each number that is near enough to one of the answer's written as the answer has it."""
    written = {float(text): text for text in re.findall(_NUMBER, answer)}
    values = sorted(written)

    def snapped(match: re.Match[str]) -> str:
        value = float(match[0])
        place = bisect(values, value)
        nearest = min(values[max(0, place - 1) : place + 1], key=lambda each: abs(each - value))
        is_near = abs(nearest - value) <= max(tolerance[0], tolerance[1] * abs(nearest))
        return written[nearest] if is_near else match[0]

    return re.sub(_NUMBER, snapped, printed) if values else printed
