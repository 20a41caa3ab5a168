"""The files of a report."""

from pathlib import Path

from judge.files import write_whole
from judge.model import Results
from judge.report import gradebook, sheets, uploads


def render(results: Results, out: Path) -> list[Path]:
    """Writes the whole report into `out`, and returns the top-level files, index.html first."""
    from judge.report import pages

    rows = gradebook.rows(results)
    upload = uploads.sheet(results, rows)
    files = {"grades.csv": sheets.grades_csv(results, rows), "grades.xlsx": sheets.grades_xlsx(results, rows)}
    if upload.content:
        files[uploads.file_name(results.system)] = upload.content
    for name in map(uploads.file_name, uploads.SYSTEMS):
        if name not in files:
            (out / name).unlink(missing_ok=True)
    for name, content in files.items():
        write_whole(out / name, content)
    pages.write(results, rows, list(files), upload.advice, out)
    return [out / name for name in ("index.html", *files)]


def upload_advice(results: Results) -> str:
    """What the teacher must do or know before uploading: one sentence, or nothing."""
    return uploads.sheet(results, gradebook.rows(results)).advice
