"""Queries of three lines (N, the target's top row, its bottom row), ended by -1."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any

from . import magic
from .sampling import Case, Cases, Dealer, depths_within

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Query = tuple[int, str]  # N, target
Shape = tuple[int, int]  # N, the target's distance from the start

MAX_N = 10  # in test data; `solve` takes any
_DEFAULT_QUERIES = 8
_BULK_QUERIES = 200  # a longer file is for timing fast programs, so its work is not rationed
_BOARDS_A_FILE = 1400  # of the 1,800 within the greatest N
_NEGLIGIBLE_WORK = 0.0005
_LONGEST_TRACK = 60
_QUERY = "%d\n%s %s %s %s\n%s %s %s %s\n"


def read(text: str) -> list[Query]:
    tokens = text.split()
    if not tokens:
        raise ValueError("the input is empty")
    queries = []
    tiles = set("12345678")
    for number, at in enumerate(range(0, len(tokens), 9), 1):
        limit, cells = tokens[at], tokens[at + 1 : at + 9]
        if limit == "-1":
            if cells:
                raise ValueError("there is text after the final -1")
            break
        if not (limit.isascii() and limit.isdigit() and len(limit) <= 18):
            raise ValueError(f"query {number}: N must be a whole number from 0 up, not {limit[:20]!r}")
        if set(cells) != tiles:
            raise ValueError(f"query {number}: the target must be the numbers 1 to 8, once each")
        queries.append((int(limit), "".join(cells)))
    return queries


def write(queries: Iterable[Query]) -> str:
    return "".join([_QUERY % (limit, *target) for limit, target in queries]) + "-1\n"


def _answers(queries: Iterable[Query]) -> str:
    ways = [magic.shortest(target, limit) for limit, target in queries]
    return "".join(["-1\n" if way is None else f"{len(way)} {way}\n" if way else "0\n" for way in ways])


def _case(queries: list[Query]) -> Case:
    return write(queries), _answers(queries)


def solve(text: str) -> str:
    return _answers(read(text))


def join(inputs: list[str]) -> str:
    return write(query for text in inputs for query in read(text))


def work_to_meet(boards: int) -> float:
    """What a search costs the slowest right program, as a share of what one file may cost.

    That program searches afresh for each query and looks boards up in a list, so its time is the square
    of the boards that it meets.
    """
    return (boards / _BOARDS_A_FILE) ** 2


@cache
def _work(shape: Shape) -> float:
    """A search to the greatest N is more than a file's share, so it takes the whole file."""
    return min(1.0, work_to_meet(sum(map(len, magic.layers()[: min(shape) + 1]))))


def _shapes(distances: Iterable[int]) -> list[Shape]:
    """Simplest first, each as many times as it should be drawn: most often where N only just decides."""
    return [
        (limit, distance)
        for distance in distances
        for limit in range(MAX_N + 1)
        for _ in range(14 if distance - limit in (0, 1) else 2 if distance < limit else 1)
    ]


def generate(
    rng: Random, count: int, kind: str, depth: tuple[int, int] | None, queries: int | None
) -> Iterator[Case]:
    """Here depth is the target's distance, and unsolvable means "not within N". No query comes twice."""
    if kind == "solvable":
        distances = depths_within(depth, MAX_N, f"N is at most {MAX_N}, so no solvable query is deeper")
    else:
        distances = depths_within(depth, magic.DEEPEST, f"the deepest board takes {magic.DEEPEST} operations")
    shapes = [s for s in _shapes(distances) if kind == "any" or (s[1] <= s[0]) == (kind == "solvable")]
    if not shapes:
        raise ValueError("a target at depth 0 is the start itself, which is within every N")
    dealer = Dealer(rng, shapes, lambda shape: len(magic.layers()[shape[1]]))
    return (_case(_deal_file(dealer, queries)) for _ in range(count))


