"""A course's totals, as a page and as sheets."""

from pathlib import Path

from judge.course.course import Part
from judge.course.gradebook.grades import rounded
from judge.course.gradebook.term import TermRow
from judge.model import FORMAT_VERSION, Assignment, Record, Results
from judge.pages import sheets
from judge.pages.templating import Templates
from judge.pages.wording import TERM_STATES
from judge.support.files import write_whole
from judge.support.messages import Message, Translator


class Term(Record, frozen=True):
    title: str
    assignments: dict[str, str]  # titles, by their folders' names
    parts: dict[str, Part]
    rows: list[TermRow]


def render_term(term: Term, settings: Assignment, out: Path) -> list[Path]:
    files = term_sheets(term, settings.lang)
    for name, content in files.items():
        write_whole(out / name, content)
    templates = Templates(Results(FORMAT_VERSION, term.title, "", "", (), (), (), settings=settings))
    templates.write(out / "index.html", "term.html", term=term, sheets=list(files))
    return [out / name for name in ("index.html", *files)]


def term_sheets(term: Term, lang: str) -> dict[str, bytes]:
    """By file name. The parts come last, so that the other columns never move."""
    say, parts = Translator(lang), [f"{name} part" for name in term.parts]
    table: sheets.Table = [["student", "name", *term.assignments, "total", "note", *parts]]
    for row in term.rows:
        notes = [(name, TERM_STATES[e.state]) for name, e in row.entries.items() if e.state != "graded"]
        notes += [(name, Message("Dropped")) for name in row.entries if name in row.dropped]
        table.append(
            [
                *(row.student.id, row.student.name),
                *(rounded(each.score) for each in row.entries.values()),
                rounded(row.total),
                " / ".join(f"{name}: {say(note)}" for name, note in notes),
                *map(rounded, row.parts.values()),
            ]
        )
    return {"grades.csv": sheets.as_csv(table), "grades.xlsx": sheets.as_xlsx(table, len(term.assignments))}
