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


# The student's file, the driver, a function with a gap for its body, and how it prints its argument.
APART = {
    "python3": ("f.py", "from f import f\nfor _ in range(int(input())): print(f('a'))", "def f(s):\n    %s", "print(s, end='');"),
    "c": ("f.c", '#include <stdio.h>\nchar *f(char *);\nint main(void) { int n; scanf("%d", &n); while (n--) printf("%s\\n", f("a")); }', "#include <stdio.h>\nchar *f(char *s) { %s; }", 'printf("%s", s);'),
    "cpp": ("f.h", '#include <iostream>\n#include "f.h"\nint main() { int n; std::cin >> n; while (n--) std::cout << f("a") << "\\n"; }', "const char *f(const char *s) { %s; }", "std::cout << s;"),
    "java": ("F.java", 'public class Main { public static void main(String[] w) { for (int n = new java.util.Scanner(System.in).nextInt(); n > 0; n--) System.out.println(F.f("a")); } }', "class F { static String f(String s) { %s; } }", "System.out.print(s);"),
}  # fmt: skip


@pytest.mark.parametrize("language", APART)
def test_what_the_driver_prints_is_kept_apart(grader, tmp_path, language):
    """The second test prints too much for that, so a debugging line is not passed over there."""
    needs({"c": "gcc", "cpp": "g++", "java": "javac"}.get(language, language))
    name, driver, function, prints = APART[language]
    main = "Main." + language.replace("python3", "py")
    files = {"1.in": "2", "2.in": "50000", main: driver, name: function % "return s"}
    problem = exercise(grader, tmp_path, files, hand_in=[name], driver=main, solution=name)
    for body, expected in (prints + "return s", "AC WA"), (prints + 'return ""', "WA WA"):
        assert verdicts(graded(grader, problem, {name: function % body})) == expected


def test_a_java_string_is_not_a_list(grader, tmp_path):
    needs("javac")
    code = "import java.util.*; class F { static Object f() { return %s; } }"
    calls = {"line": "System.out.println(F.f());", "form": 'System.out.printf("%s %d%n", F.f(), 1);'}
    files = {"F.java": code % "List.of(1)"}
    problem = exercise(grader, tmp_path, files, hand_in=["F.java"], solution="F.java", calls=calls)
    for result, expected in ("Set.of(1L)", "AC AC"), ('"[1]"', "WA WA"):
        assert verdicts(graded(grader, problem, {"F.java": code % result})) == expected