def _deal_file(dealer: Dealer[Shape], size: int | None) -> list[Query]:
    """Keeps the file within its share of work, unless a size is given that cannot be filled so."""
    boards = magic.layers()
    room = inf if size and size > _BULK_QUERIES else 1.0
    always_fits = _NEGLIGIBLE_WORK
    queries: list[Query] = []

    def fits(shape: Shape) -> bool:
        return _work(shape) <= max(room, always_fits)

    while len(queries) < (size or _DEFAULT_QUERIES):
        if dealt := dealer.deal_if(fits):
            (limit, distance), index = dealt
            room -= _work((limit, distance))
            queries.append((limit, boards[distance][index]))
        elif size:
            always_fits *= 3
        else:
            break
    return queries


def every_case() -> Cases:
    """Each board at every N, but past a near miss of the greatest N only at that N."""
    queries = [
        (limit, target)
        for distance, layer in enumerate(magic.layers())
        for limit in (range(MAX_N + 1) if distance <= MAX_N + 1 else [MAX_N])
        for target in layer
    ]
    return Cases(len(queries), lambda index: _case([queries[index]]))


def strategy() -> "SearchStrategy[str]":
    from hypothesis import strategies as st

    boards = magic.layers()

    def affordable(drawn: list[tuple[Shape, bytes]]) -> str:
        room, queries = 1.0, []
        for shape, pick in drawn:
            if _work(shape) <= room:
                room -= _work(shape)
                layer = boards[shape[1]]
                queries.append((shape[0], layer[int.from_bytes(pick) % len(layer)]))
        return write(queries)

    # Bytes, since Hypothesis draws them evenly, where its integers favour small values.
    query = st.tuples(st.sampled_from(_shapes(range(len(boards)))), st.binary(min_size=2, max_size=2))
    return st.lists(query, min_size=1, max_size=_DEFAULT_QUERIES).map(affordable)


def pictures(text: str, output: str | None) -> Iterator[dict[str, Any]]:
    lines = (line[0].rstrip() for line in re.finditer(r"\S[^\r\n]*", output or ""))
    for number, (limit, target) in enumerate(read(text), 1):
        way = magic.shortest(target, limit)
        if output is None:
            yield _picture(number, limit, target, {"right": way})
            continue
        line = next(lines, "")
        count, operations = _split(line)
        miscounted = operations is not None and count.lstrip("0") != str(len(operations)).lstrip("0")
        if way is None:
            right = line == "-1"
        else:
            right = (
                operations is not None
                and not miscounted
                and len(operations) <= limit
                and magic.play(operations)[-1] == target
            )
        if not right:
            picture = _picture(number, limit, target, {"yours": operations, "right": way})
            if miscounted and operations:
                shown = count if len(count) <= 20 else count[:20] + "..."
                picture["tracks"][0]["fault"] = (
                    f"query {number}: M is {shown}, but the number of operations is {len(operations)}"
                )
            yield picture
            return


def _split(line: str) -> tuple[str, str | None]:
    """M and the operations, where the line has that form."""
    match = re.fullmatch(r"([0-9]++)(?:[ \t]++([ABC]++))?", line)
    if match is None or (match[2] is None and match[1].strip("0")):
        return "", None
    return match[1], match[2] or ""


def _picture(number: int, limit: int, target: str, ways: dict[str, str | None]) -> dict[str, Any]:
    shown = {role: way for role, way in ways.items() if way is not None}
    tracks = [_track(role, way, limit) for role, way in shown.items()]
    caption = f"query {number}: N is {limit}"
    if "right" not in shown:
        caption = f"query {number}: the target is not within N = {limit}"
    return {"caption": caption, "start": _frame(magic.START), "target": _frame(target), "tracks": tracks}


def _track(role: str, way: str, limit: int) -> dict[str, Any]:
    drawn = way[:_LONGEST_TRACK]
    track = {
        "role": role,
        "frames": [*map(_frame, magic.play(drawn))],
        "moves": list(drawn),
        "allowed": limit,
    }
    return track if drawn == way else {**track, "omitted": len(way) - len(drawn)}


def _frame(board: str) -> str:
    return f"{' '.join(board[:4])}/{' '.join(board[4:])}"
