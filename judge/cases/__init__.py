"""Answers, pictures and new tests, all from a problem's reference."""

from judge.cases.drawing import recipe_cases, with_fresh_tests, write_recipe
from judge.cases.folder import generate_folder
from judge.cases.interface import Enumerable, Illustrated, Joinable, Reference, Shrinkable
from judge.cases.loading import calling, load_reference, picture_of_failure, pictures, solve

__all__ = [
    "Enumerable",
    "Illustrated",
    "Joinable",
    "Reference",
    "Shrinkable",
    "calling",
    "generate_folder",
    "load_reference",
    "picture_of_failure",
    "pictures",
    "recipe_cases",
    "solve",
    "with_fresh_tests",
    "write_recipe",
]
