"""What a handout holds, and that it judges as its problem does. 70707 stands only in what is secret."""

import shutil

import pytest
import yaml

from judge.authoring.handout import HandoutOptions, write_handout
from judge.authoring.scaffold import new_problem
from judge.problem.spec import load_problem
from judge.support.errors import InputError
from judge.support.files import read_tree
from tests.course.intake.downloads import zipped
from tests.grade.exercises.functions import graded, verdicts
from tests.helpers import SUM_PY, judge, needs, write

SUMS = {"a.in": "1 2\n", "a.ans": "3\n", "b.in": "70707 1\n", "b.ans": "70708\n", "statement.md": "Add."}
ANY_CASE = "import sys\nsys.exit(42 if input().lower() == open(sys.argv[2]).read().strip() else 43)\n"
MODEL = "a, b = map(int, input().split())  # both\nprint(a + b)\n"
GIVEN = {"starter": "s", "solution": "m.py"}


@pytest.fixture
def hand_out(tmp_path, grader):
    def written(files, options=HandoutOptions(with_checker=True), **keys):  # noqa: B008
        write(tmp_path / "p", files | ({"judge.yaml": yaml.safe_dump(keys, sort_keys=False)} if keys else {}))
        written.remarks = []
        problem = grader.completed(load_problem(str(tmp_path / "p")))
        write_handout(problem, tmp_path / "out", options, written.remarks.append)
        written.files = read_tree(tmp_path / "out")
        held = [name for name, data in written.files.items() if b"70707" in data and name[0] != "."]
        assert options.reviewed or held == []
        (tmp_path / "out").rename(tmp_path / "moved")
        (tmp_path / "p").rename(tmp_path / "gone")
        return (
            grader.completed(load_problem(str(tmp_path / "moved"))) if "judge.yaml" in written.files else None
        )

    return written


def test_a_bundled_problem_keeps_its_special_judge(tmp_path):
    assert judge("handout", "魔板", "--out", tmp_path / "out", "--lang", "zh").returncode == 0
    files = read_tree(tmp_path / "out")
    assert sorted(files) == [".handout.json", "1.ans", "1.in", "judge.yaml", "statement.html"]
    assert "<h1>魔板</h1>" in files["statement.html"].decode()
    write(tmp_path, {"other.py": "print('4 AAAB\\n1 A')", "wrong.py": "print('2 AC\\n1 A')"})
    assert [judge("run", ".", f"../{name}.py", cwd=tmp_path / "out").returncode for name in ("other", "wrong")] == [0, 1]  # fmt: skip


def test_limits_comparison_and_the_solutions_answers(hand_out, grader):
    files = {"a.in": "1 2\n", "b.in": "70707 1\n", "model.py": f"# 70707\n{SUM_PY}", "gen.py": "print(70707, 1)", "given/sum.py": "pass"}  # fmt: skip
    keys = {"solution": "model.py", "generator": "gen.py", "starter": "given", "forbid": ["eval"]}
    problem = hand_out(files, **keys, samples=["a"], compare="numbers", time_limit=0.25, memory_limit=48)
    assert (problem.id, problem.limits.time_s, problem.limits.memory_mb, problem.forbid) == ("p", 0.25, 48, ("eval",))  # fmt: skip
    assert hand_out.files["starter/sum.py"] == b"pass"
    assert [verdicts(graded(grader, problem, {"a.py": f"print('It is {n}')"})) for n in (3, 4)] == [
        "AC",
        "WA",
    ]


def test_arguments_and_files(hand_out, grader):
    files = {"a.in": "", "a.args": "'my file'", "a.files/my file": "x", "a.expected/copy": "x", "b.in": "", "b.args": "70707", "b.files/f": "70707", "b.expected/f": "70707"}  # fmt: skip
    problem = hand_out(files, samples=["a"])
    copy = "import sys, shutil\nshutil.copyfile(sys.argv[1], 'copy')\nprint('Done')"
    assert [verdicts(graded(grader, problem, {"a.py": code})) for code in (copy, "pass")] == ["AC", "WA"]


def test_hydros_samples_come_from_its_statement(hand_out, grader):
    statement = "```input1\n5 6\n```\n\n```output1\n11\n```\n@[pdf](file://a.pdf)"
    files = {"problem.yaml": "title: Sum\npid: P1", "problem_zh.md": statement, "testdata/1.in": "70707 1", "testdata/1.out": "70708", "additional_file/a.pdf": "%PDF-", "additional_file/std.cpp": "70707"}  # fmt: skip
    problem = hand_out(files)
    assert hand_out.files["statement.html"].count(b"5 6") == 1
    assert "attachments/a.pdf" in hand_out.files
    programs = (SUM_PY, "print('\\n11')")
    assert [verdicts(graded(grader, problem, {"a.py": code})) for code in programs] == ["AC", "WA"]


