"""From the verdicts of tests to a program's verdict and score."""

from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path
from typing import NamedTuple

from judge.model import (
    Example,
    Group,
    GroupResult,
    Judged,
    Judgement,
    Limits,
    Problem,
    Promise,
    Scoring,
    Test,
    TestResult,
    Verdict,
)
from judge.model.problem import aggregate, tests_of
from judge.support.messages import NOTHING, Message

_SLACK = 1 + 1e-6  # checkers print their scores rounded

# A promise knows only the ICPC format's four verdicts.
_PROMISED_AS: dict[Verdict, Verdict] = {"MLE": "RE", "OLE": "WA"}


def summarise(
    problem: Problem, results: Sequence[TestResult]
) -> tuple[Verdict, float | None, tuple[GroupResult, ...]]:
    """The verdict, the score out of 100, and the score of each group."""
    tally = _Tally(problem, results)
    failures = [r.verdict for r in results if r.verdict and r.verdict != "AC"]
    faulty = "JE" in failures or bool(tally.fault) or not (failures or tally.outcomes[""].passed)
    groups = tuple(
        GroupResult(
            group.name,
            None if faulty else _rounded(tally.outcomes[group.name].points * scale, group.max_score * scale),
            round(group.max_score * scale, 2),
        )
        for group, scale in _shown_groups(problem.root, 100 / problem.root.max_score)
    )
    if faulty:
        return "JE", None, groups
    score = _rounded(tally.outcomes[""].points * 100 / problem.root.max_score, 100)
    return failures[0] if failures else "AC", score, groups


def unrounded_score(problem: Problem, results: Sequence[TestResult]) -> float:
    """What `summarise` rounds. A total is made from these, so that it is rounded only once."""
    return _Tally(problem, results).outcomes[""].points * 100 / problem.root.max_score


def judged_on(problem: Problem, judgement: Judgement) -> Judged:
    score = judgement.score
    unrounded = unrounded_score(problem, judgement.tests) if score and score < 100 else score
    return Judged(judgement, None if unrounded == score else unrounded)


def scoring_of(node: Group | Test) -> Scoring:
    if isinstance(node, Test):
        return Scoring(node.name, node.worth, sample=node.sample)
    points = node.max_score if node.max_score < inf else None  # JSON has no infinity
    rules = node.aggregation, node.requires, node.accepts, node.stops_at_rejection
    return Scoring(node.name, points, tuple(map(scoring_of, node.members)), False, *rules)


def problem_scored_by(root: Scoring) -> Problem:
    """It is good for nothing but working out a score."""

    def group(node: Scoring) -> Group:
        members = tuple(
            Test(each.name, b"", b"", each.sample, worth=each.points) if each.members is None else group(each)
            for each in node.members or ()
        )
        rules = node.aggregation, node.requires, node.accepts, node.stops_at_rejection
        return Group(node.name, members, inf if node.points is None else node.points, *rules)

    return Problem("", Path(), {}, Limits(0, 0), group(root))


def impossible_score(problem: Problem, results: Sequence[TestResult]) -> Message:
    """Why `summarise` says JE although no test does. Empty if the checker's scores are in range."""
    return _Tally(problem, results).fault


def skip_scopes(problem: Problem) -> dict[str, str]:
    """For each test whose failure loses a whole group, that group's name."""

    def scopes(group: Group) -> Iterator[tuple[str, str]]:
        # Under "any", a later test could still get the group accepted, which its parent may need.
        all_or_nothing = group.accepts == "all" or (
            group.accepts == "always" and group.aggregation in ("min", "pass-fail")
        )
        for member in group.members:
            if isinstance(member, Group):
                yield from scopes(member)
            elif all_or_nothing:
                yield member.name, group.name

    return dict(scopes(problem.root))


def broken_promise(example: Example, judgement: Judgement) -> Message:
    """How an example solution did other than its package says. Empty if it did just that."""
    if judgement.verdict == "CE":
        return Message("does not compile")
    if judgement.verdict == "JE":
        return Message("could not be judged")
    return next(filter(None, (_breach(promise, judgement) for promise in example.promises)), NOTHING)


class _Outcome(NamedTuple):
    points: float
    passed: bool  # every test in it
    accepted: bool  # by its group's own rule


