"""Answers, pictures and new tests, from a problem's reference, solution and generator."""

from judge.problem.cases.folder import generate_folder
from judge.problem.cases.fresh import fresh_tests, with_tests
from judge.problem.cases.maker import Case, CaseMaker
from judge.problem.cases.recipe import recipe_cases, write_recipe
from judge.problem.cases.reference import Reference, load_reference, picture_of_failure, pictures

__all__ = [
    "Case",
    "CaseMaker",
    "Reference",
    "fresh_tests",
    "generate_folder",
    "load_reference",
    "picture_of_failure",
    "pictures",
    "recipe_cases",
    "with_tests",
    "write_recipe",
]
