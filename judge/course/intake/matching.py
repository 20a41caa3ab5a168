"""Which problem a file's or folder's name stands for."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from judge.support.filenames import Parts, stem

# A word is a number, a run of Latin letters up to the next capital, or any one other letter.
_WORD = re.compile(r"[0-9]+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W_]")
_NUMBER = re.compile(r"(?<![A-Za-z0-9])[0-9]+(?![A-Za-z0-9])")
_MONTH, _DAY, _YEAR = r"(0?[1-9]|1[0-2])", r"(0?[1-9]|[12]\d|3[01])", r"20[1-4]\d"
_MONTH_DAY = rf"({_MONTH}[-_. 月]{_DAY}|(0[1-9]|1[0-2])([0-2]\d|3[01]))"
_DATE = re.compile(rf"(?<!\d)({_YEAR}[-_. 年]{_MONTH_DAY}|{_MONTH_DAY}[-_. ]{_YEAR})(?!\d)")
# A name this long is not inside another word by chance.
_DISTINCTIVE = 8


class _Hit(NamedTuple):
    problem: str
    alias: str
    start: int  # in the name, as is `end`
    end: int


def _words(text: str) -> list[tuple[str, int]]:
    """Each word in lower case, with where it starts. Two numbers in a row are kept apart by a dot."""
    found = [(match[0].lower(), match.start()) for match in _WORD.finditer(text)]
    return found[:1] + [
        ("." + word, start - 1) if word.isdigit() and before.isdigit() else (word, start)
        for (before, _), (word, start) in pairwise(found)
    ]


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


class ProblemMatcher:
    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        """`names` has each problem's aliases, by id. An id outranks another problem's equal alias."""
        self._aliases: dict[str, set[str]] = {}
        for problem, aliases in names.items():
            for alias in aliases:
                self._aliases.setdefault(self._key(alias), set()).add(problem)
        self._aliases |= {self._key(problem): {problem} for problem in reversed(list(names))}
        self._aliases.pop("", None)
        self._hits = cache(self._find)  # a folder's name is asked about for each file in it

    @staticmethod
    def _key(name: str) -> str:
        return "".join(word for word, _ in _words(_normal(name)))

    def exactly(self, name: str) -> str:
        """The problem that has this very id or alias, or nothing."""
        problems = self._aliases.get(self._key(name), ())
        return next(iter(problems)) if len(problems) == 1 else ""

    def named(self, name: str) -> set[str]:
        return {hit.problem for hit in self._hits(name)}

    def without_problem(self, name: str) -> str:
        name = _normal(name)
        hits = self._hits(name)
        rest = name[: hits[0].start] + name[hits[0].end :] if hits else name
        return rest.strip(" -_.+()")

    def of_path(self, parts: Parts, student: str) -> set[str]:
        """The file's name decides, else the nearest folder's, unless a folder spells that alias out."""
        best: list[_Hit] = []
        for name in (stem(parts[-1]), *reversed(parts[:-1])):
            hits = self._hits(name, student)
            if not best or (len(hits) == 1 and all(_extends(hits[0].alias, hit.alias) for hit in best)):
                best = hits
        return {hit.problem for hit in best}

    def _find(self, name: str, student: str = "") -> list[_Hit]:
        name = _normal(name)
        words = _words(name)
        joined = "".join(word for word, _ in words)
        edges = set(accumulate((len(word) for word, _ in words), initial=0))
        edges |= {edge + 1 for edge in edges if joined[edge : edge + 1] == "."}
        places = [start + i for word, start in words for i in range(len(word))]
        hits = []
        for alias, problems in self._aliases.items():
            if alias not in joined:
                continue
            if alias.isdigit():
                spans = _whole_numbers(alias, name)
                if len(alias) > 2 and alias in _NUMBER.findall(student):
                    continue
            else:
                spans = [
                    (places[match.start()], places[match.end() - 1] + 1)
                    for match in re.finditer(re.escape(alias), joined)
                    if _stands_alone(alias, match.start() in edges, match.end() in edges)
                ]
            hits += [_Hit(problem, alias, *span) for span in spans[:3] for problem in problems]
        return [hit for hit in hits if not any(_beats(other, hit) for other in hits)]


def _whole_numbers(number: str, name: str) -> list[tuple[int, int]]:
    undated = _DATE.sub(lambda date: " " * len(date[0]), name)
    return [match.span() for match in _NUMBER.finditer(undated) if match[0] == number]


def _stands_alone(alias: str, starts_word: bool, ends_word: bool) -> bool:
    distinctive = len(alias) >= _DISTINCTIVE
    return (starts_word or (distinctive and alias[0].isalpha())) and (
        ends_word or (distinctive and alias[-1].isalpha())
    )


def _extends(longer: str, alias: str) -> bool:
    return alias != longer and len(alias) > 1 and alias in longer


def _beats(winner: _Hit, loser: _Hit) -> bool:
    """Two names side by side stay a tie, but a bare number gives way: it may be a day or a version."""
    overlap = winner.start < loser.end and loser.start < winner.end
    return len(winner.alias) > len(loser.alias) and (overlap or loser.alias.isdigit())
