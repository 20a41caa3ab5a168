"""Beginners' programs, from the exercise's folder to the grade."""

import json
import re
import shutil

import pytest

from judge import api
from judge.authoring.scaffold import new_exercise
from judge.authoring.verify import verify
from judge.grade.exercises.input_output import InputOutput
from judge.grade.job import Job
from judge.pages import ci
from judge.support.errors import InputError
from tests.helpers import ROOT, judge, needs, results, source, write

COURSE = ROOT / "examples" / "course"
AREA = "import math\nr = float(input())\na = math.pi * r * r\n"
C_AREA = '#include <stdio.h>\n{} main() {{ double r; scanf("%lf", &r); {} }}'

RIGHT = {
    "bare.py": AREA + "print(a)",
    "sentence.py": AREA + 'print(f"A circle of radius {r} has an area of {a:.2f} cm^2.")',
    "enter.py": AREA + 'print("Area =", round(a, 3))\ninput("Press Enter to exit")',
    "no_spaces.py": 'r = float(input("Radius 1 to 100"))\nprint("area%.4fcm2" % (3.14159265 * r ** 2))',
    "chinese.py": 'r = float(input("请输入半径："))\nprint(f"面积是{3.1415926535 * r * r:,.2f}平方厘米")',
    "last.py": AREA + 'print("=== Lab 1 ===\\n", a, "is the area for the radius", r)',
    "again.py": AREA + 'print(a)\nwhile input("Again? (y/n) ") == "y":\n    print("sorry")',
    "until_n.py": 'while True:\n    print(3.14159265 * float(input()) ** 2)\n    if input("Again? ") == "No": break',
    "until_n.c": "#include <stdio.h>\nint main() { double r; char c = 0; while (c != 'n') { scanf(\"%lf\", &r);"
    ' printf("%f Again? ", 3.14159265 * r * r); scanf(" %c", &c); } }',
    "to_the_end.py": "import math, sys\nfor line in sys.stdin:\n    print(math.pi * float(line) ** 2)",
    "void.c": C_AREA.format("void", 'printf("s=%lf\\n", 3.14159265 * r * r);'),
    "pause.c": C_AREA.format("int", 'printf("%.10e", 3.14159265 * r * r); system("pause"); getchar();'),
    "stream.cpp": "#include <iostream>\nint main() { double r; std::cin >> r; std::cout << std::fixed"
    ' << "Area: " << 3.14159265 * r * r; std::cin.get(); }',
    "Circle.java": "public class Circle { public static void main(String[] a) {"
    " var in = new java.util.Scanner(System.in); double r = in.nextDouble();"
    ' System.out.println("Area " + Math.PI * r * r + "\\nPress a key"); in.next(); } }',
}
WRONG = {
    "circumference.py": AREA + "print(2 * math.pi * r)",
    "diameter.py": AREA + "print(a / 4)",
    "rough.py": AREA + "print(3.14 * r * r)",
    "whole.py": AREA + "print(round(a))",
    "negative.py": AREA + 'print("Area: ", -a - 0.01)',
    "int_input.py": "print(3.14159265 * int(input()) ** 2)",
    "silent.py": AREA,
    "crash.py": AREA + "print(a)\nprint(1 / 0)",
    "crash_after_enter.py": AREA + "print(a)\ninput()\nprint(undefined)",
    "void_crash.c": C_AREA.format("void", 'printf("%f", 3.14159265 * r * r); fflush(stdout); abort();'),
    "exit_code.c": C_AREA.format("int", 'printf("%f", 3.14159265 * r * r); return 3;'),
}


def graded(grader, folder, name, code, **more):
    program = source(name, code)
    program.files.update({file.replace("_", "."): text.encode() for file, text in more.items()})
    return grader.grade(grader.job(api.load_problem(folder), program))


@pytest.fixture(scope="module")
def circle(grader, tmp_path_factory):
    """With two of the example's tests, to save time."""
    folder = tmp_path_factory.mktemp("circle") / "circle"
    shutil.copytree(COURSE / "exercises/circle", folder, ignore=shutil.ignore_patterns("[szl]*.in"))
    return grader.completed(api.load_problem(folder))


