"""The programs of one language: which pairs are flagged, which make a group, and which are too short."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from random import Random
from typing import NamedTuple

from judge.course.similar.fingerprints import Files, Fingerprint
from judge.course.similar.groups import connected, twins
from judge.course.similar.rarity import Rarity
from judge.model import Author

# A pair is flagged when its evidence, times the cube of its closest view, reaches this: so a short
# program must match almost whole, and a long one in good part.
_ENOUGH = 50
_MUCH_EVIDENCE = 60  # below this, honest beginners match each other whole
_LEAST_CLOSENESS = 0.4
_LEAST_RARE_SHARE = 0.1
# A pair is also flagged, on less evidence, when it stands far above what is usual in its class.
_LEAST_EVIDENCE = 40
_LEAST_SCORE = 0.4
_TIMES_USUAL = 2
_USUAL_SHARE = 0.9  # of the pairs of students
_SAMPLED_PAIRS = 400
_LARGE_GROUP = 5  # students; in a smaller class, most of it
_MOST_SHOWN = 10  # pairs of programs: of one group, or of the same two students


class Member(NamedTuple):
    author: Author
    files: Files
    fingerprint: Fingerprint


class Pool:
    """Programs are known by their place in the list, where the students' come first."""

    def __init__(self, programs: list[Member]) -> None:
        self.programs = programs
        self.authors = [program.author for program in programs]
        self.rarity = Rarity([program.fingerprint for program in programs], self.authors)
        self.flagged: dict[tuple[int, int], float] = {}  # with their scores
        self.unflagged: dict[tuple[int, int], float] = {}  # those that came near enough to be measured
        self.standing_out: set[tuple[int, int]] = set()  # flagged for that alone
        for a, b in self.rarity.candidates(_LEAST_EVIDENCE / 2, _LEAST_RARE_SHARE):
            if self.authors[a] != self.authors[b]:
                score, closest, evidence = self.rarity.measure(a, b)
                is_possible = closest >= _LEAST_CLOSENESS and evidence >= _MUCH_EVIDENCE
                if is_possible and evidence * closest**3 >= _ENOUGH:
                    self.flagged[a, b] = score
                elif (
                    evidence >= _LEAST_EVIDENCE
                    and score >= _LEAST_SCORE
                    and score >= _TIMES_USUAL * self.usual
                ):
                    self.flagged[a, b] = score
                    self.standing_out.add((a, b))
                else:
                    self.unflagged[a, b] = score

    @cached_property
    def usual(self) -> float:
        """The score that nine in ten pairs of students do not exceed. In a large class, by a sample."""
        own = defaultdict(list)
        for number, author in enumerate(self.authors):
            if not author.outside:
                own[author].append(number)
        students, size = list(own.values()), len(own)
        cells = Random(0).sample(range(size * size), min(size * size, 2 * _SAMPLED_PAIRS + size))
        pairs = [(students[a], students[b]) for a, b in (divmod(cell, size) for cell in cells) if a < b]
        scores = sorted(
            max(self.rarity.measure(*each).score for each in product(*pair))
            for pair in pairs[:_SAMPLED_PAIRS]
        )
        return scores[int(_USUAL_SHARE * (len(scores) - 1))] if scores else 1.0

    @cached_property
    def _twins(self) -> list[tuple[int, int]]:
        shapes = [program.fingerprint.views[0] for program in self.programs]
        found = twins(shapes, self.rarity.holders, self.rarity.class_size)
        return [
            (a, b) for a, b in found if not self.authors[a].outside and self.authors[a] != self.authors[b]
        ]

    @cached_property
    def groups(self) -> list[list[int]]:
        def students(programs: list[int] | range) -> int:
            return len({self.authors[each] for each in programs if not self.authors[each].outside})

        least = min(_LARGE_GROUP, max(3, students(range(len(self.programs))) // 2 + 1))
        close = [pair for pair in self.flagged if pair not in self.standing_out]
        return [group for group in connected([*close, *self._twins]) if students(group) >= least]

    @cached_property
    def _group_of(self) -> dict[int, int]:
        return {member: group[0] for group in self.groups for member in group}

    def in_one_group(self, a: int, b: int) -> bool:
        return a in self._group_of and self._group_of[a] == self._group_of.get(b)

    def members(self, group: list[int]) -> tuple[Author, ...]:
        return tuple(dict.fromkeys(self.authors[member] for member in group))

    def shown(self) -> Iterator[tuple[int, int]]:
        """Each flagged pair; but of a group only the closest, or else one example."""
        taken: Counter[int] = Counter()
        has_source: set[int] = set()

        def order(pair: tuple[int, int]) -> tuple[bool, float]:
            """An outside source comes first, as it may be where the group's answer is from."""
            return not self.authors[pair[1]].outside, -self.flagged.get(pair, 0)

        for links, most in (list(self.flagged), _MOST_SHOWN), (self._twins, 1):
            for a, b in sorted(links, key=order):
                if not self.in_one_group(a, b):
                    continue
                group = self._group_of[a]
                if taken[group] < most or (self.authors[b].outside and group not in has_source):
                    taken[group] += 1
                    if self.authors[b].outside:
                        has_source.add(group)
                    yield a, b
        between: Counter[tuple[Author, Author]] = Counter()
        for a, b in sorted(self.flagged, key=order):
            between[authors := (self.authors[a], self.authors[b])] += 1
            if not self.in_one_group(a, b) and between[authors] <= _MOST_SHOWN:
                yield a, b

    def telling(self) -> set[Author]:
        """Those of whose work an exact copy would be noticed."""
        return {
            author
            for number, author in enumerate(self.authors)
            if number in self._group_of or self.rarity.most_evidence(number) >= _LEAST_EVIDENCE
        }
