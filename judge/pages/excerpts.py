"""An excerpt as numbered lines, with its spaces made visible."""

from typing import NamedTuple

from judge.model import Excerpt, Mismatch
from judge.support.messages import Message

SIGNS = {" ": "·", "\t": "→", "\n": "↵"}
_VISIBLE = str.maketrans(SIGNS)


class ExcerptLine(NamedTuple):
    number: int
    before: str
    marked: str | None = None  # None off the marked place, and empty where the text has ended
    after: str = ""


def lines(excerpt: Excerpt) -> list[ExcerptLine]:
    """A line break stays in the text only where it is itself what is marked."""
    *above, start = excerpt.before.split("\n")
    marked, after = excerpt.marked.split("\n"), excerpt.after
    if excerpt.marked.isspace():
        marked = [part + "\n" for part in marked[:-1]] + marked[-1:]
        if not marked[-1]:
            marked, after = marked[:-1], "\n" + after
    end, *below = after.removesuffix("\n").split("\n")
    middle = [["", part, ""] for part in marked]
    middle[0][0], middle[-1][2] = start, end
    rows = [*([text] for text in above), *middle, *([text] for text in below)]
    return [ExcerptLine(number, *row) for number, row in enumerate(rows, excerpt.line)]


def labelled_sides(mismatch: Mismatch) -> dict[Message, list[str]]:
    sides = {
        Message("Input"): mismatch.input,
        Message("Expected output"): mismatch.expected,
        Message("Program’s output"): mismatch.printed,
    }
    return {label: plain_lines(side) for label, side in sides.items() if side}


def plain_lines(excerpt: Excerpt) -> list[str]:
    """For where there is no colour: the marked place is put in «»."""
    numbered = lines(excerpt)
    width = len(str(numbered[-1].number))
    return [
        f"{number:{width}} | "
        + (before if marked is None else f"{before}«{marked}»{after}").translate(_VISIBLE)
        for number, before, marked, after in numbered
    ]