@pytest.mark.parametrize("name", [*RIGHT, *WRONG])
def test_a_dozen_styles_pass_and_a_dozen_mistakes_do_not(grader, circle, name):
    needs("gcc", "g++", "javac")
    judgement = grader.grade(Job(circle, source(name, (RIGHT | WRONG)[name])))
    assert (judgement.score == 100, judgement.questions) == (name in RIGHT, ()), judgement
    assert judgement.verdict in (("AC",) if name in RIGHT else ("WA", "RE"))


def test_a_loop_that_waits_for_enter_gets_one(grader, tmp_path):
    needs("gcc")
    write(tmp_path, {"1.in": "1", "1.ans": "3.14", "judge.yaml": "compare: numbers\ntime_limit: 0.1"})
    waits = C_AREA.format("int", "printf(\"%f\", 3.14159 * r * r); while (getchar() != '\\n');")
    endless = C_AREA.format("int", 'printf("%f", 3.14159 * r * r); fflush(stdout); for (;;);')
    assert [graded(grader, tmp_path, "a.c", code).verdict for code in (waits, endless)] == ["AC", "TLE"]


@pytest.mark.parametrize(
    ("loop", "runs", "verdicts"),
    [
        ("for (;;);", 5 + 3 * 2, ["TLE"] * 4),
        ("while (n == 1); while (getchar() != '\\n');", 5 + 3 * 2, ["TLE", "AC", "AC", "AC"]),
        ('while (strcmp(s, "quit")) scanf("%s", s);', 4 + 3 * 2, ["AC"] * 4),
    ],
)
def test_replies_are_searched_once_for_a_program_that_runs_out_of_time(
    grader, tmp_path, monkeypatch, loop, runs, verdicts
):
    write(tmp_path, {f"{n}.{end}": str(n) for n in range(1, 5) for end in ("in", "ans")})
    write(tmp_path, {"judge.yaml": "compare: numbers\ntime_limit: 0.1"})
    code = f'char s[9], *w[] = {{"no", "quit", "stop"}}; int n; main() {{ scanf("%d", &n); printf("%d", n); {loop} }}'
    made, attempt = set(), InputOutput.attempt

    def counting(exercise, start, request):
        made.add((exercise.problem.id, start.test.name, start.keys))
        return attempt(exercise, start, request)

    monkeypatch.setattr(InputOutput, "attempt", counting)
    judgement = graded(grader, tmp_path, "a.c", code)
    assert ([test.verdict for test in judgement.tests], judgement.questions) == (verdicts, ())
    assert sum(id == judgement.problem for id, _, _ in made) == runs


def test_a_spent_budget_asks_and_never_fails_a_program(grader, circle, monkeypatch):
    monkeypatch.setattr("judge.grade.runs._BUDGET", 0)
    enter, word = (grader.grade(Job(circle, source(n, RIGHT[n]))) for n in ("enter.py", "until_n.py"))
    assert (enter.score, enter.questions) == (100, ())
    assert "waiting for a reply" in word.questions[0]


def test_a_strict_comparison_forgives_nothing_but_says_what_would(grader, tmp_path):
    write(tmp_path, {"1.in": "5\n", "1.ans": "78.54\n"})
    test = graded(grader, tmp_path, "a.py", RIGHT["enter.py"]).tests[0]
    assert (test.verdict, test.passes_with[0]) == ("RE", "compare: numbers")
    assert graded(grader, tmp_path, "a.py", WRONG["crash.py"]).tests[0].passes_with == ()


