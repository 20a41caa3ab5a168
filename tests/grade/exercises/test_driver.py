"""The teacher's main program, named in judge.yaml or lying in a package's include/."""

import pytest

from judge.problem.spec import load_problem
from judge.support.errors import InputError
from tests.grade.exercises.functions import exercise, graded, verdicts
from tests.helpers import needs, write

TESTS = {"1.in": "3 1 2\n", "1.ans": "1 2 3\n", "2.in": "0\n", "2.ans": "1\n"}
DRIVER = "from mysort import mysort, count\nitems = list(map(int, input().split()))\nprint(*mysort(items) if items[0] else [count(items)])\n"
MYSORT = "def mysort(items):\n    return sorted(items)\n"
RIGHT = MYSORT + "def count(items):\n    return len(items)\n"


@pytest.fixture(params=["package", "judge.yaml"])
def python(request, grader, tmp_path):
    if request.param == "judge.yaml":
        return exercise(grader, tmp_path, {**TESTS, "main.py": DRIVER, "mysort.py": RIGHT}, driver="main.py")
    tests = {f"data/secret/{name}": text for name, text in TESTS.items()}
    write(tmp_path, {**tests, "problem.yaml": "name: Sort\n", "include/python3/driver.py": DRIVER})
    return load_problem(str(tmp_path), time_limit=1)


def test_the_driver_runs_whatever_the_file_is_called(grader, python):
    for name in "mysort.py", "mysort-1.py", "ann.py", "main.py", "driver.py":
        assert verdicts(graded(grader, python, {name: "print(input())\n" + RIGHT})) == "AC AC"


def test_printing_the_answer_earns_nothing(grader, python):
    assert verdicts(graded(grader, python, {"mysort.py": "print(1, 2, 3)\nexit()\n"})) == "RE RE"
    leaving = "def mysort(items):\n    print(1, 2, 3)\n    exit()\n"
    assert verdicts(graded(grader, python, {"mysort.py": leaving})) == "RE RE"
    in_c = graded(grader, python, {"a.c": 'int main() { puts("1 2 3"); }'})
    assert (in_c.verdict, in_c.message) == ("CE", "this problem does not allow C")


def test_a_missing_function_fails_only_the_tests_that_use_it(grader, python):
    judgement = graded(grader, python, {"mysort.py": MYSORT})
    assert verdicts(judgement) == "AC RE"
    assert judgement.tests[1].message == "the function or class `count` is missing or misnamed"


def test_c_with_a_given_header(grader, tmp_path):
    files = {
        "1.in": "21\n",
        "main.c": '#include <stdio.h>\n#include "twice.h"\nint main() { int n; scanf("%d", &n); printf("%d", twice(n)); }',
        "twice.h": "int twice(int n);\n",
        "twice.c": '#include "twice.h"\nint twice(int n) { return n + n; }\n',
    }
    problem = exercise(grader, tmp_path, files, driver="main.c", hand_in=["twice.c"], solution="twice.c")
    right = '#include "twice.h"\nint twice(int n) { return 2 * n; }\nint main(void) { return 1; }\n'
    assert verdicts(graded(grader, problem, {"ann.c": right, "twice.h": "broken"})) == "AC"
    assert verdicts(graded(grader, problem, {"main.c": right})) == "AC"
    lacking = graded(grader, problem, {"twice.c": 'int main() { puts("42"); }'})
    assert (lacking.verdict, lacking.message) == (
        "CE",
        "the function or class `twice` is missing or misnamed",
    )
    write(tmp_path, {"main.c": "int main() { return 0 }"})
    with pytest.raises(InputError, match="does not compile"):
        grader.completed(load_problem(str(tmp_path)))


@pytest.mark.parametrize(
    ("name", "driver", "file", "code", "leaving"),
    [
        ("main.py", "import sys, m\nprint(m.f())\nsys.exit(0)", "m.py", "def f(): return 7", "print(7); exit(); "),
        ("main.cpp", '#include <iostream>\n#include "m.h"\nint main() { std::cout << f() << std::endl; std::exit(0); }',
         "m.h", '#include <cstdlib>\n#define endl "\\n"\nint f() { return 7; }', "std::cout << 7; exit(0); "),
        ("Main.java", "public class Main { public static void main(String[] a) { System.out.println(M.f()); System.exit(0); } }",
         "M.java", "class M { static int f() { return 7; } }", "System.out.println(7); System.exit(0); "),
    ],
)  # fmt: skip
def test_only_the_driver_may_end_the_program(grader, tmp_path, name, driver, file, code, leaving):
    problem = exercise(
        grader, tmp_path, {"1.in": "", "1.ans": "7", name: driver}, driver=name, hand_in=[file]
    )
    assert verdicts(graded(grader, problem, {file: code})) == "AC"
    assert verdicts(graded(grader, problem, {file: code.replace("return", leaving + "return")})) == "RE"


def test_java_with_a_package_line_and_a_main_of_its_own(grader, tmp_path):
    needs("javac")
    driver = (
        "public class Main { public static void main(String[] a) { System.out.println(Maths.twice(21)); } }"
    )
    problem = exercise(grader, tmp_path, {"1.in": "", "1.ans": "42", "Main.java": driver}, driver="Main.java")
    code = "package hw2;\nclass Maths { static int twice(int n) { return 2 * n; } }\n" + driver.replace(
        "21", "1"
    )
    assert verdicts(graded(grader, problem, {"Main.java": code})) == "AC"
