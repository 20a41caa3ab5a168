"""A course's totals, from its assignments' totals."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from judge.course.course import Part
from judge.course.deadlines import read_deadline
from judge.course.gradebook import grades
from judge.model import Assignment, Override, Record, Results, Student

# "missing" counts as 0, "waits" leaves the total blank, and those after it are left out.
State = Literal["graded", "missing", "waits", "excused", "not due", "withheld"]


class TermEntry(Record, frozen=True):
    """One student's standing in one assignment."""

    state: State
    score: Fraction | None = None


class Column(Record, frozen=True):
    """An assignment."""

    title: str
    entries: dict[str, TermEntry]  # by student
    otherwise: TermEntry  # of a student whom it does not know


class TermRow(Record, frozen=True):
    student: Student
    entries: dict[str, TermEntry]  # by assignment
    dropped: frozenset[str]
    parts: dict[str, Fraction | None]  # None while one waits, or if nothing in it counts yet
    total: Fraction | None


def dates_for_the_term(settings: Assignment, released: str) -> Assignment:
    """The release closes an assignment, so only an extension is still to come."""
    return replace(settings, opens="", due="", closes="") if released else settings


def column_of(results: Results, now: datetime) -> Column:
    settings, overrides = dates_for_the_term(results.settings, results.released), dict[str, list[Override]]()
    for each in results.overrides:
        overrides.setdefault(each.student, []).append(each)
    entries = {
        row.student.id: entry_of(row, settings, overrides.get(row.student.id, ()), now)
        for row in grades.rows(results)
    }
    is_unclaimed = any(not item.student for item in results.attention)
    return Column(results.title, entries, not_handed_in(settings, (), now, is_unclaimed=is_unclaimed))


def entry_of(
    row: grades.Row, settings: Assignment, overrides: Iterable[Override], now: datetime
) -> TermEntry:
    if row.is_excused:
        return TermEntry("excused")
    if row.absent:
        return not_handed_in(settings, (each.due for each in overrides), now)
    return TermEntry("waits") if row.total is None else TermEntry("graded", row.total)


def ungraded(title: str, settings: Assignment, now: datetime) -> Column:
    """Until its work has been graded, nobody is known to have handed in nothing."""
    entry = not_handed_in(settings, (), now)
    return Column(title, {}, TermEntry("waits") if entry.state == "missing" else entry)


def not_handed_in(
    settings: Assignment, extensions: Iterable[str], now: datetime, *, is_unclaimed: bool = False
) -> TermEntry:
    """`is_unclaimed` says that a file which is nobody's may be the student's."""
    if is_unclaimed:
        return TermEntry("waits")
    deadlines = map(read_deadline, filter(None, [settings.due or settings.closes, *extensions]))
    is_due = all(now >= each.end + timedelta(minutes=settings.grace) for each in deadlines)
    is_open = not settings.opens or now >= read_deadline(settings.opens, is_start=True).moment
    return TermEntry("missing", Fraction(0)) if is_due and is_open else TermEntry("not due")


def term_row(student: Student, columns: Mapping[str, Column], parts: Mapping[str, Part]) -> TermRow:
    """Without parts, the assignments weigh the same. A part in which nothing counts yet is left out."""
    entries = {name: column.entries.get(student.id, column.otherwise) for name, column in columns.items()}
    means: dict[str, Fraction | None] = {}
    dropped: set[str] = set()
    weighed, waits = [], False
    for name, part in (parts or {"": Part(1, tuple(columns))}).items():
        means[name] = None
        if any(entries[each].state == "waits" for each in part.assignments):
            waits |= part.weight > 0
            continue
        scores = sorted(
            (score, each) for each in part.assignments if (score := entries[each].score) is not None
        )
        lowest = min(part.drop_lowest, max(len(scores) - 1, 0))  # the best one always stays
        dropped.update(each for _, each in scores[:lowest])
        means[name] = mean = _mean([(score, Fraction(1)) for score, _ in scores[lowest:]])
        weighed += [] if mean is None else [(mean, grades.exact(part.weight))]
    total = None if waits else _mean(weighed)
    return TermRow(student, entries, frozenset(dropped), means if parts else {}, total)


def _mean(weighed: Sequence[tuple[Fraction, Fraction]]) -> Fraction | None:
    whole = sum(weight for _, weight in weighed)
    return sum((score * weight for score, weight in weighed), Fraction(0)) / whole if whole else None