def test_the_solutions_prompts_are_no_part_of_the_words_either(grader, tmp_path):
    model = 'n = int(input("Number: "))\nprint("prime" if n == 7 else "not prime")\ninput("Press Enter")'
    write(
        tmp_path, {"7.in": "7", "9.in": "9", "m.py": model, "judge.yaml": "solution: m.py\ncompare: contains"}
    )
    right = 'n = input("n? ")\nprint(n, "is", "prime." if n == "7" else "not prime.")'
    assert graded(grader, tmp_path, "a.py", right).score == 100
    always = graded(grader, tmp_path, "a.py", 'print("not prime")')
    assert ([test.verdict for test in always.tests], always.questions) == (["WA", "WA"], ())
    both = graded(grader, tmp_path, "a.py", 'print(input() == "7" and "primo" or "no")')
    assert (both.score, len(both.questions)) == (0, 2)
    report = json.loads(ci.gradescope_json(both, api.load_problem(tmp_path)))
    assert "score" not in report and "primo" not in report["output"]


def test_one_answer_settles_a_group_and_later_work_without_a_run(tmp_path):
    files = {"1.in": "5", "1.ans": "78.54", "2.in": "123", "2.ans": "47529.16", "3.in": "1", "3.ans": "3.14"}
    exercise = write(tmp_path / "area", files | {"judge.yaml": "compare: numbers"})
    both = AREA + 'print("{}Diameter:", 2 * r, "Area:", a)'
    students = {"ann.py": both.format(""), "bo.py": both.format("Hi! "), "cy.py": AREA + "print(a, a + 1)"}
    work, out = write(tmp_path / "class", students | {"di.py": AREA + "print(a + 0.005)"}), tmp_path / "out"
    command = ("grade", work, "-p", exercise, "--out", out, "--reveal", "none")
    said = judge(*command).stdout
    assert "1 program that fails would pass every test with `tolerance: {absolute: 0.01}`" in said
    assert "<pre>\n3.1465" in (out / "index.html").read_text(encoding="utf-8")
    groups = {item["student"]: item["group"] for item in results(out)["attention"]}
    assert groups["ann"] == groups["bo"] != groups["cy"] and said.count(groups["ann"]) == 1
    assert "ann,,," in (out / "grades.csv").read_text(encoding="utf-8-sig")
    for page in (out / "students").iterdir():
        assert not re.search("47529|diameter #", page.read_text(encoding="utf-8"))

    def scores():
        assert not results(out).get("attention")
        return {
            each["student"]: each["score"] for each in results(out)["submissions"] if each["student"] != "di"
        }

    write(out, {"overrides.csv": f"group,answer\n{groups['ann']},right\n{groups['cy']},wrong\n"})
    judge("report", out)
    assert scores() == {"ann": 100, "bo": 100, "cy": 0}
    write(work, {"ed.py": both.format("Lab 2: ")})
    write(exercise, {"1.in": "5.0"})
    judge(*command)
    assert scores() == {"ann": 100, "bo": 100, "cy": 0, "ed": 100}


def test_known_results_change_no_verdict(grader, circle):
    program = source("a.py", RIGHT["last.py"])
    first, *_ = grader.grade(Job(circle, program)).tests
    assert grader.grade(Job(circle, program, known={first.name: first})).score == 100


def test_wording_is_learnt_only_from_runs_that_ended_well(grader, tmp_path):
    write(tmp_path, {"1.in": "1", "1.ans": "7", "2.in": "2", "2.ans": "8", "judge.yaml": "compare: numbers"})
    judgement = graded(grader, tmp_path, "a.py", "n = int(input())\nprint(n + 6, 'or', 99)\nassert n == 1")
    assert [(test.verdict, bool(test.group)) for test in judgement.tests] == [("WA", True), ("RE", False)]


def test_free_prompts_are_those_that_the_solution_prints_without_input(grader, tmp_path):
    model = 'a, b = input("First: "), input("Last: ")\nprint("Hello,", a, b)'
    write(tmp_path, {"1.in": "A\nB\n", "2.in": "C\nD\n", "m.py": model, "judge.yaml": "solution: m.py"})
    own = 'print("Welcome!")\nprint("{},", input("Name? "), input("And? "))'
    assert (
        graded(grader, tmp_path, "a.py", own.format("Hello")).tests[0].passes_with[0] == "compare: contains"
    )
    write(tmp_path, {"judge.yaml": "solution: m.py\nprompts: free"})
    assert [graded(grader, tmp_path, "a.py", own.format(w)).score for w in ("Hello", "Bye")] == [100, 0]


