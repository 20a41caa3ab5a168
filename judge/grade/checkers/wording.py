"""Tells a program's results from its wording, by looking at all its outputs together.

A *value* is a number, a word that varies among the answers, or a word of the input. Values that follow the
same word are at one *place*. A place that is fixed, echoes the input or counts 1, 2, 3 is set aside.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise
from typing import Literal

from judge.grade.checkers.items import LABEL_ENDS, Item, is_unit, items_of
from judge.support.text import common_length, common_start

Role = Literal["varies", "fixed", "echo", "counter"]
Key = Decimal | str

_FEW = 6  # so few values, and as many in every output, are told apart by their order alone
_FEW_AT_A_PLACE = 4
_ECHOED = 20  # an echo begins among the input's first so many values


@dataclass(slots=True)
class Value:
    item: Item
    index: int  # among its output's items
    place: object = None
    role: Role = "varies"
    is_aside: bool = False
    is_steady: bool = False  # it would be set aside, if it touched no result
    is_attached: bool = False  # no word stands between it and a result beside it
    is_in_rows: bool = False  # its place has several values in one output
    decimals: int | None = None  # to which an answer's number was rounded

    @property
    def is_number(self) -> bool:
        return self.item.kind == "number"


Place = dict[int, list[Value]]  # by the output's number


class Outputs:
    """One program's, each with its input. `usual` are the tests in which wording must be, or else all."""

    def __init__(
        self, texts: Sequence[str], inputs: Sequence[str], words: Collection[Key], usual: Collection[int]
    ) -> None:
        self.texts, self.items = texts, list(map(items_of, texts))
        self._inputs = list(map(items_of, inputs))
        self._counts = [Counter(item.key for item in each if item.is_wordlike) for each in self.items]
        self.shapes = [["" if item.kind == "number" else item.key for item in each] for each in self.items]
        self.opening = min(common_length(self.shapes[0], each) for each in self.shapes)
        rests = [each[self.opening :][::-1] for each in self.shapes]
        self.closing = min(common_length(rests[0], each) for each in rests)
        self.learn(words, usual)

    def learn(self, words: Collection[Key], usual: Collection[int]) -> None:
        tests, everywhere = range(len(self.items)), self.words_in_all(range(len(self.items)))
        self.values: list[list[Value]] = []
        given: dict[bool, list[list[Key]]] = {True: [], False: []}
        for items, typed in zip(self.items, self._inputs, strict=True):
            said = [i.key for i in typed if i.is_wordlike and (i.key in words or i.key not in everywhere)]
            given[True].append([item.key for item in typed if item.kind == "number"])
            given[False].append(said)
            own = set(said)
            self.values.append(
                [
                    Value(item, index)
                    for index, item in enumerate(items)
                    if item.kind == "number" or item.key in words or item.key in own
                ]
            )
        if len(tests) < 2:
            return
        self._mark_echoed_lists(usual or tests)
        places = [
            place
            for is_number in (True, False)
            for whole in self._places(is_number, usual)
            for place in _with_roles(whole, given[is_number])
        ]
        for number, place in enumerate(places):
            is_everywhere = len(place) > 1 and all(test in place for test in usual or tests)
            is_in_rows = any(len(each) > 1 for each in place.values())
            for value in (value for each in place.values() for value in each):
                value.place, value.is_in_rows = number, is_in_rows
                value.is_aside = value.is_steady = is_everywhere and value.role != "varies"
        for test in tests:
            self._attach(test, across_kinds=bool(usual))
        for place in places:  # a list of one has no neighbour to show that it is a list
            firsts = [each[0] for each in place.values()]
            if any(value.is_attached and not value.is_aside for value in firsts):
                for value in firsts:
                    value.is_aside = False

    def results(self, test: int) -> list[Value]:
        return [value for value in self.values[test] if not value.is_aside]

    def respelt(self) -> Iterator[Value]:
        """Words of the input, in other capitals."""
        for values, typed in zip(self.values, self._inputs, strict=True):
            spellings = {item.text for item in typed}
            yield from (
                v for v in values if v.role == "echo" and not v.is_number and v.item.text not in spellings
            )

    def words_in_all(self, tests: Collection[int]) -> set[Key]:
        return set.intersection(*(set(self._counts[test]) for test in tests))

    def words_of(self, test: int) -> Collection[Key]:
        return self._counts[test].keys()

    def steady_words(self, tests: Sequence[int], results: Sequence[int]) -> set[Key]:
        """Those that come a fixed number of times, or once more for each row or each thing typed.

        `results` says how many numbers each of those tests' answers demands.
        """
        printed = [sum(item.kind == "number" for item in self.items[test]) for test in tests]
        typed = [sum(item.kind in ("number", "word") for item in self._inputs[test]) for test in tests]
        steady = set()
        for word, seen in Counter(word for test in tests for word in self._counts[test]).items():
            if seen >= min(2, len(tests)):
                counts = [self._counts[test][word] for test in tests]
                is_in_step = any(
                    _keeps_step(counts, each) for each in (printed, results, *[typed] * all(counts))
                )
                if len(set(counts)) == 1 or (is_in_step and all(self._is_even(t, word) for t in tests)):
                    steady.add(word)
        return steady

    def _is_even(self, test: int, word: Key) -> bool:
        """As many numbers lie between any two of it, but for the first, which may be in a heading."""
        kept = (item for item in self.items[test] if item.kind == "number" or item.key == word)
        places = [at for at, item in enumerate(kept) if item.key == word]
        return len({second - first for first, second in pairwise(places[1:])}) < 2

    def start_of_clause(self, test: int) -> int:
        """Of the one in which the outputs first differ."""
        opening = self.items[test][: min(self.opening, len(self.items[test]) - 1)]
        return max((index + 1 for index, item in enumerate(opening) if item.ends_clause), default=0)

    def touch(self, test: int, first: Value, second: Value) -> bool:
        """Whether no word stands between two values that follow each other."""
        items = self.items[test]
        gap = items[first.index + 1 : second.index]
        if any(map(_parts, gap)) or (not first.is_number and any(item.text in ".!。！" for item in gap)):
            return False
        if all(item.text != "\n" for item in gap):
            return True
        if is_unit(items, first.index) or (items[first.index - 1].kind == "word" and self._has_wide_rows):
            return False  # it ends a heading
        return not (_has_label(items, first.index, -1) and _has_label(items, second.index, 1))

    @cached_property
    def _has_wide_rows(self) -> bool:
        return any(re.search(r"\n\W*\d+[ \t,|]+\d", text[:2000]) for text in self.texts)

    def _mark_echoed_lists(self, usual: Collection[int]) -> None:
        """A sentence or a list that every output repeats whole, but for a count before it or a last 0."""

        def spoken(items: list[Item]) -> list[int]:
            return [at for at, item in enumerate(items) if item.kind in ("number", "word")]

        typed = [[items[at].key for at in spoken(items)] for items in self._inputs]
        indices = list(map(spoken, self.items))
        shared = len(common_start(self.texts))  # a menu there may hold the input by chance
        for part in slice(None), slice(1, None), slice(-1):
            spans = []
            for test, (items, places, keys) in enumerate(zip(self.items, indices, typed, strict=True)):
                said, echo = [items[at].key for at in places], keys[part]
                starts = (at for at, key in enumerate(said) if [key] == echo[:1])
                starts = (at for at in starts if items[places[at : at + len(echo)][-1]].end > shared)
                start = next(
                    (at for at in islice(starts, _ECHOED) if said[at : at + len(echo)] == echo), None
                )
                if start is None and echo and test in usual:
                    break
                spans.append(set(() if start is None else places[start : start + len(echo)]))
            if len(spans) == len(self.items) and max(map(len, spans)) > 1 and len(set(map(tuple, typed))) > 1:
                for values, span in zip(self.values, spans, strict=True):
                    for at, value in enumerate(value for value in values if value.index in span):
                        value.role, value.place, value.is_aside = "echo", ("list", at), True
                return

    def _places(self, is_number: bool, usual: Collection[int]) -> Iterator[Place]:
        chosen: list[list[tuple[object, Value]]] = []
        for items, values in zip(self.items, self.values, strict=True):
            chosen.append([])
            word: Key = ""
            at = 0
            for value in values:
                gap, at = items[at : value.index], value.index + 1
                word = next((item.key for item in reversed(gap) if item.kind == "word"), word)
                if value.is_number != is_number or value.place:
                    continue
                if is_number or self.opening <= value.index < len(items) - self.closing:
                    chosen[-1].append(((word, gap[-1].key if gap else ""), value))
                else:
                    value.role, value.is_aside, value.is_steady = "fixed", True, True
        is_by_order = len(set(map(len, chosen))) == 1 and len(chosen[0]) <= _FEW
        places: dict[object, Place] = defaultdict(dict)
        for test, each in enumerate(chosen):
            for order, (label, value) in enumerate(each):
                key = order if is_by_order else label, is_number or test in usual
                places[key].setdefault(test, []).append(value)
        return iter(places.values())

    def _attach(self, test: int, across_kinds: bool) -> None:
        """What touches a result is a result, and so is a neighbour in a list that repeats its words."""
        values, shape = self.values[test], self.shapes[test]
        pairs = list(pairwise(values))
        gaps = [None, *(shape[first.index + 1 : second.index] for first, second in pairs), None]
        links = [
            (first, second)
            for at, (first, second) in enumerate(pairs)
            if across_kinds or first.is_number == second.is_number
            if self.touch(test, first, second)
            or (
                gaps[at + 1] in (gaps[at], gaps[at + 2])
                and first.is_number == second.is_number
                and (first.is_in_rows or second.is_in_rows)
            )
        ]
        rows = [v for v in values if v.is_in_rows and v.is_number and not v.is_aside]
        after = {value.index: gap for value, gap in zip(values, gaps[1:], strict=False)}
        links += [  # the first row of `1 divides 12`, `2 divides 12`
            (first, second)
            for first in values[:_ECHOED]
            if first.role == "fixed"
            and first.is_number
            and any(key != "\n" for key in after[first.index] or ())
            if any(str(key).isalpha() for key in after[first.index] or ())
            or self.items[test][first.index - 1].ends_clause
            for second in rows[:_FEW]
            if after[first.index] == after[second.index]
        ]
        for first, second in [*links, *(link[::-1] for link in reversed(links))]:
            if not first.is_aside:
                second.is_aside, second.is_attached = False, True


