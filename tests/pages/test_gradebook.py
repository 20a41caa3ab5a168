import pytest

from judge.course.gradebook.grades import number, rounded, rows
from judge.model import Assignment, Attention, Override, Student
from tests.pages.samples import problem, results, submission

ONE, TWO = problem("one"), problem("two")


def of_two(*submissions, **fields):
    return results(submissions, [Student("a")], [ONE, TWO], **fields)


def standing(graded):
    row = next(row for row in rows(graded) if row.student.id == "a")
    return *(rounded(cell.score) for cell in row.cells), rounded(row.total)


def test_the_total_is_the_weighted_mean():
    both = submission("a", ONE), submission("a", TWO, [2])
    assert standing(of_two(*both)) == (100, 50, 75)
    assert standing(of_two(*both, settings=Assignment(weights={"two": 2}))) == (100, 50, 66.67)
    assert standing(of_two(*both, settings=Assignment(weights={"one": 0, "two": 0}))) == (100, 50, None)


@pytest.mark.parametrize(
    ("first", "unrounded", "second", "expected"),
    [
        (33.33, 100 / 3, 100, (33.33, 100, 66.67)),
        (66.67, 200 / 3, 0, (66.67, 0, 33.33)),
        (61.25, None, 100, (61.25, 100, 80.63)),
        (99.99, 99.999, 0, (99.99, 0, 50)),
    ],
)
def test_a_total_is_rounded_once_and_half_up(first, unrounded, second, expected):
    both = submission("a", ONE, score=first, unrounded_score=unrounded), submission("a", TWO, score=second)
    assert standing(of_two(*both)) == expected


def test_a_problem_not_handed_in_is_blank_but_counts_as_zero():
    assert standing(of_two(submission("a", ONE))) == (100, None, 50)


def test_nothing_handed_in_has_no_total():
    assert standing(of_two()) == (None, None, None)


@pytest.mark.parametrize("all_or_nothing", [False, True])
def test_a_judge_error_is_never_a_zero(all_or_nothing):
    both = submission("a", ONE), submission("a", TWO, [1], "JE", score=None)
    assert standing(of_two(*both, settings=Assignment(all_or_nothing=all_or_nothing))) == (100, None, None)


def test_all_or_nothing_wants_the_samples_too():
    both = submission("a", ONE, [0]), submission("a", TWO, [1])
    assert standing(of_two(*both)) == (100, 80, 90)
    assert standing(of_two(*both, settings=Assignment(all_or_nothing=True))) == (0, 0, 0)


@pytest.mark.parametrize(
    ("student", "named", "expected"),
    [
        ("a", "one", (None, None, None)),
        ("a", "two", (100, None, None)),
        ("a", "", (100, None, None)),
        ("", "", (100, None, None)),
        ("", "two", (100, None, None)),
        ("", "one", (100, None, 50)),
        ("b", "two", (100, None, 50)),
    ],
)
def test_attention_blanks_whatever_it_could_change(student, named, expected):
    attention = (Attention(student, named, ("x.pdf",), "why", holds_up=() if named else ("two",)),)
    assert standing(of_two(submission("a", ONE), attention=attention)) == expected


def test_a_stray_file_costs_nothing_when_all_was_handed_in():
    attention = Attention("a", "", ("x.pdf",), "why"), Attention("", "", ("y.c",), "why")
    assert standing(of_two(submission("a", ONE), submission("a", TWO), attention=attention)) == (
        100,
        100,
        100,
    )


def test_a_score_from_the_teacher_settles_a_cell_and_stands_as_given():
    graded = of_two(
        submission("a", ONE, [1], "JE", score=None),
        attention=(Attention("a", "two", (), "why"),),
        overrides=(Override("a", "one", score=0), Override("a", "two", score=85)),
        settings=Assignment(all_or_nothing=True),
    )
    assert standing(graded) == (0, 85, 42.5)


def test_numbers_keep_their_own_zeros():
    assert [number(n) for n in (None, 0, 100, 70.0, 66.666, 0.5)] == ["", "0", "100", "70", "66.67", "0.5"]
