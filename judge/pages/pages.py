"""Which pages exist, and which of them must be written again."""

import hashlib
from pathlib import Path

from judge.course.gradebook.grades import Row
from judge.model import Results
from judge.pages import highlight, insights, search, similar, views
from judge.pages.attention import Attending
from judge.pages.freshness import carries, common_key, remove_stale
from judge.pages.looser import looser_comparisons
from judge.pages.names import on_disk, page_names
from judge.pages.parallel import on_every_core
from judge.pages.repeats import as_bytes
from judge.pages.templating import Templates
from judge.pages.uploads import clicks
from judge.pages.wording import marking_command


def write(results: Results, rows: list[Row], sheets: list[str], advice: str, out: Path) -> None:
    names = page_names(results.students)
    templates = Templates(results)
    for folder in "teacher", "students":
        remove_stale(out / folder, set(map(on_disk, names.values())))
    attending = Attending(results, rows)
    _write_students(results, rows, names, attending, templates, out)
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
        clicks=clicks(results, sheets),
        attention=attending.items,
        command=marking_command(out.absolute()),
        looser=list(looser_comparisons(results)),
        pair_pages=similar.write_pairs(results, templates, out),
        totals=insights.spread([row.total for row in rows]),
        insights=[insights.insight(problem, column, rows) for column, problem in enumerate(results.problems)],
    )


def _write_students(
    results: Results,
    rows: list[Row],
    names: dict[str, str],
    attending: Attending,
    templates: Templates,
    out: Path,
) -> None:
    """A teacher's page carries a hash of all that it and the student's page were made from. It is removed
    first and written last, so an interrupted run never leaves an old student's page looking current."""
    common = common_key(results)
    tests = [{test.name: test for test in problem.tests} for problem in results.problems]

    def page(folder: str, row: Row) -> Path:
        return out / folder / on_disk(names[row.student.id])

    def key(row: Row) -> str:
        made_from = row, attending.items_of[row.student.id]
        return hashlib.sha256(common + as_bytes(made_from)).hexdigest()

    def write_both(row: Row) -> None:
        name, teacher_page = names[row.student.id], page("teacher", row)
        teacher_page.unlink(missing_ok=True)
        listings = [
            highlight.listings(cell.submission.sources) if cell.submission else [] for cell in row.cells
        ]
        parts = list(zip(results.problems, tests, row.cells, listings, strict=True))
        common_facts = {
            "student": row.student,
            "total": row.total,
            "absent": row.absent,
            "excused": row.is_excused,
            "comment": row.comment,
        }
        works = [views.work(*part, results.settings.reveal) for part in parts]
        templates.write(page("students", row), "student.html", works=works, teacher=None, **common_facts)
        works = [views.work(*part, "all", for_teacher=True) for part in parts]
        teacher = {"key": key(row), "page": name, "attention": attending.items_of[row.student.id]}
        templates.write(teacher_page, "teacher.html", works=works, teacher=teacher, **common_facts)

    stale = [
        row
        for row in rows
        if not (page("students", row).exists() and carries(page("teacher", row), key(row)))
    ]
    on_every_core(write_both, stale)
