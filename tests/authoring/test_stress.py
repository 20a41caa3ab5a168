"""`judge stress` finds a fault and shrinks it to the simplest."""

import pytest

from judge import api
from tests.helpers import ROOT, SUM_C, SUM_PY, judge, write

SLIDING = (ROOT / "examples/class/demo-right/eightpuzzle.cpp").read_text()
MAGIC = (ROOT / "examples/class/demo-right/magicboard.py").read_text()


def stress(folder, problem, name, code, *args):
    done = judge("stress", problem, write(folder, {name: code}) / name, "--seed", "1", "--out", folder, *args)
    return done, (folder / "failing.in").read_text() if (folder / "failing.in").exists() else None


@pytest.mark.parametrize(
    ("fault", "verdict", "depth"),
    [
        ("moves += moves >= 9;", "WA", 9),
        ("if (moves > 4 && blank == 0) abort();", "RE", 6),
        ("for (volatile long i = 0; moves >= 3 && i < 1e10; i++);", "TLE", 3),
    ],
)
def test_it_shrinks_to_the_fewest_moves(tmp_path, fault, verdict, depth):
    code = SLIDING.replace("    std::cout", f"{fault} std::cout")
    done, board = stress(tmp_path, "eightpuzzle", "a.cpp", code, "--time-limit", "0.2", "--seconds", "8")
    assert (done.returncode, done.stdout.split()[0]) == (1, verdict)
    assert (tmp_path / "failing.ans").read_text() == api.solve("eightpuzzle", board) == f"{depth}\n"
    assert "An optimal solution" in done.stdout


@pytest.mark.parametrize("args", [(), ("--exhaustive",)])
def test_state_left_from_an_earlier_query_takes_just_two(tmp_path, args):
    code = MAGIC.replace("    way = ways.get(", "    way = None if at else ways.get(")
    done, queries = stress(tmp_path, "magicboard", "a.py", code, "--seconds", "4", *args)
    assert (done.returncode, len(queries.splitlines())) == (1, 7)


def test_a_right_program_survives(tmp_path):
    done, saved = stress(tmp_path, "eightpuzzle", "a.cpp", SLIDING, "--seconds", "1")
    assert (done.returncode, saved) == (0, None)


def test_exhaustive_tries_every_input(tmp_path):
    done, _ = stress(tmp_path, "magicboard", "a.py", MAGIC, "--exhaustive")
    assert (done.returncode, done.stdout) == (0, f"AC right on all {2915 * 11 + 40320 - 2915:,} inputs\n")


def test_exhaustive_finds_a_single_wrong_board(tmp_path):
    code = MAGIC.replace("words = ", 'del ways["58764123"]\nwords = ')
    assert stress(tmp_path, "magicboard", "a.py", code, "--exhaustive")[1] == "2\n5 8 7 6\n4 1 2 3\n-1\n"


def test_a_batch_that_times_out_is_not_the_programs_failure(tmp_path):
    code = (
        MAGIC.replace("words = ", 'del ways["58764123"]\nwords = ') + "    if at > 30: sum(range(10**10))\n"
    )
    write(tmp_path, {"languages.yaml": "python: {allowance: {extra_mb: 64}}"})
    done = judge(
        "stress",
        "magicboard",
        write(tmp_path, {"a.py": code}) / "a.py",
        "--exhaustive",
        "--time-limit",
        "0.2",
        cwd=tmp_path,
        env={"JUDGE_LANGUAGES": "languages.yaml"},
    )
    assert done.stdout.startswith("WA")


SUMS = {
    "1.in": "1 2\n",
    "sum.c": SUM_C,
    "gen.c": "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { srand(atoi(v[1]));\n"
    'printf("%d %d\\n", rand() % atoi(v[2]), rand() % atoi(v[2])); }',
    "judge.yaml": "solution: sum.c\ngenerator: gen.c\nrecipe: {a: {args: 1000000}, b: {args: 100}}",
}


def test_with_a_generator_alone_it_reports_the_smallest_that_it_met(tmp_path):
    overflows = SUM_C.replace("a+b", "(signed char)(a+b)")
    done, saved = stress(tmp_path, write(tmp_path / "sum", SUMS), "a.c", overflows, "--seconds", "3")
    total = sum(map(int, saved.split()))
    assert (done.returncode, (tmp_path / "failing.ans").read_text()) == (1, f"{total}\n")
    assert 127 < total < 200


def test_after_few_inputs_it_says_what_to_run_next(tmp_path):
    slow = "import time; time.sleep(0.2)\n" + SUM_PY
    done, _ = stress(tmp_path, write(tmp_path / "sum", SUMS), "a.py", slow, "--seconds", "0.1")
    assert (done.returncode, "That is few. Run it with --seconds" in done.stdout) == (0, True)
