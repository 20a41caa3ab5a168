import pytest

from judge.problem.spec import bundled_problems, catalogue, load_problem
from judge.support import paths
from judge.support.errors import InputError
from tests.problem.spec.folders import MODERN, cases, load, names, refusal, write


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("Magic_Board", "magicboard"),
        ("845", "eightpuzzle"),
        ("p1379", "spiralpuzzle"),
        ("魔板", "magicboard"),
    ],
)
def test_ids_and_aliases(name, id):
    problem = load_problem(name)
    assert (problem.id, problem.trusted) == (id, True)


def test_the_catalogue_agrees_with_the_problems():
    listed = [(e.id, e.titles, e.aliases, e.limits) for e in catalogue()]
    assert listed == [(p.id, p.titles, p.aliases, p.limits) for p in bundled_problems()]
    assert len(listed) >= 3


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("magicbord", "Did you mean magicboard?"),
        ("zzz", "The bundled problems are eightpuzzle, "),
        ("", "not a bundled problem"),
        ("no/magicboard", "no such folder"),
        ("a\0b", "not a bundled problem"),
        ("x" * 5000, "not a bundled problem"),
        (__file__, "a problem is a folder"),
    ],
)
def test_a_name_that_is_no_problem(name, message):
    with pytest.raises(InputError, match=message):
        load_problem(name)


def test_a_folder_takes_a_bundled_name_only_if_it_holds_tests(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"magicboard/main.cpp": ""})
    assert load_problem("magicboard").trusted
    write(tmp_path, cases("magicboard/1"))
    assert not load_problem("magicboard").trusted


def test_limits_can_be_overridden():
    limits = load_problem("845", time_limit=2.5, memory_limit=10).limits
    assert (limits.time_s, limits.memory_mb) == (2.5, 10)
    for bad in (0, -1, float("nan"), float("inf")):
        with pytest.raises(InputError, match="time limit"):
            load_problem("845", time_limit=bad)


def test_generated_tests_take_their_problems_checker_and_limits(tmp_path):
    original = load_problem("magicboard")
    problem = load(tmp_path / "magicboard", {"judge.yaml": "problem: magicboard", **cases("1", "2")})
    for field in ("id", "aliases", "checker", "limits", "input_validators", "reference", "translations"):
        assert getattr(problem, field) == getattr(original, field)
    assert (names(problem), problem.trusted) == (["1", "2"], True)
    assert not (problem.recipe or problem.fresh or problem.examples)


def test_generated_tests_of_a_package_without_a_time_limit(tmp_path):
    package = {"problem.yaml": "validator_flags: float_tolerance 1", "submissions/accepted/a.py": ""}
    write(tmp_path / "p", package | cases("data/secret/1"))
    problem = load(tmp_path / "more", {"judge.yaml": "problem: ../p", **cases("7")})
    assert (problem.id, problem.tests[0].checker_args) == ("p", ("float_tolerance", "1"))
    assert (problem.derive_time_limit, problem.examples[0].time_bound) == (True, "lower")


def test_nothing_that_a_folder_says_makes_it_trusted(tmp_path):
    own = {"judge.yaml": "problem: magicboard\nreference: own.py", "own.py": "", **cases("1")}
    assert not load(tmp_path / "a", own).trusted
    package = {"problem.yaml": MODERN, **cases("data/secret/1")}
    assert not load(tmp_path / "problems/magicboard", package).trusted
    assert "unknown key trusted" in refusal(tmp_path / "b", package | {"judge.yaml": "trusted: true"})
    assert "only a bare folder" in refusal(tmp_path / "c", package | {"judge.yaml": "problem: 845"})


def test_folders_that_name_each_other(tmp_path):
    write(tmp_path / "a", {"judge.yaml": "problem: ../b", **cases("1")})
    assert "circle" in refusal(tmp_path / "b", {"judge.yaml": "problem: ../a", **cases("1")})


def test_a_reference_is_bundled_or_in_the_folder(tmp_path):
    assert load_problem("845").reference.parent == paths.bundled("reference")
    write(tmp_path, {"outside.py": ""})
    for name in ("../outside.py", "absent", "../judge/api"):
        assert "reference: " in refusal(tmp_path / "p", {"judge.yaml": f"reference: {name}", **cases("1")})
