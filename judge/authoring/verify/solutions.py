"""What must hold of a problem's example solutions."""

from collections.abc import Iterator

from judge.authoring.verify.finding import Finding
from judge.authoring.verify.session import Session
from judge.grade.job import Job
from judge.grade.preparation.examples import runnable
from judge.grade.runs import result_of
from judge.model import Example, Judgement, Record, Source
from judge.problem.scoring import broken_promise
from judge.support.messages import NOTHING, Message, joined


class ExampleResult(Record, frozen=True):
    example: Example
    source: Source
    judgement: Judgement

    @property
    def slowest_s(self) -> float:
        return max((test.time_ms or 0 for test in self.judgement.tests), default=0) / 1000


def judge_examples(session: Session) -> tuple[list[ExampleResult], list[Message]]:
    """Also says which could not be run, for want of their language."""
    problem, grader = session.problem, session.grader
    examples, not_run = runnable(problem.examples, grader.host)
    jobs = [
        Job(problem, source, skips=not any(promise.scope for promise in example.promises), shares_jvm=False)
        for example, source in examples.items()
    ]
    with session.steps(Message("Running example solutions"), len(jobs) * len(problem.tests)) as on_result:
        judgements = dict(grader.grade_all(jobs, on_result))
    return [
        ExampleResult(*example, judgements[index]) for index, example in enumerate(examples.items())
    ], not_run


def promises_kept(rows: list[ExampleResult], not_run: list[Message]) -> Finding:
    faults = [
        joined([row.example.name, why, row.judgement.message], ": ")
        for row in rows
        if (why := broken_promise(row.example, row.judgement))
    ]
    remarks = not_run if rows or not_run else [Message("the problem has no example solutions")]
    return Finding(
        Message("each example solution gets the verdict that it promises"), faults, remarks, bool(rows)
    )


def room_in_time_limit(session: Session, rows: list[ExampleResult]) -> Finding:
    problem = session.problem
    claim = Message("the time limit of {} s leaves room", problem.limits.time_s)
    multiplier = problem.timing.multiplier
    used = [
        (row.slowest_s / row.judgement.limits.time_s, row)
        for row in rows
        if row.example.time_bound == "lower" and row.judgement.limits
    ]
    if not used:
        return Finding(claim, checked=False)
    faults = [
        Message(
            "{} takes {} s, {} of its limit; at most {} is safe",
            row.example.name,
            f"{row.slowest_s:.2f}",
            f"{share:.0%}",
            f"{1 / multiplier:.0%}",
        )
        for share, row in used
        if share * multiplier > 1
    ]
    return Finding(
        Message(
            "{} (the slowest accepted solution uses {})", claim, f"{max(share for share, _ in used):.0%}"
        ),
        faults,
    )


def slow_by_a_margin(
    session: Session, rows: list[ExampleResult], limit_is_derived: bool
) -> Iterator[Finding]:
    """Or a slow solution's verdict would depend on the machine."""
    problem, margin = session.problem, session.problem.timing.margin
    slow = [row for row in rows if row.example.time_bound == "upper" and _timed_out(row)]
    relaxed = problem.limited_to(problem.limits.time_s * margin)

    def fault(row: ExampleResult) -> Message:
        assert row.judgement.limits
        limit_s = row.judgement.limits.time_s
        if row.slowest_s >= limit_s * margin:  # a time-out runs on past the limit, so this is usual
            return NOTHING
        exercise = session.grader.exercise(Job(relaxed, row.source))
        slowest_s = 0.0
        for test, first in zip(exercise.problem.tests, row.judgement.tests, strict=True):
            if first.verdict in ("TLE", None):
                if (result := result_of(exercise, test)).verdict in ("TLE", "MLE", "RE"):
                    return NOTHING
                slowest_s = max(slowest_s, (result.time_ms or 0) / 1000)
        return Message(
            "{} takes {} s, {} of its limit; at least {} is safe",
            *(row.example.name, f"{slowest_s:.2f}", f"{slowest_s / limit_s:.0%}", f"{margin:.0%}"),
        )

    if slow:
        close = list(filter(None, session.map(Message("Timing slow solutions"), fault, slow)))
        claim = Message("each slow solution takes at least {} times the limit", margin)
        # A derived limit is this machine's, and not the setter's choice.
        yield (
            Finding(claim, remarks=close, excused=bool(close)) if limit_is_derived else Finding(claim, close)
        )


def _timed_out(row: ExampleResult) -> bool:
    return any(test.verdict == "TLE" for test in row.judgement.tests)
