"""The steps of `judge verify`."""

from contextlib import nullcontext

from msgspec.structs import replace

from judge.authoring.verify import checker, data, solutions, wording
from judge.authoring.verify.finding import Finding
from judge.authoring.verify.session import Session, Steps
from judge.authoring.verify.solutions import ExampleResult
from judge.authoring.verify.statement import own_statement
from judge.grade.grader import Grader
from judge.model import Problem, Record
from judge.problem.recoding import recoded
from judge.problem.spec.unit_tests import why_samples_are_mute
from judge.support.messages import Message


class Verification(Record, frozen=True):
    problem: Problem
    findings: list[Finding]
    rows: list[ExampleResult]

    @property
    def sound(self) -> bool:
        return not any(finding.faults for finding in self.findings)


def verify(
    problem: Problem, jobs: int | None = None, steps: Steps = lambda *_: nullcontext(lambda step: None)
) -> Verification:
    with Grader([problem], jobs=jobs) as grader:
        problem = replace(problem, answers_unproven=False)  # a wrong answer is one of the findings
        session = Session(grader.completed(problem, seed=""), grader, steps)
        kind = problem.harness.kind if problem.harness else ""
        findings = list(own_statement(problem))
        if kind not in ("calls", "unit_tests"):
            findings.append(data.valid_inputs(session))
        if why := why_samples_are_mute(session.problem):
            findings.append(
                Finding(Message("the samples show only their verdicts"), remarks=[why], excused=True)
            )
        if kind != "unit_tests":
            findings.append(data.no_repeats(session))
        if problem.reference:
            findings.append(data.right_answers(session))
        if problem.recipe:
            findings.append(data.follows_recipe(session))
        if problem.fresh:
            findings.append(data.fresh_tests_can_be_made(session))
        if not (problem.checker.interactive or kind == "unit_tests"):
            in_utf8 = recoded(session.problem).problem
            findings.append(checker.tells_right_from_wrong(session, in_utf8))
            # A loose comparison gives a constant output nothing, wherever the tests vary.
            if not all(test.is_compared_loosely for test in in_utf8.tests):
                findings.append(checker.no_lucky_constant(session, in_utf8))
            findings += wording.tests_vary(in_utf8)
        rows, not_run = solutions.judge_examples(session)
        findings += [
            solutions.promises_kept(rows, not_run),
            solutions.room_in_time_limit(session, rows),
            *solutions.slow_by_a_margin(session, rows, problem.derive_time_limit),
        ]
    return Verification(session.problem, findings, rows)
