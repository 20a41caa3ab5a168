"""The steps of `judge verify`."""

from collections.abc import Callable

from judge.grade import Grader
from judge.model import Problem, Record, TestResult
from judge.verify import checker, data, solutions
from judge.verify.finding import Finding
from judge.verify.solutions import Row


class Verification(Record, frozen=True):
    problem: Problem
    findings: list[Finding]
    rows: list[Row]

    @property
    def sound(self) -> bool:
        return not any(finding.faults for finding in self.findings)


def verify(
    problem: Problem, jobs: int | None = None, on_result: Callable[[TestResult], None] = lambda result: None
) -> Verification:
    with Grader([problem], jobs=jobs) as grader:
        findings = [data.valid_inputs(problem, grader), data.no_repeats(problem), data.right_answers(problem)]
        if problem.recipe:
            findings.append(data.follows_recipe(problem))
        if not problem.checker.interactive:
            findings += [
                checker.tells_right_from_wrong(problem, grader),
                checker.no_lucky_constant(problem, grader),
            ]
        problem = grader.with_time_limit(problem)
        rows, not_run = solutions.judge_examples(problem, grader, on_result)
    findings += [solutions.promises_kept(rows, not_run), solutions.room_in_time_limit(problem, rows)]
    return Verification(problem, findings, rows)
