"""Problems that bring their own checkers, in the sandbox."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge import api
from judge.grade.checkers import replies
from judge.model import Check
from tests.helpers import SUM_C, SUM_PY, judge, scores, sum_tests, write

PACKAGE = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nuuid: x\nlimits: {time_limit: 1, validation_time: 1}\n",
    "data/secret/1.in": "20 22\n",
    "data/secret/1.ans": "42\n",
}
PYTHON_VALIDATOR = """import sys
right = sys.stdin.read().split() == open(sys.argv[2]).read().split()
open(sys.argv[3] + "judgemessage.txt", "w").write("for " + open(sys.argv[1]).read())
sys.exit(42 if right else 43)"""
C_VALIDATOR = """#include <stdio.h>
int main(int n, char **args) { int want, got; fscanf(fopen(args[2], "r"), "%d", &want);
  return scanf("%d", &got) == 1 && got == want ? 42 : 43; }"""


def graded(tmp_path, files, name="a.c", code=SUM_C):
    return api.grade(write(tmp_path / "sum", files), write(tmp_path, {name: code}) / name)


@pytest.mark.parametrize(
    "validator",
    [
        {"v.py": PYTHON_VALIDATOR},
        {"v.c": C_VALIDATOR},
        {
            "v.c": C_VALIDATOR,
            "build": "#!/bin/sh\ngcc v.c -o v && chmod +x run",
            "run": '#!/bin/sh\n./v "$@"',
        },
    ],
    ids=["python", "c", "scripts"],
)
def test_a_custom_validator_decides(tmp_path, validator):
    files = PACKAGE | {f"output_validator/{name}": text for name, text in validator.items()}
    assert graded(tmp_path, files).verdict == "AC"
    wrong = graded(tmp_path, files, "a.py", "print(7)")
    assert (wrong.verdict, wrong.score) == ("WA", 0)
    assert wrong.tests[0].message == (
        "for 20 22" if "v.py" in validator else "the checker rejects this output"
    )
    assert api.check(tmp_path / "sum", "1 2", "3", "3").verdict == "AC"


@pytest.mark.parametrize(
    ("name", "validator", "reason"),
    [
        ("v.py", "1 / 0", "ZeroDivisionError"),
        ("v.py", "pass", "code 0"),
        ("v.py", "for _ in range(10**10): pass", "time limit"),
        ("v.c", "int main() { *(volatile int *)0 = 1; }", "crashed"),
        ("v.c", "not C", "does not compile"),
    ],
)
def test_a_broken_checker_is_the_judges_error(tmp_path, name, validator, reason):
    judgement = graded(tmp_path, PACKAGE | {f"output_validator/{name}": validator})
    assert (judgement.verdict, judgement.score, judgement.tests[0].verdict) == ("JE", None, "JE")
    assert reason in judgement.message


def test_a_checker_leaves_nothing_for_its_next_call(tmp_path):
    second = {
        "data/secret/2.in": "1 1\n",
        "data/secret/2.ans": "2\n",
        "output_validator/v.py": "open('note', 'x')\n" + PYTHON_VALIDATOR,
    }
    assert (
        api.grade(
            write(tmp_path / "sum", PACKAGE | second), write(tmp_path, {"a.c": SUM_C}) / "a.c", jobs=1
        ).verdict
        == "AC"
    )


def test_a_packages_code_never_runs_outside_the_sandbox(tmp_path):
    trace = f"try: open({str(tmp_path / 'trace')!r}, 'w')\nexcept OSError: pass\n"
    reference = """def solve(text): return f"{sum(map(int, text.split()))}\\n"
def generate(rng, count, *_): return [(f"{n} 7\\n", f"{n + 7}\\n") for n in range(count)]"""
    files = PACKAGE | {
        "output_validator/validator.py": trace + PYTHON_VALIDATOR,
        "reference.py": trace + reference,
    }
    write(
        tmp_path / "magicboard", files | {"judge.yaml": "reference: reference.py\nfresh: {secret: {seed: 1}}"}
    )
    write(tmp_path / "class", {"right.py": SUM_PY, "wrong.py": "print(0)"})
    assert judge("grade", "class", "-p", "./magicboard", cwd=tmp_path).returncode == 0
    assert not (tmp_path / "trace").exists()


INTERACTOR = """import sys
secret = int(open(sys.argv[1]).read())
for _ in range(8):
    word = sys.stdin.readline().strip()
    if not word.isdigit(): break
    print("yes" if int(word) == secret else "up" if int(word) < secret else "down", flush=True)
    if int(word) == secret: sys.exit(42)
