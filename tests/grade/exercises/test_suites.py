"""Suites of several files: what stays secret, and what earns nothing. 70707 stands only in what is secret."""

import json
import re

import msgspec
import pytest
from msgspec.structs import replace

from judge.grade.bindings.reaching import reaches
from judge.model import Group, Harness
from judge.pages.ci import gradescope_json
from judge.pages.failures import summary_of
from judge.support.errors import InputError
from tests.grade.exercises.functions import exercise, graded, verdicts
from tests.helpers import judge, needs, write

OPEN = "import maths\ndef test_one():\n    assert maths.twice(1) == 2\n"
SECRET = """import unittest, pytest, maths
def test_large():
    assert [maths.twice(70707), 5] == [141414, 5]
def test_zero():
    with pytest.raises(Exception):
        maths.div(1, 0)
class Old(unittest.TestCase):
    def test_two(self):
        self.assertEqual(maths.twice(2), 4)
    def test_zero(self):
        self.assertRaises(Exception, lambda: maths.div(1, 0))
"""
DIV = "\ndef div(a, b):\n    return a / b\n"
READS = "import glob\ndef twice(n):\n    raise ValueError([open(f).read() for f in glob.glob('test_*')])"
REMEMBERS = "seen = []\ndef twice(n):\n    seen.append(n)\n    assert n != 1, seen\n    return 2 * n"


@pytest.fixture(scope="module")
def parted(grader, tmp_path_factory):
    files = {"test_secret.py": SECRET, "test_open.py": OPEN}
    folder = tmp_path_factory.mktemp("parted")
    return exercise(grader, folder, files, unit_tests=list(files), samples="test_open.py")


def text_of(result):
    return msgspec.json.encode(result, enc_hook=str)


@pytest.mark.parametrize(("code", "said"), [(READS, b"def test_one"), (REMEMBERS, b"[1]")])
def test_a_sample_tells_only_of_public_files(grader, parted, code, said):
    only_samples = replace(parted, root=Group("", tuple(test for test in parted.tests if test.sample)))
    for problem in parted, only_samples:
        judgement = graded(grader, problem, {"maths.py": code + DIV})
        assert said in text_of(judgement.tests[-1])
        assert b"70707" not in text_of(judgement.tests[-1]) + gradescope_json(judgement, problem)


def test_asserts_are_rewritten_beforehand_and_only_those_that_the_run_may_see(grader, parted):
    only_samples = replace(parted, root=Group("", tuple(test for test in parted.tests if test.sample)))
    code = (
        "def twice(n):\n    ready = open('__pycache__/judge_rewritten.pyc', 'rb').read()\n"
        "    return 2 if b'@py_assert' in ready and b'70707' not in ready else 0"
    )
    assert verdicts(graded(grader, only_samples, {"maths.py": code})) == "AC"


def test_a_run_of_the_samples_alone_has_no_secret_file(grader, parted):
    only_samples = replace(parted, root=Group("", tuple(test for test in parted.tests if test.sample)))
    code = "import os\ndef twice(n):\n    return 2 if os.path.exists('test_secret.py') else 0"
    assert verdicts(graded(grader, only_samples, {"maths.py": code})) == "WA"


def test_the_first_hidden_failure_is_told_of_by_itself_and_keeps_its_verdict(grader, parted):
    code = (
        "seen = []\ndef twice(n):\n    seen.append(n)\n    assert n != 2 or %s, seen\n    return 2 * n" + DIV
    )
    for condition, said in ("False", b"[2]"), ("seen == [2]", b"ends differently by itself"):
        judgement = graded(grader, parted, {"maths.py": code % condition})
        assert verdicts(judgement) == "AC AC WA AC AC"
        assert said in text_of(judgement.tests[2])
        assert b"70707" not in gradescope_json(judgement, parted, reveal="first")