class Answers(Outputs):
    """The solution's outputs. What is not set aside in them is demanded."""

    def __init__(self, texts: Sequence[str], inputs: Sequence[str], by_numbers: bool) -> None:
        super().__init__(texts, inputs, (), ())
        self.inputs, self.by_numbers, self.tests = inputs, by_numbers, range(len(texts))
        self.vary = len({tuple(item.key for item in each if item.kind != "mark") for each in self.items}) > 1
        self.usual: list[int] = []  # the tests that have a number which is worked out
        self.anchor: list[Key] = []  # words without which the results mean nothing
        self.words: set[Key] = set()
        self.counted = [0] * len(texts)  # how many numbers each answer demands
        self.has_labels = False  # its words only go with how many numbers there are
        if self.vary:
            self._learn_results()
        else:
            self._demand_all()
        self._learn_rounding()
        self.spellings = {value.item.text for test in self.tests for value in self.results(test)}

    @cached_property
    def is_made_of_the_input(self) -> bool:
        """Text that is worked out from text, and differs in nearly every test, has no synonyms."""
        results = {tuple(v.item.key for v in self.results(test) if not v.is_number) for test in self.tests}
        texts, count = sum(any(map(str.isalpha, each)) for each in self.inputs), len(self.tests)
        return count > 2 and min(len(results), texts) >= count - count // 5

    def _learn_results(self) -> None:
        self.usual = [
            t for t in self.tests if any(v.is_number and v.role == "varies" for v in self.values[t])
        ]
        self.learn((), self.usual)
        self.counted = [sum(value.is_number for value in self.results(test)) for test in self.tests]
        numeric = [test for test in self.tests if self.counted[test]]
        kinds = {(self.counted[test], frozenset(self.words_of(test))) for test in numeric}
        self.has_labels = self.by_numbers and max(self.counted) <= 3 and len(kinds) == len(dict(kinds))
        labels = {word for _, words in kinds for word in words} if self.has_labels else set()
        every = {word for test in self.tests for word in self.words_of(test)}
        tests = numeric or self.tests
        self.words = every - labels - self.steady_words(tests, [self.counted[test] for test in tests])
        self.learn(self.words, self.usual)
        said = {v.item.key for test in self.tests for v in self.results(test) if not v.is_number}
        if not (said or numeric) and all(v.role == "fixed" for each in self.values for v in each):
            self.words = said = every  # only their order varies
            self.learn(every, ())
        if said:
            self.words = said
            self.learn(said, self.usual)
        else:  # the task is to greet by name, or to count
            for value in (value for each in self.values for value in each if value.role != "fixed"):
                if not numeric or not (self.by_numbers or value.is_number):
                    value.is_aside = False
        is_bare = [all(value.role == "echo" for value in self.results(test)) for test in self.tests]
        if not numeric and any(is_bare) and (said or not self.by_numbers):
            self.anchor = self._anchor(is_bare.index(True))

    def _anchor(self, test: int) -> list[Key]:
        """Between `prime` and `not prime` only `not` varies, but it must be said of the same thing."""
        items, values = self.items[test], {value.index for value in self.values[test]}
        if max(len(self.results(each)) for each in self.tests) > _FEW_AT_A_PLACE:  # how each list begins
            return [item.key for item in items[self.start_of_clause(test) :] if item.kind == "word"]
        end = next((at for at in range(self.opening, len(items)) if items[at].text == "\n"), len(items))
        for span in range(self.opening, end), range(self.start_of_clause(test), min(self.opening, end)):
            if words := [items[at] for at in span if items[at].kind == "word" and at not in values]:
                return [word.key for word in [each for each in words if len(each.text) > 2][:1] or words[-2:]]
        return []

    def _demand_all(self) -> None:
        items = self.items[0]
        numbers = [at for at, item in enumerate(items) if item.kind == "number" and not is_unit(items, at)]
        self.words = set() if self.by_numbers and numbers else set(self.words_of(0))
        self.values = [
            [
                Value(item, at, is_aside=is_unit(each, at) and self.by_numbers)
                for at, item in enumerate(each)
                if item.kind == "number" or item.key in self.words
            ]
            for each in self.items
        ]

    def _learn_rounding(self) -> None:
        """0.5 is rounded to two decimals if 0.25 stands at its place, and shows no rounding by itself."""
        places = defaultdict(list)
        for value in (value for each in self.values for value in each if value.is_number):
            places[value.index if value.place is None else value.place].append(value)
        for values in places.values():
            most = max(value.item.decimals for value in values)
            is_rounded = most > 1 or (most == 1 and any(v.item.text[-1] not in "05" for v in values))
            for value in values:
                is_long = value.item.digits > 4 and (value.item.decimals > 0 or "e" in value.item.text)
                value.decimals = value.item.decimals if is_long else most if is_rounded else None


