"""The files of a report."""

from itertools import chain
from pathlib import Path

from judge.course.gradebook import grades
from judge.course.systems import SYSTEMS
from judge.model import Results
from judge.pages import sheets, uploads
from judge.support.files import write_whole
from judge.support.messages import Message


def render(results: Results, out: Path) -> list[Path]:
    """Writes the whole report into `out`, and returns the top-level files, index.html first."""
    from judge.pages import pages

    rows = grades.rows(results)
    going = uploads.uploads_of(results, rows, out)
    sheet_name, zip_name = uploads.file_names(results.system)
    files = {"grades.csv": sheets.grades_csv(results, rows), "grades.xlsx": sheets.grades_xlsx(results, rows)}
    if going.grades.table:
        files[sheet_name] = uploads.upload_csv(going.grades)
    for name in chain(*map(uploads.file_names, SYSTEMS)):
        if name not in files:
            (out / name).unlink(missing_ok=True)
    for name, content in files.items():
        write_whole(out / name, content)
    names = [*files, zip_name] if going.feedback.files else list(files)
    pages.write(results, rows, names, going.advice, out)
    if going.feedback.files:  # it may hold the pages
        uploads.write_zip(out / zip_name, going.feedback)
    return [out / name for name in ("index.html", *names)]


def upload_advice(results: Results) -> Message:
    """What the teacher must do or know before uploading, if anything."""
    return uploads.uploads_of(results, grades.rows(results), Path()).advice


def upload_clicks(results: Results, files: list[Path]) -> list[Message]:
    """`files` are those that `render` wrote."""
    return uploads.clicks(results, [file.name for file in files])
