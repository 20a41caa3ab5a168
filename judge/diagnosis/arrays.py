"""Finds the array that is too large, which neither a linker nor a crash names."""

import math
import re

from judge.diagnosis.own_code import OwnCode, line_of
from judge.messages import NOTHING, Message

_ARRAY = re.compile(r"\b(\w{1,80})((?:[ \t]{0,9}\[[^\[\]\n]{1,80}\]){1,9})")
_CONSTANT = re.compile(r"#[ \t]{0,9}define[ \t]+(\w+)[ \t]+(.{1,80})|\b(\w{1,80}) ?= ?([^,;\n]{1,80})")
_NUMBER = re.compile(r"(\d{1,20}(?:\.\d{0,20})?(?:e\d{1,2})?)[ul]*", re.IGNORECASE)
_LARGE = 10_000_000  # elements


def large_array(own: OwnCode) -> Message:
    constants: dict[str, float] = {}
    for _, seen in own.find(_CONSTANT):
        constants.setdefault(seen[1] or seen[3], _size(seen[2] or seen[4], constants))

    def elements(found: tuple[str, re.Match[str]]) -> float:
        return math.prod(_size(size, constants) for size in re.findall(r"\[(.*?)\]", found[1][2]))

    largest = max(own.find(_ARRAY), key=elements, default=None)
    if not largest or elements(largest) < _LARGE:
        return NOTHING
    return own.headed(line_of(*largest), Message("the array `{}` is too large", largest[1][1]))


def _size(expression: str, constants: dict[str, float]) -> float:
    """Roughly, and only of sums, products and shifts of numbers and constants. Anything else is 0."""

    def factor(word: str) -> float:
        number = _NUMBER.fullmatch(word)
        return float(number[1]) if number else constants.get(word, 0)

    def total(terms: str) -> float:
        return min(sum(math.prod(map(factor, term.split("*")[:3])) for term in terms.split("+")), 1e30)

    value, _, shift = re.sub(r"\((?:int|long|long long)\)|[\s()']|-\s*\d+", "", expression).partition("<<")
    return min(total(value) * math.pow(2, min(total(shift), 64)), 1e30)
