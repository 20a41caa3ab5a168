import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from judge import api
from judge.model import Draw, Track
from judge.problem import cases
from judge.problem.spec import load_problem
from judge.support.errors import CannotJudge, InputError
from judge.support.files import read_data

DOUBLING = """
def solve(text):
    return f"{2 * int(text)}\\n"

def generate(rng, count, kind, depth, queries):
    return [(f"{n}\\n", solve(n)) for n in range(count)]
"""


@pytest.fixture
def own_problem(tmp_path):
    def make(source=DOUBLING):
        folder = tmp_path / "翻倍 #1"
        folder.mkdir(exist_ok=True)
        files = {
            "1.in": "1\n",
            "1.ans": "2\n",
            "judge.yaml": "reference: reference.py",
            "reference.py": source,
        }
        for name, text in files.items():
            (folder / name).write_text(text, "utf-8")
        return load_problem(str(folder))

    return make


def with_fresh_tests(problem, seed):
    return cases.with_tests(problem, cases.fresh_tests(cases.CaseMaker(problem), seed))


def content(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_bundled_reference_is_imported_under_a_private_name():
    reference = cases.load_reference(load_problem("magicboard"))
    assert sys.modules["_judge_reference.magicboard"] is not sys.modules.get("reference.magicboard")
    assert {"strategy", "every_case", "join", "pictures"} <= set(reference.functions)
    assert "join" not in cases.load_reference(load_problem("845")).functions


def test_solving_and_drawing():
    problem = load_problem("spiralpuzzle")
    assert api.solve(problem, "283104765") == "4\n"
    [picture] = cases.pictures(problem, "103824765", None)
    assert picture.tracks == (Track("right", ("1 _ 3/8 2 4/7 6 5", "1 2 3/8 _ 4/7 6 5"), ("2↑",)),)
    with pytest.raises(InputError, match="found 3 characters"):
        api.solve(problem, "123")


def test_a_teachers_reference_is_imported_once_and_again_when_edited(own_problem):
    problem = own_problem("import time; time.sleep(0.05)" + DOUBLING)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(cases.load_reference, [problem] * 4))) == 1
    assert (api.solve(problem, "4"), cases.pictures(problem, "4", None)) == ("8\n", [])
    assert api.solve(own_problem(DOUBLING.replace("2 *", "3 *")), "4") == "12\n"
    assert "__pycache__" not in content(problem.folder)


@pytest.mark.parametrize(
    ("source", "error", "reason"),
    [
        ("def solve(:", InputError, "cannot be imported: SyntaxError"),
        ("\nraise SystemExit(0)", InputError, r"cannot be imported: SystemExit: 0 \(line 2\)"),
        ("def solve(text): ...", InputError, "no function generate"),
        (DOUBLING.replace("2 *", "1 // 0 *"), CannotJudge, r"ZeroDivisionError.*\(line 3\)"),
        (DOUBLING + "solve = int", CannotJudge, "wrong type"),
    ],
)
def test_a_broken_reference_is_named(own_problem, source, error, reason):
    with pytest.raises(error, match=rf"reference\.py: .*{reason}"):
        api.solve(own_problem(source), "4")


def test_a_problem_without_a_reference(own_problem):
    problem = replace(own_problem(), reference=None)
    assert cases.pictures(problem, "4", "5") == []
    with pytest.raises(InputError, match="nothing supplies its answers"):
        api.solve(problem, "4")


def test_a_generated_folder_is_a_problem_with_the_same_checker_and_limits(tmp_path):
    problem = load_problem("魔板")
    cases.generate_folder(cases.CaseMaker(problem), tmp_path / "out", 12, Draw(seed=3, queries=2))
    generated = load_problem(str(tmp_path / "out"))
    assert (tmp_path / "out/judge.yaml").read_bytes() == b"problem: magicboard\n"
    assert (generated.checker, generated.limits, len(generated.tests)) == (
        problem.checker,
        problem.limits,
        12,
    )
    for test in generated.tests:
        assert api.solve(problem, read_data(test.input).decode()).encode() == read_data(test.answer)


def test_a_folder_generated_from_a_teachers_problem_finds_it(own_problem, tmp_path):
    cases.generate_folder(cases.CaseMaker(own_problem()), tmp_path / "out", 2, Draw())
    assert api.solve(load_problem(str(tmp_path / "out")), "21") == "42\n"


