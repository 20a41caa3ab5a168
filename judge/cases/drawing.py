"""Tests drawn from a reference: those of a problem's recipe, and fresh ones that nobody has seen."""

from itertools import islice
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from judge.cases.interface import Case
from judge.cases.loading import calling, solve
from judge.errors import CannotJudge, InputError
from judge.files import read_data, write_whole
from judge.model import Draw, Group, Problem, Test
from judge.model.problem import tests_of

_FRESH_TESTS = 2


def draw_cases(problem: Problem, draw: Draw, count: int) -> list[Case]:
    if draw.input is not None:
        return [(draw.input, solve(problem, draw.input))]
    with calling(problem) as reference:
        drawn = reference.generate(Random(draw.seed), count, draw.kind, draw.depth, draw.queries)
        cases = msgspec.convert(list(islice(drawn, count)), list[Case])
    if len(cases) < count:
        raise CannotJudge("{}: the reference generated {} cases of {}", problem.reference, len(cases), count)
    return cases


def recipe_cases(problem: Problem) -> dict[str, Case]:
    """The input and answer of each test that the recipe names."""
    cases = {}
    for name, draw in problem.recipe.items():
        try:
            [cases[name]] = draw_cases(problem, draw, 1)
        except InputError as error:
            raise InputError("{} (recipe for {})", error, name) from error
    return cases


def write_recipe(problem: Problem, folder: Path) -> None:
    """Writes the recipe's tests as `folder/NAME.in` and `.ans`; a package's own folder for them is data/."""
    for name in problem.recipe:
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise InputError(
                "{}: the test {} would lie outside {}", problem.folder / "judge.yaml", name, folder
            )
    for name, (text, answer) in recipe_cases(problem).items():
        write_whole(folder / f"{name}.in", text.encode())
        write_whole(folder / f"{name}.ans", answer.encode())


def with_fresh_tests(problem: Problem, seed: str) -> Problem:
    """Adds tests that depend on the seed, so that listing the published answers earns little."""
    if not (problem.trusted and problem.fresh):
        return problem
    used = {read_data(test.input) for test in problem.tests}

    def fresh_for(group: Group, draw: Draw) -> list[Test]:
        rng = Random(f"{seed}/{problem.id}/{group.name}")
        checker_args = tests_of(group)[-1].checker_args
        tests: list[Test] = []
        with calling(problem) as reference:
            enough = len(used) + _FRESH_TESTS
            for text, answer in reference.generate(rng, enough, draw.kind, draw.depth, draw.queries):
                if (data := text.encode()) not in used:
                    used.add(data)
                    name = f"{group.name}/fresh-{len(tests) + 1}"
                    tests.append(Test(name, data, answer.encode(), checker_args=checker_args))
                if len(tests) == _FRESH_TESTS:
                    break
        return tests

    def extended(group: Group) -> Group:
        members = [extended(member) if isinstance(member, Group) else member for member in group.members]
        if draw := problem.fresh.get(group.name):
            members += fresh_for(group, draw)
        return replace(group, members=tuple(members))

    return replace(problem, root=extended(problem.root))
