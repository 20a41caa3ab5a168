"""Finds the array that is too large, which neither a linker nor a crash names."""

import math
import re
from collections.abc import Callable

from judge.program.diagnosis.own_code import OwnCode, line_of
from judge.support.messages import NOTHING, Message

_ARRAY = re.compile(r"\b(\w{1,80})((?:[ \t]{0,9}\[[^\[\]\n]{1,80}\]){1,9})")
_CONSTANT = re.compile(r"#[ \t]{0,9}define[ \t]+(\w+)[ \t]+(.{1,80})|\b(\w{1,80}) ?= ?([^,;\n]{1,80})")
_NUMBER = re.compile(r"(\d{1,20}(?:\.\d{0,20})?(?:e\d{1,2})?)[ul]*", re.IGNORECASE)
_LARGE = 10_000_000  # elements


def is_local(array: re.Match[str]) -> bool:
    return array.string.count("{", 0, array.start()) > array.string.count("}", 0, array.start())


def is_initialised(array: re.Match[str]) -> bool:
    """Only such an array takes the compiler's own time and memory."""
    return array.string[array.end() : array.end() + 20].lstrip().startswith(("=", "{"))


def large_array(own: OwnCode, could_be: Callable[[re.Match[str]], bool] = bool) -> Message:
    constants: dict[str, float] = {}
    for _, seen in own.find(_CONSTANT):
        constants.setdefault(seen[1] or seen[3], _size(seen[2] or seen[4], constants))

    def elements(found: tuple[str, re.Match[str]]) -> float:
        return math.prod(_size(size, constants) for size in re.findall(r"\[(.*?)\]", found[1][2]))

    large = (found for found in own.find(_ARRAY) if elements(found) >= _LARGE and could_be(found[1]))
    if not (largest := max(large, key=elements, default=None)):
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