def test_verify_says_when_the_tests_vary_too_little(tmp_path):
    write(tmp_path, {"1.in": "1", "1.ans": "7", "2.in": "2", "2.ans": "7", "judge.yaml": "compare: numbers"})
    assert any(
        "vary too little" in each.claim for each in verify(api.load_problem(tmp_path), jobs=1).findings
    )


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"judge.yaml": "compare: roughly"}, "compare"),
        ({"judge.yaml": "tolerance: -1"}, "tolerance"),
        ({"judge.yaml": "compare: lines\nchecker: c.py", "c.py": ""}, "would do nothing"),
        ({"1.args": "it's"}, "quotation mark is not closed"),
        ({"2.args": "x"}, "add the input 2.in"),
        ({"1.files": "x"}, "must be a folder"),
    ],
)
def test_a_mistake_in_the_exercise_is_named(tmp_path, files, error):
    with pytest.raises(InputError, match=error):
        api.load_problem(write(tmp_path, {"1.in": "", "1.ans": "1", **files}))


def test_a_verdict_that_depends_on_a_question_exits_with_3(tmp_path):
    files = {"judge.yaml": "compare: numbers\nforbid: abs", "1.in": "", "1.ans": "5.5"}
    programs = {"uses.py": "print(abs(5.5))", "comma.py": "print('5,5')", "wrong.py": "print(abs(4))"}
    write(tmp_path, {f"p/{name}": text for name, text in files.items()} | programs | {"out": "5,5"})
    assert [judge("run", "p", name, cwd=tmp_path).returncode for name in programs] == [3, 3, 1]
    assert judge("check", "p", "p/1.in", "out", "p/1.ans", cwd=tmp_path).returncode == 3


def test_a_package_takes_the_keys_too(grader, tmp_path):
    test = {"data/secret/1.in": "", "data/secret/1.ans": "Yes 2.5", "data/secret/1.args": "2.5"}
    metadata = "problem_format_version: 2025-09\nallow_file_writing: true\nlimits: {time_limit: 1}"
    write(tmp_path, {**test, "problem.yaml": metadata, "judge.yaml": "compare: contains"})
    code = 'import sys\nopen("scratch", "w").write("x")\nprint("well, yes", sys.argv[1])'
    assert graded(grader, tmp_path, "a.py", code).verdict == "AC"


FILES = {
    "1.in": "",
    "1.ARGS.txt": '\ufeffdata/in.txt "two words"\r\n',
    "1.files/data/in.txt": "剪刀石头布\r\n你好世界\r\n".encode("gbk"),
    "1.files/log.txt": "\ufeffold\r\n".encode("utf-16-le"),
    "1.files/blob": b"\0\r\n\xff",
    "1.expected/out/copy.txt": "\ufeff剪刀石头布\r\n你好世界\r\n",
    "1.expected/log.txt": "old\r\ntwo words\r\n",
    "1.expected/blob": b"\0\r\n\xff",
    "1.expected/.DS_Store": "",
    "judge.yaml": "compare: exact",
}
COPY = """import os, sys
print("unchecked")
os.mkdir("out")
open("out/copy.txt", "wb").write(open(sys.argv[1], "rb").read())
print(sys.argv[2], file=open("log.txt", "a"))
"""


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (COPY, ""),
        (COPY + 'open("blob", "wb").write(b"\\0\\n\\xff")', "the file blob: its bytes differ"),
        (COPY + 'open("log.txt", "w")', "the file log.txt: it is empty"),
        (COPY + 'print("more", file=open("log.txt", "a"))', "the file log.txt: line 3"),
        (COPY + 'os.remove("out/copy.txt")\nos.mkdir("out/copy.txt")', "the program did not create it"),
    ],
    ids=["right", "binary", "empty", "longer", "folder"],
)
def test_files_saved_on_windows(grader, tmp_path, code, message):
    test = graded(grader, write(tmp_path, FILES), "a.py", code).tests[0]
    assert test.verdict == ("WA" if message else "AC"), test
    assert message in test.message


