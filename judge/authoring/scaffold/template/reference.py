"""What `judge solve`, `gen`, `verify` and `stress` know of the problem. Raise ValueError to refuse."""

from collections.abc import Iterator
from random import Random
from typing import Any

LARGEST = 10_000


def presses(target: int) -> str:
    """Each binary digit after the first doubles, and each 1 among them adds."""
    return "".join("DA" if digit == "1" else "D" for digit in f"{target:b}"[1:])


def solve(text: str) -> str:
    """The canonical answer to an input."""
    if not text.strip().isdecimal():
        raise ValueError("the input must be one whole number")
    target = int(text)
    return f"{len(presses(target))} {presses(target)}".strip() + "\n" if target else "-1\n"


def generate(
    rng: Random, count: int, kind: str, depth: tuple[int, int] | None, queries: int | None
) -> Iterator[tuple[str, str]]:
    """`count` inputs with their answers. `kind` is "any", "solvable" or "unsolvable"."""
    if queries is not None:
        raise ValueError("a file holds one target, so --queries does not apply")
    targets = [target for target in range(1, LARGEST + 1) if kind != "unsolvable"]
    if depth:
        targets = [target for target in targets if depth[0] <= len(presses(target)) <= depth[1]]
    elif kind != "solvable":
        targets.append(0)
    if not targets:
        raise ValueError("no target is of that kind and depth")
    rng.shuffle(targets)
    for number in range(count):
        text = f"{targets[number % len(targets)]}\n"
        yield text, solve(text)


def strategy() -> Any:
    """Optional: inputs for `judge stress`, as a Hypothesis strategy that shrinks to the simplest."""
    from hypothesis import strategies

    return strategies.integers(0, LARGEST).map("{}\n".format)


def every_case() -> list[tuple[str, str]]:
    """Optional: every valid input with its answer, simplest first, for `judge stress --exhaustive`."""
    return [(f"{target}\n", solve(str(target))) for target in range(LARGEST + 1)]
