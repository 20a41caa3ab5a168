"""How much the programs of one language share, when a feature counts for less the more of them have it."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, filterfalse
from math import cbrt, log, sqrt
from typing import NamedTuple

from judge.course.similar.fingerprints import Fingerprint
from judge.model import Author

FULL = 100  # the weight of a feature that only two authors have. Whole numbers add up alike in any order.
_RARE = 30  # a feature that more authors have, or over half of them, is no evidence
_SMALL_CLASS = 30  # with fewer authors, that no third one has a feature proves less
_LANE = array("I").itemsize * 8


class Measure(NamedTuple):
    score: float  # a mean of the shares that the two have in common, one for each view
    closest: float  # the largest of those shares
    evidence: float  # the weight of the rare features that they have in common


class Rarity:
    """The students' programs come first. They alone say what is rare, so outside sources hide nothing."""

    def __init__(self, prints: Sequence[Fingerprint], authors: Sequence[Author]) -> None:
        self._prints, self._students = prints, sum(not author.outside for author in authors)
        by_student: dict[Author, list[Fingerprint]] = defaultdict(list)
        for author, each in zip(authors, prints[: self._students], strict=False):
            by_student[author].append(each)
        self.class_size = max(len(by_student), 2)
        self.holders = _holders(by_student.values())  # for each feature, how many students have it
        outside = {
            feature
            for each in prints[self._students :]
            for feature in chain(*each.views)
            if feature in self.holders
        }
        weights, most = _weights(self.class_size), min(_RARE, max(self.class_size // 2, 2))
        # Of the features that a student shares with anyone.
        self.weights = {
            each: weights[count] for each, count in self.holders.items() if count > 1 or each in outside
        }
        self._common = {each for each in self.weights if self.holders[each] > most}  # they are no evidence
        self._alone = weights[1]
        self._sizes = [tuple(map(self._size, each.views)) for each in prints]

    def evidence(self, feature: int) -> int:
        return 0 if feature in self._common else self.weights.get(feature, 0)

    def _rare(self, features: Iterable[int]) -> list[int]:
        return list(filterfalse(self._common.__contains__, features))

    def _size(self, features: Sequence[int]) -> int:
        shared = [weight for weight in map(self.weights.get, features) if weight is not None]
        return sum(shared) + (len(features) - len(shared)) * self._alone

    def most_evidence(self, a: int) -> float:
        """What an exact copy of the program would share with it."""
        return self._size(self._rare(chain(*self._prints[a].views))) / FULL

    def candidates(self, least: float, least_share: float) -> Iterator[tuple[int, int]]:
        """The pairs with at least so many rare features in common, and that share of either's."""
        earlier: dict[int, list[int]] = defaultdict(list)
        counts = []
        for b, each in enumerate(self._prints):
            rare = self._rare(chain(*each.views))
            counts.append(len(rare))
            lists = [earlier[feature] for feature in filter(self.weights.__contains__, rare)]
            for a, shared in Counter(chain.from_iterable(lists)).items():
                if shared >= least and shared >= least_share * min(counts[a], counts[b]):
                    yield a, b
            if b < self._students:
                for holders in lists:
                    holders.append(b)

    def measure(self, a: int, b: int) -> Measure:
        views = zip(self._prints[a].views, self._prints[b].views, strict=True)
        shared = [list(set(ours).intersection(theirs)) for ours, theirs in views]
        shares = self._shares(a, b, map(self._size, shared))
        return Measure(_score(shares), max(shares), self._size(self._rare(chain(*shared))) / FULL)

    def all_scores(self) -> Iterator[tuple[int, int, float]]:
        """As `measure` gives them, for every pair that has a student in it."""
        views = [self._overlaps(view) for view in range(len(self._sizes[0]))]
        for a in range(self._students):
            rows = [array("I", view[a].to_bytes(len(self._prints) * _LANE // 8, "little")) for view in views]
            for b, shared in enumerate(zip(*(row[a + 1 :] for row in rows), strict=True), a + 1):
                yield a, b, _score(self._shares(a, b, shared))

    def _overlaps(self, view: int) -> list[int]:
        """A long integer for each program, with a lane for each later one: one addition serves all."""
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

    def _shares(self, a: int, b: int, shared: Iterable[int]) -> list[float]:
        """Each leans to the smaller program, so that padding a copy hides little."""
        shares = []
        for common, smaller, larger in zip(shared, self._sizes[a], self._sizes[b], strict=True):
            if smaller > larger:
                smaller, larger = larger, smaller
            shares.append(common / smaller * sqrt(sqrt(smaller / larger)) if common else 0.0)
        return shares


def _score(shares: list[float]) -> float:
    """A mean that leans to the closest view, since a disguise spoils the others."""
    shape, flow, wording = shares
    return min(cbrt((shape**3 + flow**3 + wording**3) / 3), 1.0)


def _holders(authors: Iterable[list[Fingerprint]]) -> Counter[int]:
    holders: Counter[int] = Counter()
    for own in authors:
        features = chain.from_iterable(part for each in own for part in each.parts())
        holders.update(set(features) if len(own) > 1 else features)
    return holders


def _weights(authors: int) -> list[int]:
    """By the number of holders. The pair in question is not counted against itself."""
    scale = FULL / log(max(authors, _SMALL_CLASS))
    return [round(scale * log(authors / max(holders - 1, 1))) for holders in range(authors + 1)]
