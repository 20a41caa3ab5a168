"""`compare: numbers`: the output must end with the answer's numbers, whatever words lie between."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from decimal import MAX_EMAX, Context, Decimal
from functools import partial
from itertools import islice
from typing import NamedTuple

from judge.grade.checkers.excerpts import marked
from judge.grade.checkers.words import CURRENCY, MINUS, SPACELESS
from judge.model import Check, Mismatch
from judge.support.messages import NOTHING, Message, counted
from judge.support.text import common_start, printable

Tolerance = tuple[float, float] | None  # absolute, relative

_SIGN = rf"(?P<minus>{MINUS}{CURRENCY}?)?"
_EXPONENT = r"(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?"
_DIGITS = r"[0-9]++(?:\.[0-9]++)?|(?<![\w.])\.[0-9]++"
_PLAIN = re.compile(rf"{_SIGN}(?:{_DIGITS}){_EXPONENT}")
_WITH_THOUSANDS = re.compile(
    rf"{_SIGN}(?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})++(?![0-9])(?:\.[0-9]++)?|{_DIGITS}){_EXPONENT}"
)
_AFTER_LETTER = re.compile(rf"[^\W\d{SPACELESS}]\^?\Z")
_AFTER_COMMA = re.compile("(?<=[0-9],)[0-9]")
_LETTER = re.compile(r"[^\W\d_]")
_LABEL_ENDS = re.compile(r"(?:[^\n0-9]{1,5}[0-9]++)?[^\n0-9]{0,40}?[:?：？]")
_AMOUNT = rf"{CURRENCY}?[0-9][0-9.,]*+"
_LOOSE_MINUS = re.compile(rf"(?<!-)[-−–] (?={_AMOUNT})|\((?={_AMOUNT}\))")  # as in `- 5` and `(5.50)`
_GROUPING = re.compile(
    r"(?<=[0-9])(?:[ '’_\xa0\u202f](?=[0-9]{3}\b)|\.(?=(?:[0-9]{3}\.){0,5}[0-9]{3},[0-9]))"
)
_OTHER_READINGS: tuple[Callable[[str], str], ...] = (
    partial(_LOOSE_MINUS.sub, "-"),
    partial(re.compile(rf"(?<=[^\s0-9])[-–](?={_AMOUNT})|–").sub, " "),
    lambda text: re.sub(r"(?<=[0-9]),(?=[0-9])", ".", _GROUPING.sub("", text)),
)
_FLOAT_DIGITS = range(15, 18)  # what a program prints when it does not round
_MOST_READINGS = 8
_MOST_RESTATED = 12  # only an input's first few numbers are looked for in an answer's first few
_MOST_IN_A_ROW = 4  # numbers that are passed over
_EXACT = Context(prec=60, Emax=MAX_EMAX, traps=[])

_EXTRA = Message(
    "the result seems right, but the numbers around it differ from the expected output's; they may only "
    "repeat the input, or belong to a prompt, a label or a remark"
)
_UNROUNDED = Message(
    "the answer is not rounded, and the output agrees with it in fewer digits; `tolerance` in judge.yaml "
    "says how near is near enough"
)
_PUNCTUATION = Message(
    "the output is right or wrong according to whether a comma or space is part of a number, or whether a "
    "dash or brackets stand for a minus sign"
)


class _Number(NamedTuple):
    text: str
    value: Decimal
    start: int
    optional: bool = False

    @property
    def is_whole(self) -> bool:
        return not re.search("[.eE][-+0-9]", self.text)


class Situation(NamedTuple):
    given: str  # the input and the arguments
    answer: str


Agree = Callable[[_Number, _Number], bool]


def has_numbers(answer: str) -> bool:
    return any(not _is_unit(number, answer) for number in _numbers(answer))


def has_more(text: str, answer: str) -> bool:
    """More numbers, however its commas are read."""

    def count(text: str, pattern: re.Pattern[str]) -> int:
        return sum(not _is_unit(number, text) for number in _numbers(text, pattern))

    return all(count(text, each) > count(answer, each) for each in (_PLAIN, _WITH_THOUSANDS))


def compare(
    case: Situation, output: str, others: list[Situation], tolerance: Tolerance, explains: bool
) -> Check:
    """A few `others` of the problem's tests show what in an answer may not be a result."""
    answer = case.answer

    def agree(right: _Number, printed: _Number) -> bool:
        return _agree(right, printed, tolerance)

    expected = _expected(answer)
    ending = output[_start_of_last(output, len(expected)) :]
    if _is_right(answer, ending, agree):
        is_whole = "," not in ending or _is_right(answer, ending, agree, whole=True)
        if is_whole and not _signs_differ(answer, ending, others, agree):
            return Check("AC")
        return Check("WA", _PUNCTUATION, question=_PUNCTUATION)
    if not explains:
        return Check("WA")
    message, mismatch = _fault(answer, output, expected, _printed(output, len(expected)), agree)
    doubts = _doubts(case, ending, others, agree, is_rounded=not tolerance)
    return Check("WA", message, mismatch=mismatch, question=next(doubts, NOTHING))


