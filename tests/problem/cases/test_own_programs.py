"""A solution, a generator and a checker in any language."""

import pytest
from msgspec.structs import replace

from judge import api
from judge.grade.job import Job
from judge.problem import cases
from judge.problem.spec import load_problem, load_recipe
from judge.support.errors import InputError
from tests.helpers import SUM_C, SUM_PY, judge, results, source, write

GENERATOR = """import random, sys
random.seed(sys.argv[1])
most = int(sys.argv[2]) if sys.argv[2:] else 1000
print(random.randint(most // 2, most), random.randint(most // 2, most))
"""
FILES = {"1.in": "1 2\n", "2.in": "20 22\r\n", "sum.c": SUM_C, "gen.py": GENERATOR}
KEYS = "solution: sum.c\ngenerator: gen.py\n"


def load(folder, files=(), keys=KEYS):
    return load_problem(str(write(folder, FILES | {"judge.yaml": keys} | dict(files))))


def answers(problem):
    return [test.answer for test in problem.tests]


def test_the_solution_supplies_only_the_missing_answers(grader, tmp_path):
    assert answers(grader.completed(load(tmp_path, {"1.ans": " 3"}))) == [tmp_path / "1.ans", b"42\n"]
    assert not (tmp_path / "2.ans").exists()


@pytest.mark.parametrize("more", [{}, {"1.ans": "3"}])
def test_an_answer_that_the_solution_contradicts_stops_the_grading(grader, tmp_path, more):
    with pytest.raises(InputError, match=r"(?s)fails on test 2: .*printed 42, expected 24.*2\.ans"):
        grader.completed(load(tmp_path, {"2.ans": "24"} | more))


@pytest.mark.parametrize(
    ("name", "code", "keys"),
    [
        ("near.py", "print(sum(map(int, input().split())) + 1e-9)", "tolerance: 0.001"),
        ("slow.c", "int main() { for (;;); }", "time_limit: 0.05"),
        ("deep.py", "def f(): f()\nf()", ""),
        ("unknown.hs", "main = print 0", ""),
    ],
)
def test_a_solution_that_shows_no_answer_wrong_stops_nothing(grader, tmp_path, monkeypatch, name, code, keys):
    problem = load(tmp_path, {name: code, "1.ans": "3", "2.ans": "42"}, f"solution: {name}\n{keys}")
    assert answers(grader.completed(problem)) == [tmp_path / "1.ans", tmp_path / "2.ans"]
    monkeypatch.setattr(grader, "grade", lambda job: pytest.fail("the solution is run again"))
    grader.completed(problem)


def test_an_answer_is_kept_until_the_solution_or_its_input_changes(grader, tmp_path):
    files, keys = {"clock.py": "import time; print(time.time_ns())"}, "solution: clock.py"
    first = answers(grader.completed(load(tmp_path, files, keys)))
    second = answers(grader.completed(load(tmp_path, files | {"2.in": "5 5"}, keys)))
    third = answers(grader.completed(load(tmp_path, {"clock.py": files["clock.py"] + " "}, keys)))
    assert first[0] == second[0] != third[0]
    assert first[1] != second[1]


def test_a_long_answer_in_a_named_file_is_whole_and_leaves_room(grader, tmp_path):
    code = "open('out.txt', 'w').write('7 ' * 5_000_000)"
    problem = grader.completed(load(tmp_path, {"a.py": code}, "solution: a.py\noutput_file: out.txt"))
    assert (len(problem.tests[0].answer), problem.limits.output_mb) == (10_000_000, 20)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (
            "print(1 // (int(input().split()[0]) - 20))",
            "(?s)a.py: the solution fails on test 2: .*ZeroDivision",
        ),
        ("print(", "a.py: the solution cannot be used: it does not compile"),
        ("def add(a, b): return a + b", "prints nothing on any test"),
    ],
)
def test_a_failing_solution_is_the_teachers_error(grader, tmp_path, code, said):
    with pytest.raises(InputError, match=said):
        grader.completed(load(tmp_path, {"a.py": code}, "solution: a.py"))


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("", "1.in: has no .ans or .out file beside it.*`solution: model.py`"),
        ("reference: sum.c", "write `solution: sum.c`"),
        ("solution: ../sum.c", "solution: there is no"),
        ("solution: .", "solution: there is no"),
    ],
)
def test_a_refusal_says_what_to_do(tmp_path, keys, said):
    with pytest.raises(InputError, match=said):
        load(write(tmp_path, FILES) / "p", keys=keys)


