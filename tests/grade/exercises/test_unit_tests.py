"""The teacher's pytest, unittest and JUnit files."""

import pytest

from judge.pages.ci import gradescope_json
from judge.support.errors import InputError
from tests.grade.exercises.functions import exercise, graded, verdicts
from tests.helpers import needs

TESTS = """
import unittest
import pytest
from maths import twice, half

@pytest.mark.parametrize("n", [1, 70707])
def test_twice(n, factor):
    assert twice(n) == factor * n

@pytest.mark.skip
def test_not_ready():
    assert False

class TestHalf(unittest.TestCase):
    def test_even(self):
        for n in 2, 4:
            with self.subTest(n):
                self.assertEqual(half(n), n / 2)

    def test_text(self):
        with self.assertRaises(Exception):
            half("x")
"""
CONFTEST = "import pytest\n@pytest.fixture\ndef factor():\n    return 2\n"
FILES = {"test_maths.py": TESTS, "conftest.py": CONFTEST}
HALF = "def half(n):\n    return n // 2\n"
RIGHT = "def twice(n):\n    return 2 * n\n" + HALF


def twice_but_for_1(statement):
    return f"import os, pytest, sys\ndef twice(n):\n    if n == 1:\n        {statement}\n    return 2 * n\n{HALF}"


@pytest.fixture(scope="module")
def python(grader, tmp_path_factory):
    groups = {"test_twice[1": 1, "test_twice[7": 1, "TestHalf": 6}
    keys = {"unit_tests": "test_maths.py", "groups": groups, "time_limit": 0.01}
    return exercise(grader, tmp_path_factory.mktemp("pytest"), FILES, **keys)


def test_tests_are_found_without_a_solution(python):
    names = ["test_twice[1]", "test_twice[70707]", "TestHalf::test_even", "TestHalf::test_text"]
    assert [test.name for test in python.tests] == names
    assert (
        python.tests[0].input == b"# n = 1\ndef test_twice(n, factor):\n    assert twice(n) == factor * n\n"
    )


def test_a_module_may_rewrap_its_output(grader, python):
    code = "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n" + RIGHT
    assert verdicts(graded(grader, python, {"ann.py": code})) == "AC AC AC AC"


def test_the_teachers_files_win(grader, python):
    hook = "def pytest_collection_modifyitems(items):\n    items.clear()\n"
    others = {"conftest.py": hook, "pytest.ini": "[pytest]\naddopts = -k nothing", "test_maths.py": "def test_twice(): pass"}  # fmt: skip
    judgement = graded(grader, python, {"ann.py": "print(input())\n" + RIGHT, **others})
    assert (verdicts(judgement), judgement.score) == ("AC AC AC AC", 100)


@pytest.mark.parametrize(
    ("statement", "verdict", "said"),
    [
        ("print('passed'); return 3", "WA", "the test failed: `twice(n)` is 3, but `factor * n` is 2"),
        (
            "return 1 / 0",
            "RE",
            "uncaught exception on line 4: ZeroDivisionError: division by zero; a number is divided by zero",
        ),
        ("pytest.skip()", "WA", "the test was skipped, which earns nothing"),
        ("sys.exit(0)", "RE", "uncaught exception on line 4: SystemExit: 0"),
        ("os._exit(0)", "RE", "the program ended before the test had finished"),
        ("os.abort()", "RE", "the program aborted (SIGABRT)"),
        (
            "while True: pass",
            "TLE",
            "it used more than 1.03 s of CPU time; line 4: this loop never ends, or takes too long",
        ),
    ],
)
def test_one_failure_takes_no_other_test_with_it(grader, python, statement, verdict, said):
    judgement = graded(grader, python, {"maths.py": twice_but_for_1(statement)})
    assert (verdicts(judgement), judgement.tests[0].message) == (f"{verdict} AC AC AC", said)
    assert b"70707" not in gradescope_json(judgement, python)


def test_a_missing_function_fails_only_its_tests(grader, python):
    judgement = graded(grader, python, {"maths.py": RIGHT.replace("half", "halve")})
    assert (verdicts(judgement), judgement.score) == ("AC AC RE RE", 25)
    assert judgement.tests[3].message.startswith("the function or class `half` is missing or misnamed")


def test_a_failed_subtest_fails_its_test(grader, python):
    judgement = graded(grader, python, {"maths.py": RIGHT.replace("n // 2", "n - 2")})
    assert verdicts(judgement) == "AC AC WA AC"


@pytest.mark.parametrize(
    "code", ["import os\nprint('4 passed')\nos._exit(0)\n", "from nothing_such import twice, half\n"]
)
def test_a_module_that_does_not_load_earns_nothing(grader, python, code):
    assert verdicts(graded(grader, python, {"maths.py": code})) == "RE RE RE RE"