def _is_right(answer: str, output: str, agree: Agree, whole: bool = False) -> bool:
    """With `whole`, the answer may not begin after a comma within digits, as 234.50 does in 1,234.50."""
    for pattern in (_PLAIN, _WITH_THOUSANDS) if "," in answer + output else (_PLAIN,):
        expected = _expected(answer, pattern)

        def fits(right: _Number, printed: _Number, first: _Number = expected[0]) -> bool:
            is_cut = whole and right is first and _AFTER_COMMA.match(output, printed.start)
            return not is_cut and agree(right, printed)

        if _ends_with(expected, _printed(output, len(expected), pattern), fits, len(expected) + 1):
            return True
    return False


def _signs_differ(answer: str, output: str, others: list[Situation], agree: Agree) -> bool:
    """A loose dash or brackets mean something where some answers have them and others do not."""
    answers = filter(has_numbers, [answer, *(other.answer for other in others)])
    if not _LOOSE_MINUS.search(answer) or all(map(_LOOSE_MINUS.search, answers)):
        return False
    return not _is_right(_LOOSE_MINUS.sub("-", answer), _LOOSE_MINUS.sub("-", output), agree)


def _numbers(text: str, pattern: re.Pattern[str] = _PLAIN) -> Iterator[_Number]:
    return map(_number, pattern.finditer(text))


def _number(match: re.Match[str]) -> _Number:
    digits = match[0].removeprefix(match["minus"] or "").replace(",", "")
    return _Number(match[0], Decimal("-" + digits if match["minus"] else digits), match.start())


def _start_of_last(output: str, wanted: int) -> int:
    """A place before all the numbers that could matter, found without reading a flood from its start."""
    earlier = islice(re.finditer(r"[0-9][0-9.,]*+", output[::-1]), 4 * wanted + 8, None)
    return len(output) - match.start() if (match := next(earlier, None)) else 0


def _follows_letter(number: _Number, text: str) -> bool:
    return number.text.isdigit() and bool(_AFTER_LETTER.search(text[max(0, number.start - 2) : number.start]))


def _is_unit(number: _Number, answer: str) -> bool:
    """As in cm2 and x1. In an answer, longer digits after a letter are a result without a space before it."""
    return len(number.text) == 1 and _follows_letter(number, answer)


def _expected(answer: str, pattern: re.Pattern[str] = _PLAIN) -> list[_Number]:
    return [each._replace(optional=_is_unit(each, answer)) for each in _numbers(answer, pattern)]


def _printed(output: str, wanted: int, pattern: re.Pattern[str] = _PLAIN) -> list[_Number]:
    """Only as many of the last ones as could matter."""
    last = map(_number, deque(pattern.finditer(output, _start_of_last(output, wanted)), 2 * wanted + 3))
    return [each._replace(optional=_follows_letter(each, output)) for each in last]


def _agree(right: _Number, printed: _Number, tolerance: Tolerance) -> bool:
    if right.value == printed.value:
        return True
    if tolerance:
        absolute, relative = (Decimal(str(each)) for each in tolerance)
        return _error(right, printed) <= max(absolute, _EXACT.multiply(relative, right.value.copy_abs()))
    return not right.is_whole and _rounds_to(printed, right)


def _error(one: _Number, other: _Number) -> Decimal:
    return _EXACT.subtract(one.value, other.value).copy_abs()


def _rounds_to(fine: _Number, rough: _Number) -> bool:
    """A tie may go either way, as it does between languages."""
    return _error(fine, rough) <= Decimal((0, (5,), int(rough.value.as_tuple().exponent) - 1))


