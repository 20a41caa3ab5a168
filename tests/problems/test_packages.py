import io
import runpy
import sys

import pytest
from msgspec.structs import replace

from judge.model import Draw, Group
from judge.model.problem import tests_of as members_of
from judge.problem.cases import CaseMaker, fresh_tests, recipe_cases, with_tests, write_recipe
from judge.problem.spec import load_problem
from judge.problem.spec.bundled import catalogue
from judge.support.files import read_data
from reference import eightpuzzle, spiralpuzzle
from tools.choose_tests import magic, sliding

NAMES = ["eightpuzzle", "spiralpuzzle", "magicboard"]
each_problem = pytest.mark.parametrize("name", NAMES)


def inputs_of(name):
    return [read_data(test.input).decode() for test in load_problem(name).tests]


def scored_groups(group):
    inner = [member for member in group.members if isinstance(member, Group)]
    return [leaf for member in inner for leaf in scored_groups(member)] if inner else [group]


@pytest.fixture
def validate(monkeypatch):
    def exit_code(problem, data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stopped:
            runpy.run_path(str(problem.input_validators[0]))
        return stopped.value.code

    return exit_code


@each_problem
def test_the_recipe_makes_the_tests_byte_for_byte(name, tmp_path):
    def files(folder):
        found = [path for part in ("sample", "secret") for path in (folder / part).rglob("*.*")]
        return {path.relative_to(folder): path.read_bytes() for path in found}

    problem = load_problem(name)
    write_recipe(CaseMaker(problem), tmp_path)
    assert files(tmp_path) == files(problem.folder / "data")
    assert 30 <= len(set(recipe_cases(CaseMaker(problem)).values())) == len(problem.tests) <= 40


@each_problem
def test_no_constant_output_scores_above_ten(name):
    problem = load_problem(name)
    groups = [group for group in scored_groups(problem.root) if group.name.startswith("secret/")]
    assert sum(group.max_score for group in groups) == 100
    assert {group.aggregation for group in groups} == {"pass-fail"}
    # Outputs that are right for two inputs have as many lines, and end on the same boards.
    uniform = [g for g in groups if len({read_data(test.answer) for test in members_of(g)}) == 1]
    assert sum(group.max_score for group in uniform) <= 10


@each_problem
def test_shipped_fresh_and_generated_inputs_are_valid(name, validate):
    maker = CaseMaker(load_problem(name))
    problem = with_tests(maker.problem, fresh_tests(maker, "seed"))
    generated = maker.cases(Draw(seed=1), 40)
    inputs = [read_data(test.input) for test in problem.tests] + [case.input for case in generated]
    assert {validate(problem, data) for data in inputs} == {42}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *((name, b"") for name in NAMES),
        ("eightpuzzle", b"1 2 3 4 5 6 7 8 x"),
        ("eightpuzzle", b"1 2 3 4 5 6 7 8 x\r\n"),
        ("eightpuzzle", b"1 2 3 4 5 6 7 7 x\n"),
        ("spiralpuzzle", b"123456780\n"),
        ("spiralpuzzle", b"123804766\n"),
        ("spiralpuzzle", b"123804765\n\n"),
        ("magicboard", b"-1\n"),
        ("magicboard", b"11\n1 2 3 4\n8 7 6 5\n-1\n"),
        ("magicboard", b"1\n1 2 3 4\n8 7 6 6\n-1\n"),
        ("magicboard", b"1\n1 2 3 4\n8 7 6 5\n"),
    ],
)
def test_the_input_validators_are_strict(name, data, validate):
    assert validate(load_problem(name), data) == 43


@pytest.mark.parametrize(("name", "past_deepest"), [("eightpuzzle", b"32\n"), ("spiralpuzzle", b"31\n")])
def test_the_answer_validators_accept_only_answers(name, past_deepest, validate):
    problem = load_problem(name)
    answers = replace(problem, input_validators=(problem.folder / "answer_validators" / "validate.py",))
    assert {validate(answers, read_data(test.answer)) for test in problem.tests} == {42}
    assert {validate(answers, data) for data in (b"", b"3", b"03\n", past_deepest)} == {43}


def test_the_catalogue_shows_the_limits_that_are_applied():
    shown = {entry.id: entry.limits.memory_mb for entry in catalogue()}
    assert shown == {name: load_problem(name).limits.memory_mb for name in NAMES}
    assert shown == {"eightpuzzle": 64, "spiralpuzzle": 125, "magicboard": 32}


@pytest.fixture(scope="module")
def solver(tmp_path_factory):
    return sliding.build(tmp_path_factory.mktemp("variants"))


@pytest.mark.parametrize(("name", "module"), [("eightpuzzle", eightpuzzle), ("spiralpuzzle", spiralpuzzle)])
def test_the_tests_kill_every_wrong_sliding_solver_and_no_right_one(name, module, solver):
    wrong, right = sliding.variants(module.PUZZLE), ["order=RDLU", "estimate=manhattan close=pop"]
    kills = sliding.kills(solver, module.PUZZLE, wrong + right, inputs_of(name))
    assert set().union(*kills.values()) == set(wrong)


def test_the_tests_kill_every_wrong_magic_solver_and_no_right_one():
    right = [magic.Variant(), magic.Variant(order="CBA")]
    kills = magic.kills(magic.VARIANTS + right, inputs_of("magicboard"))
    assert set().union(*kills.values()) == set(map(repr, magic.VARIANTS))
