"""A program as sets of small features, in three views. A disguise spoils one view, and seldom all."""

import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, filterfalse, pairwise
from typing import Self
from zlib import crc32

from judge.course.similar.essence import essence, is_prescribed
from judge.course.similar.instructions import Instruction, Parsed, parse

READ_CHARACTERS = 300_000  # of one program
_RUN = 8  # tokens in a feature of the shape
_AROUND = 2  # words on each side of a name, in a feature of the flow
_SHORTEST = {"name": 4, "comment": 8, "string": 6}  # that is worth quoting
Files = Mapping[str, str]  # text by file name
Placed = Iterator[tuple[int, int]]  # a feature, and the number of the statement where it lies
Detail = tuple[str, str]  # a key of _SHORTEST, and the text


@dataclass(frozen=True, slots=True)
class Fingerprint:
    views: tuple["array[int]", ...]  # shape, flow and wording, each sorted
    details: "array[int]"

    def without(self, features: frozenset[int]) -> Self:
        if not features:
            return self
        *views, details = (array("q", filterfalse(features.__contains__, part)) for part in self.parts())
        return type(self)(tuple(views), details)

    def parts(self) -> tuple["array[int]", ...]:
        return *self.views, self.details

    def to_bytes(self) -> list[bytes]:
        return [part.tobytes() for part in self.parts()]

    @classmethod
    def from_bytes(cls, parts: Sequence[bytes]) -> Self:
        *views, details = (array("q", part) for part in parts)
        return cls(tuple(views), details)


class Starter:
    """With what is unused or dead so far, since the students' code will bring it to life."""

    def __init__(self, files: Files) -> None:
        readings = [Reading({name: text}, whole) for name, text in files.items() for whole in (False, True)]
        self.features = frozenset(chain(*(part for each in readings for part in each.fingerprint().parts())))
        self.statements = {tuple(statement.words) for each in readings for statement in each.statements}


class Reading:
    """What is found in one program's files."""

    def __init__(self, files: Files, whole: bool = False) -> None:
        self.files = _within_limit(files)
        self._parsed: Parsed = parse(self.files)
        self.statements: list[Instruction]
        self.statements, functions = essence(self._parsed, whole)
        words = chain.from_iterable(statement.words for statement in self.statements)
        called = {word for word, following in pairwise(words) if following == "("}
        self._own_names = self._parsed.names - (called - functions)  # the others are the library's

    def fingerprint(self) -> Fingerprint:
        views = tuple(array("q", sorted({feature for feature, _ in view})) for view in self.views())
        return Fingerprint(views, array("q", self.details()))

    def views(self) -> tuple[Placed, Placed, Placed]:
        return self._shape(), self._flow(), self._wording()

    def quotable(self) -> set[Detail]:
        """Of names, only those that the author chose; of text, only what the working code holds."""
        words = list(chain.from_iterable(statement.words for statement in self.statements))
        chosen = (word for word, following in pairwise(words) if following in ("=", "+=", "[", "("))
        names = {("name", word) for word in chosen if word in self._own_names and not is_prescribed(word)}
        return names | {("string", word[1:]) for word in words if word[0] == '"'}

    def details(self) -> dict[int, Detail]:
        """Every name, comment and string, so that one is rare only if the others really lack it."""
        words = chain.from_iterable(statement.words for statement in self._parsed.statements)
        found = [("name", word) for word in sorted(self._parsed.names)]
        found += [("string", word[1:]) for word in dict.fromkeys(words) if word[0] == '"']
        lines = chain.from_iterable(comment.splitlines() for comment in self._parsed.comments)
        found += [("comment", " ".join(line.strip(" \t/*#{}()\"'-=").split())) for line in lines]
        return {
            hash((_code(kind), crc32(_bytes(text)))): (kind, text)
            for kind, text in found
            if len(_bytes(text)) >= _SHORTEST[kind] and re.search(r"[^\W\d_]{2}", text)
        }

    def _shape(self) -> Placed:
        """Runs of tokens, with names and literals erased. Renaming changes none."""
        codes, places = _in_a_row([statement.shape for statement in self.statements])
        runs = zip(*(codes[start:] for start in range(_RUN)), strict=False)
        return zip(map(hash, runs), places[_RUN // 2 :], strict=False)

    def _flow(self) -> Placed:
        """Two uses in turn of one name, each known by the words around it. Inserting changes none."""
        own, edge, erased = self._own_names, [_code(";")] * _AROUND, _code("")
        last_use: dict[str, int] = {}
        for place, statement in enumerate(self.statements):
            codes = (*edge, *(erased if word in own else _code(word) for word in statement.words), *edge)
            for at, word in enumerate(statement.words):
                if word in own:
                    use = hash(codes[at : at + 2 * _AROUND + 1])
                    if word in last_use:
                        yield hash((last_use[word], use)), place
                    last_use[word] = use

    def _wording(self) -> Placed:
        """Pairs of words, with names and literals kept. Refactoring changes few."""
        codes, places = _in_a_row([statement.words for statement in self.statements])
        return zip(map(hash, pairwise(codes)), places, strict=False)


def _in_a_row(statements: list[list[str]]) -> tuple[list[int], list[int]]:
    words: list[str] = []
    places: list[int] = []
    for place, statement in enumerate(statements):
        words += statement
        words.append(";")
        places += [place] * (len(statement) + 1)
    return list(map(_code, words)), places


@lru_cache(1 << 14)
def _code(word: str) -> int:
    """Unlike a string's hash, the same in every process."""
    return crc32(_bytes(word))


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def _within_limit(files: Files) -> dict[str, str]:
    room = READ_CHARACTERS
    kept = {}
    for name, text in files.items():
        kept[name] = text[:room].replace("\r\n", "\n").replace("\r", "\n")
        room = max(room - len(text), 0)
    return kept