def _with_roles(place: Place, given: list[list[Key]]) -> list[Place]:
    """Split, where one word leads to a few different things, as in `the radius is 5, the area is 78.54`."""
    role, sizes = _role(place, given), set(map(len, place.values()))
    if role == "varies" and len(sizes) == 1 and 1 < (size := sizes.pop()) <= _FEW_AT_A_PLACE:
        parts = [{test: [values[at]] for test, values in place.items()} for at in range(size)]
        return [each for part in parts for each in _with_roles(part, given)]
    for value in (value for each in place.values() for value in each):
        value.role = role
    return [place]


def _role(place: Place, given: list[list[Key]]) -> Role:
    shown = {test: [value.item.key for value in values] for test, values in place.items()}
    counts = any(all(each == list(range(n, n + len(each))) for each in shown.values()) for n in (0, 1))
    if counts and max(map(len, shown.values())) > 1:
        return "counter"
    if len(shown) > 1 and len({tuple(dict.fromkeys(each)) for each in shown.values()}) == 1:
        is_number = next(iter(place.values()))[0].is_number
        if is_number or len(set(map(len, shown.values()))) == 1:
            return "fixed"
    for at in range(_ECHOED):
        if all(each == given[test][at : at + len(each)] for test, each in shown.items()):
            return "echo"
        if all(each == given[test][at : at + 1] * len(each) for test, each in shown.items()):
            return "echo"
    return "varies" if len(shown) > 1 else "fixed"


def _keeps_step(counts: list[int], sizes: Sequence[int]) -> bool:
    points = sorted(set(zip(sizes, counts, strict=True)))
    if not 1 < len(points) == len(set(sizes)):
        return False
    slope, *others = {Fraction(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(points)}
    return not others and slope > 0 and 1 in (slope.numerator, slope.denominator)


def _parts(item: Item) -> bool:
    return item.kind == "word" or item.text in LABEL_ENDS


def _has_label(items: list[Item], index: int, step: int) -> bool:
    """On its line, to one side."""
    index += step
    while 0 <= index < len(items) and items[index].text != "\n":
        if _parts(items[index]):
            return True
        index += step
    return False