sys.exit(43)"""
GUESSER = """low, high = 1, 100
while True:
    middle = (low + high) // 2
    reply = input(f"{middle}\\n")
    if reply == "yes": break
    low, high = (middle + 1, high) if reply == "up" else (low, middle - 1)
"""


@pytest.mark.parametrize(
    ("name", "code", "verdict"),
    [
        ("a.py", GUESSER, "AC"),
        ("a.py", GUESSER + "1 / 0", "RE"),
        (
            "a.py",
            "for n in range(1, 101): input(f'{n}\\n')",
            "WA",
        ),  # it crashes, but only once it is rejected
        ("a.py", "1 / 0", "RE"),
        ("a.py", "print('x', flush=True)\nsum(range(10**10))", "WA"),
        ("a.c", 'int main() { int n; printf("50\\n"); return scanf("%d", &n); }', "TLE"),  # never flushed
        ("a.py", "print(open('/proc/self/fd/3').read())", "RE"),
    ],
)
def test_interactive(tmp_path, name, code, verdict):
    spec = "problem_format_version: 2025-09\nname: Guess\nuuid: x\ntype: interactive\nlimits: {time_limit: 0.1, time_resolution: 0.1}"
    files = {
        "problem.yaml": spec,
        "data/secret/1.in": "77\n",
        "data/secret/1.ans": "",
        "output_validator/v.py": INTERACTOR,
    }
    assert graded(tmp_path, files, name, code).verdict == verdict


def test_a_time_limit_is_derived_from_the_accepted_solutions(tmp_path):
    slow = "#include <time.h>\n" + SUM_C.replace("return", "while (clock() < 3e5); return")
    files = PACKAGE | {"problem.yaml": "name: Sum\n", "submissions/accepted/slow.c": slow}
    assert graded(tmp_path, files).limits.time_s == 2  # five times 0.3 s, rounded up


def test_included_files_and_a_tests_own_files_reach_the_program(tmp_path):
    files = PACKAGE | {
        "include/python3/library.py": "def base(): return int(open('base.txt').read())",
        "data/secret/1.files/base.txt": "40",
        "data/secret/1.yaml": "args: ['2']",
    }
    assert (
        graded(
            tmp_path, files, "z.py", "import library, sys\nprint(library.base() + int(sys.argv[1]))"
        ).verdict
        == "AC"
    )


# Speaks testlib's protocol: full marks for the answer, half for one off.
TESTLIB = {
    "testlib.h": "#include <cstdio>\n#include <cstdlib>\n#define QUIT(code, text) fputs(text, stderr), exit(code)\n",
    "checker.cpp": """#include "testlib.h"
