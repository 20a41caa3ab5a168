"""What must hold of a problem's example solutions."""

from collections.abc import Callable

from judge.grade import Grader, Job
from judge.grade.examples import runnable
from judge.messages import Message, joined
from judge.model import Example, Judgement, Problem, Record, TestResult
from judge.scoring import broken_promise
from judge.verify.finding import Finding


class Row(Record, frozen=True):
    example: Example
    judgement: Judgement

    @property
    def slowest_s(self) -> float:
        return max((test.time_ms or 0 for test in self.judgement.tests), default=0) / 1000


def judge_examples(
    problem: Problem, grader: Grader, on_result: Callable[[TestResult], None]
) -> tuple[list[Row], list[Message]]:
    """Also says which could not be run, for want of their language."""
    examples, not_run = runnable(problem.examples, grader.host)
    jobs = [
        Job(problem, source, skips=not any(promise.scope for promise in example.promises))
        for example, source in examples.items()
    ]
    judgements = dict(grader.grade_all(jobs, on_result))
    return [Row(example, judgements[index]) for index, example in enumerate(examples)], not_run


def promises_kept(rows: list[Row], not_run: list[Message]) -> Finding:
    faults = [
        joined([row.example.name, why, row.judgement.message], ": ")
        for row in rows
        if (why := broken_promise(row.example, row.judgement))
    ]
    remarks = not_run if rows or not_run else [Message("the problem has no example solutions")]
    return Finding(
        Message("each example solution gets the verdict that it promises"), faults, remarks, bool(rows)
    )


def room_in_time_limit(problem: Problem, rows: list[Row]) -> Finding:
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
