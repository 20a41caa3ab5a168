from pathlib import Path

import pytest

from judge.model import Example, Group, GroupResult, Judgement, Limits, Problem, Promise, Test, TestResult
from judge.problem.scoring import broken_promise, impossible_score, skip_scopes, summarise


def group(name, count, *args, worth=None, **options):
    tests = tuple(Test(f"{name}/{n}", b"", b"", name == "sample", worth=worth) for n in range(count))
    return Group(name, tests, *args, **options)


def problem(root, **options):
    return Problem("p", Path(), {}, Limits(1, 64), root, **options)


def results(problem, verdicts):
    """A verdict is "-" for skipped, and may have a fraction ("WA*0.5") or points ("AC=3")."""
    made = []
    for test, word in zip(problem.tests, verdicts.split(), strict=True):
        (verdict, _, points), fraction = word.partition("*")[0].partition("="), word.partition("*")[2]
        credit = {key: float(value) for key, value in [("fraction", fraction), ("points", points)] if value}
        made.append(TestResult(test.name, None if verdict == "-" else verdict, 0, 0, "", **credit))
    return made


def outcome(problem, verdicts):
    return summarise(problem, results(problem, verdicts))[:2]


WEIGHTED = problem(
    Group(
        "",
        (
            group("sample", 1, 0),
            Group(
                "secret",
                (
                    group("secret/a", 2, 10, "pass-fail"),
                    group("secret/b", 2, 20, "min"),
                    group("secret/c", 2, 20, "sum", requires=("secret/a",)),
                ),
                50,
            ),
        ),
        50,
    )
)


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [
        ("AC AC AC AC AC AC AC", ("AC", 100)),
        ("AC WA WA WA WA WA WA", ("WA", 0)),
        ("WA AC AC AC AC AC AC", ("WA", 100)),
        ("AC=99 AC AC AC AC AC AC", ("AC", 100)),
        ("AC AC AC TLE - WA AC", ("TLE", 40)),
        ("AC AC RE AC AC AC AC", ("RE", 40)),
        ("AC AC WA*0.9 AC AC AC AC", ("WA", 40)),
        ("AC AC AC AC*0.5 AC=15 AC=5 WA*0.5", ("WA", 60)),
        ("AC WA AC AC AC AC JE", ("JE", None)),
        ("AC AC AC AC AC AC -", ("JE", None)),
        ("CE CE CE CE CE CE CE", ("CE", 0)),
    ],
)
def test_weighted_groups(verdicts, expected):
    assert outcome(WEIGHTED, verdicts) == expected


def test_a_teachers_groups_are_reported_whatever_their_names():
    groups = Group("sample", (Test("a", b"", b""),), 0, "pass-fail"), group("secret", 1, 100, "pass-fail")
    named = problem(Group("", groups))
    assert [each.name for each in summarise(named, results(named, "AC AC"))[2]] == ["sample", "secret"]


def test_groups_are_reported_out_of_100():
    assert summarise(WEIGHTED, results(WEIGHTED, "AC AC AC WA AC AC WA"))[2] == (
        GroupResult("secret/a", 20, 20),
        GroupResult("secret/b", 0, 40),
        GroupResult("secret/c", 20, 40),
    )


def test_without_groups_the_score_is_the_share_passed():
    flat = problem(group("", 3))
    assert summarise(flat, results(flat, "AC WA AC")) == ("WA", 66.67, ())
    assert outcome(problem(group("", 7)), "AC " * 7) == ("AC", 100)
    assert outcome(problem(group("", 2), partial_credit="none"), "AC*0.5 AC=7") == ("AC", 100)


def test_a_score_never_rounds_up_to_100():
    assert outcome(problem(group("", 30_000)), "AC " * 29_999 + "WA") == ("WA", 99.99)


@pytest.mark.parametrize("credit", ["AC=51", "AC=-1", "AC=nan", "AC*1.5"])
def test_a_score_out_of_range_is_the_checkers_failure(credit):
    flat = problem(group("", 2))
    assert outcome(flat, f"{credit} WA") == ("JE", None)
    assert "which is worth 50" in impossible_score(flat, results(flat, f"{credit} WA"))


@pytest.mark.parametrize(
    ("options", "score"),
    [
        ({"max_score": 4}, 75),
        ({"max_score": 4, "accepts": "all"}, 0),
        ({"max_score": 4, "accepts": "any"}, 75),
        ({"max_score": 4, "stops_at_rejection": True}, 25),
        ({"max_score": 1, "aggregation": "avg"}, 75),
        ({"max_score": 1, "aggregation": "avg", "stops_at_rejection": True}, 50),
        ({"max_score": 1, "aggregation": "max"}, 100),
    ],
)
def test_the_legacy_graders_modes(options, score):
    assert outcome(problem(group("", 4, worth=1, **options)), "AC WA AC AC") == ("WA", score)


def test_a_time_out_skips_only_what_is_lost_anyway():
    assert skip_scopes(WEIGHTED) == {f"secret/{g}/{n}": f"secret/{g}" for g in "ab" for n in range(2)}
    assert skip_scopes(problem(group("g", 2, 1, "min", accepts="any"))) == {}


@pytest.mark.parametrize(
    ("promise", "verdicts", "message"),
    [
        (Promise(frozenset({"AC"})), "AC AC AC AC AC AC AC", ""),
        (Promise(frozenset({"AC"})), "AC AC MLE AC AC AC AC", "got MLE on secret/a/1, where only AC is"),
        (Promise(frozenset({"AC", "RE"}), frozenset({"RE"})), "AC AC MLE AC AC AC AC", ""),
        (Promise(frozenset({"AC", "WA"}), frozenset({"WA"})), "AC AC OLE AC AC AC AC", ""),
        (Promise(frozenset({"AC", "TLE"}), frozenset({"TLE"})), "AC TLE - AC AC AC AC", ""),
        (Promise(required=frozenset({"WA"})), "AC AC AC AC AC AC AC", "must get WA"),
        (Promise(frozenset({"AC"}), scope=frozenset({"sample/0"})), "AC WA AC AC AC AC AC", ""),
        (Promise(score=(0, 99.99)), "AC AC AC AC AC AC AC", "scored 100, outside 0 to 99.99"),
        (Promise(score=(40, 40), scope=frozenset({"secret/c"})), "AC AC AC AC AC AC WA", "scored 20"),
        (Promise(message="too long"), "AC AC AC AC AC AC WA", "no message"),
        (Promise(), "CE CE CE CE CE CE CE", "does not compile"),
        (Promise(), "AC AC AC AC AC AC JE", "could not be judged"),
    ],
)
def test_promises(promise, verdicts, message):
    tests = results(WEIGHTED, verdicts)
    verdict, score, groups = summarise(WEIGHTED, tests)
    judgement = Judgement("p", verdict, score, tuple(tests), groups=groups)
    broken = broken_promise(Example("x", Path(), (promise,)), judgement)
    assert broken.startswith(message) if message else not broken
