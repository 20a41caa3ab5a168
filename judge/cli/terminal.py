"""Printing. Colour and progress show only on a terminal, and no one's text can steer it.

A Message is printed in the reader's language, and any other text as it stands.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING

import click

from judge.support.messages import Message, Translator
from judge.support.text import printable

if TYPE_CHECKING:
    from judge.model import Problem, ProblemSummary

_COLOURS = {"AC": "green", "ok": "green", "WA": "red", "FAULT": "red", "RE": "magenta", "JE": "cyan"}
_COLOURS |= dict.fromkeys(["TLE", "MLE", "OLE", "CE"], "yellow")
_BAR_AFTER_S, _BAR_EVERY_S = 0.4, 0.1

translator = Translator("en")


def set_locale(chosen: str | None = None) -> None:
    """By default, the one that the environment asks for."""
    global translator
    asked = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    translator = Translator(chosen or ("zh" if asked.startswith("zh") else "en"))


def use_translations_of(problems: Iterable["Problem | ProblemSummary"]) -> None:
    global translator
    translator = Translator.for_problems(translator.locale, (problem.translations for problem in problems))


def translated(text: str) -> str:
    return translator(text) if isinstance(text, Message) else text


def say(text: str = "", *, mark: str = "", indent: int = 0, err: bool = False) -> None:
    """`mark`, a verdict, goes in front in its colour."""
    colour = None if os.environ.get("NO_COLOR") else _COLOURS.get(mark.strip())
    prefix = click.style(mark, fg=colour) if colour else mark
    shown = "\n".join(line.rjust(len(line) + indent) for line in printable(translated(text)).split("\n"))
    click.echo(f"{prefix} {shown}".rstrip() if mark else shown, err=err)


def warn(text: str) -> None:
    say(f"judge: {translated(text)}", err=True)


def say_some(lines: Sequence[str], most: int, *, indent: int, err: bool = False) -> None:
    for line in lines[:most]:
        say(line, indent=indent, err=err)
    if len(lines) > most:
        say(Message("and {} more", f"{len(lines) - most:,}"), indent=indent, err=err)


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Lines with the cells aligned; to the right in the columns numbered `right`."""
    from rich.cells import cell_len  # importing rich's Table would add a quarter to a quick command's time

    cells = [[printable(translated(cell)).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(number: int, cell: str) -> str:
        return (cell.rjust if number in right else cell.ljust)(widths[number] - cell_len(cell) + len(cell))

    return ["  ".join(padded(number, cell) for number, cell in enumerate(row)).rstrip() for row in cells]


@contextmanager
def progress(label: Message) -> Iterator[Callable[[int, int], None]]:
    """Yields a function of (done, total), which any thread may call. Quick work never gets a bar."""
    latest = {"done": 0, "total": 0}
    finished = threading.Event()

    def draw() -> None:
        if not sys.stderr.isatty() or finished.wait(_BAR_AFTER_S):
            return
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        parts = translated(label), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        with Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("", visible=False)
            while not finished.wait(_BAR_EVERY_S):
                bar.update(task, completed=latest["done"], total=latest["total"], visible=latest["total"] > 0)

    drawing = threading.Thread(target=draw, daemon=True)
    drawing.start()
    try:
        yield lambda done, total: latest.update(done=done, total=total)
    finally:
        finished.set()
        drawing.join()


@contextmanager
def steps(label: Message, total: int) -> Iterator[Callable[[object], None]]:
    """As `progress`, for a function that is called once a step."""
    done = count(1)
    with progress(label) as update:
        yield lambda step: update(next(done), total)