def test_generating_again_repairs_but_never_overwrites_or_mixes(tmp_path):
    problem = load_problem("magicboard")
    cases.generate_folder(cases.CaseMaker(problem), tmp_path, 3, Draw())
    before = content(tmp_path)
    (tmp_path / "2.in").write_bytes(b"")
    (tmp_path / "3.ans").unlink()
    cases.generate_folder(cases.CaseMaker(problem), tmp_path, 3, Draw())
    for count, draw, name in [(3, Draw(seed=1), "1.ans"), (2, Draw(), "3.ans")]:
        with pytest.raises(InputError, match=f"holds {name}"):
            cases.generate_folder(cases.CaseMaker(problem), tmp_path, count, draw)
    with pytest.raises(InputError, match="a file, not a folder"):
        cases.generate_folder(cases.CaseMaker(problem), tmp_path / "1.in", 1, Draw())
    assert content(tmp_path) == before


@pytest.mark.parametrize(
    ("count", "draw", "reason"),
    [
        (0, Draw(), "count must be"),
        (10**9, Draw(), "count must be"),
        (1, Draw(queries=0), "a file must have"),
        (10**4, Draw(queries=10**4), "past the limit"),
        (1, Draw(depth=(0, 23)), "depth 23 cannot be had"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, count, draw, reason):
    with pytest.raises(InputError, match=reason):
        cases.generate_folder(cases.CaseMaker(load_problem("magicboard")), tmp_path / "out", count, draw)
    assert content(tmp_path) == {}


def test_a_recipe_cannot_write_outside_its_folder(own_problem, tmp_path):
    problem = replace(own_problem(), recipe={"../escaped": Draw(input="1")})
    with pytest.raises(InputError, match="outside"):
        cases.write_recipe(cases.CaseMaker(problem), tmp_path / "data")


@pytest.mark.parametrize(("name", "file"), [("secret/1", "notes.txt"), ("easy/1", "problem.yaml")])
def test_a_recipe_writes_no_test_where_it_would_not_be_read(own_problem, name, file):
    problem = replace(own_problem(), recipe={name: Draw(input="1")})
    (problem.folder / file).touch()
    with pytest.raises(InputError, match="would not be read"):
        cases.write_recipe(cases.CaseMaker(problem), problem.folder / "data")
    assert not (problem.folder / "data").exists()


@pytest.mark.parametrize("name", ["eightpuzzle", "spiralpuzzle", "magicboard"])
def test_fresh_tests_depend_on_the_seed_alone_and_repeat_nothing(name):
    problem = load_problem(name)
    extended = with_fresh_tests(problem, "one")
    assert extended == with_fresh_tests(problem, "one") != with_fresh_tests(problem, "two")
    added = [test for test in extended.tests if test not in problem.tests]
    assert [test.name for test in added] == [f"{group}/fresh-{n}" for group in problem.fresh for n in (1, 2)]
    assert len({read_data(test.input) for test in extended.tests}) == len(extended.tests)
    assert all(api.solve(problem, test.input.decode()).encode() == test.answer for test in added)


def test_a_group_with_no_room_gets_only_what_is_left():
    problem = replace(load_problem("eightpuzzle"), fresh={"secret/basic": Draw(depth=(0, 1))})
    assert with_fresh_tests(problem, "one") == problem


def test_a_strangers_reference_reaches_installed_packages_and_no_file(own_problem, tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    source = f"""{DOUBLING}
import msgspec
calls = []
def solve(text):
    print("chatter")
    calls.append(text)
    try:
        return open({str(secret)!r}, text).read()
    except OSError:
        return msgspec.json.encode(calls).decode()
"""
    problem = own_problem(source)
    assert [api.solve(problem, mode) for mode in ("r", "w+")] == ['["r"]', '["r","w+"]']
    assert api.solve(api.load_problem(problem, trust_reference=True), "r") == "private"


def test_a_reference_that_dies_is_named_and_started_again(own_problem):
    problem = own_problem(DOUBLING + "import os\ndef solve(text): return text or os._exit(7)")
    with pytest.raises(CannotJudge, match=r"reference\.py: the reference failed: exit code 7"):
        api.solve(problem, "")
    assert api.solve(problem, "4") == "4"


def test_without_a_sandbox_a_reference_must_be_trusted(own_problem, monkeypatch):
    problem = own_problem()
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CannotJudge, match="--trust-reference"):
        api.solve(problem, "4")
    assert api.solve(api.load_problem(problem, trust_reference=True), "4") == "8\n"
