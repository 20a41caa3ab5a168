"""The steps of `judge report` on a course."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path

from judge.batch.assignment import Given
from judge.batch.grading import render_again
from judge.batch.opening import Warn
from judge.course.assignment import ASSIGNMENT, as_path, read_assignment
from judge.course.course import COURSE, Course, assignments_in
from judge.course.gradebook.term import Column, column_of, term_row, ungraded
from judge.course.intake.owners import read_roster
from judge.course.record import RECORD
from judge.course.results import RESULTS
from judge.model import Assignment, Student
from judge.pages.term import Term, render_term
from judge.support.errors import InputError


def report_course(folder: Path, course: Course, given: Given, warn: Warn) -> tuple[Term, list[Path]]:
    """Each assignment's report is brought up to date first, so that the two agree."""
    if others := sorted(given.keys() - {"lang"}):
        raise InputError(
            "{}: is a course, and `{}` is a setting of one assignment; name that one's folder",
            *(folder, others[0]),
        )
    found = {each.name: each for each in assignments_in(folder)}
    now, columns, students, languages = datetime.now(UTC), {}, list[Student](), []
    for name in in_order(course, found, folder):
        if (found[name] / RECORD).exists() or (found[name] / RESULTS).exists():
            results = render_again(found[name], {}, warn).results
            columns[name], settings = column_of(results, now), results.settings
            students += results.students
        else:
            settings = read_assignment(found[name]) or Assignment()
            columns[name] = ungraded(settings.title or name, settings, now)
        languages.append(settings.lang)
    roster = read_roster(as_path(course.roster, folder)).students if course.roster else ()
    enrolled = [Student(each.id, each.name) for each in roster if each.id]
    term = term_of(course.title or folder.resolve().name, course, columns, [*enrolled, *students])
    return term, render_term(term, Assignment(lang=given.get("lang", languages[0])), folder)


def in_order(course: Course, names: Iterable[str], folder: Path) -> list[str]:
    """The assignments, those of the parts first."""
    listed, names = [name for part in course.parts.values() for name in part.assignments], list(names)
    if not names:
        raise InputError("{}: none of its folders holds an {} yet", folder, ASSIGNMENT)
    for name in listed:
        if name not in names:
            raise InputError(
                "{}: the assignment '{}' is not one of {}", folder / COURSE, name, ", ".join(names)
            )
        if listed.count(name) > 1:
            raise InputError("{}: the assignment '{}' is listed twice", folder / COURSE, name)
    if course.parts and not any(part.weight for part in course.parts.values()):
        raise InputError("{}: every part has the weight 0, so there could be no total", folder / COURSE)
    return list(dict.fromkeys([*listed, *names]))


def term_of(title: str, course: Course, columns: Mapping[str, Column], students: Iterable[Student]) -> Term:
    """A student may be given several times, and keeps the first name that is given."""
    names: dict[str, str] = {}
    for each in students:
        names[each.id] = names.get(each.id) or each.name
    rows = [term_row(Student(*each), columns, course.parts) for each in names.items()]
    return Term(title, {name: column.title for name, column in columns.items()}, course.parts, rows)
