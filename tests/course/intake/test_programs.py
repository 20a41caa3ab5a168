import pytest
from msgspec.structs import replace

from judge.batch.fates import Fate
from judge.course.intake import reasons
from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.programs import sorting
from judge.course.intake.programs.gathering import Gathering
from judge.model import Attempt, Brief, Choice, File, Student
from judge.program.sources.code import kinds_by_suffix
from tests.course.intake.downloads import (
    ALL,
    EIGHT,
    KINDS,
    MAGIC,
    PYCHARM,
    cpp,
    graded,
    listed,
    notebook,
    problem,
    read,
    zipped,
)

USES_BOARD = '#include "board.h"\nint main() { return solve(); }'
BOARD = {"board.h": "int solve();", "board.cpp": '#include "board.h"\nint solve() { return 0; }'}
JAVA = "class Main { public static void main(String[] a) { %s } }"


def hand_in(tmp_path, files, problems):
    return read(tmp_path, {f"ann/{name}": data for name, data in files.items()} | {"bo/": ""}, problems)


@pytest.mark.parametrize(
    ("files", "program"),
    [
        ({"main.cpp": USES_BOARD, **BOARD}, "main.cpp board.h board.cpp"),
        ({"main.cpp": USES_BOARD, **BOARD, "old.cpp": "int solve() {}"}, "main.cpp board.h board.cpp"),
        ({"a.c": "int f(); int main() { f(); }", "b.c": "int f() { return 0; }"}, "a.c b.c"),
        ({"a.c": "extern int n; int main() {}", "b.c": "int n;"}, "a.c b.c"),
        ({"x/src/a.c": '#include "../inc/a.h"\nint main() {}', "x/inc/a.h": ""}, "src/a.c inc/a.h"),
        ({"Main.java": JAVA % "Board.go();", "Board.java": "class Board {}"}, "Main.java Board.java"),
        ({"run.py": "import sys, util as u\r\n", "util.py": "import util"}, "run.py util.py"),
        ({"a.py": "from p import (\n b)", "p/__init__.py": "", "p/b.py": "1"}, "a.py p/__init__.py p/b.py"),
        ({"a.js": "const b = require('./my-lib.js')", "my-lib.js": "1"}, "a.js my-lib.js"),
        ({"a.c": "int main() { f(); }", "b.c": "/* for main() */ int f() {} // main()"}, "a.c b.c"),
        ({"a.py": "1", "test_a.py": "import a"}, "a.py"),
        ({"A.CPP": "#define go main\nint go() {}"}, "A.CPP"),
        ({"a.cpp": cpp(), "a (copy).cpp": cpp()}, "a.cpp"),
        ({"a.cpp": cpp(), "report.pdf": "-", "README.md": "-", "a.exe": "MZ", "b.cpp": ""}, "a.cpp"),
        ({"a.cpp": cpp(), "__MACOSX/._a.cpp": cpp(1), "cmake-build-debug/b.cpp": cpp(2)}, "a.cpp"),
        ({"eightpuzzle.cpp": cpp(1), "magicboard.cpp": cpp(2)}, "magicboard.cpp"),
        ({"八数码.cpp": cpp(1), "mine.cpp": cpp(2)}, "mine.cpp"),
        ({"eightpuzzle.cpp": cpp(1)}, "eightpuzzle.cpp"),
    ],
)
def test_one_problems_program(tmp_path, files, program):
    intake = hand_in(tmp_path, files, [MAGIC])
    assert graded(intake) == {("ann", "magicboard"): program.split()}
    assert (intake.submissions[0].source.entry, intake.attention) == (program.split()[0], ())


@pytest.mark.parametrize(
    ("files", "eight", "magic"),
    [
        ({"845.cpp": cpp(), "1150.cpp": USES_BOARD, **BOARD}, "845.cpp", "1150.cpp board.h board.cpp"),
        (
            {
                "845.c": cpp(),
                "1150.pas": "program a; Uses Board; {$I n.inc}",
                "board.pas": "unit board;",
                "n.inc": "1",
            },
            "845.c",
            "1150.pas board.pas n.inc",
        ),
        ({"845.py": "# copied from magicboard", "magicboard.py": "1"}, "845.py", "magicboard.py"),
        ({"845.py": "import magicboard", "magicboard.py": "1"}, "845.py magicboard.py", "magicboard.py"),
        (
            {"845.c": cpp(), "main.py": "import magicboard", "magicboard.py": "1"},
            "845.c",
            "main.py magicboard.py",
        ),
        (
            {
                "845.c": cpp(),
                "Main.java": JAVA % "MagicBoard.go();",
                "MagicBoard.java": "class MagicBoard {}",
            },
            "845.c",
            "Main.java MagicBoard.java",
        ),
        (
            {
                f"{p}/{name}": data + f"//{p}"
                for p in (845, 1150)
                for name, data in {"a.cpp": USES_BOARD, **BOARD}.items()
            },
            "a.cpp board.h board.cpp",
            "a.cpp board.h board.cpp",
        ),
    ],
)
def test_each_problem_gets_only_its_own_helpers(tmp_path, files, eight, magic):
    intake = hand_in(tmp_path, files, [EIGHT, MAGIC])
    assert graded(intake) == {("ann", "eightpuzzle"): eight.split(), ("ann", "magicboard"): magic.split()}
    assert not intake.attention


