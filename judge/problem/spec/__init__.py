"""Loads a problem from any of the layouts in docs/problem-formats.md."""

from judge.problem.spec.assemble import room_for_answers
from judge.problem.spec.bundled import catalogue
from judge.problem.spec.icpc.package import is_package
from judge.problem.spec.load import (
    bundled_problems,
    derived_time_limit,
    is_contest,
    load_problem,
    load_problems,
    load_recipe,
)
from judge.problem.spec.unit_tests import with_unit_tests

__all__ = [
    "bundled_problems",
    "catalogue",
    "derived_time_limit",
    "is_contest",
    "is_package",
    "load_problem",
    "load_problems",
    "load_recipe",
    "room_for_answers",
    "with_unit_tests",
]
