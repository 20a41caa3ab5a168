"""One program's results, in the terminal."""

import shutil
from itertools import zip_longest
from typing import TYPE_CHECKING

import click
import msgspec

from judge.cli import terminal
from judge.cli.terminal import columns, say, say_some
from judge.model import Judgement, Mismatch, Picture, TestResult, Track
from judge.support.messages import Message, joined, outside
from judge.support.text import decode

if TYPE_CHECKING:
    from judge.authoring.stress import Failure

_MOST_LISTED = 200  # of a longer list of tests, only the first failures are shown
_SHOWN_LINES = 12


def as_json(result: Judgement) -> None:
    click.echo(msgspec.json.encode(result, enc_hook=str))


def judgement(result: Judgement) -> None:
    tests = list(result.tests)
    if len(tests) > _MOST_LISTED:
        tests = [test for test in tests if test.verdict not in ("AC", None)][:_MOST_LISTED]
    for test, line in zip(tests, columns([_cells(test) for test in tests], right=(1, 2)), strict=True):
        say(line, mark=f"{test.verdict or '-':3}")
    if result.verdict == "CE":
        say(result.compiler_output.rstrip())
    say()
    _summary(result)
    first = next((test for test in result.tests if test.verdict == result.verdict), None)
    if first and first.mismatch:
        _mismatch(first.mismatch)


def _mismatch(mismatch: Mismatch) -> None:
    """Side by side. Where each is a single word, the message has said it all."""
    sides = mismatch.input, mismatch.expected, mismatch.printed
    if any((each.before + each.after).strip() for each in sides if each):
        from judge.pages.excerpts import labelled_sides

        blocks = [[label, *lines] for label, lines in labelled_sides(mismatch).items()]
        say()
        say("\n".join(columns(list(zip_longest(*blocks, fillvalue="")))))


def _cells(test: TestResult) -> list[str]:
    name = terminal.translator.name(test.name)
    if test.time_ms is None:
        return [name, "", "", test.message if test.verdict else Message("skipped")]
    return [name, f"{test.time_ms:.0f} ms", f"{(test.memory_kb or 0) / 1024:.1f} MB", test.message]


def _summary(result: Judgement) -> None:
    name = terminal.translator.name
    score = Message("no score") if result.score is None else Message("score {}", result.score)
    if result.tests:
        passed = sum(test.verdict == "AC" for test in result.tests)
        score = Message("{}, {} of {} tests passed", score, passed, len(result.tests))
    say(score, mark=result.verdict)
    if result.message:
        say(result.message)
    elif first := next((test for test in result.tests if test.verdict == result.verdict != "AC"), None):
        say(joined([name(first.name), first.message], ": "))
    for question in result.questions:
        say(Message("For the teacher to decide: {}", question))
    if groups := [group for group in result.groups if group.score is not None]:
        say(joined((f"{name(group.name)} {group.score:g}/{group.max_score:g}" for group in groups), ", "))
    if result.limits:
        language = f"{result.language} ({result.standard})" if result.standard else result.language
        limits = Message("{}: limits {} s and {} MB", language, result.limits.time_s, result.limits.memory_mb)
        say(Message("{}, with its allowance ({})", limits, result.allowance) if result.allowance else limits)


def failure(found: "Failure", drawn: Picture | None) -> None:
    say(found.result.message, mark=found.result.verdict or "")
    _block(Message("Input:"), decode(found.case.input))
    _block(Message("Expected:"), decode(found.case.answer))
    _block(Message("Printed:"), found.result.output or terminal.translated(Message("(nothing)")))
    if found.result.stderr:
        _block(Message("Standard error:"), found.result.stderr)
    if drawn:
        picture(drawn)


def _block(title: Message, text: str) -> None:
    say()
    say(title)
    say_some(text.rstrip().splitlines(), _SHOWN_LINES, indent=2)


def picture(drawn: Picture) -> None:
    say()
    say(outside(drawn.caption))
    for track in drawn.tracks:
        say()
        say(Message("An optimal solution:") if track.role == "right" else Message("What was printed:"))
        _frames(track)
        if track.omitted:
            say(Message("Only the first {} moves are shown.", len(track.moves)))
    if not any(track.role == "right" for track in drawn.tracks):
        _frames(Track("right", (drawn.start, drawn.target), (terminal.translated(Message("no way")),)))


def _frames(track: Track) -> None:
    """Boards side by side with the moves between them, in as many bands as the terminal needs."""
    boards = [frame.split("/") for frame in track.frames]
    height = len(boards[0])
    arrows = ["", *(f"[{move}]" for move in track.moves)]
    step = max(map(len, arrows)) + max(len(row) for row in boards[0]) + 4
    across = max(1, shutil.get_terminal_size().columns // step)
    for start in range(0, len(boards), across):
        band = list(zip(arrows, boards, strict=False))[start : start + across]
        rows = [
            [
                cell
                for arrow, board in band
                for cell in (arrow if row == (height - 1) // 2 else "", board[row])
            ]
            for row in range(height)
        ]
        say("\n" + "\n".join(columns(rows)))
