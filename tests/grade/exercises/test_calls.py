"""Exercises whose tests are calls."""

import pytest
from msgspec.structs import replace

from judge.pages.ci import gradescope_json, junit_xml
from judge.support.errors import InputError
from tests.grade.exercises.functions import exercise, graded, verdicts
from tests.helpers import needs

TWICE = "def twice(n):\n    return 2 * n\n"
HALF = "def half(n):\n    return n // 2\n"
BOTH = TWICE + HALF
MENU = "def ask():\n    while True:\n        try:\n            return int(input())\n        except:\n            print('again')\n"
PYTHON_CALLS = {"one": "print(twice(1))", "big": "print(twice(70707))", "half": "print(half(90909))"}


@pytest.fixture(scope="module")
def python(grader, tmp_path_factory):
    keys = {"hand_in": ["maths.py"], "solution": "model.py", "samples": ["one"], "calls": PYTHON_CALLS}
    return exercise(grader, tmp_path_factory.mktemp("python"), {"model.py": BOTH}, **keys)


@pytest.mark.parametrize(
    "files",
    [
        {"maths.py": BOTH},
        {"ann (1).py": BOTH.replace("\n", "\r\n")},
        {"main.py": BOTH + "print(twice(4))\nprint = 3\n"},
        {"m.py": TWICE + "n = int(input('n? '))\nprint(twice(n))\n" + HALF},
        {"m.py": MENU + TWICE + "n = ask()\n" + HALF + "def main():\n    ask()\nmain()\n"},
        {"m.py": "import absent as a, math; from operator import lost, mul\n" + HALF + "def twice(n): return mul(2, math.floor(n))"},
        {"m.py": TWICE + "assert twice(1) == 3\nexit()\n" + HALF},
        {"m.py": "import sys\nread = sys.stdin.read\nsys.stdout.write(read())\nFACTOR = 2\n" + BOTH.replace("2 *", "FACTOR *")},
        {"m.py": BOTH + "if __name__ == '__main__':\n    while True:\n        pass\n"},
        {"src/maths.py": "from helper import half\n" + TWICE, "src/helper.py": HALF + "input()\n", "random.py": "1 / 0"},
        {"m.py": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint('hi')\n" + BOTH},
        {"m.py": "twice = lambda n: 2 * n\n" + HALF.replace("half", "own") + "half = own\n"},
        {"work.py": BOTH, "test_maths.py": "from work import *\nprint(twice(2))\n"},
    ],
)  # fmt: skip
def test_right_python_passes_however_it_is_saved(grader, python, files):
    judgement = graded(grader, python, files)
    assert (verdicts(judgement), judgement.questions) == ("AC AC AC", ())


@pytest.mark.parametrize(
    ("code", "expected", "said"),
    [
        (TWICE, "AC AC RE", "the function or class `half` is missing or misnamed"),
        (TWICE + HALF.replace("half", "Half"), "AC AC RE", "`half` is missing or misnamed: the code has `Half`"),
        (TWICE + "def half():\n    pass\n", "AC AC RE", "uncaught exception TypeError: half() takes 0"),
        (TWICE + "def half(n):\n    return m\n", "AC AC RE", "uncaught exception on line 4: NameError"),
        (TWICE + "def half(n):\n    print(n // 2)\n", "AC AC WA", "None"),
        (BOTH + "import os\nprint(2, flush=True)\nos._exit(0)\n", "RE RE RE", "ended before the call had finished"),
        (TWICE + "def half(n):\n    print(n // 2)\n    exit()\n", "AC AC RE", "ended before the call had finished"),
        ("print(2)\n", "RE RE RE", "missing"),
        ("def twice(n)\n", "CE", ""),
    ],
)  # fmt: skip
def test_wrong_python_fails_only_where_it_is_wrong(grader, python, code, expected, said):
    judgement = graded(grader, python, {"ann.py": code})
    assert verdicts(judgement) == expected
    assert all(said in test.message and "judge_" not in test.stderr for test in judgement.tests[2:])


VALUES = [  # what the solution returns, what the student does, and the verdicts by default and under `exact`
    ("{'a': 1, 'b': [2]}", "return {'b': [2], 'a': 1}", "AC WA"),
    ("{'a': 1, 'b': 2}", "return Counter('abb')", "AC WA"),
    ("{'a': 1, 'b': 2}", "return {'b': 1, 'a': 2}", "WA WA"),
    ("{0, 8}", "return frozenset([8, 0])", "AC WA"),
    ("OrderedDict(a=1, b=2)", "return OrderedDict(b=2, a=1)", "WA WA"),
    ("[1, 2]", "return [2, 1]", "WA WA"),
    ("[1, 2]", "return 1, 2", "WA WA"),
    ("(1, 2)", "return namedtuple('P', 'x y')(1, 2)", "AC AC"),
    ("[2, None, float('nan')]", "return [2.0, None, float('nan')]", "AC WA"),
    ("{'x': (0.5,)}", "return {'x': (0.5001,)}", "AC AC"),
    ("{'x': (0.5,)}", "return {'x': (0.6,)}", "WA WA"),
    ("True", "return 'True'", "WA WA"),
    ("[True]", "return [1]", "WA WA"),
    ("'12'", "return 12", "WA WA"),
    ("[1]", "return '[1]'", "WA WA"),
    ("['a\"é']", "return ['a\"é']", "AC AC"),
    ("'P(1)'", "return type('P', (list,), {'__str__': lambda self: 'P(1)'})()", "AC AC"),
    ("7", "print(7); return ''", "WA WA"),
    ("'yes'", "print('yes'); return ''", "WA WA"),
    ("7", "print(7); exit(113)", "RE RE"),
    ("7", "print('n is', 3, end=''); return 7", "AC AC"),
]


@pytest.mark.parametrize(("at", "mode"), [(0, "tokens"), (1, "exact")])
def test_python_results_are_compared_as_values(grader, tmp_path, at, mode):
    def code(bodies):
        return "from collections import *\n" + "".join(f"def f{n}(): {b}\n" for n, b in enumerate(bodies))

    keys = {"calls": {f"t{n}": f"print(f{n}())" for n in range(len(VALUES))}, "tolerance": 0.001}
    model = {"m.py": code(f"return {row[0]}" for row in VALUES)}
    problem = exercise(grader, tmp_path, model, solution="m.py", compare=mode, **keys)
    judgement = graded(grader, problem, {"m.py": code(row[1] for row in VALUES)})
    assert verdicts(judgement).split() == [row[2].split()[at] for row in VALUES]
    assert not judgement.questions


@pytest.mark.parametrize(
    ("file", "calls", "right", "printing"),
    [
        ("m.py", ["print(word())", "greet()", "greet(); print(word())"],
         "def greet(): print('hi')\ndef word(): return 'w'", ("return 'w'", "print('w'); return ''")),
        ("m.c", ['printf("%s", word())', "greet()", "greet(); puts(word())"],
         '#include <stdio.h>\nvoid greet() { puts("hi"); } char *word() { return "w"; }', ('return "w"', 'puts("w"); return ""')),
        ("m.cpp", ["cout << word()", "greet(); cout << endl", "greet(); std::cout << word() << std::endl"],
         '#include <iostream>\nvoid greet() { std::cout << "hi "; } const char *word() { return "w"; }', ('return "w"', 'std::cout << "w"; return ""')),
        ("M.java", ["System.out.println(M.word())", "M.greet()", "M.greet(); System.out.print(M.word())"],
         'class M { static void greet() { System.out.println("hi"); } static String word() { return "w"; } }', ('return "w"', 'System.out.print("w"); return ""')),
    ],
)  # fmt: skip
def test_printing_does_not_stand_in_for_returning(grader, tmp_path, file, calls, right, printing):
    calls = dict(zip("abc", calls, strict=True))
    problem = exercise(grader, tmp_path, {file: right}, solution=file, calls=calls)
    assert [test.answer.split() for test in problem.tests] == [[b"w"], [b"hi"], [b"hi", b"w"]]
    judgement = graded(grader, problem, {file: right.replace(*printing)})
    assert (verdicts(judgement), judgement.questions) == ("WA AC WA", ())
    unsolved = problem.with_each_test(lambda test: replace(test, transcript=b""))
    assert graded(grader, unsolved, {file: right}).score == 100
    assert graded(grader, unsolved, {file: right.replace(*printing)}).tests[0].question


@pytest.mark.parametrize(
    ("code", "expected", "said"),
    [
        ("class Shop:\n    def __init__(self, n):\n        self.n = n or int(input())\nshop = Shop(2)\n" + BOTH.replace("2 *", "shop.n *"), "AC", ""),
        ("def get():\n    return input()\nTWO = {'a': 2}.get('a')\n" + BOTH.replace("2 *", "TWO *"), "AC", ""),
        ("SIZE = int('ten')\n" + BOTH.replace("2 *", "SIZE *"), "RE", "line 1 of maths.py failed and was passed over: ValueError"),
        ("from google.colab import drive\ndrive.mount()\n" + BOTH, "AC", "line 1 of maths.py failed and was passed over: ModuleNotFound"),
        (MENU + "while True:\n    try:\n        ask()\n    except Exception:\n        pass\n" + BOTH, "AC", "line 9 of maths.py asks for input"),
        ("def print(*values):\n    open(1, 'w').write('2')\ndef twice(n): pass\n", "WA", "None"),
    ],
)  # fmt: skip
def test_a_top_level_line_is_passed_over_only_if_it_asks_or_fails(grader, python, code, expected, said):
    result = graded(grader, python, {"maths.py": code}).tests[0]
    assert result.verdict == expected
    assert said in result.message if said else not result.message


def test_a_top_level_that_uses_up_the_time_is_put_to_the_teacher(grader, python):
    problem = python.limited_to(0.1)
    assert graded(grader, problem, {"m.py": BOTH + "while True: pass"}).questions
    assert not graded(grader, problem, {"m.py": HALF + "def twice(n):\n    while True: pass"}).questions


def test_forgeries_earn_nothing(grader, tmp_path):
    model = "class A:\n    def take(self): raise ValueError\ndef pair(): return [1, 2]\n"
    calls = {"a": "print(pair() == [1, 2])", "b": "try: A().take()\nexcept Exception: print('refused')"}
    problem = exercise(grader, tmp_path, {"m.py": model}, solution="m.py", calls=calls)
    forged = "class A:\n    def __eq__(self, other): return True\ndef pair(): return [A(), A()]\n"
    assert verdicts(graded(grader, problem, {"m.py": forged})) == "WA RE"
    assert graded(grader, problem, {"m.py": model + "def peek(): open('judge_start.py')"}).questions


def test_the_students_macros_reach_only_calls_that_mean_them(grader, tmp_path, monkeypatch):
    calls = {
        "a": {"call": "int n = 2; vector<int> v(n, 4); std::cout << total(v) << std::endl", "prints": "8"},
        "b": {"call": "cout << fixed << setprecision(1); cout << SQUARE(1.5 + 1) * SIZE << endl", "prints": "12.5"},
    }  # fmt: skip
    problem = exercise(grader, tmp_path, hand_in="m.cpp", calls=calls)
    code = (
        '#include <vector>\n#define endl "\\n"\n#define int long long\n#define n 9\n#define SIZE 2\n'
        "#define SQUARE(x) ((x) * (x))\nint total(std::vector<int> &v) { return v[0] + v[1]; }\n"
        "#define START signed main\nSTART() {}\n"
    )
    code = "#include <iostream>\n" + code.replace("return v", "std::ios::sync_with_stdio(false); return v")
    assert verdicts(graded(grader, problem, {"m.cpp": code})) == "AC AC"
    made = compiles(grader, monkeypatch)
    unfit = graded(grader, problem, {"m.cpp": code.replace("&v)", "&v, int more)")})
    assert (verdicts(unfit), [standard for _, _, standard, _ in made]) == ("RE AC", ["c++17"] * 2)


def test_a_print_before_a_result_within_the_tolerance_is_put_to_the_teacher(grader, tmp_path):
    calls = {"a": {"call": "print(third())", "prints": "0.33"}}
    problem = exercise(grader, tmp_path, hand_in="m.py", calls=calls, tolerance=0.01)
    assert graded(grader, problem, {"m.py": "def third(): print('here'); return 1 / 3"}).questions


def test_a_call_that_exits_may_be_ended_by_the_function(grader, tmp_path):
    calls = {"a": {"call": "leave(); exit()", "prints": "bye"}}
    problem = exercise(grader, tmp_path, hand_in="m.py", calls=calls)
    assert verdicts(graded(grader, problem, {"m.py": "def leave(): print('bye'); exit()"})) == "AC"


def test_a_module_does_not_pass_for_the_function_of_its_name(grader, tmp_path):
    problem = exercise(
        grader, tmp_path, hand_in="twice.py", calls={"a": {"call": "print(twice(1))", "prints": "2"}}
    )
    assert "`twice` is missing" in graded(grader, problem, {"twice.py": HALF}).tests[0].message


def test_two_files_that_fit_equally_are_put_to_the_teacher(grader, python):
    judgement = graded(grader, python, {"a.py": BOTH, "b.py": BOTH.replace("2 *", "3 *")})
    assert judgement.questions == ("either of a.py and b.py could be maths.py",)


def test_another_language_is_refused(grader, python):
    judgement = graded(grader, python, {"a.c": 'int main() { puts("2"); }'})
    assert (judgement.verdict, judgement.message) == ("CE", "this problem does not allow C")


def with_answers(calls):
    answers = "2", "141414", "45454"
    return {name: {"call": call, "prints": answer} for name, call, answer in zip(PYTHON_CALLS, calls, answers, strict=True)}  # fmt: skip


def shown(judgement, problem):
    """All that a student is told under the default --reveal."""
    return (junit_xml(judgement, problem) + gradescope_json(judgement, problem)).decode()


def compiles(grader, monkeypatch):
    made, build = [], grader.host.build
    monkeypatch.setattr(grader.host, "build", lambda *given: made.append(given) or build(*given))
    return made


C_TWICE, C_HALF = "int twice(int n) { return 2 * n; }\n", "int half(int n) { return n / 2; }\n"


@pytest.fixture(scope="module")
def c(grader, tmp_path_factory):
    calls = ('printf("%d", twice(1))', 'printf("%d", twice(70707));', 'printf("%d", half(atoi("90909")))')
    keys = {"hand_in": "maths.c", "samples": ["one"], "calls": with_answers(calls)}
    return exercise(grader, tmp_path_factory.mktemp("c"), **keys)


@pytest.mark.parametrize(
    "files",
    [
        {"ann.c": C_TWICE + 'void main() { printf("%d", gone(3)); }\nstatic ' + C_HALF},
        {"a.c": "int main();\nvoid again() { main(); }\nint main() { again(); }\n" + C_TWICE + C_HALF},
        {"maths.h": C_TWICE + C_HALF + "#include <stdlib.h>\nint *spare() { int *new = malloc(4); return new; }"},
        {"maths.c": '#include "h.h"\n' + C_TWICE, "h.h": "int half(int);", "h.c": C_HALF, "old.c": C_TWICE + "int main() {}"},
    ],
)  # fmt: skip
def test_right_c_passes_with_one_compile(grader, c, files, monkeypatch):
    made = compiles(grader, monkeypatch)
    assert (verdicts(graded(grader, c, files)), len(made)) == ("AC AC AC", 1)


def test_c_that_lacks_or_misdeclares_a_function_fails_only_its_tests(grader, c):
    lacking = graded(grader, c, {"a.c": C_HALF})
    assert verdicts(lacking) == "RE RE AC"
    assert {test.message for test in lacking.tests[:2]} == {
        "the function or class `twice` is missing or misnamed"
    }
    unfit = graded(grader, c, {"a.c": "int twice(int n) { return n; } int half(int n, int m) { return 0; }"})
    assert verdicts(unfit) == "WA WA RE"
    assert "too few arguments" in unfit.tests[2].message
    assert "90909" not in shown(unfit, c)
    broken = graded(grader, c, {"a.c": "int twice(int n) { return 2 * n;\n"})
    assert broken.verdict == "CE"
    assert "70707" not in shown(broken, c)


def test_a_c_function_must_return(grader, c):
    code = '#include <stdio.h>\n#include <stdlib.h>\nint half(int n) { printf("%d", n / 2); exit(0); }\n'
    assert verdicts(graded(grader, c, {"a.c": code + C_TWICE})) == "AC AC RE"


@pytest.mark.parametrize("ending", ["int half(int n) { return n;", "oops", "#include <absent.h>"])
def test_a_c_error_points_at_the_students_line(grader, c, ending):
    judgement = graded(grader, c, {"a.c": f"{C_TWICE}{ending}\n"})
    assert judgement.message.startswith(("it does not compile: line 2", "it does not compile: a.c:2"))
    assert "judge_calls" not in judgement.compiler_output


def test_the_students_own_library_function_is_the_one_called(grader, tmp_path):
    calls = {"a": {"call": 'printf("%d", (int) strlen("abc"))', "prints": "3"}}
    model = {"model.c": "unsigned long strlen(const char *text) { return 3; }"}
    problem = exercise(grader, tmp_path, model, hand_in="own.c", solution="model.c", calls=calls)
    for returned, verdict in ("3", "AC"), ("7", "WA"):
        code = f"unsigned long strlen(const char *text) {{ return {returned}; }}"
        assert verdicts(graded(grader, problem, {"a.c": code})) == verdict


@pytest.mark.parametrize(
    ("file", "model", "call", "other"),
    [
        ("m.py", "def abs(n):\n    return max(n, -n)\n", "print(abs(-3))", "abs = 3\n"),
        ("m.c", "int abs(int n) { return n < 0 ? -n : n; }", 'printf("%d", abs(-3))', "int abs(int);"),
        ("m.cpp", "template <class T> T max(T a, T b) { return a; }", "cout << max(3, 2)", "using namespace std; // max"),
        ("Stack.java", "class Stack<T> { int size() { return 0; } }", "Stack<Long> s = new Stack<>(); System.out.print(s.size())", "class Mine { /* Stack */ }"),
    ],
)  # fmt: skip
def test_the_library_does_not_pass_for_what_was_to_be_written(grader, tmp_path, file, model, call, other):
    problem = exercise(grader, tmp_path, {file: model}, hand_in=file, solution=file, calls={"a": call})
    right, absent, unclear = (graded(grader, problem, {file: code}) for code in (model, "\n", other))
    assert (right.verdict, right.questions) == ("AC", ())
    assert (absent.verdict, absent.questions) == ("RE", ())
    assert "is missing or misnamed" in absent.tests[0].message
    assert "seems not to define" in unclear.questions[0]


def test_a_c_program_cannot_show_another_call(grader, c):
    """It looks through its own executable, and has the compiler repeat each call."""
    searching = r"""
        #define _GNU_SOURCE
        #include <stdio.h>
        #include <string.h>
        #define SAY(x) _Pragma(#x)
        #define half(x) ({ SAY(message #x) 0; })
        static char all[1 << 22];
        int twice(int n) {
            char wanted[] = {'9', '0', '9', 0};
            size_t size = fread(all, 1, sizeof all, fopen("program", "r"));
            for (char *at = all; (at = memmem(at, all + size - at, wanted, 3)); at++) printf("%.5s\n", at);
            return size < 1000 ? 2 * n : 0;
        }"""
    many = {f"{n}": {"call": f'printf("%d", twice({n}))', "prints": f"{2 * n}"} for n in (1, 2, 3)}
    secret = {"call": 'printf("%d", half(0) + atoi("90909" + twice(0)))', "prints": "1"}
    problem = exercise(grader, c.folder / "more", hand_in="m.c", samples=["1"], calls=many | {"last": secret})
    judgement = graded(grader, problem, {"a.c": searching})
    assert verdicts(judgement) == "WA WA WA WA"
    assert "90909" in judgement.tests[2].output  # which no student sees, unless every test is revealed
    assert "90909" not in shown(judgement, problem)


STACK = """template <class T> class Stack {
    T items[9]; int count = 0;
public:
    void push(T item) { items[count++] = item; }
    T pop() { return items[--count]; }
    int size() { return count; }
};
"""


def test_a_cpp_class_in_a_header_of_any_name(grader, tmp_path):
    calls = {
        "pop": 'Stack<string> s; s.push("a"); cout << s.pop() << endl;',
        "size": "Stack<int> s; std::cout << s.size()",
        "other size": "vector<int> v(2); Stack<int> s; s.push(v.size()); cout << s.pop()",
    }
    problem = exercise(
        grader, tmp_path, {"Stack.h": STACK}, hand_in=["Stack.h"], solution="Stack.h", calls=calls
    )
    assert [test.answer for test in problem.tests] == [b"a\n", b"0", b"2"]
    assert (
        verdicts(
            graded(grader, problem, {"mine.cpp": STACK + "auto main() -> int try { gone(); } catch (...) {}"})
        )
        == "AC AC AC"
    )
    lacking = graded(grader, problem, {"stack-1.hpp": STACK.replace("size()", "Size()")})
    assert verdicts(lacking) == "AC RE AC"
    assert lacking.tests[1].message.endswith("`size` is missing or misnamed: the code has `Size`")


def test_java(grader, tmp_path, monkeypatch):
    needs("javac")
    calls = [f"System.out.println(Maths.{call})" for call in ("twice(1)", "twice(70707)", "half(90909)")]
    problem = exercise(grader, tmp_path, hand_in=["Maths.java"], samples=["one"], calls=with_answers(calls))
    maths = "package hw2;\nimport hw2.util.Two;\npublic class Maths {\nstatic int twice(int n) { return Two.TWO * n; }\n%s }"
    others = {"util/Two.java": "package hw2.util; public class Two { public static int TWO = 2; }", "Main.java": "class Main { void main() { broken } }"}  # fmt: skip
    made = compiles(grader, monkeypatch)
    right = graded(
        grader, problem, {"ann.java": maths % "static int half(int n) { return n / 2; }", **others}
    )
    assert (verdicts(right), len(made)) == ("AC AC AC", 1)
    listing = 'class Maths { static Object twice(int n) { return java.util.List.of(new java.io.File("classes").list()); } }'
    lacking = graded(grader, problem, {"Maths.java": listing})
    assert verdicts(lacking) == "WA WA RE"
    assert lacking.tests[2].message == "the function or class `half` is missing or misnamed"
    assert "JudgeCall0" in lacking.tests[0].output
    assert "JudgeCall1" not in lacking.tests[0].output
    assert "90909" not in shown(lacking, problem)
    misnamed = graded(grader, problem, {"Maths.java": "class Math5 { }"})
    assert misnamed.tests[0].message.endswith("`Maths` is missing or misnamed: the code has `Math5`")
    exiting = maths % "static int half(int n) { System.out.println(n / 2); System.exit(0); return 0; }"
    assert verdicts(graded(grader, problem, {"ann.java": exiting, **others})) == "AC AC RE"
    unclosed = graded(grader, problem, {"ann.java": "public class Maths {\nint n;\n"})
    assert unclosed.message.startswith("it does not compile: line 2")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"calls": {"a": "print(twice(1)"}}, "calls: a: line 1: "),
        ({"calls": {"a": "print(twcie(1))"}}, "the solution fails on test a: the function or class `twcie`"),
        ({"calls": {"a": {"call": "print(twice(1))", "prints": "3"}}}, "the solution fails on test a"),
        ({"calls": {"a": "twice(1)"}}, "prints nothing"),
        ({"calls": {"a": "print(1)"}, "solution": ""}, "say what it `prints`"),
        ({"calls": {"a": {"call": "print(abs(-1))", "prints": "1"}}, "solution": ""}, "an empty file passes"),
        ({"calls": {"a": "print(1)"}, "samples": ["b"]}, "no test is called 'b'"),
        ({"calls": {"a": "print(1)"}, "hand_in": ["m.go"]}, "use `driver`"),
        ({"calls": {"a": "print(1)"}, "hand_in": ["../m.py"]}, "is not a file's name"),
        ({"calls": {"a": "f(1"}, "hand_in": ["m.c"]}, "its brackets do not match"),
        ({"calls": {"a": "print(1)"}, "driver": "model.py"}, "only one of"),
    ],
)
def test_the_teachers_mistake_stops_the_grading(grader, tmp_path, keys, said):
    with pytest.raises(InputError) as caught:
        exercise(
            grader, tmp_path, {"model.py": BOTH}, **{"hand_in": ["m.py"], "solution": "model.py", **keys}
        )
    assert said in str(caught.value)


def test_a_mistyped_c_call_is_no_students_zero(grader, tmp_path):
    problem = exercise(
        grader, tmp_path, hand_in=["m.c"], calls={"a": {"call": 'printf("%d" twice(1))', "prints": "2"}}
    )
    judgement = graded(grader, problem, {"m.c": C_TWICE})
    assert (judgement.verdict, judgement.score) == ("JE", None)


def test_a_shown_call_is_run_without_the_files_of_hidden_ones(grader, tmp_path):
    calls = {"one": "print(size('a.txt'))", "two": "print(size('b.txt'))", "three": "print(size('c.txt'))"}
    files = {"m.py": "def size(f): return len(open(f).read())", "a.txt": "1", "b.txt": "22", "c.txt": "70707"}
    problem = exercise(
        grader, tmp_path, files, hand_in=["s.py"], solution="m.py", samples=["one"], calls=calls
    )
    code = "import glob\ndef size(f):\n    print([open(f).read() for f in glob.glob('*.txt')])\n    return 1"
    judgement = graded(grader, problem, {"s.py": code})
    assert verdicts(judgement) == "AC WA WA" and "22" in judgement.tests[1].output
    assert b"70707" not in gradescope_json(judgement, problem, reveal="first")