def test_the_scaffold_is_handed_out_with_its_checker(hand_out, grader, tmp_path):
    new_problem(tmp_path / "p")
    right = (tmp_path / "p/submissions/accepted/backwards.py").read_text()
    problem = hand_out({})
    assert [name for name in hand_out.files if name.endswith(".py")] == ["judging/checker/validator.py"]
    assert "students can read your code" in hand_out.remarks[0]
    assert [graded(grader, problem, {"a.py": code}).verdict for code in (right, "print(9)")] == ["AC", "WA"]


def test_an_interactive_problem(hand_out, grader):
    partner = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(42 if int(input()) == -n else 43)"
    files = {"problem.yaml": "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 1}", "output_validator/v.py": partner, "data/sample/1.interaction": "<5\n>-5\n"}  # fmt: skip
    files |= {"data/sample/1.in": "5", "data/sample/1.ans": "", "data/secret/1.in": "70707", "data/secret/1.ans": ""}  # fmt: skip
    problem = hand_out(files)
    assert b"&lt;5\n&gt;-5" in hand_out.files["statement.html"]
    assert [verdicts(graded(grader, problem, {"a.py": f"print({sign}int(input()))"})) for sign in "-+"] == ["AC", "WA"]  # fmt: skip


@pytest.mark.parametrize(
    ("files", "keys", "said"),
    [
        ({"v.py": f"KNOWN = {{(70707, 1): 70708}}\n{ANY_CASE}"}, {"checker": "v.py"}, "a part of the secret test b"),
        ({"v/v.py": ANY_CASE, "v/best.txt": "9"}, {"checker": "v"}, "best.txt: is a data file"),
        ({"v.py": SUM_PY + ANY_CASE, "m.py": SUM_PY}, {"checker": "v.py", "solution": "m.py"}, "a part of the solution"),
        ({"s/m.py": SUM_PY}, {"starter": "s", "solution": "s/m.py"}, "m.py: is secret"),
        ({"s/a.py": SUM_PY, "m.py": SUM_PY}, {"starter": "s", "solution": "m.py"}, "a.py: is a copy of the solution"),
        ({"s/a.py": "# mine\n" + MODEL.replace("# both", ""), "m.py": MODEL}, GIVEN, "a.py: is a copy of the solution"),
        ({"s/a.bak": MODEL.replace("\n", "\r\n").encode("utf-16"), "m.py": MODEL}, GIVEN, "a.bak: is a copy of the solution"),
        ({"s/a.zip": zipped({"b.zip": zipped({"c": MODEL})}), "m.py": MODEL}, GIVEN, "a.zip/b.zip/c: is a copy of the solution"),
        ({"s/a.py": MODEL.replace("b", "c"), "s/a.c": "int main() {}", "m.py": MODEL}, GIVEN, "a.py: passes every test"),
        ({"attachments/try.txt": "70707  1\r\n"}, {}, "try.txt: is a copy of the secret test b"),
        ({"b.files/f": "70707", "s/g": "70707"}, {"starter": "s"}, "g: is a copy of the secret test b"),
    ],
)  # fmt: skip
def test_a_secret_stops_it(hand_out, tmp_path, files, keys, said):
    with pytest.raises(InputError, match=said):
        hand_out(SUMS | files, **keys, samples=["a"])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "options", [HandoutOptions(reviewed=True, with_checker=True), HandoutOptions(with_checker=False)]
)
def test_the_teacher_decides_about_a_doubtful_checker(hand_out, grader, options):
    problem = hand_out(
        SUMS | {"v.py": f"# 70707 1, 70708\n{ANY_CASE}"}, options, checker="v.py", samples=["a"]
    )
    assert bool(problem.checker.programs) == options.reviewed
    assert verdicts(graded(grader, problem, {"a.py": SUM_PY})) == "AC"


def test_a_checker_is_handed_out_only_when_the_teacher_says_so(tmp_path):
    write(tmp_path / "p", SUMS | {"v.py": ANY_CASE, "judge.yaml": "checker: v.py\nsamples: [a]"})
    write(tmp_path, {"same.py": SUM_PY, "other.py": "print(4)"})
    assert "--with-checker" in judge("handout", "p", "--out", "out", cwd=tmp_path).stderr
    assert not list((tmp_path / "out").rglob("v.py"))
    assert judge("run", "out", "same.py", cwd=tmp_path).returncode == 0
    assert judge("run", "out", "other.py", cwd=tmp_path).returncode == 3  # only the checker could tell
    assert judge("handout", "p", "--out", "out", "--with-checker", cwd=tmp_path).returncode == 0
    assert judge("run", "out", "other.py", cwd=tmp_path).returncode == 1


def test_a_skeleton_of_the_solution_and_a_copy_of_a_sample_are_no_secrets(hand_out):
    files = {
        "m.py": MODEL,
        "sum.py": MODEL.splitlines()[0],
        "attachments/try.txt": "1 2",
        "attachments/empty": "",
    }
    hand_out(SUMS | files, starter="sum.py", solution="m.py", samples=["a"])
    assert {"starter/sum.py", "attachments/try.txt"} <= hand_out.files.keys()


def test_without_samples_it_says_so(hand_out):
    hand_out(SUMS)
    assert sorted(hand_out.files) == [".handout.json", "statement.html"]
    assert "`samples`" in hand_out.remarks[0]


