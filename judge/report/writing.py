"""The files of a report."""

from pathlib import Path

from judge.files import write_whole
from judge.messages import Message
from judge.model import Results
from judge.report import gradebook, sheets, uploads


def render(results: Results, out: Path) -> list[Path]:
    """Writes the whole report into `out`, and returns the top-level files, index.html first."""
    from judge.report import pages

    rows = gradebook.rows(results)
    upload = uploads.upload_of(results, rows)
    files = {"grades.csv": sheets.grades_csv(results, rows), "grades.xlsx": sheets.grades_xlsx(results, rows)}
    if upload.table:
        files[uploads.FILE_NAMES[results.system]] = uploads.upload_csv(upload)
    for name in uploads.FILE_NAMES.values():
        if name not in files:
            (out / name).unlink(missing_ok=True)
    for name, content in files.items():
        write_whole(out / name, content)
    pages.write(results, rows, list(files), upload.advice, out)
    return [out / name for name in ("index.html", *files)]


def upload_advice(results: Results) -> Message:
    """What the teacher must do or know before uploading, if anything."""
    return uploads.upload_of(results, gradebook.rows(results)).advice
