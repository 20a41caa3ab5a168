"""Comparing the programs of a class."""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.course.similar import explain
from judge.course.similar.fingerprints import Files, Fingerprint, Reading, Starter
from judge.course.similar.pool import Member, Pool
from judge.course.similar.rarity import FULL
from judge.course.similar.tokens import family_of
from judge.model import Author, SimilarGroup, Similarity, SimilarPair
from judge.support.cache import Cache, digest
from judge.support.messages import Message

_MOST_WITH_A_DETAIL = 4  # students; a tenth of the class where that is fewer
_NEXT_CLOSEST = 3
_SMALLEST_CLASS = 4  # in which what two have can be rare
Mistake = tuple[str, ...]  # for each test that a program fails, something that tells how


class Pair(NamedTuple):
    a: Author  # always a student
    b: Author
    score: float
    flagged: bool


class Survey:
    """Where a student has several programs, a pair of students has the score of its closest two."""

    def __init__(
        self,
        programs: Mapping[str, Sequence[Files]],
        *,
        starter: Files | None = None,
        against: Mapping[str, Files] | None = None,
        cache: Cache | None = None,
    ) -> None:
        work = {Author(student): programs[student] for student in sorted(programs)}
        work |= {Author(name, outside=True): [files] for name, files in sorted((against or {}).items())}
        self._authors, self._students = list(work), len(programs)
        self._starter = Starter(starter or {})
        by_family: dict[str, list[Member]] = defaultdict(list)
        for author, own in work.items():
            for files in own:
                family = family_of(files)
                if not author.outside or family in by_family:
                    fingerprint = _fingerprint(files, cache).without(self._starter.features)
                    by_family[family].append(Member(author, files, fingerprint))
        self._pools = list(map(Pool, by_family.values()))

    def flagged(self) -> list[Pair]:
        """Highest score first."""
        best: dict[tuple[Author, Author], float] = {}
        for pool in self._pools:
            for (a, b), score in pool.flagged.items():
                authors = pool.authors[a], pool.authors[b]
                best[authors] = max(score, best.get(authors, 0))
        return sorted((Pair(*authors, score, True) for authors, score in best.items()), key=_rank)

    def every_pair(self) -> Iterator[Pair]:
        """Highest score first. Programs in different languages score 0."""
        authors, width = self._authors, len(self._authors)
        place = {author: number for number, author in enumerate(authors)}
        scores = array("d", bytes(8 * self._students * width))
        for pool in self._pools:
            places = [place[author] for author in pool.authors]
            for a, b, score in pool.rarity.all_scores():
                if score > scores[cell := places[a] * width + places[b]]:
                    scores[cell] = score
        flagged = {place[pair.a] * width + place[pair.b] for pair in self.flagged()}
        cells = [cell for a in range(self._students) for cell in range(a * width + a + 1, (a + 1) * width)]
        cells.sort(key=scores.__getitem__, reverse=True)
        for cell in cells:
            yield Pair(authors[cell // width], authors[cell % width], scores[cell], cell in flagged)

    def groups(self) -> list[tuple[Author, ...]]:
        """Largest first. What most of a class shares is not rare, so it may be in no flagged pair."""
        return sorted(
            (pool.members(group) for pool in self._pools for group in pool.groups), key=len, reverse=True
        )

    def findings(self, problem: str = "", mistakes: Mapping[str, Mistake] | None = None) -> Similarity:
        """What the teacher is shown. `mistakes`, by student, add to the reasons and never to a score."""
        alike = Counter((mistakes or {}).values())
        rare = {Author(student): how for student, how in (mistakes or {}).items() if alike[how] <= self._few}
        shown = [
            (self._explained(pool, a, b, rare), pool, a, b) for pool in self._pools for a, b in pool.shown()
        ]
        shown.sort(key=lambda each: _rank(each[0]))
        groups = []
        for pool in self._pools:
            for group in pool.groups:
                pairs = tuple(
                    at
                    for at, (_, home, a, b) in enumerate(shown)
                    if home is pool and a in group and b in group
                )
                groups.append(SimilarGroup(pool.members(group), pairs))
        telling = set[Author]().union(*(pool.telling() for pool in self._pools))
        return Similarity(
            problem,
            self._students,
            tuple(pair for pair, *_ in shown),
            tuple(sorted(groups, key=lambda group: -group.size)),
            tuple(author.name for author in self._authors[: self._students] if author not in telling),
            tuple(self._explained(*each, rare) for each in self._next_closest(telling)),
        )

    def _next_closest(self, telling: set[Author]) -> list[tuple[Pool, int, int]]:
        flagged = {pair[:2] for pair in self.flagged()}
        others = [
            (pool, a, b)
            for pool in self._pools
            for a, b in pool.unflagged
            if telling.issuperset(authors := (pool.authors[a], pool.authors[b]))
            and authors not in flagged
            and not pool.in_one_group(a, b)
        ]
        return sorted(others, key=lambda each: -each[0].unflagged[each[1:]])[:_NEXT_CLOSEST]

    @property
    def _few(self) -> int:
        return min(_MOST_WITH_A_DETAIL, max(2, self._students // 10), self._students // 2)

    def _explained(self, pool: Pool, a: int, b: int, mistakes: Mapping[Author, Mistake]) -> SimilarPair:
        ours, theirs, flagged = pool.programs[a], pool.programs[b], (a, b) in pool.flagged
        first, second, rarity = Reading(ours.files), Reading(theirs.files), pool.rarity
        is_example = not flagged and pool.in_one_group(a, b)  # whose answer is not rare

        def weight(feature: int) -> int:
            return FULL * (feature not in self._starter.features) if is_example else rarity.evidence(feature)

        def is_rare(key: int) -> bool:
            return 0 < rarity.holders[key] <= min(self._few, rarity.class_size // 2)

        matches = explain.matches(first, second, weight, self._starter)
        matches = explain.with_comments(matches, first, second, is_rare)
        reasons = explain.shared_details(first, second, is_rare)
        if (mistake := mistakes.get(ours.author)) and mistake == mistakes.get(theirs.author):
            reasons.append(explain.same_mistake(len(mistake)))
        if is_example:
            reasons.append(Message("These two are an example of a group whose programs are nearly the same."))
        elif (a, b) in pool.standing_out:
            usual = f"{pool.usual:.0%}"
            reasons.append(
                Message("They stand out: about nine in ten pairs of this class score {} or less.", usual)
            )
        reasons.append(explain.extent(matches))
        if rarity.class_size < _SMALLEST_CLASS:
            reasons.append(Message("Too few students used this language to tell which code is rare."))
        score = rarity.measure(a, b).score
        return SimilarPair(
            ours.author, theirs.author, score, flagged, tuple(reasons), matches, first.files, second.files
        )


def _rank(pair: Pair | SimilarPair) -> tuple[float, Author, Author]:
    return -pair.score, pair.a, pair.b


def _fingerprint(files: Files, cache: Cache | None) -> Fingerprint:
    if cache is None:
        return Reading(files).fingerprint()
    key = digest("fingerprint", sys.version, list(files.items()))  # a tuple's hash may change with Python
    if stored := cache.get(key, tuple[bytes, ...]):
        return Fingerprint.from_bytes(stored)
    made = Reading(files).fingerprint()
    cache.put(key, made.to_bytes())
    return made