@pytest.mark.parametrize(
    ("files", "problem", "reason"),
    [
        ({"魔板.pdf": "-"}, "magicboard", reasons.NOT_SOURCE),
        ({"magicboard.txt": cpp()}, "magicboard", reasons.NOT_SOURCE),
        ({"magicboard.exe": "MZ"}, "magicboard", reasons.NOT_SOURCE),
        ({"report.pdf": "-"}, "", reasons.NOT_SOURCE),
        ({"魔板.rar": "Rar!"}, "magicboard", reasons.CLOSED_ARCHIVE),
        ({"魔板.cpp": "\ufeff \r\n"}, "magicboard", reasons.EMPTY),
        ({"魔板.zip": zipped({})}, "magicboard", reasons.EMPTY),
        ({"魔板.cpp": " " * 5_000_000}, "magicboard", reasons.TOO_LARGE),
        ({"魔板.zip": "PK\x03\x04"}, "magicboard", reasons.BROKEN_ARCHIVE),
        ({"魔板.cpp": cpp(), "1150.py": "1", "1150.pdf": "-"}, "magicboard", reasons.SEVERAL),
        ({"main.cpp": cpp(1)}, "", reasons.NO_PROBLEM),
        ({"magicboard+spiralpuzzle.cpp": cpp(1)}, "", reasons.TWO_PROBLEMS),
    ],
)
def test_what_may_be_missing_work_is_listed(tmp_path, files, problem, reason):
    intake = hand_in(tmp_path, files | {"845.cpp": cpp(), "845.pdf": "-", "README.md": "-"}, ALL)
    assert list(graded(intake)) == [("ann", "eightpuzzle")]
    assert listed(intake) == {("ann", problem, reason)}


@pytest.mark.parametrize(
    ("files", "programs", "problem", "reason"),
    [
        ({"a.exe": "MZ"}, 0, "magicboard", reasons.NOT_SOURCE),
        ({"1150.cpp": "", "845.cpp": cpp()}, 0, "magicboard", reasons.EMPTY),
        ({f"{n}.py": "1" for n in range(201)}, 0, "magicboard", reasons.TOO_MANY),
        ({"1150.cpp": cpp(), "final.cpp": cpp(1)}, 1, "", reasons.SPARE),
        ({"1150.cpp": cpp(), "1150.rar": "Rar!"}, 1, "", reasons.CLOSED_ARCHIVE),
    ],
)
def test_attention_with_one_problem(tmp_path, files, programs, problem, reason):
    intake = hand_in(tmp_path, files, [MAGIC])
    assert (len(intake.submissions), listed(intake)) == (programs, {("ann", problem, reason)})


def test_work_for_a_bundled_problem_that_is_not_being_graded_is_listed_only_if_work_is_missing(tmp_path):
    files = {"八数码难题.cpp": cpp(), "1150.cpp": cpp(1)}
    intake = hand_in(tmp_path, files, [EIGHT, MAGIC])
    assert (list(graded(intake)), listed(intake)) == (
        [("ann", "magicboard")],
        {("ann", "", reasons.NO_PROBLEM)},
    )
    intake = hand_in(tmp_path, files | {"845.cpp": cpp(2)}, [EIGHT, MAGIC])
    assert ([submission.choice for submission in intake.submissions], intake.attention) == ([None, None], ())


ADD, OTHER = "print(sum(map(int, input().split())))", "print('draft')"
USES_ADD = "int add(int, int);\nint main() { return add(1, 2); }"
DEFINES_ADD = "int add(int a, int b) { return a + b; }"
INCLUDES = '#include "%s"\nint main() { return add(1, 2); }'
JUNIT = "import org.junit.Test;\nclass AdderTest { @Test void adds() { Adder.add(); } }"
FULL, BUILDS = "full marks", "it builds"
SUM, PROD = problem("sum"), problem("prod")


