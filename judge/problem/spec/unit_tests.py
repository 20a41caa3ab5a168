"""Gives a problem the unit tests that were found in the teacher's file."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.model import Group, Problem, Test
from judge.problem.spec.harness import with_samples
from judge.problem.spec.judge_yaml import FILE_NAME
from judge.problem.spec.weights import weighted_root


def with_unit_tests(problem: Problem, tests: Sequence[Test]) -> Problem:
    harness, file = problem.harness, problem.folder / FILE_NAME
    assert harness
    problem = with_samples(replace(problem, root=Group("", tuple(tests))), harness.samples, file)
    return (
        replace(problem, root=weighted_root(problem, harness.weights, file)) if harness.weights else problem
    )
