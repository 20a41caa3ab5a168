"""Each student's grades. Every page and sheet takes its numbers from here."""

from collections import defaultdict
from fractions import Fraction
from math import floor
from typing import Literal

from judge.model import Assignment, Attention, Override, Record, Results, Student, Submission

# "unclaimed": nothing is known to be handed in, but a file that names no student could be it.
State = Literal["graded", "overridden", "missing", "unclaimed", "attention", "error"]
UNSETTLED: tuple[State, ...] = ("error", "attention", "unclaimed")


class Cell(Record, frozen=True):
    """One student's standing in one problem."""

    problem: str
    state: State
    score: Fraction | None
    submission: Submission | None
    override: Override | None


class Row(Record, frozen=True):
    student: Student
    cells: tuple[Cell, ...]  # in the order of Results.problems
    total: Fraction | None  # the exact weighted mean; None while it is unsettled, or if nothing was handed in
    attention: tuple[Attention, ...]  # the items that name this student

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

    def cell(student: str, problem: str) -> Cell:
        submission, override = submissions.get((student, problem)), overrides.get((student, problem))
        doubted = {item.problem for item in attention[student]}
        state: State
        score = None
        if override and override.score is not None:
            state, score = "overridden", exact(override.score)
        elif problem in doubted or ("" in doubted and not submission):
            state = "attention"
        elif not submission:
            state = "unclaimed" if unclaimed & {problem, ""} else "missing"
        else:
            score = _score(submission, results.settings)
            state = "error" if score is None else "graded"
        return Cell(problem, state, score, submission, override)

    def row(student: Student) -> Row:
        cells = tuple(cell(student.id, problem.id) for problem in results.problems)
        return Row(student, cells, _total(cells, results.settings), tuple(attention[student.id]))

    return [row(student) for student in results.students]


def weight(problem: str, settings: Assignment) -> float:
    return settings.weights.get(problem, 1)


def exact(value: float | Fraction) -> Fraction:
    """The number that a float stands for: a third for 0.333…, and 1.005 for the float just below that."""
    return value if isinstance(value, Fraction) else Fraction(value).limit_denominator(10**6)


def rounded(value: float | Fraction | None) -> float | None:
    """To two decimals, half up. Only what is about to be shown is rounded."""
    return None if value is None else floor(exact(value) * 100 + Fraction(1, 2)) / 100


def number(value: float | Fraction | None) -> str:
    """A grade as it is written everywhere: at most two decimals, and empty for a blank."""
    return "" if value is None else f"{rounded(value):.2f}".rstrip("0").rstrip(".")


def tests_score(submission: Submission) -> Fraction | None:
    """Before any rule or override."""
    if submission.verdict == "JE" or submission.score is None:
        return None
    if submission.unrounded_score is None:
        return exact(submission.score)
    return exact(min(submission.unrounded_score, 99.99))  # only a full score is shown as one


def _score(submission: Submission, settings: Assignment) -> Fraction | None:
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