@pytest.mark.parametrize(
    ("files", "program", "stands_if"),
    [
        ({"src/main.cpp": INCLUDES % "add.h", "src/add.cpp": DEFINES_ADD, "include/add.h": "//"}, "src/main.cpp include/add.h src/add.cpp", None),
        ({"main.cpp": INCLUDES % "inc\\Add.h", "inc/add.h": DEFINES_ADD}, "main.cpp inc/add.h", None),
        ({"main.cpp": USES_ADD, "add.c": DEFINES_ADD}, "main.cpp add.c", None),
        ({"main.cpp": INCLUDES % "add.tpp", "add.tpp": DEFINES_ADD}, "main.cpp add.tpp", None),
        ({"main.c": "extern int n; int main() {}", "n.c": "int n;"}, "main.c n.c", BUILDS),
        ({"main.cpp": USES_ADD, "add.cpp": DEFINES_ADD, "old.cpp": DEFINES_ADD + "//"}, "main.cpp add.cpp", FULL),
        ({"a/main.c": INCLUDES % "add.h", "b/add.h": "//", "c/add.h": "///"}, "a/main.c b/add.h", FULL),
        ({"src/Main.java": JAVA % "Adder.add();", "src/Adder.java": "class Adder {}", "test/AdderTest.java": JUNIT}, "Main.java Adder.java", BUILDS),
        ({"AdderTest.java": JAVA % "Adder.add();", "Adder.java": "class Adder {}"}, "AdderTest.java Adder.java", None),
        ({"main.py": PYCHARM, "work.py": ADD}, "work.py", None),
        ({"a.py": ADD, "env/pyvenv.cfg": "", "env/bin/activate_this.py": OTHER}, "a.py", None),
        ({"a.py": ADD, "pyvenv.cfg": "", "Scripts/activate_this.py": OTHER}, "a.py", None),
        ({"venv/a.py": ADD, "venv/lib/b.py": OTHER}, "a.py", None),
        ({"sum.py": ADD, "final.py": OTHER}, "sum.py", FULL),
        ({"a.py": ADD, "old.rar": "Rar!"}, "a.py", FULL),
        ({"a.py": ADD, "check.py": "import a\nprint(1)"}, "check.py a.py", FULL),
        ({"a.py": "import util\nutil.go()", "util.py": 'N = 1\n"""\nSee go():\n"""\ndef go():\n    print(N)'}, "a.py util.py", None),
        ({"a.py": ADD, "test_a.py": "import a\ndef test():\n    a.f()"}, "a.py", None),
        ({"a.py": "open('Table.txt')", "table.txt": "1", "notes.txt": "2"}, "a.py table.txt", FULL),
        ({"src/a.py": "open(f'levels/{n}.dat')", "levels/1.dat": "1"}, "src/a.py levels/1.dat", FULL),
        *(({"hello.py": OTHER, name: ADD}, "hello.py", FULL) for name in ("sum.txt", "sum", "Sum.docx")),
        ({"sum.py": OTHER, "sum.docx": "-", "sum.txt": "-"}, "sum.py", None),
        ({"a.py": OTHER, "README.md": "-", "report.pdf": "-", "sum_report.docx": "-", "notes.txt": "-"}, "a.py", None),
        ({"a.c": "int main() {}", "sum": "\x7fELF\0", "sum.exe": "MZ", "sum.sln": "-", "sum.in": "1"}, "a.c", None),
        ({"main.py": OTHER, "venv/Scripts/sum.py": ADD, "venv/Scripts/activate_this.py": "1"}, "sum.py", FULL),
        ({"main.py": OTHER, "venv/lib/numbers/sum.py": ADD}, "main.py", None),
        ({"a.ipynb": notebook("display(3)")}, "a.py", FULL),
        ({"a.ipynb": notebook("int(input()) + 1")}, "a.py", FULL),
        ({"a.py": "open('table.txt')", "table.txt": "1" * 2**20}, "a.py", FULL),
        ({"a.py": "open('table.txt')", "table.txt": "1" * 2**21}, "a.py", FULL),
        ({"a.py": ADD, "table.txt": "1" * 2**21}, "a.py", None),
        ({"a.py": "if exists('input.txt'): pass", "input.txt": "1"}, "a.py", FULL),
        ({"main.cpp.txt": INCLUDES % "add.h", "add.h.TXT": DEFINES_ADD}, "main.cpp add.h", BUILDS),
        ({"a.ipynb": notebook("x = 1", ADD)}, "a.py", BUILDS),
        ({"a.ipynb": notebook("!pip install x", ADD)}, "a.py", FULL),
        ({"a.ipynb": notebook(OTHER), "b.py": ADD}, "b.py", FULL),
    ],
)  # fmt: skip
def test_what_is_gathered_and_when_that_stands(tmp_path, files, program, stands_if):
    [submission] = hand_in(tmp_path, files, [SUM]).submissions
    assert (list(submission.source.files), submission.choice and submission.choice.stands_if) == (
        program.split(),
        stands_if,
    )


def test_a_file_named_like_the_tests_folder_must_earn_full_marks(tmp_path):
    [submission] = hand_in(tmp_path, {"solution.py": ADD, "tests.py": OTHER}, [problem("tests")]).submissions
    assert submission.choice == Choice(FULL, ("ann/tests.py", "ann/solution.py"), reasons.PICKED)


