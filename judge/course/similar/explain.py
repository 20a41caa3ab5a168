"""Why two programs are similar: which lines match, and what a teacher would point at."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain
from math import ceil

from judge.course.similar.fingerprints import Reading, Starter
from judge.course.similar.instructions import Instruction
from judge.course.similar.rarity import FULL
from judge.model import Lines
from judge.support.messages import Message, counted, joined
from judge.support.text import printable

_GAP = 4  # statements that may lie between two parts of one match
_LEAST_MATCH = 6 * FULL
_LEAST_SHARE = 0.25  # of a statement's features; fewer may only reach into it from its neighbour
_LEAST_ALIKE = 0.75  # of the words of two statements that differ in shape
_LONGEST_PART = 16  # statements; a longer match is cut up, so that each part fits on a screen
_REPEATS = 4  # a feature that recurs more often in a program marks no place
_QUOTED = 3
_QUOTE_LENGTH = 80


@dataclass(slots=True)
class _Match:
    a: list[Instruction]
    b: list[Instruction]
    last_a: int
    last_b: int
    weight: float


def matches(
    a: Reading, b: Reading, weight: Callable[[int], int], starter: Starter
) -> tuple[tuple[Lines, Lines], ...]:
    found: list[_Match] = []
    for (ours, theirs), votes in sorted(_counterparts(a, b, weight).items()):
        here, there = a.statements[ours], b.statements[theirs]
        if not starter.statements.isdisjoint([tuple(here.words), tuple(there.words)]) or not _are_alike(
            here, there
        ):
            continue
        for match in reversed(found[-_GAP:]):
            near = ours - match.last_a <= _GAP and abs(theirs - match.last_b) <= _GAP
            if near and (_home(here), _home(there)) == (_home(match.a[0]), _home(match.b[0])):
                break
        else:
            found.append(match := _Match([], [], ours, theirs, 0))
        match.a.append(here)
        match.b.append(there)
        match.last_a, match.last_b = ours, theirs
        match.weight += votes
    return tuple(
        (_lines(a, match.a[part]), _lines(b, match.b[part]))
        for match in found
        if match.weight >= _LEAST_MATCH and len(match.a) > 1
        for part in _parts(len(match.a))
    )


def _are_alike(here: Instruction, there: Instruction) -> bool:
    """Renamed, reordered or slightly edited, as against two statements that only have parts in common."""
    if sorted(here.shape) == sorted(there.shape):
        return True
    return SequenceMatcher(None, here.words[:200], there.words[:200], False).ratio() >= _LEAST_ALIKE


def with_comments(
    found: tuple[tuple[Lines, Lines], ...], a: Reading, b: Reading, is_rare: Callable[[int], bool]
) -> tuple[tuple[Lines, Lines], ...]:
    """The comments that are quoted as a reason are evidence too."""
    for text in _rare_details(a, b, is_rare)["comment"]:
        if (ours := _line_with(a, text)) and (theirs := _line_with(b, text)):
            is_marked = any(each.file == ours.file and ours.first in each.matching for each, _ in found)
            found += () if is_marked else ((ours, theirs),)
    return tuple(sorted(found, key=lambda match: (list(a.files).index(match[0].file), match[0].first)))


def _line_with(reading: Reading, comment: str) -> Lines | None:
    places = (
        Lines(file, number, number)
        for file, text in reading.files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if comment in " ".join(line.split())
    )
    return next(places, None)


def _home(statement: Instruction) -> tuple[int, str]:
    """A match stays within one function, or it would run on into the heading of the next."""
    return statement.file, statement.function


def _parts(statements: int) -> list[slice]:
    count = ceil(statements / _LONGEST_PART)
    return [slice(statements * part // count, statements * (part + 1) // count) for part in range(count)]


def _counterparts(a: Reading, b: Reading, weight: Callable[[int], int]) -> dict[tuple[int, int], float]:
    """Each statement with the one of the other program that shares most with it, and how much that is."""
    votes: dict[tuple[int, int], float] = defaultdict(float)
    shared: Counter[tuple[int, int]] = Counter()
    sizes: Counter[int] = Counter()
    for ours, theirs in zip(_places(a), _places(b), strict=True):
        sizes.update(chain.from_iterable(ours.values()))
        for feature in sorted(ours.keys() & theirs.keys()):
            here, there = ours[feature], theirs[feature]
            if (repeats := max(len(here), len(there))) <= _REPEATS and (worth := weight(feature)):
                for x in here:
                    for y in there:
                        votes[x, y] += worth / repeats
                        shared[x, y] += 1
    # Neighbours settle between statements that are alike.
    support = {
        (x, y): n + votes.get((x - 1, y - 1), 0) + votes.get((x + 1, y + 1), 0) for (x, y), n in votes.items()
    }
    taken_a, taken_b, chosen = set(), set(), {}
    for x, y in sorted(votes, key=lambda pair: (-support[pair], abs(pair[0] - pair[1]))):
        if x not in taken_a and y not in taken_b and shared[x, y] >= _LEAST_SHARE * sizes[x]:
            taken_a.add(x)
            taken_b.add(y)
            chosen[x, y] = votes[x, y]
    return chosen


def _places(reading: Reading) -> list[dict[int, list[int]]]:
    views = []
    for view in reading.views():
        places = defaultdict(list)
        for feature, place in view:
            places[feature].append(place)
        views.append(dict(places))
    return views


def _lines(reading: Reading, statements: list[Instruction]) -> Lines:
    lines = {line for each in statements for line in range(each.first_line, each.last_line + 1)}
    skipped = tuple(line for line in range(min(lines), max(lines)) if line not in lines)
    return Lines(list(reading.files)[statements[0].file], min(lines), max(lines), skipped)


def _rare_details(a: Reading, b: Reading, is_rare: Callable[[int], bool]) -> dict[str, list[str]]:
    theirs, quotable = b.details(), a.quotable() & b.quotable()
    quotes: dict[str, list[str]] = defaultdict(list)
    for key, (kind, text) in sorted(a.details().items(), key=lambda item: -len(item[1][1])):
        is_telling = kind == "comment" or (kind, text) in quotable
        if key in theirs and is_telling and is_rare(key) and len(quotes[kind]) < _QUOTED:
            quotes[kind].append(text)
    return quotes


def _quoted(text: str) -> Message:
    return Message("“{}”", printable(text if len(text) <= _QUOTE_LENGTH else text[:_QUOTE_LENGTH] + "…"))


def shared_details(a: Reading, b: Reading, is_rare: Callable[[int], bool]) -> list[Message]:
    said = {kind: joined(map(_quoted, texts), ", ") for kind, texts in _rare_details(a, b, is_rare).items()}
    reasons = []
    if "comment" in said:
        reasons.append(Message("Both have comments that are rare in this class: {}.", said["comment"]))
    if "name" in said:
        reasons.append(Message("Both use names that are rare in this class: {}.", said["name"]))
    if "string" in said:
        reasons.append(Message("Both hold text that is rare in this class: {}.", said["string"]))
    return reasons


def same_mistake(tests: int) -> Message:
    return counted(
        "Both fail the same {} test in the same way, which is rare in this class.",
        "Both fail the same {} tests in the same way, which is rare in this class.",
        tests,
    )


def extent(found: tuple[tuple[Lines, Lines], ...]) -> Message:
    if not found:
        return Message("What they share is in pieces too small to be marked.")
    ours, theirs = (
        len({(each.file, line) for each in side for line in each.matching})
        for side in zip(*found, strict=True)
    )
    return Message("Lines that match: {} in the first program, and {} in the second.", ours, theirs)
