import pytest

from judge.model import TestResult
from judge.problem.scoring import skip_scopes, summarise
from judge.problem.spec import load_recipe
from tests.problem.spec.folders import MODERN, cases, load, names, refusal, score, write

DATA = cases("data/sample/1", "data/secret/a/1", "data/secret/a/2", "data/secret/b-1", "data/secret/b-2")
PACKAGE = DATA | {"problem.yaml": MODERN}
WEIGHTS = {"judge.yaml": "groups: {secret/b: 3, secret/a/: 1}"}


@pytest.mark.parametrize("version", ["", MODERN])
def test_each_group_is_all_or_nothing_and_scaled_to_100(tmp_path, version):
    problem = load(tmp_path, DATA | WEIGHTS | {"problem.yaml": version})
    assert names(problem) == ["sample/1", "secret/a/1", "secret/a/2", "secret/b-1", "secret/b-2"]
    assert [score(problem, name) for name in names(problem)] == [100, 75, 75, 25, 25]
    groups = summarise(problem, [TestResult(name, "AC", 0, 0, "") for name in names(problem)])[2]
    assert [(group.name, group.max_score) for group in groups] == [("secret/a", 25), ("secret/b", 75)]
    assert skip_scopes(problem)["secret/b-2"] == "secret/b"


def test_a_bare_folder_can_have_groups(tmp_path):
    problem = load(tmp_path, cases("easy1", "easy2", "hard1") | {"judge.yaml": "groups: {easy: 1, hard: 4}"})
    assert [score(problem, name) for name in names(problem)] == [80, 80, 20]


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        ("{secret/a: 1}", "secret/b-1 lies in no group"),
        ("{secret/a: 1, secret: 1}", "secret/a/1 lies in both 'secret/a' and 'secret'"),
        ("{a: 1, b: 1}", "no secret test's name begins with 'a'; the first is secret/a/1"),
        ("{secret: 1, sample: 1}", "no secret test's name begins with 'sample'"),
        ("{secret: 0}", "no group has a weight above 0"),
        ("{'': 1}", "a group needs a name"),
        ("{secret: -1}", "groups"),
        ("{secret: many}", "groups"),
    ],
)
def test_faulty_groups_are_refused(tmp_path, groups, cause):
    message = refusal(tmp_path, PACKAGE | {"judge.yaml": f"groups: {groups}"})
    assert "judge.yaml" in message
    assert cause in message


@pytest.mark.parametrize("version", ["", MODERN])
def test_groups_do_not_overrule_a_scoring_package(tmp_path, version):
    files = DATA | WEIGHTS | {"problem.yaml": version + "type: scoring"}
    assert "already gives its tests scores" in refusal(tmp_path, files)


def test_the_recipe_loads_before_its_groups_have_tests(tmp_path):
    files = {"judge.yaml": "groups: {secret/a: 1}\nrecipe: {secret/a/1: {seed: 1}}"}
    assert list(load_recipe(write(tmp_path, files)).recipe) == ["secret/a/1"]
