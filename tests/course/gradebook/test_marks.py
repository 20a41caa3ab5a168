"""What must hold of rubrics, and of a term's totals."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from judge.course.course import Part
from judge.course.gradebook.term import Column, TermEntry, term_row
from judge.model import Assignment, Decision, Student
from tests.course.gradebook.test_laws import ATTEMPTS, SETTINGS, after, grades, is_no_lower

RUBRIC = {"naming": 10, "design": 30}
RUBRICS = SETTINGS.map(lambda settings: replace(settings, rubric=RUBRIC))


def marks(naming=10, design=30, problem="a", program=""):
    given = {"naming": naming, "design": design}
    return [
        Decision("ann", problem, "mark", str(points), criterion=name, program=program)
        for name, points in given.items()
    ]


def remark(points):
    return Decision("", "a", "remark", "Too long.", group="r", criterion="design", points=str(points))


@given(st.integers(0, 100), st.integers(0, 10), st.integers(0, 30), st.integers(0, 30), st.integers(0, 11))
def test_the_penalty_is_taken_from_tests_and_rubric_together(score, naming, design, off, days):
    settings = Assignment(due=f"{after(0)} UTC", late_penalty=10, rubric=RUBRIC)
    twice = [Decision("ann", "a", "note", "", group="r", line=line) for line in (1, 2)]
    said = [remark(1), *marks(0, 0), *twice, *marks(naming, design), remark(off)]
    whole = Fraction(score * 60, 100) + naming + max(0, design - off)
    kept = Fraction(max(0, 10 - days), 10)
    assert grades([(24 * days, "a", score)], settings, said) == [whole * kept, None, whole * kept / 2]


@given(ATTEMPTS, RUBRICS, st.sampled_from([[], marks()[:1], marks(11), marks(program="another")]))
def test_a_grade_is_blank_until_all_of_its_program_is_marked(attempts, settings, said):
    a, _, total = grades([(-49, "a", 50), *attempts], settings, said + marks(problem="b"))
    assert (a, total) == (None, None)


@given(ATTEMPTS, RUBRICS, st.integers(0, 10), st.integers(0, 9))
def test_a_better_mark_never_lowers_a_grade_and_marked_work_has_one(attempts, settings, points, more):
    lower, higher = (
        grades(attempts, settings, marks(points, design) + marks(problem="b")) for design in (20, 21 + more)
    )
    assert is_no_lower(higher, lower) and 0 <= lower[-1] <= higher[-1] <= 100


@given(ATTEMPTS, SETTINGS)
def test_a_problem_can_be_without_the_rubric(attempts, settings):
    assert grades(attempts, replace(settings, rubric=RUBRIC | {"a": {}}))[0] == grades(attempts, settings)[0]


def test_a_score_and_closed_work_need_no_marks():
    settings = Assignment(closes=f"{after(0)} UTC", rubric=RUBRIC)
    assert grades([(0, "a", 10), (5, "b", 90)], settings, [Decision("ann", "a", "score", "70")]) == [
        70,
        0,
        35,
    ]


@pytest.mark.parametrize(
    ("weeks", "exam", "total"),
    [
        ((90, 40, 70), 55, 70),  # 0.6 × 80 + 0.4 × 55
        ((90, "missing", "missing"), 50, 47),  # one zero is dropped, and one stays
        ((90, "excused", 60), 50, 74),
        ((30, "not due", "not due"), "not due", 30),
        ((90, 40, "waits"), 55, None),
        (("excused",) * 3, "withheld", None),
    ],
)
def test_a_terms_total(weeks, exam, total):
    def column(said):
        state, score = ("graded", said) if isinstance(said, int) else (said, 0 if said == "missing" else None)
        return Column("", {}, TermEntry(state, score))

    columns = dict(zip("123xu", map(column, (*weeks, exam, "waits")), strict=True))  # u is in no part
    parts = {"homework": Part(60, ("1", "2", "3"), 1), "exam": Part(40, ("x",))}
    assert term_row(Student("ann"), columns, parts).total == total