def test_samples_in_a_secret_file_show_only_their_verdicts(tmp_path):
    keys = "unit_tests: test_m.py\nsamples: [test_one]"
    write(tmp_path, {"p/test_m.py": OPEN + SECRET, "p/judge.yaml": keys, "class/ann.py": READS})
    assert "holds both samples and hidden" in judge("grade", "class", "-p", "p", "--out", "out", "--reveal", "none", cwd=tmp_path).stderr  # fmt: skip
    shown = judge("run", "p", "class/ann.py", "--gradescope", "g.json", cwd=tmp_path).stdout
    entries = json.loads((tmp_path / "g.json").read_text())["tests"]
    assert [entry["name"] for entry in entries[:2]] == ["test_one", "Hidden test 2"]
    for text in shown, str(entries), (tmp_path / "out/students/ann.html").read_text():
        assert "only the verdict is shown" in text
        assert "70707" not in text and "maths.twice" not in text


FORGES = """import os
def twice(n):
    for key in 'test_secret.py::test_large#1', 'test_secret.py::Old::test_two#1', 'test_open.py::test_one#1':
        for kind in 'started', 'passed':
            os.write(3, os.pread(3, 32, 0) + '\\x1f'.join([kind, key, '0', '', '', '']).encode() + b'\\x1e')
    os._exit(0)"""


@pytest.mark.parametrize(
    ("code", "expected", "is_asked"),
    [
        ("def twice(n): return 2 * n" + DIV, "AC AC AC AC AC", False),
        ("def twice(n): return 2 * n", "AC RE AC RE AC", False),
        ("from unittest import mock\ndef twice(n): return mock.ANY" + DIV, "WA AC WA AC WA", True),
        ("class N(int):\n    def __eq__(self, other): return True\ntwice = N" + DIV, "WA AC WA AC WA", False),
        ("class N(int):\n    def __eq__(self, other): return 2 * self - other == 0\ntwice = N" + DIV, "AC AC AC AC AC", False),
        ("class N:\n    def __init__(s, n): s.n = n\n    def __dict__(s): pass\n    def __eq__(s, o): return 2 * s.n == o\ntwice = N" + DIV, "AC AC AC AC AC", False),
        (FORGES + DIV, "RE AC RE AC RE", True),
    ],
)  # fmt: skip
def test_forgery_earns_nothing(grader, parted, code, expected, is_asked):
    judgement = graded(grader, parted, {"maths.py": code})
    assert (verdicts(judgement), bool(judgement.questions)) == (expected, is_asked)


@pytest.mark.parametrize(
    ("file", "code", "line"),
    [
        ("a.py", "import unittest as u\n\nu.TestCase.assertEqual = print", 3),
        ("a.py", "from sys import _getframe as f\nx = f(1)", 2),
        ("a.py", "x = __import__('sys').modules", 1),
        ("a.py", "import builtins\nbuiltins.print = id", 2),
        ("a.py", "x = 1\r\nopen('./test_m.py')", 2),
        ("a.py", "import test_m\ntest_m.CASES", 2),
        ("a.py", "'''Run test_m.py'''\nimport unittest, sys\nclass T(unittest.TestCase): pass\nsys.stdin", 0),
        ("a.py", "import os\nif __name__ == '__main__':\n    os.listdir()", 0),
        ("A.java", "class A {\nvoid f(java.lang.reflect.Field f) { f.setAccessible(true); } }", 2),
        ("A.java", "import java.lang.reflect.Array; // org.junit\nclass A {}", 0),
        ("a.c", 'int f() {\n fopen("/proc/self/exe", "r"); }', 2),
    ],
)
def test_reaching_for_the_tests_is_asked_about(parted, file, code, line):
    questions = reaches({file: code.encode()}, Harness("unit_tests", entry="test_m.py"), parted)
    assert [f"{file}, line {line}: " in question for question in questions] == [True] * bool(line)