class _Tally:
    """Scores the whole tree, in the problem's own points."""

    def __init__(self, problem: Problem, results: Sequence[TestResult]) -> None:
        self.partial_credit = problem.partial_credit
        self.results = {result.name: result for result in results}
        self.outcomes: dict[str, _Outcome] = {}
        self.fault = NOTHING
        self.group(problem.root, blocked=False)

    def group(self, group: Group, blocked: bool) -> _Outcome:
        """A blocked group earns nothing, and neither do the groups within it."""
        blocked = blocked or not all(self.outcomes[name].passed for name in group.requires)
        members: list[_Outcome] = []
        counted: list[_Outcome] = []
        stopped = False
        for member in group.members:
            if isinstance(member, Group):
                members.append(self.group(member, blocked or stopped))
            else:
                members.append(self.test(member, group))
            if not stopped:
                counted.append(members[-1])
                stopped = group.stops_at_rejection and not members[-1].accepted
        passed = not blocked and all(m.passed for m in members)
        verdicts = [m.accepted for m in counted]
        rule = {"always": True, "all": all(verdicts), "any": any(verdicts) or not verdicts}
        accepted = not blocked and rule[group.accepts]
        if not (accepted and counted and group.max_score):
            points = 0.0
        elif group.aggregation == "pass-fail":
            points = group.max_score * passed
        else:
            points = aggregate(group.aggregation, [m.points for m in counted])
        self.outcomes[group.name] = _Outcome(self.within(points, group.max_score, group), passed, accepted)
        return self.outcomes[group.name]

    def test(self, test: Test, group: Group) -> _Outcome:
        result = self.results.get(test.name)
        if result is None or result.verdict not in ("AC", "WA"):
            return _Outcome(0, False, False)
        passed = result.verdict == "AC"
        share = group.max_score / (len(group.members) if group.aggregation == "sum" else 1)
        worth = share if test.worth is None else test.worth
        points = worth * passed
        if self.partial_credit != "none" and group.max_score and group.aggregation != "pass-fail":
            if result.points is not None:
                points = result.points
            elif result.fraction is not None:
                points = result.fraction * worth
        most = worth if self.partial_credit == "bounded" else float("inf")
        return _Outcome(self.within(points, most, test), passed, passed)

    def within(self, points: float, most: float, node: Group | Test) -> float:
        if 0 <= points <= most * _SLACK:
            return min(points, most)
        where = node.name or Message("the problem")
        self.fault = self.fault or Message(
            "the checker gave {} points for {}, which is worth {}", points, where, most
        )
        return 0


def _shown_groups(group: Group, scale: float) -> Iterator[tuple[Group, float]]:
    """The outermost groups that the author made, each with what one of its points is worth out of 100."""
    if group.aggregation == "avg":
        scale /= max(len(group.members), 1)
    for member in group.members:
        if not isinstance(member, Group):
            continue
        if member.name == "secret" and member.aggregation != "pass-fail":  # the ICPC format's own folder
            yield from _shown_groups(member, scale)
        elif member.max_score < float("inf") and (
            member.max_score or not all(t.sample for t in tests_of(member))
        ):
            yield member, scale


def _rounded(score: float, full: float) -> float:
    """Only a full score is shown as one."""
    if score >= full - 1e-7:
        return float(round(full, 2))
    return max(0.0, min(round(score, 2), round(round(full, 2) - 0.01, 2)))


def _breach(promise: Promise, judgement: Judgement) -> Message:
    tests = [t for t in judgement.tests if not promise.scope or t.name in promise.scope]
    verdicts = {t.name: _PROMISED_AS.get(t.verdict, t.verdict) for t in tests if t.verdict}
    for test in tests:
        if promise.permitted and test.verdict and verdicts[test.name] not in promise.permitted:
            return Message(
                "got {} on {}, where only {} is permitted",
                test.verdict,
                test.name,
                _either(promise.permitted),
            )
    if promise.required and promise.required.isdisjoint(verdicts.values()):
        return Message("must get {} on some test, but did not", _either(promise.required))
    if promise.message and not any(promise.message in test.message for test in tests):
        return Message("no message of the checker holds {}", repr(promise.message))
    if promise.score:
        low, high = (round(bound, 2) for bound in promise.score)
        whole = not promise.scope or "secret" in promise.scope
        scores = (
            [judgement.score] if whole else [g.score for g in judgement.groups if g.name in promise.scope]
        )
        for score in scores:
            if score is not None and not low <= score <= high:
                return Message("scored {}, outside {} to {}", score, low, high)
    return NOTHING


def _either(verdicts: frozenset[Verdict]) -> str:
    first, *rest = sorted(verdicts)
    return Message("{} or {}", first, _either(frozenset(rest))) if rest else first
