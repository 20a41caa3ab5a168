"""grades.csv and grades.xlsx: the same table, made for a spreadsheet to open."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from judge.course.gradebook.grades import Cell, Row, number, rounded, tests_score
from judge.course.gradebook.marks import rubric_of
from judge.model import Results
from judge.pages.wording import STATES, Wording
from judge.support.messages import Message

# In much of Europe Excel splits a CSV at semicolons, so a cell can begin after one too.
_FORMULA = re.compile(r"""(^|[;\r\n])(?=[ "]*[-=+@＝＋－＠])|^(?=[\t\r\n])""")
_TERMS = ("tests", "days late", "penalty", "adjustment")

Table = list[list[str | float | None]]


def inert(text: str) -> str:
    """The text as a CSV cell that a spreadsheet will not run."""
    return _FORMULA.sub(r"\1'", text)


def csv_bytes(table: Iterable[Sequence[str]], *, bom: bool = True) -> bytes:
    """Without the byte-order mark, Excel takes UTF-8 for the local code page."""
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8")


def grades_csv(results: Results, rows: list[Row]) -> bytes:
    return as_csv(_table(results, rows))


def grades_xlsx(results: Results, rows: list[Row]) -> bytes:
    return as_xlsx(_table(results, rows), len(results.problems))


def as_csv(table: Table) -> bytes:
    return csv_bytes(
        [inert(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in table
    )


def as_xlsx(table: Table, scores: int) -> bytes:
    """After the student and the name come so many scores, the total, and the note."""
    from xlsxwriter import Workbook

    header, *body = table
    stream = io.BytesIO()
    with Workbook(stream, {"in_memory": True}) as book:
        sheet = book.add_worksheet("grades")
        heading = book.add_format({"bold": True, "bottom": 1})
        text = book.add_format({"num_format": "@"})  # an id keeps its zeros even after it is edited
        for y, row in enumerate([header, *body]):
            for x, cell in enumerate(row):
                if isinstance(cell, str):
                    # XlsxWriter would copy a string of this shape into the file as XML.
                    plain = cell + " " if cell.startswith("<r>") and cell.endswith("</r>") else cell
                    sheet.write_string(y, x, plain, text if y else heading)
                elif cell is not None:
                    sheet.write_number(y, x, cell)
        last, note = len(header) - 1, scores + 3
        sheet.set_column(0, 1, 20)
        sheet.set_column(2, note - 1, 15)
        sheet.set_column(note, note, 60)
        if last > note:
            sheet.set_column(note + 1, last, 22)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(body), last)
        sheet.ignore_errors({"number_stored_as_text": "A:B"})
    return stream.getvalue()


def _table(results: Results, rows: list[Row]) -> Table:
    """The terms of a problem's sum come last, and only if any of its grades has one."""
    wording = Wording(results)
    ids = [problem.id for problem in results.problems]
    summed = [column for column in range(len(ids)) if any(row.cells[column].sum for row in rows)]
    terms = [f"{ids[column]} {term}" for column in summed for term in _TERMS]
    terms += [f"{problem} {name}" for problem in ids for name in rubric_of(problem, results.settings)]
    table: Table = [["student", "name", *ids, "total", "note", *terms]]
    for row in rows:
        scores = [rounded(cell.score) for cell in row.cells]
        table.append([row.student.id, row.student.name, *scores, rounded(row.total), _note(row, wording)])
        table[-1] += [term for column in summed for term in _terms(row.cells[column])]
        for cell in row.cells:
            points = {each.name: rounded(each.points) for each in cell.marks.criteria}
            table[-1] += [points.get(name) for name in rubric_of(cell.problem, results.settings)]
    return table


def _terms(cell: Cell) -> list[float | None]:
    """In the order of _TERMS. The penalty is what is taken off."""
    tests = rounded(tests_score(cell.submission)) if cell.submission and cell.score is not None else None
    if not cell.sum:
        return [rounded(cell.score) if cell.state == "graded" else tests, None, None, None]
    earned = cell.sum.start if cell.sum.tests is None else cell.sum.tests
    start = rounded(earned) if cell.state == "graded" else tests
    days, penalty, adjustment = cell.sum.days_late, cell.sum.penalty, cell.sum.adjustment
    return [start, days or None, rounded(penalty or None), rounded(adjustment or None)]


def _note(row: Row, wording: Wording) -> str:
    """Why a cell is blank or is not the judge's score, and what came late."""
    if row.is_excused:
        return wording.say(Message("Excused"))
    if row.absent:
        return wording.say(Message("Nothing handed in"))
    notes = [(cell.problem, STATES[cell.state]) for cell in row.cells if cell.state != "graded"]
    notes += [
        (cell.problem, Message("Late")) for cell in row.cells if cell.submission and cell.submission.late
    ]
    return " / ".join(f"{problem}: {wording.say(note)}" for problem, note in notes)