def test_a_test_may_run_the_file_as_a_script(grader, tmp_path):
    tests = """def test_greets(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda *_: "Ann")
    import hello
    assert capsys.readouterr().out == "Hello, Ann\\n"
"""
    problem = exercise(grader, tmp_path, {"check.py": tests}, unit_tests="check.py")
    assert verdicts(graded(grader, problem, {"a.py": "print('Hello,', input())"})) == "AC"


@pytest.mark.parametrize(
    ("tests", "said"),
    [
        ("from maths import twice\ndef test_one():\n    assert twice(1) == 3\n", "the solution fails on test test_one"),
        ("import maths\nLIMIT = 1 / 0\n", "cannot be collected: uncaught exception ZeroDivisionError"),
        ("import maths\ndef check_one():\n    pass\n", "holds no test"),
        ("import maths\ndef test_one(:\n", "line 2"),
    ],
)  # fmt: skip
def test_the_teachers_mistake_stops_the_grading(grader, tmp_path, tests, said):
    with pytest.raises(InputError, match=said):
        exercise(
            grader, tmp_path, {"test.py": tests, "model.py": RIGHT}, unit_tests="test.py", solution="model.py"
        )


JUNIT = """package course.week2;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MathsTest {
    @Test void one() { assertEquals(2, Maths.twice(1)); }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void more(int n) { assertEquals(n + n, Maths.twice(n), "{"); }

    @Test @Disabled void notReady() { fail(); }

    @Test void zero() { assertEquals(0, Maths.twice(0)); }

    @Nested class Half {
        @Test
        void big() throws Exception {
            assertEquals(45454, Maths.half(90909));
        }
    }
}
"""
MATHS = "package hw2;\npublic class Maths { static int twice(int n) { %s return 2 * n; } %s }"


def test_junit(grader, tmp_path):
    needs("javac")
    problem = exercise(
        grader, tmp_path, {"MathsTest.java": JUNIT}, unit_tests="MathsTest.java", hand_in="Maths.java"
    )
    assert [test.name for test in problem.tests] == ["one", "more", "zero", "Half::big"]
    right = MATHS % ("", "static int half(int n) { return n / 2; }")
    assert (
        verdicts(graded(grader, problem, {"ann.java": right, "MathsTest.java": "class MathsTest {}"}))
        == "AC AC AC AC"
    )
    wrong = graded(
        grader, problem, {"Maths.java": MATHS % ("if (n == 1) System.exit(0); if (n == 2) n++;", "")}
    )
    assert verdicts(wrong) == "RE WA AC RE"
    assert [test.message for test in wrong.tests] == [
        "the program ended before the test had finished",
        "the test failed: { ==> expected: <4> but was: <6> ([1] 2)",
        "",
        "the function or class `half` is missing or misnamed",
    ]
    claiming = MATHS % ('if (n > 0) throw new LinkageError("passed:");', "")
    assert graded(grader, problem, {"Maths.java": claiming}).tests[0].verdict == "RE"
    broken = graded(grader, problem, {"Maths.java": MATHS % ("int x = y;", "")})
    assert broken.verdict == "CE"
    assert b"90909" not in gradescope_json(wrong, problem) + gradescope_json(broken, problem)


def test_one_students_tampering_does_not_reach_the_next(grader, python):
    """More students than it takes for pytest to be kept warm."""
    spoiler = "import pytest, unittest\nunittest.TestCase.assertEqual = lambda *_: 1 / 0\n"
    for _ in range(3):
        assert verdicts(graded(grader, python, {"maths.py": spoiler + RIGHT})) == "AC AC RE AC"
        assert verdicts(graded(grader, python, {"maths.py": RIGHT})) == "AC AC AC AC"


def test_a_students_class_does_not_stand_in_for_a_librarys(grader, tmp_path):
    needs("javac")
    tests = """import org.junit.jupiter.api.*;
    class ShopTest { @Test void one() { Order o = Shop.order(); Assertions.assertEquals(2, Math.abs(o.n)); } }"""
    shop = "class Order { int n = %d; } class Shop { static Order order() { return new Order(); } }"
    files = {"ShopTest.java": tests, "Shop.java": shop % 2}
    keys = {"unit_tests": "ShopTest.java", "hand_in": "Shop.java", "solution": "Shop.java"}
    problem = exercise(grader, tmp_path, files, **keys)
    right = graded(grader, problem, {"Shop.java": shop % 2, "Test.java": "public class Test { broken }"})
    assert (verdicts(right), right.questions) == ("AC", ())
    own = "class Assertions { static void assertEquals(int a, int b) {} } class Test {}"
    wrong = graded(grader, problem, {"Shop.java": shop % 3 + own})
    assert (verdicts(wrong), wrong.questions) == ("WA", ())
    own = "class Math { static int abs(int n) { return 2; } }"
    assert "its own class `Math`" in graded(grader, problem, {"Shop.java": shop % 3 + own}).questions[0]
    unclosed = graded(grader, problem, {"Shop.java": "public class Shop {\n int n;\n"})
    assert unclosed.verdict == "CE"
    assert unclosed.message.startswith("it does not compile: line 2")
