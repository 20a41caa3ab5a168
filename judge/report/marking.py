"""What the teacher's pages need in order to take decisions and give back overrides.csv."""

import shlex
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import msgspec
from markupsafe import Markup

from judge.cache import digest
from judge.model import Attention, Candidate, Override, Record, Results
from judge.report import highlight
from judge.report.gradebook import Row, after_penalty, earned
from judge.store.assignment import as_path
from judge.store.folder import overrides_file

_MOST_FILES = 20  # of one item


class FileView(Record, frozen=True):
    path: str
    can_be_graded: bool
    listing: Markup  # empty for a file that is not text
    is_cut: bool
    was_graded: bool  # for the item's problem, so that choosing it accepts what it earned


class Item(Record, frozen=True):
    """Something that needs attention."""

    key: str  # what was typed for it is kept under this
    attention: Attention
    files: list[FileView]
    is_judge_error: bool = False
    would_count: Fraction | None = None  # what it earned, after the rules and the penalty


class Marking:
    def __init__(self, results: Results, rows: list[Row], out: Path) -> None:
        self._candidates = results.candidates
        self._settings = results.settings
        self._graded = {(each.student, each.problem): each for each in results.submissions}
        errors = [
            Attention(row.student.id, cell.problem, (), cell.submission.message)
            for row in rows
            for cell in row.cells
            if cell.state == "error" and cell.submission
        ]
        self.items = [*map(self._item, results.attention), *(Item(digest(e), e, [], True) for e in errors)]
        self.decisions = list(map(_cells, results.decisions or results.overrides))
        self.items_of: dict[str, list[Item]] = defaultdict(list)
        for item in self.items:
            self.items_of[item.attention.student].append(item)
        self.decisions_of: dict[str, list[dict[str, str]]] = defaultdict(list)
        for cells in self.decisions:
            self.decisions_of[cells["student"]].append(cells)
        self.file = overrides_file(results.settings, out).absolute()
        download = str(as_path(results.download, out).absolute()) if results.download else "SUBMISSIONS"
        self.command = shlex.join(["judge", "grade", download, "--out", str(out.absolute())])

    def _item(self, attention: Attention) -> Item:
        graded = self._graded.get((attention.student, attention.problem))
        files = []
        for path in attention.files[:_MOST_FILES]:
            candidate = self._candidates.get(path, Candidate(can_be_graded=True))  # earlier results have none
            [(_, html, is_cut)] = highlight.listings({path: candidate.text})
            listing = html if candidate.text.strip() else Markup()
            was_graded = bool(graded and path == graded.file)
            files.append(
                FileView(path, candidate.can_be_graded, listing, is_cut or candidate.is_cut, was_graded)
            )
        key = digest(attention, [file.listing.unescape() for file in files])
        if graded and (score := earned(graded, self._settings)) is not None:
            return Item(key, attention, files, would_count=after_penalty(score, graded, self._settings))
        return Item(key, attention, files)


def _cells(row: Override) -> dict[str, str]:
    """By column, as they would be typed."""
    values: Iterable[tuple[str, object]] = (*msgspec.structs.asdict(row).items(), *row.others)
    return {
        column: f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)
        for column, value in values
        if not isinstance(value, tuple)
    }
