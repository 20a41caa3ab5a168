"""Comparing the programs of a class for one problem."""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from judge.cache import Cache, digest
from judge.model import Author, SimilarGroup, Similarity, SimilarPair
from judge.similar import explain
from judge.similar.fingerprints import Files, Fingerprint, Reading, starter_features
from judge.similar.groups import large_groups, twins
from judge.similar.rarity import FULL, Rarity
from judge.similar.tokens import family_of

# A pair is flagged when its evidence, times the cube of its closest view, reaches this: so a short
# program must match almost whole, and a long one in good part.
_ENOUGH = 42
_LEAST_CLOSENESS = 0.4
_LEAST_RARE_SHARE = 0.1
_PAIRS_OF_A_GROUP = 10
_MOST_WITH_A_DETAIL = 4  # programs; a tenth of the class where that is fewer
Mistake = tuple[str, ...]  # for each test that a program fails, something that tells how


class Pair(NamedTuple):
    a: Author  # always a student
    b: Author
    score: float
    flagged: bool


class Comparison:
    def __init__(
        self,
        programs: Mapping[str, Files],
        *,
        starter: Files | None = None,
        against: Mapping[str, Files] | None = None,
        cache: Cache | None = None,
    ) -> None:
        self._files = {Author(student): programs[student] for student in sorted(programs)}
        self._files |= {Author(name, outside=True): files for name, files in sorted((against or {}).items())}
        self._students = len(programs)
        given = starter_features(starter or {})
        by_family: dict[str, dict[Author, Fingerprint]] = defaultdict(dict)
        for author, files in self._files.items():
            family = family_of(files)
            if not author.outside or family in by_family:
                by_family[family][author] = _fingerprint(files, cache).without(given)
        self._pools = [_Pool(prints, given) for prints in by_family.values()]

    def flagged(self) -> list[Pair]:
        """Highest score first."""
        return _ranked([pool.pair(a, b) for pool in self._pools for a, b in pool.flagged])

    def every_pair(self) -> Iterator[Pair]:
        """Highest score first. Programs in different languages score 0."""
        authors = list(self._files)
        place = {author: number for number, author in enumerate(authors)}
        width = len(authors)
        scores = array("d", bytes(8 * self._students * width))
        for pool in self._pools:
            places = [place[author] for author in pool.authors]
            for a, b, score in pool.rarity.all_scores():
                scores[places[a] * width + places[b]] = score
        flagged = {place[pair.a] * width + place[pair.b] for pair in self.flagged()}
        cells = [cell for a in range(self._students) for cell in range(a * width + a + 1, (a + 1) * width)]
        cells.sort(key=scores.__getitem__, reverse=True)
        for cell in cells:
            yield Pair(authors[cell // width], authors[cell % width], scores[cell], cell in flagged)

    def findings(self, problem: str = "", mistakes: Mapping[str, Mistake] | None = None) -> Similarity:
        """What the teacher is shown. `mistakes`, by student, add to the reasons and never to a score."""
        mistakes = mistakes or {}
        alike = Counter(mistakes.values())
        rare = {Author(s): how for s, how in mistakes.items() if alike[how] <= _few(self._students)}
        shown = {pool.pair(a, b): (pool, a, b) for pool in self._pools for a, b in pool.shown()}
        ranked = _ranked(list(shown))
        pairs = []
        for pair in ranked:
            pool, a, b = shown[pair]
            mistake = rare.get(pair.a, ()) if rare.get(pair.a) == rare.get(pair.b) else ()
            pairs.append(pool.explained(a, b, self._files[pair.a], self._files[pair.b], mistake))
        groups = []
        for members in ([pool.authors[m] for m in group] for pool in self._pools for group in pool.groups):
            inside = set(members)
            example = next(number for number, pair in enumerate(ranked) if pair.a in inside)
            groups.append(SimilarGroup(tuple(members), example))
        return Similarity(
            problem,
            self._students,
            tuple(pairs),
            tuple(sorted(groups, key=lambda group: -len(group.members))),
            tuple(sorted(author.name for pool in self._pools for author in pool.too_short())),
            {pair.b.name: dict(self._files[pair.b]) for pair in pairs if pair.b.outside},
        )


class _Pool:
    """The programs in one language, by number: the students' first."""

    def __init__(self, prints: dict[Author, Fingerprint], starter: frozenset[int]) -> None:
        self.authors, self._prints, self._starter = list(prints), list(prints.values()), starter
        self._students = sum(not author.outside for author in prints)
        self.rarity = Rarity(self._prints, self._students)
        self.flagged: dict[tuple[int, int], float] = {}
        for a, b in self.rarity.candidates(_ENOUGH, _LEAST_RARE_SHARE):
            score, closest, evidence = self.rarity.measure(a, b)
            if closest >= _LEAST_CLOSENESS and evidence * closest**3 >= _ENOUGH:
                self.flagged[a, b] = score

    @cached_property
    def _twins(self) -> list[tuple[int, int]]:
        found = twins([each.views[0] for each in self._prints], self.rarity.holders)
        return [(a, b) for a, b in found if a < self._students]

    @cached_property
    def groups(self) -> list[list[int]]:
        return large_groups([*self.flagged, *self._twins], self._students)

    def pair(self, a: int, b: int) -> Pair:
        score = self.flagged.get((a, b)) or self.rarity.measure(a, b).score
        return Pair(self.authors[a], self.authors[b], score, (a, b) in self.flagged)

    def shown(self) -> Iterator[tuple[int, int]]:
        """Each flagged pair, but of a group only the closest, or else one example."""
        group_of = {member: group[0] for group in self.groups for member in group}
        taken: Counter[int] = Counter()
        # One from outside the class says most, as it may be where the group's answer comes from.
        for a, b in sorted(self.flagged, key=lambda pair: (pair[1] < self._students, -self.flagged[pair])):
            group = group_of.get(a)
            if group is None or taken[group] < _PAIRS_OF_A_GROUP:
                taken[-1 if group is None else group] += 1
                yield a, b
        for a, b in sorted(self._twins, key=lambda pair: pair[1] < self._students):
            if a in group_of and not taken[group_of[a]]:
                taken[group_of[a]] += 1
                yield a, b

    def too_short(self) -> Iterator[Author]:
        """Those of whom even an exact copy would not be flagged."""
        grouped = {member for group in self.groups for member in group}
        for number in range(self._students):
            if number not in grouped and self.rarity.most_evidence(number) < _ENOUGH:
                yield self.authors[number]

    def explained(self, a: int, b: int, ours: Files, theirs: Files, mistake: Mistake) -> SimilarPair:
        pair, first, second = self.pair(a, b), Reading(ours), Reading(theirs)
        weights, holders = self.rarity.weights, self.rarity.holders

        def weight(feature: int) -> int:
            if feature in self._starter:
                return 0
            return weights[feature] if pair.flagged else FULL

        matches = explain.matches(first, second, weight)
        reasons = explain.shared_details(first, second, lambda key: 0 < holders[key] <= _few(self._students))
        if mistake:
            reasons.append(explain.same_mistake(len(mistake)))
        reasons.append(explain.extent(matches, pair.flagged))
        return SimilarPair(*pair, tuple(reasons), matches)


def _few(students: int) -> int:
    return min(_MOST_WITH_A_DETAIL, max(2, students // 10))


def _ranked(pairs: Sequence[Pair]) -> list[Pair]:
    return sorted(pairs, key=lambda pair: (-pair.score, pair.a, pair.b))


def _fingerprint(files: Files, cache: Cache | None) -> Fingerprint:
    if cache is None:
        return Reading(files).fingerprint()
    key = digest("fingerprint", sys.version, list(files.items()))  # a tuple's hash may change with Python
    if stored := cache.get(key, tuple[bytes, ...]):
        return Fingerprint.from_bytes(stored)
    made = Reading(files).fingerprint()
    cache.put(key, made.to_bytes())
    return made