def test_an_accepted_solution_serves_where_none_is_named(grader, tmp_path):
    files = {
        "problem.yaml": "name: Sum",
        "judge.yaml": "generator: gen.py\nrecipe: {secret/big: {args: [2000000]}, secret/1: {input: 1 2}}",
        "gen.py": GENERATOR,
        "submissions/accepted/a.hs": "main",
        "submissions/accepted/sum.c": SUM_C,
        "submissions/wrong_answer/a.c": "int main() {}",
    }
    cases.write_recipe(grader.case_maker(load_recipe(str(write(tmp_path, files)))), tmp_path / "data")
    a, b = map(int, (tmp_path / "data/secret/big.in").read_text().split())
    assert (a >= 10**6, (tmp_path / "data/secret/big.ans").read_text()) == (True, f"{a + b}\n")
    (tmp_path / "data/secret/1.ans").unlink()
    problem = grader.completed(load_problem(str(tmp_path)))
    assert (problem.tests[0].answer, problem.limits.time_s) == (b"3\n", 1)


def test_the_api_solves_checks_and_generates(tmp_path):
    problem = load(tmp_path)
    assert api.check(problem, "4 5", "10").verdict == "WA"
    made = api.generate(problem, 3, seed=1, args=[10**6])
    assert len(set(made)) == 3
    assert all(sum(map(int, text.split())) == int(answer) >= 10**6 for text, answer in made)
    with pytest.raises(
        InputError, match=r"(?s)gen\.py: the generator fails with the arguments 0 x.*ValueError"
    ):
        api.generate(problem, 1, args=["x"])
    with pytest.raises(InputError, match="a generator takes args"):
        api.generate(problem, 1, depth=(1, 2))


@pytest.mark.parametrize(
    "files",
    [{}, {"problem.yaml": "limits: {time_limit: 1}", "data/secret/1.in": "1 2", "data/secret/2.in": "20 22"}],
)
def test_fresh_tests_share_their_groups_worth(grader, tmp_path, files):
    problem = load(tmp_path, files, KEYS + "fresh: {secret: {}}")
    fresh = grader.completed(problem, "one")
    assert fresh == grader.completed(problem, "one") != grader.completed(problem, "two")
    for code, score in [(SUM_PY, 100), ("print({'1 2': 3, '20 22': 42}.get(input()))", 50)]:
        assert grader.grade(Job(fresh, source("a.py", code))).score == score
    with pytest.raises(InputError, match="no group of tests is called hard; there are secret"):
        grader.completed(replace(problem, fresh={"hard": problem.fresh["secret"]}), "one")


def test_a_checker_in_any_folder(grader, tmp_path):
    checker = "import sys; sys.exit(42 if int(input()) % 2 == int(open(sys.argv[2]).read()) % 2 else 43)"
    problem = grader.completed(load(tmp_path, {"checker.py": checker}, KEYS + "checker: checker.py"))
    assert [test.verdict for test in grader.grade(Job(problem, source("a.py", "print(1)"))).tests] == [
        "AC",
        "WA",
    ]


def test_a_class_is_graded_from_a_solution_alone(tmp_path):
    load(tmp_path / "sum", keys=KEYS + "fresh: {secret: {}}")
    write(tmp_path, {"class/ann/sum.py": SUM_PY, "class/ben/sum.py": "print(3)"})
    assert judge("grade", "class", "-p", "sum", "--out", "out", cwd=tmp_path).returncode == 0
    assert [each["score"] for each in results(tmp_path / "out")["submissions"]] == [100, 25]
