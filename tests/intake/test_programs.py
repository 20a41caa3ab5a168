import pytest

from judge.intake import reasons
from tests.intake.downloads import ALL, EIGHT, MAGIC, cpp, graded, listed, read, zipped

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
    assert (intake.handins[0].source.entry, intake.attention) == (program.split()[0], ())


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
    assert (len(intake.handins), listed(intake)) == (programs, {("ann", problem, reason)})


def test_work_for_a_bundled_problem_that_is_not_being_graded_is_listed_only_if_work_is_missing(tmp_path):
    files = {"八数码难题.cpp": cpp(), "1150.cpp": cpp(1)}
    intake = hand_in(tmp_path, files, [EIGHT, MAGIC])
    assert (list(graded(intake)), listed(intake)) == (
        [("ann", "magicboard")],
        {("ann", "", reasons.NO_PROBLEM)},
    )
    intake = hand_in(tmp_path, files | {"845.cpp": cpp(2)}, [EIGHT, MAGIC])
    assert ([handin.choice for handin in intake.handins], intake.attention) == ([None, None], ())
