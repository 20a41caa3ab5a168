"""Which pages exist, and which of them must be written again."""

import hashlib
import os
from pathlib import Path

import msgspec

from judge.files import read_data
from judge.messages import Message, to_data
from judge.model import Results
from judge.paths import PACKAGE
from judge.report import highlight, insights, search, views
from judge.report.gradebook import Row
from judge.report.names import page_names
from judge.report.templating import Templates

_OUR_MARK = b'<meta name="generator" content="judge">'
_HEAD_BYTES = 400  # enough to hold that mark and a teacher's page's key


def write(results: Results, rows: list[Row], sheets: list[str], advice: str, out: Path) -> None:
    names = page_names(results.students)
    templates = Templates(results)
    _remove_stale(out, set(map(_on_disk, names.values())))
    _write_students(results, rows, names, templates, out)
    templates.write(
        out / "index.html",
        "index.html",
        results=results,
        rows=rows,
        by_id={row.student.id: row for row in rows},
        names=names,
        terms=search.terms(results),
        sheets=sheets,
        advice=advice,
        totals=insights.spread([row.total for row in rows]),
        insights=[insights.insight(problem, column, rows) for column, problem in enumerate(results.problems)],
    )


def _write_students(
    results: Results, rows: list[Row], names: dict[str, str], templates: Templates, out: Path
) -> None:
    """A teacher's page carries a hash of all that it and the student's page were made from. It is removed
    first and written last, so an interrupted run never leaves an old student's page looking current."""
    common = hashlib.sha256(msgspec.msgpack.encode((results.title, results.problems, results.settings)))
    for path in sorted([*(PACKAGE / "report").rglob("*"), *(PACKAGE / "messages").iterdir()]):
        if path.suffix in (".py", ".html", ".css", ".js", ".po"):
            common.update(path.read_bytes())
    tests = [{test.name: test for test in problem.tests} for problem in results.problems]
    for row in rows:
        name = names[row.student.id]
        teacher_page, student_page = out / "teacher" / _on_disk(name), out / "students" / _on_disk(name)
        key = hashlib.sha256(common.digest() + msgspec.msgpack.encode(row, enc_hook=_plain)).hexdigest()
        if student_page.exists() and key.encode() in _head(teacher_page):
            continue
        teacher_page.unlink(missing_ok=True)
        listings = [
            highlight.listings(cell.submission.sources) if cell.submission else [] for cell in row.cells
        ]
        parts = list(zip(results.problems, tests, row.cells, listings, strict=True))
        common_facts = {"student": row.student, "total": row.total, "absent": row.absent}
        works = [views.work(*part, results.settings.reveal) for part in parts]
        templates.write(student_page, "student.html", works=works, teacher=None, **common_facts)
        works = [views.work(*part, "all", for_teacher=True) for part in parts]
        teacher = {"key": key, "page": name, "attention": row.attention}
        templates.write(teacher_page, "student.html", works=works, teacher=teacher, **common_facts)


def _on_disk(name: str) -> str:
    """In UTF-8 whatever the locale, since that is how a browser follows a link."""
    return os.fsdecode(name.encode())


def _plain(value: object) -> object:
    return to_data(value) if isinstance(value, Message) else str(value)


def _remove_stale(out: Path, wanted: set[str]) -> None:
    for folder in "teacher", "students":
        for path in list((out / folder).glob("*.html")):
            if path.name not in wanted and _OUR_MARK in _head(path):
                path.unlink()


def _head(path: Path) -> bytes:
    return read_data(path, _HEAD_BYTES) if path.is_file() else b""
