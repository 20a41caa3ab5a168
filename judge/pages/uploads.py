"""upload-SYSTEM.csv and feedback-SYSTEM.zip: what a learning system makes of the grades, as files."""

import zipfile
from fractions import Fraction
from pathlib import Path

from judge.course.gradebook.grades import Row, number
from judge.course.systems import SYSTEMS, FeedbackFiles, Totals, Upload, Verbatim, recognise_sheet
from judge.model import Record, Results
from judge.pages.feedback import FeedbackWriter
from judge.pages.sheets import csv_bytes, inert
from judge.support.files import replacing
from judge.support.messages import Message, joined


class Uploads(Record, frozen=True):
    grades: Upload = Upload()
    feedback: FeedbackFiles = FeedbackFiles()

    @property
    def advice(self) -> Message:
        return joined([self.grades.advice, self.feedback.advice], " ")


def file_names(system: str) -> tuple[str, str]:
    return f"upload-{system}.csv", f"feedback-{system}.zip"


def uploads_of(results: Results, rows: list[Row], out: Path) -> Uploads:
    """A student whose total is blank is in neither file."""
    if not (system := SYSTEMS.get(results.system)):
        return Uploads()
    sheet = recognise_sheet(results.worksheet)
    sheet = sheet if sheet and sheet.system == results.system else None
    writer = FeedbackWriter(results)
    told = [row for row in rows if row.total is not None and system.takes_feedback]
    feedback = [writer.feedback(row, out, with_sources=system.takes_feedback == "sources") for row in told]
    scores = {row.student.id: row.total for row in rows if row.total is not None}
    names = {row.student.id: row.student.name for row in rows}
    summaries = {each.student.id: each.summary for each in feedback}
    settings = results.settings
    totals = Totals(results.title, settings.column, scores, names, summaries, bool(settings.title))
    grades = system.upload(totals, sheet)
    paths = [each.file for each in results.submissions]
    paths += [path for each in results.attention for path in each.files]
    paths += [each.file for each in results.overrides]
    return Uploads(grades, system.feedback(feedback, sheet, paths))


def clicks(results: Results, files: list[str]) -> list[Message]:
    """How to upload those of a report's files that go to the system, in order."""
    sheet, archive = file_names(results.system)
    steps = []
    if sheet in files:
        system = SYSTEMS[results.system]
        steps += [system.late_policy] if system.late_policy and results.settings.late_penalty else []
        steps += system.clicks_for_grades(sheet)
    if archive in files:
        steps += SYSTEMS[results.system].clicks_for_feedback(archive)
    return steps


def upload_csv(upload: Upload) -> bytes:
    return csv_bytes((list(map(_text, row)) for row in upload.table), bom=upload.has_bom)


def write_zip(path: Path, feedback: FeedbackFiles) -> None:
    """Its entries bear no date, so the same feedback makes the same file."""
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, content in feedback.files.items():
            data = content.read_bytes() if isinstance(content, Path) else content
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)


def _text(cell: str | Fraction) -> str:
    if isinstance(cell, Fraction):
        return number(cell)
    return cell if isinstance(cell, Verbatim) else inert(cell)