def test_a_ready_made_file_is_left_out_and_each_test_starts_afresh(grader, tmp_path):
    write(tmp_path, {name: "42" for n in "12" for name in (f"{n}.in", f"{n}.expected/out.txt")})
    assert graded(grader, tmp_path, "a.py", "pass", out_txt="42").score == 0
    code = 'import os\nassert "out.txt" not in os.listdir()\nopen("out.txt", "x").write(input())'
    assert graded(grader, tmp_path, "a.py", code, out_txt="42").score == 100


def test_a_changed_expected_file_or_argument_is_graded_again(tmp_path):
    from judge.problem.keys import ProblemKeys

    keys = []
    changes = {"1.in": ""}, {"1.expected/a": "2"}, {"1.args": "x"}, {"judge.yaml": "forbid: [sort]"}
    for change in changes:
        keys.append(ProblemKeys.of(api.load_problem(write(tmp_path, {"1.expected/b": "1", **change}))))
    assert all(keys.count(key) == 1 for key in keys)


def test_the_example_with_files_through_a_packed_problem(grader, tmp_path):
    from judge.grade.cluster import packing

    packed = packing.pack(api.load_problem(COURSE / "exercises/passes"))
    for path in packed.paths:
        packing.store_files(packing.files_of(path), tmp_path)
    problem = grader.completed(packing.unpack(packed.problem, tmp_path))
    programs = (COURSE / "submissions/passes" / name for name in ("demo-shortcut.py", "demo-file-order.py"))
    shortcut, unsorted = (grader.grade(Job(problem, source(p.name, p.read_bytes()))) for p in programs)
    assert (shortcut.score, len(shortcut.questions)) == (100, 1)
    assert ([test.verdict for test in unsorted.tests], unsorted.questions) == (["WA", "AC", "WA"], ())


@pytest.mark.parametrize("language", ["python", "c", "C++", "java"])
def test_a_new_exercise_is_sound_and_its_prompt_is_no_part_of_it(grader, tmp_path, language):
    needs("gcc", "g++", "javac")
    new_exercise(tmp_path, "io", language)
    for path in tmp_path.glob("[szl]*.in"):
        path.unlink()
    assert verify(api.load_problem(tmp_path), jobs=1).sound
    assert graded(grader, tmp_path, "a.py", RIGHT["bare.py"]).score == 100


def test_a_handout_asks_no_more_than_its_exercise(grader, tmp_path):
    assert judge("new", tmp_path / "area", "--kind", "io").returncode == 0
    assert judge("handout", tmp_path / "area", "--out", tmp_path / "out").returncode == 0
    assert graded(grader, tmp_path / "out", "a.py", RIGHT["bare.py"]).score == 100


@pytest.mark.parametrize(
    ("compare", "expected", "written", "verdict", "is_asked"),
    [
        ("numbers", "2\n4", "Sorted: 2.0, 4.0", "AC", False),
        ("numbers", "2\n4", "4\n2\n2\n4", "WA", False),
        ("numbers", "2\n4", "The 2 values:\n2\n4", "WA", True),
        ("numbers", "", "7", "WA", True),
        ("contains", "Ann", "Passed: Ann", "AC", False),
        ("contains", "Ann", "Ann\nBen", "WA", True),
    ],
)
def test_a_file_may_not_hold_more_results(grader, tmp_path, compare, expected, written, verdict, is_asked):
    write(tmp_path, {"1.in": "", "1.expected/out.txt": expected, "judge.yaml": f"compare: {compare}"})
    judgement = graded(grader, tmp_path, "a.py", f"with open('out.txt', 'w') as f: f.write({written!r})")
    assert (judgement.verdict, bool(judgement.questions)) == (verdict, is_asked)
