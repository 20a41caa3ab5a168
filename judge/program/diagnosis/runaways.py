"""Finds the loop, the recursion or the allocation in what a watched program said of where it was.

As with a crash, all that is taken from the program's words is lines of its own source.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from judge.model import Verdict
from judge.program.diagnosis.arrays import large_array
from judge.program.diagnosis.crashes import Locate
from judge.program.diagnosis.own_code import Line, OwnCode
from judge.support.messages import NOTHING, Message, joined

_SAMPLE = re.compile(
    r"^@(?:at (?P<kb>\d{1,15})|end)(?P<frames>.*)\n"
    r"|^Stack \(most recent call first\):\n(?P<python>(?:  File .*\n)+)"
    r"|OutOfMemoryError.*\n(?P<java>(?:\tat .*\n)+)",
    re.M,
)
_FRAME = re.compile(
    r'(0x[0-9a-f]{1,8})\b|/box-\w+/([^"\n]{1,300})", line (\d{1,9})|(?<=[ (])([^\s(:]{1,300}):(\d{1,9})'
)
_PYTHON_OUT_OF_MEMORY = re.compile(r"(?:^  .*\n){1,200}MemoryError", re.M)
_MOST_ADDRESSES = 1000
_FRAMES, _DEEP = 64, 40  # the most in a sample, and those that show a deep recursion


class Sample(NamedTuple):
    lines: list[Line]  # the innermost first
    grown_kb: float  # infinite where the runtime named the place at which it was stuck

    @property
    def is_stuck(self) -> bool:
        return self.grown_kb == float("inf")


def samples_in(stderr: bytes, own: OwnCode, locate: Locate) -> list[Sample]:
    text = stderr.decode(errors="replace")
    found = [(_FRAME.findall(seen[seen.lastgroup or 0]), seen["kb"]) for seen in _SAMPLE.finditer(text)]
    if "\nMemoryError" in text and (seen := _PYTHON_OUT_OF_MEMORY.search(text)):
        found.append((_FRAME.findall(seen[0])[::-1], None))
    addresses = list({frame[0]: 0 for frames, _ in found for frame in frames if frame[0]})[-_MOST_ADDRESSES:]
    located = locate(addresses) if addresses else {}

    def lines_at(address: str, *place: str) -> Iterable[Line | None]:
        places = located.get(address, []) if address else [(place[0] or place[2], place[1] or place[3])]
        return (own.line(file.replace("?", " "), number) for file, number in places)

    known = {frame: list(filter(None, lines_at(*frame))) for frame in {f for each, _ in found for f in each}}
    return [
        Sample([line for frame in frames for line in known[frame]][:_FRAMES], float(kb or "inf"))
        for frames, kb in found
    ]


def explain_growth(samples: list[Sample], own: OwnCode, limit_kb: float) -> Message:
    """Of a run that passed the limit on memory."""
    if not (samples := [sample for sample in samples if sample.lines]):
        return NOTHING
    # A place at which it was stuck counts only if it ended there.
    counted = samples[-1:] if samples[-1].is_stuck else [each for each in samples if not each.is_stuck]
    grown = dict[Line, float]()
    for lines, grown_kb in counted:
        grown[lines[0]] = grown.get(lines[0], 0) + grown_kb
    if len(samples[-1].lines) >= _DEEP and (call := _recursive_call(samples[-1].lines)):
        return own.headed(call, Message("the function calls itself here without end, or far too deeply"))
    line = max(grown, key=grown.__getitem__)
    if grown[line] < limit_kb / 4:
        return NOTHING
    words = re.findall(r"\w+", own.code_of(line))
    if "new" not in words and (array := large_array(own, lambda seen: seen[1] in words)):
        return array
    loops = _common_loops(own, [each.lines for each in counted if each.lines[0] == line])
    why = (
        Message("the memory runs out here")
        if samples[-1].is_stuck
        else Message("much of the memory is taken here")
    )
    if loops and loops[0] != line:
        why = Message("{}, in the loop at {}", why, own.place(loops[0]))
    return own.headed(line, why)


def explain_running(samples: list[Sample], own: OwnCode, verdict: Verdict | None, *, waits: bool) -> Message:
    """Of a run that passed the limit on time or on output. Its first half may be work that did end."""
    if not any(sample.lines for sample in samples[-3:]):  # it had left the student's code
        return NOTHING
    stacks = [sample.lines for sample in samples if sample.lines]
    del stacks[: len(stacks) // 2]
    line = _in_most([lines[0] for lines in stacks])
    if waits and line:
        return own.headed(line, Message("the program sleeps or waits here"))
    if call := _in_most([_recursive_call(lines) for lines in stacks]):
        within = [lines[: lines.index(call)] for lines in stacks if call in lines]
        if not _common_loops(own, within):
            return own.headed(call, Message("the function calls itself here too many times, or without end"))
    if loops := _common_loops(own, stacks):
        return _of_loop(
            own, loops, _in_most([next(iter(own.loops_around(s)), None) for s in stacks]), verdict
        )
    if verdict == "OLE":
        return own.headed(line, Message("this line prints again and again")) if line else NOTHING
    return own.headed(line, Message("most of the time is spent on this line")) if line else NOTHING


def _of_loop(own: OwnCode, loops: list[Line], busiest: Line | None, verdict: Verdict | None) -> Message:
    """If it was always seen in a loop, that may still be one that an outer loop starts again and again."""
    which = Message("this loop")
    if loops[1:]:
        which = Message("this loop (or the one around it, at {})", own.place(loops[1]))
    if verdict == "OLE":
        return own.headed(loops[0], Message("{} prints without end, or far too much", which))
    why = own.headed(loops[0], Message("{} never ends, or takes too long", which))
    if busiest in (None, loops[0]):
        return why
    return joined([why, Message("most of its time is spent in the loop at {}", own.place(busiest))])


def _common_loops(own: OwnCode, stacks: list[list[Line]]) -> list[Line]:
    """Those that the program was in every time, the innermost first."""
    loops = [own.loops_around(lines) for lines in stacks]
    common = set(loops[0]).intersection(*loops)
    return [loop for loop in loops[0] if loop in common]


def _recursive_call(lines: list[Line]) -> Line | None:
    """A lambda or a comprehension puts one line in two frames, so it takes three."""
    return next((line for line, count in Counter(lines).most_common(1) if count > 2), None)


def _in_most(lines: list[Line | None]) -> Line | None:
    counts = Counter(filter(None, lines))
    return next((line for line, count in counts.most_common(1) if 2 * count > len(lines)), None)