def _ends_with(expected: list[_Number], printed: list[_Number], agree: Agree, most_passed_over: int) -> bool:
    """Optional numbers may be passed over, though so few that a list of guesses gains nothing."""
    readings = {len(printed): 0}  # by how many printed numbers are left, how many were passed over
    for right in reversed(expected):
        further = dict(readings) if right.optional else {}
        for left, passed in readings.items():
            furthest = max(0, left - _MOST_IN_A_ROW - 1)
            while left > furthest and passed <= most_passed_over:
                left -= 1
                if agree(right, printed[left]):
                    further[left] = min(passed, further.get(left, passed))
                if not printed[left].optional:
                    break
                passed += 1
        readings = dict(sorted(further.items(), key=lambda reading: reading[::-1])[:_MOST_READINGS])
    return bool(readings)


def _restated(case: Situation, others: list[Situation]) -> set[_Number]:
    """The answer's numbers that are, in every test, the same one of the input's."""
    expected = _expected(case.answer)
    values = [
        ([number.value for number in islice(_numbers(each.given), _MOST_RESTATED)], answered)
        for each in (case, *others)
        if len(answered := [number.value for number in _numbers(each.answer)]) == len(expected)
    ]
    return {
        number
        for place, number in enumerate(expected[:_MOST_RESTATED])
        for index in range(len(values[0][0]))
        if all(given[index : index + 1] == [answered[place]] for given, answered in values)
    }


def _doubts(
    case: Situation, output: str, others: list[Situation], agree: Agree, is_rounded: bool
) -> Iterator[Message]:
    """Why an output that breaks the rule may be right all the same."""
    answer, expected, restated = case.answer, _expected(case.answer), _restated(case, others)
    echoes = {number.value for number in _numbers(case.given)}
    if all(number.value in echoes for number in expected):
        echoes = set()  # the result is picked from the input, as in sorting
    answers = {answer, *(other.answer for other in others if has_numbers(other.answer))}
    opening = common_start(list(answers))
    opening = opening if len(answers) > 1 and _LETTER.search(opening) else ""

    def is_beside_the_point(number: _Number) -> bool:
        end = number.start + len(number.text)
        in_label = number.is_whole and _LABEL_ENDS.match(answer, end)
        return bool(number.optional or number in restated or end < len(opening) or in_label)

    essential = [number._replace(optional=is_beside_the_point(number)) for number in expected]
    if all(number.optional for number in essential):
        essential[-1] = essential[-1]._replace(optional=False)
    printed, end = [], 0
    for number in _printed(output, len(expected)):
        is_remark = number.value in echoes or _LETTER.search(output, end, number.start)
        printed.append(number._replace(optional=bool(is_remark)))
        end = number.start + len(number.text)
    if _ends_with(essential, printed, agree, len(expected) + 1):
        yield _EXTRA

    def agree_roughly(right: _Number, printed: _Number) -> bool:
        if right.is_whole or len(right.value.as_tuple().digits) not in _FLOAT_DIGITS:
            return agree(right, printed)
        is_noise = _agree(right, printed, (0, 1e-12))
        return is_noise or (not printed.is_whole and _rounds_to(right, printed))

    if is_rounded and _is_right(answer, output, agree_roughly):
        yield _UNROUNDED
    readings = {(each, read(output)) for read in _OTHER_READINGS for each in {answer, read(answer)}}
    if any(_is_right(*reading, agree) for reading in readings - {(answer, output)}):
        yield _PUNCTUATION


def _fault(
    answer: str, output: str, expected: list[_Number], printed: list[_Number], agree: Agree
) -> tuple[Message, Mismatch | None]:
    if not output.strip():
        return Message("printed nothing"), None
    expected = [number for number in expected if not number.optional]
    plain = [number for number in printed if not (number.optional and len(number.text) == 1)]
    last = (plain if len(plain) >= len(expected) else printed)[-len(expected) :]
    if len(last) < len(expected):
        too_few = counted(
            "the output has {} number, and the answer has {}",
            "the output has {} numbers, and the answer has {}",
            *(len(last), len(expected)),
        )
        return too_few, None
    pairs = list(zip(expected, last, strict=True))
    right, wrong = next((pair for pair in pairs if not agree(*pair)), pairs[-1])
    shown = [printable(number.text[:40]) for number in (wrong, right)]
    if len(expected) == 1:
        message = Message("the last number printed is {}, expected {}", *shown)
    else:
        place = expected.index(right) + 1
        message = Message("number {} of the last {} printed is {}, expected {}", place, len(expected), *shown)
    sides = (answer, right), (output, wrong)
    return message, Mismatch(*(marked(text, each.start, each.start + len(each.text)) for text, each in sides))
