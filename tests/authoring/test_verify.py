"""`judge new` gives a sound problem, and `judge verify` finds each way of spoiling it."""

import shutil

import pytest

from judge.authoring.verify import verify
from judge.problem.spec import load_problem
from tests.helpers import judge, write


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "counter"
    assert judge("new", folder).returncode == 0
    return folder


def test_a_new_problem_works_as_it_stands(sound, tmp_path):
    assert judge("verify", sound).returncode == 0
    assert judge("gen", sound, "--out", tmp_path / "more", "--count", "3").returncode == 0
    assert judge("run", tmp_path / "more", sound / "submissions/accepted/backwards.py").returncode == 0
    assert (
        judge(
            "stress", sound, sound / "submissions/wrong_answer/doubles_first.py", "--out", tmp_path
        ).returncode
        == 1
    )
    assert (tmp_path / "failing.in").read_text() == "6\n"
    assert judge("new", sound).returncode == 2


SLOW = "#include <time.h>\nint main() { while (clock() < 6e5); }"
SPOILINGS = {
    "every input is valid": {"data/secret/06-largest.in": "10000 \n"},
    "no test is repeated": {"data/secret/13.in": "1\n", "data/secret/13.ans": "0\n"},
    "every answer is the reference's": {"data/secret/02-two-right-answers.ans": "2 AA\n"},
    "the tests regenerate": {"data/secret/06-largest.in": "4\n", "data/secret/06-largest.ans": "2 DD\n"},
    "the checker accepts": {"output_validator/validator.py": "raise SystemExit(42)"},
    "no constant output": {"data/secret/13.in": "00\n", "data/secret/13.ans": "-1\n"},
    "each example solution": {"submissions/accepted/zero.py": "print(0)"},
    "the time limit": {
        "submissions/accepted/slow.c": SLOW.replace("while", 'int n; scanf("%d", &n); if (n == 6) while')
    },
}


@pytest.mark.parametrize("claim", SPOILINGS)
def test_a_fault_is_found(sound, tmp_path, claim):
    done = judge("verify", write(shutil.copytree(sound, tmp_path / "counter"), SPOILINGS[claim]))
    assert (done.returncode, f"FAULT {claim}" in done.stdout) == (1, True), done.stdout


def test_an_example_in_a_language_that_we_lack_is_no_fault(sound, tmp_path):
    examples = {
        "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint 1",
        "submissions/accepted/a.hs": "main",
    }
    done = judge("verify", write(shutil.copytree(sound, tmp_path / "counter"), examples))
    assert (done.returncode, done.stdout.count("was not run")) == (0, 2)


def test_a_missing_interpreter_is_not_the_problems_fault(sound, tmp_path):
    write(tmp_path, {"languages.yaml": "python: {tools: [no-such-python]}"})
    assert judge("verify", sound, env={"JUDGE_LANGUAGES": tmp_path / "languages.yaml"}).returncode == 3


def test_what_is_customary_in_a_contest_package_is_only_remarked_on(tmp_path):
    files = {f"data/secret/{n}.in": f"{n % 11}\n" for n in range(12)}
    files |= {f"data/secret/{n}.ans": f"{n % 11 % 2} because\n" for n in range(12)}
    checker = """#include <stdio.h>
int main(int n, char **v) { return fgetc(fopen(v[2], "r")) == getchar() ? 42 : 43; }"""
    files |= {"problem.yaml": "validation: custom", ".timelimit": "1", "output_validators/a.c": checker}
    verification = verify(load_problem(str(write(tmp_path, files))), 1)
    assert (verification.sound, sum(finding.excused for finding in verification.findings)) == (True, 3)
    write(tmp_path, {"output_validators/a.c": "int main() { return 42; }"})
    assert not verify(load_problem(str(tmp_path)), 1).sound


@pytest.mark.parametrize(("seconds", "sound"), [(0.24, False), (0.36, True), (9, True)])
def test_a_slow_solution_must_be_well_over_the_limit(tmp_path, seconds, sound):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 0.2}",
        "data/secret/1.in": "",
        "data/secret/1.ans": "",
        "submissions/time_limit_exceeded/a.c": SLOW.replace("6e5", f"{seconds}e6"),
    }
    margin = verify(load_problem(str(write(tmp_path, files))), 1).findings[-1]
    assert (margin.claim, not margin.faults) == (
        "each slow solution takes at least 1.5 times the limit",
        sound,
    )