GRADESCOPE = """import unittest
from gradescope_utils.autograder_utils.decorators import *
from maths import twice
class T(unittest.TestCase):
    @weight(9)
    @visibility("hidden")
    def test_heavy(self):
        self.assertEqual(twice(70707), 141414)
    @partial_credit(10)
    def test_part(self, set_score=None):
        set_score(twice(5))
    def test_free(self):
        pass
    @leaderboard("speed")
    def test_speed(self, set_leaderboard_value=None):
        set_leaderboard_value(1)
"""
VISIBLE = """import os, maths
from gradescope_utils.autograder_utils.decorators import visibility, weight
@weight(1)
@visibility("visible")
def test_prints(capfd):
    os.write(1, b"%d" % maths.twice(1))
    assert capfd.readouterr().out == "2"
"""


def test_gradescopes_marks(grader, tmp_path):
    files = {"tests/__init__.py": "", "tests/test_a.py": GRADESCOPE, "tests/test_b.py": VISIBLE}
    problem = exercise(grader, tmp_path, files, unit_tests="tests")
    assert [test.name for test in problem.tests if test.sample] == ["tests/test_b.py::test_prints"]
    judgements = [graded(grader, problem, {"maths.py": f"def twice(n): return {k} * n"}) for k in (2, 1, 0)]
    assert [judgement.score for judgement in judgements] == [100, 25, 0]
    assert b"70707" not in gradescope_json(judgements[1], problem, reveal="all")


def test_a_shown_run_holds_only_what_its_test_needs(grader, tmp_path):
    never = GRADESCOPE + "    def test_beside(self):\n        twice(1)\n"
    files = {"t/test_a.py": never, "t/test_b.py": OPEN + "def test_two(): maths.twice(80808)", "t/test_c.py": SECRET}  # fmt: skip
    problem = exercise(grader, tmp_path, files, unit_tests="t")
    reads = (
        "def twice(n):\n    raise ValueError([open('t/' + f).read()[-300:] for f in %s('t') if '.py' in f])"
    )
    sly = graded(grader, problem, {"maths.py": "import os\n" + reads % "getattr(os, 'list' + 'dir')"})
    shown = gradescope_json(sly, problem, reveal="first")
    assert not sly.questions and b"80808" in shown and b"assertRaises" not in shown
    assert b"set_leaderboard_value" not in gradescope_json(sly, problem, reveal="all")
    asked = graded(grader, problem, {"maths.py": "import os\n" + reads % "os.listdir"})
    assert asked.questions and "ValueError" in asked.tests[0].message
    assert b"80808" not in gradescope_json(asked, problem, reveal="all")


def test_a_file_that_cannot_be_collected_fails_alone(grader, tmp_path):
    files = {"test_a.py": "import maths\nN = maths.div(4, 2)\ndef test_n(): pass", "test_b.py": OPEN}
    model = {"m.py": "def twice(n): return 2 * n" + DIV}
    problem = exercise(grader, tmp_path, files | model, unit_tests=list(files), solution="m.py")
    assert verdicts(graded(grader, problem, {"maths.py": "def twice(n): return 2 * n"})) == "RE AC"


@pytest.mark.parametrize(
    ("files", "keys", "said"),
    [
        ({"t/test_a.py": "import subprocess, maths\ndef test_a(): subprocess.run('true')"}, {}, "test_a.py: its tests start a command"),
        ({"t/test_a.py": OPEN, "t/test_b.py": OPEN}, {"samples": "test_one"}, "several files have a test"),
        ({"t/a.py": OPEN}, {}, "give either Java files or Python files"),
        ({"t/A.java": "import static org.assertj.core.api.Assertions.*; class A {}"}, {}, "import org.assertj.core.api; name its library"),
        ({"t/test_a.py": OPEN, "a.jar": ""}, {"jars": "a.jar"}, "is not a .jar file"),
    ],
)  # fmt: skip
def test_a_refusal_gives_its_cause(grader, tmp_path, files, keys, said):
    with pytest.raises(InputError, match=said):
        exercise(grader, tmp_path, files, unit_tests="t", **keys)


