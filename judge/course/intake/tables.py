"""Rows of text from a spreadsheet, however it was saved."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from judge.support.errors import InputError
from judge.support.files import MB, read_limited
from judge.support.text import decode

MAX_TABLE = 16 * MB

Rows = list[tuple[str, ...]]

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class MaybePercent(str):
    """A workbook's number up to 1. It may be shown as a percentage, which its reader does not tell."""


def readings(path: Path, *, typed: bool = False) -> Iterator[Rows]:
    """Each sheet of a workbook, or a text file split by each separator. The caller knows its header.

    In a file that is `typed` by hand, spaces may follow a separator.
    """
    data = read_limited(path, MAX_TABLE)
    # By content, since Blackboard calls its tab-separated text ".xls".
    if data.startswith(_WORKBOOK_STARTS):
        yield from _sheets(path, data)
        return
    text = decode(data)
    csv.field_size_limit(MAX_TABLE)  # a cell may hold all that a student typed into a text box
    start = text[:10_000]
    separators = sorted(",;\t|", key=start.count, reverse=True)
    fault = None
    for separator in separators:
        # Strictly, or a quote left open would swallow the rows after it.
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=typed, strict=True)
        try:
            yield [tuple(row) for row in reader]
        except csv.Error as error:
            if separator == separators[0]:
                fault = InputError("{}: line {}: {}; check the quotes", path, reader.line_num, error)
    if fault:
        raise fault


def _sheets(path: Path, data: bytes) -> Iterator[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield [tuple(map(_cell_text, row)) for row in rows]
    except CalamineError as error:
        raise InputError("{}: cannot be read as a workbook: {}", path, error) from None


def _cell_text(cell: object) -> str:
    text = str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
    return MaybePercent(text) if isinstance(cell, float | int) and 0 < abs(cell) <= 1 else text


def cell(row: tuple[str, ...], column: int | None) -> str:
    """Without the marks by which people keep Excel from reading an id as a number."""
    text = row[column].replace("\xa0", " ").strip() if column is not None and column < len(row) else ""
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text[1:] if text.startswith("'") and text[1:].isdigit() else text
