"""What must hold of grades, whatever is handed in and decided."""

from datetime import datetime, timedelta
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from judge.course.gradebook.counting import count
from judge.course.gradebook.grades import rows
from judge.course.gradebook.ruling import Policy, ruling_on
from judge.model import (
    Assignment,
    Decision,
    Findings,
    Judged,
    Judgement,
    Limits,
    ProblemSummary,
    Results,
    Student,
    Submission,
    Work,
)

DUE = datetime(2027, 3, 2, 23, 59)
PROBLEMS = tuple(ProblemSummary(name, {}, Limits(1, 64), ()) for name in ("a", "b"))


def after(hours):
    return f"{DUE + timedelta(hours=hours):%Y-%m-%d %H:%M}"


HOURS = st.integers(-48, 400)
PROBLEM = st.sampled_from("ab")
ATTEMPTS = st.lists(
    st.tuples(HOURS, PROBLEM, st.integers(0, 100)), min_size=1, max_size=6, unique_by=lambda a: a[0]
)
SETTINGS = st.builds(
    Assignment,
    due=st.just(f"{after(0)} UTC"),
    closes=st.sampled_from(["", f"{after(0)} UTC", f"{after(72)} UTC"]),
    grace=st.sampled_from([0, 90]),
    late_penalty=st.sampled_from([0, 10, 33.5, 100]),
    counts=st.sampled_from(["last", "best"]),
    all_or_nothing=st.booleans(),
)


def decisions(kind, values, problems=PROBLEM):
    return st.builds(Decision, st.just("ann"), problems, st.just(kind), values, id=st.integers(1, 10**9))


EXTENSIONS = decisions(
    "due", st.integers(0, 400).map(lambda hours: f"{after(hours)} UTC"), st.sampled_from(["", "a"])
)
SCORES = decisions("score", st.integers(0, 100).map(str))
ADJUSTMENTS = decisions("adjust", st.sampled_from(["+5", "-5", "-10%", "+100", "-100"]))
DAYS = decisions("days_late", st.integers(0, 12).map(str), st.sampled_from(["", "a"]))
DECISIONS = st.lists(
    SCORES | ADJUSTMENTS | EXTENSIONS | DAYS, max_size=5, unique_by=lambda d: (d.problem, d.kind)
)


def grades(attempts, settings, said=(), waiting=()):
    """The cells' scores, and then the total. Attempts at the hours in `waiting` have not been run."""
    submissions = [
        Submission(
            "ann", problem, str(hours), "f", key=str(score), submitted_at=after(hours), earlier_attempts=n
        )
        for n, (hours, problem, score) in enumerate(sorted(attempts))
    ]

    def judged(each):
        judgement = Judgement(each.problem, "AC" if each.key == "100" else "WA", int(each.key), ())
        return None if int(each.attempt) in waiting else Judged(judgement)

    seen = frozenset(each.value for each in said)
    work, said = Work("ann", Findings(tuple(submissions[::-1]))), [replace(each, seen=seen) for each in said]
    ruling = ruling_on(work, said, Policy(settings, ("a", "b"), knows_times=True))
    counted, attention = count([ruling], judged, PROBLEMS, settings, {})
    parts = tuple(each.graded for each in counted), tuple(attention), tuple(ruling.overrides.values())
    results = Results(1, "", "", "", PROBLEMS, (Student("ann"),), *parts, settings=settings)
    [row] = rows(replace(results, marking=tuple(ruling.marking)))
    return [*(cell.score for cell in row.cells), row.total]


def is_no_lower(new, old):
    return all((a or 0) >= (b or 0) for a, b in zip(new, old, strict=True))


@given(ATTEMPTS, SETTINGS, st.lists(SCORES | ADJUSTMENTS, max_size=3), EXTENSIONS, EXTENSIONS)
def test_an_extension_never_lowers_a_grade(attempts, settings, said, first, second):
    extended = grades(attempts, settings, [*said, first])
    assert is_no_lower(extended, grades(attempts, settings, said))
    if second.problem != first.problem or second.value > first.value:
        assert is_no_lower(grades(attempts, settings, [*said, first, second]), extended)


@given(ATTEMPTS, SETTINGS, DECISIONS, st.randoms())
def test_the_order_of_decisions_about_different_things_does_not_matter(attempts, settings, said, rng):
    assert grades(attempts, settings, rng.sample(said, len(said))) == grades(attempts, settings, said)


@given(ATTEMPTS, SETTINGS, DECISIONS)
def test_a_grade_lies_between_0_and_100(attempts, settings, said):
    assert all(0 <= grade <= 100 for grade in grades(attempts, settings, said) if grade is not None)


@given(ATTEMPTS, SETTINGS, SCORES, SCORES)
def test_the_later_score_holds_whatever_the_work(attempts, settings, first, second):
    assert grades(attempts, settings, [first, second])["ab".index(second.problem)] == int(second.value)


@given(st.integers(0, 100), st.integers(1, 400), st.sampled_from([10, 35, 100]), st.integers(0, 20))
def test_a_penalty_takes_its_share_for_each_day_begun_and_at_most_all(score, hours, percent, bonus):
    settings = Assignment(due=f"{after(0)} UTC", late_penalty=percent)
    kept = max(0, 100 - percent * -(-hours // 24))
    said = [Decision("ann", "a", "adjust", f"+{bonus}")]
    assert grades([(hours, "a", score)], settings, said)[0] == min(100, Fraction(score * kept, 100) + bonus)


@given(ATTEMPTS, SETTINGS)
def test_late_work_never_lowers_a_grade_and_under_best_no_work_does(attempts, settings):
    *earlier, (hours, _, _) = sorted(attempts)
    if earlier and (settings.counts == "best" or hours > 2):
        assert is_no_lower(grades(attempts, settings), grades(earlier, settings))


@given(ATTEMPTS, SETTINGS, st.integers(0, 100))
def test_a_grade_that_does_not_wait_is_the_same_whatever_the_waiting_attempt_earns(attempts, settings, score):
    (hours, problem, _), *others = attempts
    column = "ab".index(problem)
    early = grades(attempts, settings, waiting=[hours])[column]
    assert early in (None, grades([(hours, problem, score), *others], settings)[column])
