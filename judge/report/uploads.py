"""upload-SYSTEM.csv: the table that a learning system makes of the totals, as a file."""

from fractions import Fraction

from judge.model import Results
from judge.report.gradebook import Row, number
from judge.report.sheets import csv_bytes, inert
from judge.systems import SYSTEMS, Totals, Upload, Verbatim, recognise_sheet

FILE_NAMES = {system: f"upload-{system}.csv" for system in SYSTEMS}


def upload_of(results: Results, rows: list[Row]) -> Upload:
    if results.system not in SYSTEMS:
        return Upload()
    scores = {row.student.id: row.total for row in rows if row.total is not None}
    names = {row.student.id: row.student.name for row in rows}
    sheet = recognise_sheet(results.worksheet)
    totals = Totals(results.title, results.settings.column, scores, names)
    return SYSTEMS[results.system].upload(totals, sheet if sheet and sheet.system == results.system else None)


def upload_csv(upload: Upload) -> bytes:
    return csv_bytes((list(map(_text, row)) for row in upload.table), bom=upload.has_bom)


def _text(cell: str | Fraction) -> str:
    if isinstance(cell, Fraction):
        return number(cell)
    return cell if isinstance(cell, Verbatim) else inert(cell)
