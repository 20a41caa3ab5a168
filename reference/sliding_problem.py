"""What the two sliding problems share: everything but a goal and a notation."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, Any

from . import sliding
from .permutation import Places, board_of, places_of
from .sampling import Case, Cases, Dealer, depths_within

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_TILE_ARROWS = {"U": "↓", "D": "↑", "L": "→", "R": "←"}  # by the blank's move, which the tile goes against
_UNSOLVABLE = -1  # as an answer, and as the depth of such a board
_SEARCHES_WORTH_A_TABLE = 30
_shortest = lru_cache(maxsize=1024)(sliding.bidirectional)  # a class fails the same tests again and again


class SlidingProblem:
    def __init__(self, goal: str, blank: str, separator: str, always_solvable: bool) -> None:
        self.goal = goal
        self._blank = blank
        self._separator = separator
        self._always_solvable = always_solvable
        self._searches = 0

    def read(self, text: str) -> str:
        """The board in an input, in the notation of `sliding`."""
        cells = "".join(text.split()).lower()
        expected = f"expected the tiles 1 to 8 and {self._blank} for the blank, once each"
        if len(cells) != 9:
            raise ValueError(f"{expected}, but found {len(cells)} characters")
        if missing := sorted(set("12345678" + self._blank) - set(cells)):
            raise ValueError(f"{expected}, but {missing[0]} is missing")
        board = cells.replace(self._blank, "0")
        if self._always_solvable and not sliding.is_solvable(board, self.goal):
            raise ValueError(f"{cells} cannot reach the goal, but the statement promises a solvable board")
        return board

    def write(self, board: str) -> str:
        return self._separator.join(board.replace("0", self._blank)) + "\n"

    def solve(self, text: str) -> str:
        board = self.read(text)
        self._searches += 1
        if self._searches > _SEARCHES_WORTH_A_TABLE or "_boards" in vars(self):
            places = places_of(board, sliding.TILES)
            depths = (depth for depth, layer in enumerate(sliding.layers(self.goal)) if places in layer)
            return f"{next(depths, _UNSOLVABLE)}\n"
        return _answer(sliding.bidirectional(board, self.goal))

    def generate(
        self, rng: Random, count: int, kind: str, depth: tuple[int, int] | None, queries: int | None
    ) -> Iterator[Case]:
        """Takes each depth in turn, since nearly all boards lie at a few middling depths."""
        if queries is not None:
            raise ValueError("an input holds exactly one board, so the number of queries cannot be set")
        if kind == "unsolvable":
            if self._always_solvable:
                raise ValueError("the statement promises a solvable board, so there is no unsolvable case")
            if depth:
                raise ValueError("an unsolvable board has no depth")
            turns = [_UNSOLVABLE]
        else:
            deepest = len(self._boards) - 1
            turns = list(depths_within(depth, deepest, f"the deepest board takes {deepest} moves"))
            if kind == "any" and not depth and not self._always_solvable:
                turns += [_UNSOLVABLE] * 6
        dealer = Dealer(rng, turns, self._size)
        return (self._case(*dealer.deal()) for _ in range(count))

    def every_case(self) -> Cases:
        """Shallowest first, and the unsolvable boards last."""
        depths = self._depths()
        starts = [0, *accumulate(map(self._size, depths))]

        def case_at(index: int) -> Case:
            layer = bisect_right(starts, index) - 1
            return self._case(depths[layer], index - starts[layer])

        return Cases(starts[-1], case_at)

    def strategy(self) -> "SearchStrategy[str]":
        from hypothesis import strategies as st

        # Each depth has one ticket, and more for its share of the boards. Earlier tickets are simpler.
        tickets = [depth for depth in self._depths() for _ in range(1 + min(self._size(depth) // 3000, 30))]
        # Bytes, since Hypothesis draws them evenly, where its integers favour small values.
        picks = st.binary(min_size=3, max_size=3).map(int.from_bytes)
        return st.tuples(st.sampled_from(tickets), picks).map(
            lambda drawn: self._case(drawn[0], drawn[1] % self._size(drawn[0]))[0]
        )

    def pictures(self, text: str, output: str | None) -> Iterator[dict[str, Any]]:
        board = self.read(text)
        moves = _shortest(board, self.goal)
        if output is not None and output.strip() == _answer(moves).strip():
            return
        picture = {"start": _frame(board), "target": _frame(self.goal)}
        if moves is None:
            yield {**picture, "caption": "no sequence of moves reaches the goal", "tracks": []}
        else:
            boards = sliding.play(board, moves)
            labels = list(map(_label, boards, boards[1:], moves))
            track = {"role": "right", "frames": list(map(_frame, boards)), "moves": labels}
            yield {**picture, "caption": f"fewest moves: {len(moves)}", "tracks": [track]}

    @cached_property
    def _boards(self) -> list[list[Places]]:
        return [list(layer) for layer in sliding.layers(self.goal)]

    @cached_property
    def _solvable(self) -> list[Places]:
        return [places for layer in self._boards for places in layer]

    def _depths(self) -> list[int]:
        return [*range(len(self._boards)), *([] if self._always_solvable else [_UNSOLVABLE])]

    def _size(self, depth: int) -> int:
        return len(self._solvable if depth == _UNSOLVABLE else self._boards[depth])

    def _case(self, depth: int, index: int) -> Case:
        if depth == _UNSOLVABLE:
            board = board_of(self._solvable[index], b"012345687")  # swapping two tiles flips the parity
        else:
            board = board_of(self._boards[depth][index], sliding.TILES)
        return self.write(board), f"{depth}\n"


def _answer(moves: str | None) -> str:
    return f"{_UNSOLVABLE if moves is None else len(moves)}\n"


def _label(before: str, after: str, move: str) -> str:
    """The tile that slides, and which way."""
    return after[before.index("0")] + _TILE_ARROWS[move]


@lru_cache(maxsize=8192)
def _frame(board: str) -> str:
    return "/".join(" ".join(board[i : i + 3]) for i in (0, 3, 6)).replace("0", "_")
