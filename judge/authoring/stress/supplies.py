"""Where a hunt's inputs come from, and the share of its time that each source gets.

Sharing time, not turns, lets thousands of cheap inputs through beside a few costly ones. Most of it goes
to the kinds of input that the setter asked for in the recipe, since those are known to be hard.
"""

import threading
from collections.abc import Iterator
from itertools import count
from random import Random

from msgspec.structs import replace

from judge.model import Draw, Test
from judge.problem.cases import Case, CaseMaker, Reference
from judge.support.errors import InputError

_OWN_TESTS, _DRAWS, _STRATEGY, _SIMPLEST = 2, 5, 2, 1  # shares
_BATCH = 64  # inputs that are asked of a reference at once


class Supply:
    """Any thread may take the next input."""

    def __init__(self, share: float, inputs: Iterator[Case | Test | Draw]) -> None:
        self.share = share
        self.spent_s = 0.0
        self.last_s = 0.001  # what its last input took
        self._inputs = inputs
        self._lock = threading.Lock()

    def take(self) -> Case | Test | Draw | None:
        """A Draw is left for the taker to make, so that generators run side by side."""
        with self._lock:
            return next(self._inputs, None)


def supplies(
    maker: CaseMaker, tests: list[Test], seed: int, args: str, origins: dict[int, int]
) -> list[Supply]:
    """With `args`, the generator alone. `origins` gets the seed behind each hash of a strategy's input."""
    draws = [Draw(args=args)] if args else _draws(maker)
    found = [Supply(_DRAWS / len(draws), _drawn(maker, draw, Random(f"{seed}/{draw}"))) for draw in draws]
    if args:
        return found
    found.append(Supply(_OWN_TESTS, iter(Random(seed).sample(tests, len(tests)))))
    if reference := maker.reference:
        found.append(Supply(_SIMPLEST, _simplest_first(reference)))
        if "strategy" in reference.functions:
            found.append(Supply(_STRATEGY, _of_strategy(reference, Random(seed), origins)))
    return found


def _draws(maker: CaseMaker) -> list[Draw]:
    asked = [*maker.problem.recipe.values(), *maker.problem.fresh.values()]
    draws = list(dict.fromkeys(replace(draw, seed=0) for draw in asked if draw.input is None))
    if Draw() not in draws:
        try:
            maker.first_inputs(Draw(), 0, 1, 1)
            draws.append(Draw())
        except InputError:  # a generator may insist on arguments
            if not draws:
                raise
    return draws


def _drawn(maker: CaseMaker, draw: Draw, rng: Random) -> Iterator[Case | Draw]:
    for size in count(1):
        seed, size = rng.getrandbits(31), min(size, _BATCH)
        if maker.uses_generator(draw):
            yield replace(draw, seed=seed)
        elif batch := maker.first_inputs(draw, seed, size, size):
            yield from batch
        else:
            return


def _simplest_first(reference: Reference) -> Iterator[Case]:
    every = range(reference.case_count())
    for start in every[::_BATCH]:
        yield from map(Case.of, reference.cases(every[start : start + _BATCH]))


def _of_strategy(reference: Reference, rng: Random, origins: dict[int, int]) -> Iterator[Case]:
    texts: list[str] = []

    def passes(text: str) -> bool:
        texts.append(text)
        return False

    while True:
        reference.search(seed := rng.getrandbits(31), _BATCH, passes)
        while texts:
            origins[hash(given := texts.pop(0).encode())] = seed
            yield Case(given)