int main(int, char **args) { int got, want; fscanf(fopen(args[3], "r"), "%d", &want);
  if (fscanf(fopen(args[2], "r"), "%d", &got) != 1) QUIT(2, "wrong output format expected a number");
  if (got == want) QUIT(0, "ok");
  if (got == want + 1) QUIT(7, "points 0.5 nearly");
  if (got == 0) QUIT(0, "partially correct (0) nothing");
  if (got < 0) QUIT(3, "FAIL the answer file is wrong");
  QUIT(1, "wrong answer too far"); }""",
}


@pytest.mark.parametrize(
    ("printed", "verdict", "score"),
    [
        ("a + b", "AC", 100),
        ("a + b + 1", "WA", 50),
        ("0", "WA", 0),
        ("99", "WA", 0),
        ("'x'", "WA", 0),
        ("-1", "JE", None),
    ],
)
def test_testlib(tmp_path, printed, verdict, score):
    sum_tests(tmp_path / "sum")
    judgement = graded(tmp_path, TESTLIB, "a.py", f"a, b = map(int, input().split())\nprint({printed})")
    assert (judgement.verdict, judgement.score) == (verdict, score)


FILES_C = SUM_C.replace(
    "int a,b;",
    'int a,b;puts("chatter");fflush(stdout);freopen("sum.in","r",stdin);freopen("sum.out","w",stdout);',
)


@pytest.mark.parametrize(
    ("name", "code", "verdict"),
    [
        ("a.c", FILES_C, "AC"),
        ("a.cpp", '#include <fstream>\nint main() { int a, b; std::ifstream("sum.in") >> a >> b; std::ofstream("sum.out") << a + b; }', "AC"),
        ("a.py", "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))", "AC"),
        ("a.py", "print(sum(map(int, open('sum.in').read().split())))", "WA"),
        ("a.py", "open('other.out', 'w')", "RE"),
        ("a.py", "open('sum.out', 'w').write('x' * 9_000_000)", "OLE"),
    ],
)  # fmt: skip
def test_named_files(tmp_path, name, code, verdict):
    sum_tests(tmp_path / "sum")
    judgement = graded(tmp_path, {"judge.yaml": "input_file: sum.in\noutput_file: sum.out"}, name, code)
    assert judgement.verdict == verdict
    assert ("nothing was written to sum.out" in judgement.tests[0].message) == (verdict == "WA")


LEMON_CHECKER = """#include <fstream>
int main(int, char **args) { int got = 0, want; std::ifstream(args[2]) >> got; std::ifstream(args[3]) >> want;
  std::ofstream(args[5]) << (got == want ? atoi(args[4]) : got == want + 1 ? atoi(args[4]) / 5 : 0); }"""


def test_a_lemon_contest_is_graded_from_its_own_folder(tmp_path):
    cases = [
        {
            "fullScore": 50,
            "timeLimit": 1000,
            "memoryLimit": 64,
            "inputFiles": [f"sum/{n}.in"],
            "outputFiles": [f"sum/{n}.out"],
        }
        for n in (1, 2)
    ]
    task = {
        "problemTitle": "求和",
        "sourceFileName": "sum",
        "inputFileName": "sum.in",
        "outputFileName": "sum.out",
    }
    task |= {"standardInputCheck": False, "standardOutputCheck": False, "taskType": 0, "testCases": cases}
    task |= {"comparisonMode": 4, "specialJudge": "sum/spj.exe"}
    sum_tests(tmp_path / "week/data/sum")
    answers_only = {"problemTitle": "maze", "sourceFileName": "maze", "taskType": 1}
    sources = {"source/甲/sum.c": FILES_C, "source/乙/sum/sum.c": FILES_C.replace("a+b", "a+b+1")}
    write(
        tmp_path / "week",
        sources
        | {"week.cdf": json.dumps({"tasks": [answers_only, task]}), "data/sum/spj.cpp": LEMON_CHECKER},
    )
    run = judge("grade", "week", cwd=tmp_path)
    assert run.returncode == 0
    assert "maze: an answers-only task is not supported, so that task is left out" in run.stderr
    assert scores(tmp_path / "reports/week") == {("甲", "sum"): ("AC", 100), ("乙", "sum"): ("WA", 20)}


def test_a_lemon_checkers_score_above_full_is_right():
    assert replies.lemon(0, b"100", 10, None) == Check("AC")


@pytest.mark.parametrize(
    ("code", "said", "verdict", "fraction"),
    [
        (0, b"ok fine", "AC", None),
        (0, b"wrong answer too far", "WA", None),
        (0, b"", "WA", None),
        (0, b"points 0.5", "WA", 0.5),
        (1, b"Traceback (most recent call last):", "JE", None),
    ],
)
def test_a_hydro_checker_without_testlib_is_read_by_its_words(code, said, verdict, fraction):
    check = replies.hydro(code, said)
    assert (check.verdict, check.fraction) == (verdict, fraction)


SAID = st.lists(st.sampled_from([b"points ", b"partially correct (", b")", b"ok", b"FAIL", b"nan", b"-1", b"0.5", b"1e999", b"7", b"\n", b"\x1b", b"\xff"]), max_size=6).map(b"".join)  # fmt: skip


@given(st.sampled_from([0, 1, 2, 3, 7, 42, 43, 255]), SAID, st.none() | SAID, st.none() | SAID)
def test_any_reply_gives_a_sane_check(code, stderr, score, multiplier):
    feedback = {"score.txt": score, "score_multiplier.txt": multiplier, "judgemessage.txt": stderr}
    for check in (
        replies.testlib(code, stderr),
        replies.kattis(code, stderr, feedback),
        replies.lemon(code, score, 10, stderr),
    ):
        assert 0 <= (check.fraction or 0) <= 1
        assert 0 <= (check.points or 0) < float("inf")
        assert "\x1b" not in check.message
