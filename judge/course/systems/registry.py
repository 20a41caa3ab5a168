"""Every system, and the questions that are put to all of them."""

from collections.abc import Sequence

from judge.course.systems.blackboard import Blackboard
from judge.course.systems.canvas import Canvas
from judge.course.systems.chaoxing import Chaoxing
from judge.course.systems.github import GitHub
from judge.course.systems.gradescope import Gradescope
from judge.course.systems.lemon import Lemon
from judge.course.systems.moodle import Moodle
from judge.course.systems.sheet import TITLE_ROWS, Cells, Sheet
from judge.course.systems.system import System

# A download is tried against them in this order, so the unmistakable ones come first.
_IN_ORDER = (Gradescope(), Lemon(), Moodle(), Blackboard(), Canvas(), Chaoxing(), GitHub())
SYSTEMS: dict[str, System] = {system.name: system for system in _IN_ORDER}


def bytes_needed(name: str) -> int:
    """The most to read of a file with this name for a system's sake, or 0."""
    return max(system.bytes_needed(name) for system in SYSTEMS.values())


def recognise_sheet(rows: Sequence[Cells]) -> Sheet | None:
    """A system's grade sheet, even with a title above it, empty rows, or its header repeated."""
    filled = [row for row in rows if "".join(row).strip()]
    for top, header in enumerate(filled[:TITLE_ROWS]):
        width = len(header)
        if sum(map(bool, header)) < 2:
            continue
        body = [(*row, *[""] * (width - len(row)))[:width] for row in filled[top + 1 :] if row != header]
        for system in SYSTEMS.values():
            if sheet := system.read_sheet(header, body):
                return sheet
    return None