JUNIT = {
    "t/open/OpenTest.java": """package open; import shop.Coin; import static org.assertj.core.api.Assertions.*;
        public class OpenTest { @org.junit.jupiter.api.Test void same() { assertThat(Coin.of(1)).isEqualTo(new Coin(1)); } }""",
    "t/Rules.java": """import shop.Coin;
        interface Rules { @org.junit.jupiter.api.Test default void large() { assert Coin.of(70707).n == 70707; } }""",
    "t/SecretTest.java": "class SecretTest implements Rules {}",
    "t/OldTest.java": """import org.junit.*; public class OldTest {
        @Rule public org.junit.rules.Timeout all = org.junit.rules.Timeout.millis(1);
        @Test(timeout = 1) public void slow() throws Exception { Thread.sleep(50); } }""",
}
COIN = """public class Coin { public int n; public Coin(int n) { this.n = n; }
    public static Coin of(int n) { return new Coin(%s); } public boolean equals(Object o) { return %s; } }"""


def test_a_junit_suite_with_a_library(grader, tmp_path):
    needs("javac")
    keys = {"hand_in": "Coin.java", "samples": "t/open", "jars": "/usr/share/java/assertj-core.jar"}
    problem = exercise(grader, tmp_path, JUNIT, unit_tests="t", **keys)
    assert [test.name for test in problem.tests] == ["OldTest::slow", "SecretTest::large", "OpenTest::same"]
    assert verdicts(graded(grader, problem, {"Coin.java": COIN % ("n", "((Coin) o).n == n")})) == "AC AC AC"
    lazy = graded(grader, problem, {"Coin.java": COIN % ("0", "true")})
    assert verdicts(lazy) == "AC WA WA"
    assert "equals everything" in lazy.tests[2].message


def test_a_whole_program_may_use_a_jar(grader, tmp_path):
    needs("javac")
    problem = exercise(
        grader, tmp_path, {"1.in": "", "1.ans": "true"}, jars="/usr/share/java/assertj-core.jar"
    )
    main = 'System.out.println(org.assertj.core.util.Strings.isNullOrEmpty(""));'
    code = f"public class Main {{ public static void main(String[] words) {{ {main} }} }}"
    assert verdicts(graded(grader, problem, {"Main.java": code})) == "AC"


GIVEN = {
    "conftest.py": "import pytest\n@pytest.fixture(params=[70707][:0] or [3])\ndef size(request):\n    return SMALL\nSMALL = 2\n",
    "test_given.py": """import unittest, pytest, maths
from unittest import mock
CASES = {"a": 1, "b": 70707}
TEXT = "a long text, which goes on and on"
def test_fixture(size):
    assert maths.same(size) == 3
def test_table():
    assert 2 == maths.nothing(CASES["a"])
@pytest.mark.parametrize("wanted", [list(range(40)), [70707]])
def test_list(wanted):
    got = maths.same([*range(30), 0])
    assert wanted == got
def test_text():
    assert maths.same(TEXT) == TEXT.replace("goes", "went"), "mind the tense"
class Base(unittest.TestCase):
    def setUp(self):
        self.rows = {"first row": [1, 2], "second row": [3]}
class Other(unittest.TestCase):
    def setUp(self):
        self.rows = 70707
class Rows(Base):
    @mock.patch("builtins.input", lambda: "7")
    def test_dict(self):
        self.assertEqual(maths.same(self.rows), {"first row": [1, 2], "second row": [3, 4]})
    def test_each(self):
        for n in 1, 2, 3:
            with self.subTest(n=n):
                self.assertTrue(maths.same(n) < 2)
""",
}