def test_the_file_that_the_problem_supplies_is_not_the_students_data(tmp_path):
    files = {"a.py": "open('sum.in')", "sum.in": "1 2"}
    [submission] = hand_in(tmp_path, files, [replace(SUM, input_file="sum.in")]).submissions
    assert (list(submission.source.files), submission.choice) == (["a.py"], None)


def test_a_bundled_problems_number_means_nothing_beside_the_teachers_own(tmp_path):
    assert listed(hand_in(tmp_path, {"hw_1225.py": ADD}, [SUM, PROD])) == {("ann", "", reasons.NO_PROBLEM)}


def test_pycharms_sample_alone_is_listed(tmp_path):
    assert listed(hand_in(tmp_path, {"main.py": PYCHARM}, [SUM])) == {("ann", "sum", reasons.ONLY_SAMPLE)}


@pytest.mark.parametrize("name", ["work.rar", "prod.rar", "a.exe", "report.pdf", "main.py"])
@pytest.mark.parametrize("row", ["ann,sum,,60", "ann,sum,bo/sum.py,"])
def test_settling_one_problem_hides_nothing_about_another(tmp_path, name, row):
    files = {f"ann/{name}": "Rar!", "bo/sum.py": ADD}
    before = read(tmp_path, files, [SUM, PROD]).attention
    assert [item.files for item in before] == [(f"ann/{name}",)]
    [after] = read(tmp_path, files, [SUM, PROD], overrides=f"student,problem,file,score\n{row}").attention
    assert (after.files, after.reason, after.problem or after.holds_up[0]) == (
        before[0].files,
        before[0].reason,
        "prod",
    )


def test_a_chain_of_classes_is_gathered_once(tmp_path, monkeypatch):
    gathered = []
    monkeypatch.setattr(
        sorting, "Gathering", lambda *given: gathered.append(Gathering(*given)) or gathered[-1]
    )
    files = {f"C{n}.java": JAVA.replace("Main", f"C{n}") % f"C{n + 1}.go();" for n in range(100)}
    assert listed(hand_in(tmp_path, files, [SUM])) == {("ann", "sum", reasons.SEVERAL)}
    assert [len(gathering.files) for gathering in gathered] == [100]


CANVAS_PAGE = (
    "<html><head><title>print(it): A</title></head><body>\n<h1>print(it): A</h1>\n<div>\n  %s\n</div></body>"
)


@pytest.mark.parametrize(
    ("page", "name", "code"),
    [
        (CANVAS_PAGE % "<p>if 1 &lt; 2:</p>\n<p>&nbsp; &nbsp; print(1)</p>", "text.py", "if 1 < 2:\n    print(1)\n"),
        ("<p>def main():<br />\r\n&nbsp;print(1)<br>main()</p>", "text.py", "def main():\n print(1)\nmain()\n"),
        ("<pre><code>#include &lt;stdio.h&gt;\n  <b>void</b> main(){}</code></pre>", "text.c", "#include <stdio.h>\n  void main(){}\n"),
        ("<div>#include &lt;iostream&gt;</div><div>int main(){}</div>", "text.cpp", "#include <iostream>\nint main(){}\n"),
        (JAVA % "System.out.print(1);", "text.java", JAVA % "System.out.print(1);" + "\n"),
    ],
)  # fmt: skip
def test_pasted_code(page, name, code):
    [program] = pasted(page).programs.values()
    assert (program.source.files, program.choice.stands_if) == ({name: code.encode()}, FULL)


@pytest.mark.parametrize("page", [CANVAS_PAGE % "<p>Sorry, it is late.</p>", "<![x", ""])
def test_a_remark_in_the_text_box_is_no_program(page):
    assert (pasted(page).programs, [left.reason for left in pasted(page).leftovers]) == (
        {},
        [reasons.NOT_SOURCE],
    )


def pasted(page):
    attempt = Attempt(Student("ann"), [File("a", ("text.html",), page.encode(), is_pasted=True)])
    return sorting.SortedAttempt(
        attempt, {"sum": Brief("sum")}, ProblemMatcher({"sum": ()}), kinds_by_suffix(KINDS)
    )


@pytest.mark.parametrize("name", ["a_7_text.html", "A_7_assignsubmission_onlinetext/onlinetext.html"])
def test_a_learning_systems_text_box_is_graded(tmp_path, name):
    intake = read(tmp_path, {name: f"<p>{ADD}</p>"}, [SUM])
    assert [list(submission.source.files.values()) for submission in intake.submissions] == [
        [f"{ADD}\n".encode()]
    ]
    assert intake.fates == (Fate(name, "graded", "7", "sum"),)
