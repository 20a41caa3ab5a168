"""Each student's grades. Every page and sheet takes its numbers from here."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Literal

from msgspec.structs import replace

from judge.course.gradebook.marks import Marking, Marks, tests_share
from judge.model import (
    Assignment,
    Attention,
    GradedSubmission,
    OtherAttempt,
    Override,
    Record,
    Results,
    Student,
)
from judge.support.messages import NOTHING

# "unclaimed": nothing is known to be handed in, but a file that names no student could be it.
State = Literal["graded", "overridden", "missing", "unclaimed", "attention", "error", "unmarked"]
UNSETTLED: tuple[State, ...] = ("error", "attention", "unclaimed", "unmarked")


class Sum(Record, frozen=True):
    """How a grade came about."""

    start: Fraction  # what the tests and the rubric earned, or the score that the teacher gave
    days_late: int
    penalty: Fraction
    adjustment: Fraction  # as asked for, even if the grade cannot take all of it
    tests: Fraction | None = None  # the tests' part of `start`, where a rubric has the rest

    @property
    def unbounded(self) -> Fraction:
        return self.start - self.penalty + self.adjustment


class Cell(Record, frozen=True):
    """One student's standing in one problem."""

    problem: str
    state: State
    score: Fraction | None
    submission: GradedSubmission | None
    override: Override | None
    sum: Sum | None = None  # only where there is a rubric, a penalty or an adjustment
    marks: Marks = Marks()


class Row(Record, frozen=True):
    student: Student
    cells: tuple[Cell, ...]  # in the order of Results.problems
    total: Fraction | None  # the exact weighted mean; None while it is unsettled, or if nothing was handed in
    attention: tuple[Attention, ...]  # the items that name this student
    comment: str = ""  # the teacher's, on all of the work
    is_excused: bool = False

    @property
    def absent(self) -> bool:
        return all(cell.state == "missing" for cell in self.cells)

    @property
    def verdicts(self) -> set[str]:
        """Of every program and every failing test, whatever score the teacher has set."""
        graded = [cell.submission for cell in self.cells if cell.submission]
        in_tests = {
            test.verdict for each in graded for test in each.tests if test.verdict and test.verdict != "AC"
        }
        return {each.verdict for each in graded} | in_tests

    @property
    def late(self) -> bool:
        return any(cell.submission and cell.submission.late for cell in self.cells)


def rows(results: Results) -> list[Row]:
    submissions = {(s.student, s.problem): s for s in results.submissions}
    overrides = {(o.student, o.problem): o for o in results.overrides}
    attention = defaultdict(list)
    for item in results.attention:
        attention[item.student].append(item)
    unclaimed = {item.problem for item in attention[""]}
    marking = Marking(results.marking, results.settings)

    def cell(student: str, problem: str) -> Cell:
        submission, override = submissions.get((student, problem)), overrides.get((student, problem))
        is_doubted = any(problem in (item.problem, *item.holds_up) for item in attention[student])
        adjust = override.adjust if override else ""
        state: State
        start, tests, days, closed = None, None, 0, False
        marks = marking.of(student, problem, submission.digest if submission else None)
        if override and override.score is not None:
            state, start = "overridden", exact(override.score)
        elif is_doubted:
            state = "attention"
        elif submission:
            start, days = earned(submission, results.settings), submission.days_late or 0
            closed = submission.closed
            state = "error" if start is None else "graded"
            if start is not None and marks.criteria:
                tests = start * tests_share(problem, results.settings)
                is_marked = marks.points is not None or closed  # which earns nothing, whatever its marks
                state, start = ("graded", tests + (marks.points or 0)) if is_marked else ("unmarked", None)
        elif unclaimed & {problem, ""}:
            state = "unclaimed"
        else:
            state, start = ("overridden", Fraction(0)) if adjust else ("missing", None)
        is_summed = adjust or closed or tests is not None or (days and results.settings.late_penalty)
        if start is None or not is_summed:
            return Cell(problem, state, start, submission, override, marks=marks)
        lost = penalty(start, days, closed, results.settings)
        parts = Sum(start, days, lost, _adjustment(start - lost, adjust), tests)
        score = max(Fraction(0), min(parts.unbounded, Fraction(100)))
        return Cell(problem, state, score, submission, override, parts, marks)

    def row(student: Student) -> Row:
        cells = tuple(cell(student.id, problem.id) for problem in results.problems)
        for_all = overrides.get((student.id, ""), Override(student.id, ""))
        total = None if for_all.excuse else _total(cells, results.settings)
        return Row(student, cells, total, tuple(attention[student.id]), for_all.comment, bool(for_all.excuse))

    return [row(student) for student in results.students]