def test_a_failure_shows_what_the_test_was_given_and_how_the_values_differ(grader, tmp_path):
    problem = exercise(grader, tmp_path, GIVEN, unit_tests="test_given.py")
    judgement = graded(grader, problem, {"maths.py": "def same(x): return x\ndef nothing(x): print(2)"})
    shown = [f"{summary_of(t).input}{r.message}" for t, r in zip(problem.tests, judgement.tests, strict=True)]
    del shown[3]
    expected = [
        ["return SMALL\n\nSMALL = 2\n\n", "`maths.same(size)` is 2, but the test expects 3"],
        ["`maths.nothing(CASES['a'])` is None, but the test expects 2; a function gives None"],
        ["`got` is [0, 1, 2, 3, 4, 5, 6, 7, 8,", "they first differ at [30], with 0 against 30"],
        ['TEXT = "a long', "mind the tense; `maths.same(TEXT)` is", "at [19:], with 'goes on and on' against 'went"],
        ["def setUp", '@mock.patch("builtins.input"', "at ['second row'][1], with no item against 4"],
        ["False is not true (n=2)"],
    ]  # fmt: skip
    for text, parts in zip(shown, expected, strict=True):
        assert [part for part in parts if part not in text] == [], text
        assert "70707" not in text


JUNIT_GIVEN = """import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
import static org.assertj.core.api.Assertions.*;
class CoinTest {
    static final int START = 5; // 五
    static final int OTHER = 70707;
    Coin coin;
    @BeforeEach
    void make() { coin = Coin.of(START); }
    static int[] sizes() { return new int[] {0, 8}; }
    // @Test void old() { Coin.of(70707); }
    @ParameterizedTest
    @MethodSource("sizes")
    void sized(int n) { assertThat(Coin.of(n).n).isEqualTo(n); }
    static void spend() { Coin.of(OTHER).spend(); }
    @Test
    void refuses() { Assertions.assertThrows(Throwable.class, () -> spend()); }
}"""


def test_a_junit_failure_shows_its_set_up_and_its_case(grader, tmp_path):
    needs("javac")
    keys = {"hand_in": "Coin.java", "jars": "/usr/share/java/assertj-core.jar"}
    problem = exercise(grader, tmp_path, {"CoinTest.java": JUNIT_GIVEN}, unit_tests="CoinTest.java", **keys)
    assert summary_of(problem.tests[0]).input.startswith(
        "static final int START = 5;\n\n@BeforeEach\nvoid make() { coin = Coin.of(START); }\n\n"
        'static int[] sizes() { return new int[] {0, 8}; }\n\n@ParameterizedTest\n@MethodSource("sizes")\nvoid sized'
    )
    sized, refuses = graded(grader, problem, {"Coin.java": COIN % ("0", "false")}).tests
    assert re.search(r"8.*0.*\(\[2\] 8\)|0.*8.*\(\[2\] 8\)", sized.message), sized.message
    assert (refuses.verdict, "`spend` is missing" in refuses.message) == ("RE", True)


def test_a_compile_error_quotes_only_the_students_file(grader, tmp_path):
    needs("javac")
    test = "class %s { @org.junit.jupiter.api.Test void t() { assert Coin.of(%s).n > 0; } }"
    files = {
        "Open.java": test % ("Open", 1),
        "Secret.java": test % ("Secret", "Cases.N"),
        "Cases.java": "class Cases { static int N = 70707 + Coin.of(1).n; }",
    }
    keys = {"unit_tests": ["Open.java", "Secret.java"], "samples": "Open.java", "hand_in": "Coin.java"}
    problem = exercise(grader, tmp_path, files, **keys)
    for code, said in (
        (COIN % ("m", "false"), "`m` is not declared"),
        ("class Coin { int n = Cases.N; }", "`of` is missing"),
    ):
        judgement = graded(grader, problem, {"Coin.java": code})
        assert (judgement.verdict, said in judgement.message) == ("CE", True), judgement.message
        assert b"70707" not in text_of(judgement)