def test_calls(hand_out, grader):
    calls = {
        "one": "print(twice(int(open('one.cfg').read())))",
        "two": "print(twice(70707), open('two.cfg').read())",
    }
    files = {"model.py": "def twice(n):\n    return 2 * n  # 70707", "one.cfg": "1", "two.cfg": "70707"}
    problem = hand_out(files, hand_in=["maths.py"], solution="model.py", calls=calls, samples=["one"])
    assert [verdicts(graded(grader, problem, {"ann.py": f"def twice(n): return {k} * n"})) for k in (2, 3)] == ["AC", "WA"]  # fmt: skip


def test_a_driver(hand_out, grader):
    files = {"main.py": "from maths import add\nprint(add(*map(int, input().split())))", "maths.py": "70707"}
    problem = hand_out(SUMS | files, driver="main.py", hand_in=["maths.py"], samples=["a"])
    assert [verdicts(graded(grader, problem, {"ann.py": f"def add(a, b): return a {op} b"})) for op in "+-"] == ["AC", "WA"]  # fmt: skip


SUITE = {
    "tests/test_open.py": "from maths import twice\nfrom easy import N\ndef test_a(k):\n    assert twice(N) == k * N\n",
    "tests/test_secret.py": "import maths, hard\ndef test_b(k):\n    assert maths.twice(hard.N) == 70707 * k\n",
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef k():\n    return 2\n",
    "tests/easy.py": "N = 3",
    "tests/hard.py": "N = 70707",
    "tests/notes.txt": "70707",
}  # fmt: skip


def test_only_the_public_files_of_unit_tests(hand_out, grader):
    problem = hand_out(SUITE, unit_tests="tests", samples=["tests/test_open.py", "tests/conftest.py"])
    assert hand_out.files["judging/code/tests/test_open.py"].decode() == SUITE["tests/test_open.py"]
    assert [verdicts(graded(grader, problem, {"ann.py": f"def twice(n): return n * {k}"})) for k in (2, 3)] == ["AC", "WA"]  # fmt: skip


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "need tests/conftest.py, which is secret"),
        ({"tests/test_open.py": "import hard\ndef test_a(): pass"}, "need tests/conftest.py, tests/hard.py"),
        ({"tests/test_open.py": "def test_a(): pass\ndef test_c(): pass"}, "holds both samples and hidden tests"),
    ],
)  # fmt: skip
def test_samples_that_need_a_secret_file_stop_it(hand_out, files, said):
    with pytest.raises(InputError, match=said):
        hand_out(SUITE | files, unit_tests="tests", samples=["test_a"])


def test_only_the_public_files_of_junit_tests(hand_out, grader):
    needs("javac")
    test = "class %s { @org.junit.jupiter.api.Test void a() { assert Maths.twice(%d) > 3; } }"
    files = {"Open.java": test % ("Open", 2), "Secret.java": test % ("Secret", 70707)}
    problem = hand_out(files, unit_tests=list(files), hand_in=["Maths.java"], samples=["Open.java"])
    right = "class Maths { static int twice(int n) { return 2 * n; } }"
    assert verdicts(graded(grader, problem, {"Maths.java": right})) == "AC"


def test_it_replaces_only_its_own_unchanged_files(tmp_path):
    def again(samples):
        write(tmp_path / "p", SUMS | {"judge.yaml": f"samples: {samples}"})
        write_handout(load_problem(str(tmp_path / "p")), tmp_path / "out", HandoutOptions(), print)
        return sorted(path.name for path in (tmp_path / "out").glob("*.in"))

    assert again("[a, b]") == ["a.in", "b.in"]
    assert again("[a]") == ["a.in"]
    for name in "statement.html", "notes.txt":
        write(tmp_path / "out", {name: "mine"})
        with pytest.raises(InputError, match=f"holds {name}"):
            again("[b]")
        assert (tmp_path / "out" / name).read_text() == "mine"


def test_a_students_page_has_the_statement_from_results_json_alone(tmp_path):
    write(tmp_path, {"class/ann.py": SUM_PY, "class/ben.py": "print(0)"})
    write(
        tmp_path / "p",
        SUMS
        | {
            "statement.en.md": "Add *them*.\n\n{{remainingsamples}}",
            "statement.zh.md": "求*和*。",
            "judge.yaml": "samples: [a]",
        },
    )
    assert judge("grade", "class", "-p", "p", "--out", "out", cwd=tmp_path).returncode == 0
    stored, page = tmp_path / "out/results.json", tmp_path / "out/students/ann.html"
    assert "Add <em>them</em>." in page.read_text("utf-8")
    assert "<pre>\n1 2\n</pre><pre>\n3\n</pre>" in page.read_text("utf-8")
    assert stored.read_text("utf-8").count("<em>them</em>") == 1
    shutil.rmtree(tmp_path / "p")
    stored.write_text(stored.read_text("utf-8").replace("求", "<script>70707</script>求"), "utf-8")
    assert judge("report", "out", "--lang", "zh", cwd=tmp_path).returncode == 0
    assert "<p>求<em>和</em>。</p>" in page.read_text("utf-8")