def by_tests_alone(results: Results) -> Results:
    """Without what the teacher has given, taken or said."""
    excuses = (Override(row.student, "", excuse=row.excuse) for row in results.overrides if row.excuse)
    asked = tuple(item for item in results.attention if not item.set_aside)
    tested = {(each.student, each.problem) for each in results.submissions}
    scored = (
        row for row in results.overrides if row.score is not None and (row.student, row.problem) not in tested
    )
    asked += tuple(Attention(row.student, row.problem, (), NOTHING) for row in scored)  # such as a document
    return replace(
        results,
        attention=asked,
        overrides=tuple(excuses),
        marking=(),
        settings=replace(results.settings, rubric={}),
    )


def worth(attempt: GradedSubmission | OtherAttempt, settings: Assignment) -> Fraction | None:
    """What it makes if it is the one that counts, before any override."""
    score = earned(attempt, settings)
    return None if score is None else score - penalty(score, attempt.days_late or 0, attempt.closed, settings)


def penalty(score: Fraction, days_late: int, is_closed: bool, settings: Assignment) -> Fraction:
    return score if is_closed else score * min(days_late * exact(settings.late_penalty), Fraction(100)) / 100


def _adjustment(score: Fraction, adjust: str) -> Fraction:
    terms = (score * Fraction(term[:-1]) / 100 if "%" in term else Fraction(term) for term in adjust.split())
    return sum(terms, Fraction(0))


def weight(problem: str, settings: Assignment) -> float:
    return settings.weights.get(problem, 1)


def exact(value: float | Fraction) -> Fraction:
    """The number that a float stands for: a third for 0.333…, and 1.005 for the float just below that."""
    return value if isinstance(value, Fraction) else Fraction(value).limit_denominator(10**6)


@lru_cache(maxsize=4096, typed=True)
def rounded(value: float | Fraction | None) -> float | None:
    """To two decimals, half up. Only what is about to be shown is rounded."""
    if value is None:
        return None
    hundredths = floor(abs(exact(value)) * 100 + Fraction(1, 2))
    return (-hundredths if value < 0 else hundredths) / 100


def number(value: float | Fraction | None) -> str:
    """A grade as it is written everywhere: at most two decimals, and empty for a blank."""
    return "" if value is None else f"{rounded(value):.2f}".rstrip("0").rstrip(".")


def tests_score(submission: GradedSubmission | OtherAttempt) -> Fraction | None:
    """Before any rule or override."""
    if submission.verdict == "JE" or submission.score is None:
        return None
    if submission.unrounded_score is None:
        return exact(submission.score)
    return exact(min(submission.unrounded_score, 99.99))  # only a full score is shown as one


def earned(submission: GradedSubmission | OtherAttempt, settings: Assignment) -> Fraction | None:
    """Before any penalty or override."""
    score = tests_score(submission)
    if score is not None and settings.all_or_nothing:
        return Fraction(100 if submission.verdict == "AC" and score >= 100 else 0)
    return score


def _total(cells: tuple[Cell, ...], settings: Assignment) -> Fraction | None:
    counted = [(cell, exact(w)) for cell in cells if (w := weight(cell.problem, settings)) > 0]
    if not counted or any(cell.state in UNSETTLED for cell, _ in counted):
        return None
    if all(cell.state == "missing" for cell in cells):
        return None
    return Fraction(sum((cell.score or 0) * w for cell, w in counted), sum(w for _, w in counted))
