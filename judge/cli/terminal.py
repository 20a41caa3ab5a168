"""Printing. Colour and progress show only on a terminal, and no one's text can steer it."""

import os
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from judge.text import printable

_COLOURS = {"AC": "green", "ok": "green", "WA": "red", "FAULT": "red", "RE": "magenta", "JE": "cyan"}
_COLOURS |= dict.fromkeys(["TLE", "MLE", "OLE", "CE"], "yellow")


def say(text: str = "", *, mark: str = "", err: bool = False) -> None:
    """`mark`, a verdict, goes in front in its colour."""
    colour = None if os.environ.get("NO_COLOR") else _COLOURS.get(mark.strip())
    prefix = click.style(mark, fg=colour) if colour else mark
    click.echo(f"{prefix} {printable(text)}".rstrip() if mark else printable(text), err=err)


def warn(text: str) -> None:
    say(f"judge: {text}", err=True)


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Lines with the cells aligned; to the right in the columns numbered `right`."""
    cells = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(number: int, cell: str) -> str:
        gap = " " * (widths[number] - _width(cell))
        return gap + cell if number in right else cell + gap

    return ["  ".join(padded(number, cell) for number, cell in enumerate(row)).rstrip() for row in cells]


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function of (done, total), which any thread may call."""
    lock = threading.Lock()
    bar: Any = None
    with ExitStack() as stack:

        def update(done: int, total: int) -> None:
            nonlocal bar
            with lock:
                if bar is None and total:
                    bar = stack.enter_context(
                        click.progressbar(length=total, label=label, file=sys.stderr, show_pos=True, width=30)
                    )
                if bar and (done == total or done - bar.pos > total // 2000):
                    bar.update(done - bar.pos)

        yield update if sys.stderr.isatty() else lambda done, total: None


@contextmanager
def steps(label: str, total: int) -> Iterator[Callable[[object], None]]:
    """As `progress`, for a function that is called once a step."""
    done = iter(range(1, sys.maxsize))
    with progress(label) as update:
        yield lambda step: update(next(done), total)
