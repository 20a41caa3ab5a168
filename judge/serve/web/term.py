"""The term's totals: everyone's for staff, and their own for a student."""

from msgspec.structs import replace

from judge.batch.term import in_order, term_of
from judge.course.gradebook.term import (
    Column,
    TermEntry,
    dates_for_the_term,
    entry_of,
    not_handed_in,
    ungraded,
)
from judge.model import Student
from judge.pages.term import Term, term_sheets
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.serve.sight import Sight
from judge.serve.web.paging import Paged
from judge.serve.web.visit import Later, Reply, Visit, attachment
from judge.support.errors import InputError
from judge.support.messages import Message


def _column(visit: Visit, served: Served, accounts: list[Student]) -> Column:
    settings = dates_for_the_term(served.settings, served.released)

    def entry(account: str) -> TermEntry:
        student = served.student_for(account)
        if visit.account and not (student and Sight(served, student, visit.at).is_final):
            return TermEntry("withheld")
        if not student:
            return not_handed_in(
                settings, (), visit.at, is_unclaimed=bool(served.standing.ruling("").attention)
            )
        return entry_of(
            served.row(student), settings, served.standing.ruling(student).overrides.values(), visit.at
        )

    if not (served.problems or visit.account):
        return ungraded(served.title, served.settings, visit.at)
    return Column(served.title, {each.id: entry(each.id) for each in accounts}, TermEntry("withheld"))


def _term(visit: Visit, accounts: list[Student]) -> Term:
    site = visit.site
    if not (course := site.course):
        raise Refusal(404)
    try:
        names = in_order(course, site.assignments, site.root)
    except InputError as error:  # its words name folders, and assignments that are not open yet
        raise Refusal(
            409, Message("The totals cannot be shown. Tell your teacher.") if visit.account else error.message
        ) from None
    columns = {
        n: _column(visit, site.assignments[n], accounts) for n in names if visit.may_see(site.assignments[n])
    }
    parts = {
        name: replace(part, assignments=tuple(each for each in part.assignments if each in columns))
        for name, part in course.parts.items()
    }
    return term_of(site.title, replace(course, parts=parts), columns, accounts)


def page(visit: Visit) -> Reply:
    everyone = [Student(visit.account)] if visit.account else visit.site.students()
    paged = Paged(visit, everyone)
    return visit.page(
        "totals.html", term=_term(visit, everyone if visit.account else paged.rows), paged=paged
    )


def sheet(visit: Visit) -> Reply:
    if (name := visit.value("name")) not in ("grades.csv", "grades.xlsx"):
        raise Refusal(404)
    everything = list(visit.site.assignments.values())
    rows = (
        served.row(each) for served in everything for each in list(served.students) if each in served.students
    )
    if later := visit.once_done(rows, sheet):
        return later
    term, locale = _term(visit, visit.site.students()), visit.locale
    return Later(lambda: term_sheets(term, locale)[name], lambda data: attachment(data, name))
