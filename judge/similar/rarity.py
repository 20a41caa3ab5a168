"""How much the programs of one language share, when a feature counts for less the more of them have it."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from math import log, sqrt

from judge.similar.fingerprints import Fingerprint

FULL = 100  # the weight of a feature that only two programs have. Whole numbers add up alike in any order.
_RARE = 30  # a feature that more programs have is no evidence
_SMALL_CLASS = 30  # with fewer programs, that no third one has a feature proves less
_LANE = array("I").itemsize * 8


class Rarity:
    """The students' programs come first, and those from outside the class after them."""

    def __init__(self, prints: Sequence[Fingerprint], students: int) -> None:
        self._prints, self._students = prints, students
        self.holders = Counter(chain.from_iterable(chain(*each.parts()) for each in prints))
        weights = _weights(len(prints))
        self.weights = {feature: weights[count] for feature, count in self.holders.items() if count > 1}
        if students < len(
            prints
        ):  # sources for other problems must not make the class's common code look rare
            weights_in_class = _weights(students)
            features = chain.from_iterable(chain(*each.parts()) for each in prints[:students])
            for feature, count in Counter(features).items():
                if count > 2:
                    self.weights[feature] = min(self.weights[feature], weights_in_class[count])
        self._alone = weights[1]
        self._sizes = [tuple(map(self._size, each.views)) for each in prints]

    def _size(self, features: Sequence[int]) -> int:
        shared = [weight for weight in map(self.weights.get, features) if weight is not None]
        return sum(shared) + (len(features) - len(shared)) * self._alone

    def most_evidence(self, a: int) -> float:
        """What an exact copy of the program would share with it."""
        return sum(self._sizes[a]) / FULL

    def candidates(self, least: float, least_share: float) -> Iterator[tuple[int, int]]:
        """The pairs with at least so many rare features in common, and that share of either's."""
        earlier: dict[int, list[int]] = defaultdict(list)
        counts = []
        for b, each in enumerate(self._prints):
            rare = [feature for feature in chain(*each.views) if self.holders[feature] <= _RARE]
            counts.append(len(rare))
            lists = [earlier[feature] for feature in filter(self.weights.__contains__, rare)]
            for a, shared in Counter(chain.from_iterable(lists)).items():
                if shared >= least and shared >= least_share * min(counts[a], counts[b]):
                    yield a, b
            if b < self._students:
                for holders in lists:
                    holders.append(b)

    def measure(self, a: int, b: int) -> tuple[float, float]:
        """The pair's score, and its evidence: the rare features that it shares, each counted by its weight."""
        first, second = self._prints[a], self._prints[b]
        shared = [
            set(ours).intersection(theirs) for ours, theirs in zip(first.views, second.views, strict=True)
        ]
        score = self._score(a, b, [sum(map(self.weights.__getitem__, features)) for features in shared])
        rare = (feature for feature in chain(*shared) if self.holders[feature] <= _RARE)
        return score, sum(map(self.weights.__getitem__, rare)) / FULL

    def all_scores(self) -> Iterator[tuple[int, int, float]]:
        """As `measure` gives them, for every pair that has a student in it."""
        views = [self._overlaps(view) for view in range(len(self._sizes[0]))]
        for a in range(self._students):
            rows = [array("I", view[a].to_bytes(len(self._prints) * _LANE // 8, "little")) for view in views]
            for b, shared in enumerate(zip(*(row[a + 1 :] for row in rows), strict=True), a + 1):
                yield a, b, self._score(a, b, shared)

    def _overlaps(self, view: int) -> list[int]:
        """For each program one long integer, with a lane for each later program, so that one addition serves all."""
        holders: dict[int, list[int]] = defaultdict(list)
        for number, each in enumerate(self._prints):
            for feature in filter(self.weights.get, each.views[view]):
                holders[feature].append(number)
        together: Counter[tuple[int, ...]] = Counter()
        for feature, numbers in holders.items():
            together[tuple(numbers)] += self.weights[feature]
        rows = [0] * len(self._prints)
        for programs, weight in together.items():
            later = 0
            for number in reversed(programs):
                rows[number] += later
                later |= weight << number * _LANE
        return rows

    def _score(self, a: int, b: int, shared: Sequence[int]) -> float:
        """The root mean square of the views' shares. Each leans to the smaller program, so padding hides little."""
        total = 0.0
        for common, ours, theirs in zip(shared, self._sizes[a], self._sizes[b], strict=True):
            if common:
                smaller, larger = (ours, theirs) if ours < theirs else (theirs, ours)
                total += (common / smaller) ** 2 * sqrt(smaller / larger)
        return sqrt(total / len(shared))


def _weights(programs: int) -> list[int]:
    """By the number of holders. The pair in question is not counted against itself."""
    scale = FULL / log(max(programs, _SMALL_CLASS))
    return [round(scale * log(max(programs, 1) / max(holders - 1, 1))) for holders in range(programs + 2)]
