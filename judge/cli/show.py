"""One program's results, in the terminal."""

import shutil
from textwrap import indent
from typing import TYPE_CHECKING

import click
import msgspec

from judge.cli.terminal import columns, say
from judge.model import Judgement, Picture, Track

if TYPE_CHECKING:
    from judge.stress import Failure

_MOST_LISTED = 200  # of a longer list of tests, only the first failures are shown
_SHOWN_LINES = 12


def as_json(result: Judgement) -> None:
    click.echo(msgspec.json.encode(result, enc_hook=str))


def judgement(result: Judgement) -> None:
    tests = list(result.tests)
    if len(tests) > _MOST_LISTED:
        tests = [test for test in tests if test.verdict not in ("AC", None)][:_MOST_LISTED]
    rows = [
        [test.name, f"{test.time_ms:.0f} ms", f"{(test.memory_kb or 0) / 1024:.1f} MB", test.message]
        if test.time_ms is not None
        else [test.name, "", "", test.message if test.verdict else "skipped"]
        for test in tests
    ]
    for test, line in zip(tests, columns(rows, right=(1, 2)), strict=True):
        say(line, mark=f"{test.verdict or '-':3}")
    if result.verdict == "CE":
        say(result.compiler_output.rstrip())
    say()
    first = next((test for test in result.tests if test.verdict == result.verdict != "AC"), None)
    passed = sum(test.verdict == "AC" for test in result.tests)
    score = "no score" if result.score is None else f"score {result.score:g}"
    say(
        f"{score}, {passed} of {len(result.tests)} tests passed" if result.tests else score,
        mark=result.verdict,
    )
    if result.message or first:
        say(result.message or (f"{first.name}: {first.message}" if first else ""))
    if result.groups:
        say(", ".join(f"{group.name} {group.score or 0:g}/{group.max_score:g}" for group in result.groups))
    if result.limits:
        language = result.language + f" ({result.standard})" * bool(result.standard)
        allowance = f", with its allowance ({result.allowance})" * bool(result.allowance)
        say(f"{language}: limits {result.limits.time_s:g} s and {result.limits.memory_mb:g} MB{allowance}")


def failure(found: "Failure", drawn: Picture | None) -> None:
    say(found.result.message, mark=found.result.verdict or "")
    blocks = {"Input": found.input, "Expected": found.answer, "Printed": found.result.output or "(nothing)"}
    for title, text in (
        blocks | ({"Standard error": found.result.stderr} if found.result.stderr else {})
    ).items():
        lines = text.rstrip().splitlines()
        say(
            f"\n{title}:\n"
            + indent("\n".join(lines[:_SHOWN_LINES] + ["…"] * (len(lines) > _SHOWN_LINES)), "  ")
        )
    if drawn:
        picture(drawn)


def picture(drawn: Picture) -> None:
    say(f"\n{drawn.caption}")
    for track in drawn.tracks:
        say(f"\n{'An optimal solution' if track.role == 'right' else 'What was printed'}:")
        _frames(track)
    if not any(track.role == "right" for track in drawn.tracks):
        _frames(Track("right", (drawn.start, drawn.target), ("no way",)))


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
            [cell for arrow, board in band for cell in (arrow * (row == (height - 1) // 2), board[row])]
            for row in range(height)
        ]
        say("\n" + "\n".join(columns(rows)))
