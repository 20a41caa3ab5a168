"""The one step between loading a problem and grading it: fresh tests, missing answers, a derived limit."""

from collections.abc import Callable

from msgspec.structs import replace

from judge.model import Problem, Record, Test
from judge.problem.cases import CaseMaker, fresh_tests, with_tests
from judge.problem.recoding import recoded
from judge.problem.spec import room_for_answers, with_unit_tests
from judge.support.errors import InputError


class Completion(Record, frozen=True):
    """What a problem lacked. It holds no path, so it may be made on another machine."""

    fresh: dict[str, list[Test]]  # by group name
    answers: dict[str, bytes]  # by test name
    time_s: float | None = None
    unit_tests: tuple[Test, ...] = ()
    package_versions: tuple[str, ...] = ()
    transcripts: dict[str, bytes] = {}  # by the name of a call, or of a driver's test

    def applied(self, problem: Problem) -> Problem:
        if self.unit_tests:
            problem = with_unit_tests(problem, self.unit_tests)
        if problem.harness:
            problem = replace(problem, harness=replace(problem.harness, ready=True))
        problem = with_tests(problem, self.fresh).with_each_test(
            lambda test: replace(
                test,
                answer=self.answers.get(test.name, test.answer),
                transcript=self.transcripts.get(test.name, test.transcript),
            )
        )
        problem = replace(problem, package_versions=self.package_versions, answers_unproven=False)
        if self.answers:
            room_mb = room_for_answers(problem.tests, problem.limits.output_mb)
            problem = replace(problem, limits=replace(problem.limits, output_mb=room_mb))
        return problem.limited_to(self.time_s) if self.time_s else problem


def is_complete(problem: Problem, seed: str) -> bool:
    if problem.answers_unproven or (problem.harness and not problem.harness.ready):
        return False
    if problem.packages and not problem.package_versions:
        return False
    return not (problem.derive_time_limit or (seed and problem.fresh) or problem.unanswered)


def completion(maker: CaseMaker, seed: str, measure_time_limit: Callable[[Problem], float]) -> Completion:
    """Without a `seed`, there are no fresh tests."""
    fresh = fresh_tests(maker, seed) if seed else {}
    problem = with_tests(maker.problem, fresh)
    unanswered = recoded(problem).problem.unanswered if problem.unanswered else []

    def answer(test: Test) -> bytes:
        try:
            return maker.answer(test, cached=True)
        except InputError as error:
            raise (
                error if problem.solutions else InputError("{}: {}: {}", problem.id, test.name, error)
            ) from None

    answers = dict(zip((test.name for test in unanswered), maker.map(answer, unanswered), strict=True))
    is_silent = 0 < len(answers) == len(problem.tests) and not any(map(bytes.strip, answers.values()))
    if is_silent and not (problem.checker.programs or any(test.expected for test in problem.tests)):
        raise InputError(
            "{}: the solution prints nothing on any test, so any silent program would pass", problem.folder
        )
    made = Completion(fresh, answers, package_versions=problem.package_versions)
    if problem.solutions and problem.harness and problem.harness.kind in ("calls", "driver"):
        transcripts = maker.map(maker.transcript, tests := recoded(problem).problem.tests)
        made = replace(made, transcripts=dict(zip((test.name for test in tests), transcripts, strict=True)))
    if problem.derive_time_limit:
        return replace(made, time_s=measure_time_limit(made.applied(maker.problem)))
    return made
