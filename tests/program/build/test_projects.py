"""Projects as IDEs save them. The first file of each is its entry, and each prints 42."""

import pytest

from judge.grade.job import Job
from judge.model import Source
from judge.program.build.staging import overlaid, stage
from judge.program.languages import Languages
from tests.helpers import needs, problem

MAIN = '#include <stdio.h>\nint main() { printf("%d", add(20, 22)); }\n'
DECLARED = "int add(int a, int b);\n"
ADD = "int add(int a, int b) { return a + b; }\n"
ONLY_C = "#include <stdlib.h>\nint add(int a, int b) { int *new = malloc(4); return *new = a + b; }\n"
ONLY_CPP = "int add(int a, int b) { return *new int(a + b); }\n"
READ_C = '#include <stdio.h>\nint main() { int a, b; fscanf(fopen("a.txt", "r"), "%d", &a); fscanf(fopen("data/b.txt", "r"), "%d", &b); printf("%d", a + b); }'
DATA = {"src/a.txt": "20", "data/b.txt": "22"}
JUNIT = (
    "package lab;\nimport org.junit.Test;\npublic class AdderTest { @Test void adds() { Adder.add(1, 2); } }"
)

PROJECTS = {
    "data from CLion's build folder": {"src/m.c": READ_C.replace("data/", "../data/") + '\n#include "../n.def"', "n.def": "", **DATA},
    "data as Windows names it": {"m.py": 'print(int(open("A.TXT").read()) + int(open("data\\\\b.txt").read()))', "a.txt": "20", "data/b.txt": "22"},
    "data from a folder further out": {"m.py": 'print(open("src/a.txt").read())', "a.txt": "42"},
    "data under a workspace": {"ws/P/src/m.py": 'print(open("src/a.txt").read())', "ws/P/src/a.txt": "42"},
    "test data under another path": {"m.py": 'import os\nprint(0 if os.path.exists("D:/input.txt") else 42)', "input.txt": "1"},
    "a variable in a shared header": {"m.c": '#include "g.h"\n' + MAIN, "g.c": '#include "g.h"\n' + ADD, "g.h": "int x, y;"},
    "a folder of headers": {"src/main.cpp": '#include "add.h"\n' + MAIN, "src/add.cpp": "#include <add.h>\n" + ADD, "include/add.h": DECLARED},
    "letter case and backslashes": {"m.c": '#include "Add.H"\n#include "INC\\one.h"\n#include "..\\\\old\\\\two.h"\n#include <Math.h>\n#include <sys\\types.h>\n' + MAIN,
                                    "add.h": ADD, "inc/One.h": "", "other/one.h": "#error", "two.h": ""},
    "headers named like the system's": {"m.c": '#include "String.h"\n#include <time.h>\n#include "sys/time.h"\ntime_t t;\n' + MAIN, "lib/time.h": "#error",
                                        "String.h": '#include "string.h"\nvoid *p = strlen;\n' + ADD},
    "Visual Studio 2015": {"App/App.cpp": '#include "stdafx.h"\nint _tmain(int argc, _TCHAR* argv[]) { printf(_T("42")); return 0; }',
                           "App/stdafx.h": '#pragma once\n#include "targetver.h"\n#include <stdio.h>\n#include <tchar.h>\n',
                           "App/stdafx.cpp": '#include "stdafx.h"\n', "App/targetver.h": "#pragma once\n#include <SDKDDKVer.h>\n"},
    "Visual Studio's source alone": {"a.cpp": '#include "StdAfx.h"\n#include "pch.h"\nint _tmain(int, _TCHAR**) { printf("42"); }'},
    "C with extern": {"main.cpp": 'extern "C" ' + DECLARED + MAIN, "add.c": ONLY_C},
    "C without extern": {"main.cpp": DECLARED + MAIN, "add.c": ADD},
    "C that is not needed": {"main.cpp": ADD + MAIN, "old.c": ADD, "notes.c": "not code"},
    "a main in C, with extern": {"main.c": DECLARED + MAIN + "int class;", "add.cpp": 'extern "C" ' + ONLY_CPP},
    "a main in C, without extern": {"main.c": DECLARED + MAIN, "add.cpp": ONLY_CPP},
    "an included source": {"main.cpp": '#include "Add.CPP"\n' + MAIN, "add.CPP": ADD},
    "an include in a comment": {"main.cpp": '/*\n#include "add.cpp"\n*/\n' + DECLARED + MAIN, "add.cpp": ADD},
    "an include that is switched off": {"main.c": '#ifdef HOME\n#include "add.c"\n#endif\n' + DECLARED + MAIN, "add.c": ADD},
    "other programs": {"main.c": DECLARED + MAIN, "add.c": ADD + "#ifdef TEST\nint main() {}\n#endif", "a_try.c": ADD + MAIN, "cmake/Id.c": "int main() {}"},
    "sources of one name": {"program/main.c": DECLARED + MAIN, "a/x.c": ADD, "b/x.c": "int unused;"},
    "data in C": {"src/main.c": READ_C, **DATA, "program": "left over"},
    "data in Pascal": {"src/sum.pas": "var f: text; n: longint; begin assign(f, 'a.txt'); reset(f); read(f, n); write(n + 22) end.", **DATA},
    "Eclipse": {"src/lab/Run.java": "package lab;\n// see AdderTest\npublic class Run { public static void main(String[] a) throws Exception { System.out.println(Adder.add("
                                    'new java.io.FileReader("b.txt").read(), Run.class.getResourceAsStream("a.txt").read())); } }',
                "src/lab/Adder.java": "package lab;\npublic class Adder { static int add(int a, int b) { return lab.util.Same.of(a + b); } }",
                "src/lab/util/Same.java": "package lab.util;\npublic class Same { public static int of(int n) { return n; } }",
                "test/lab/AdderTest.java": JUNIT, "src/module-info.java": "module lab { requires junit; }", "src/lab/a.txt": "\x14", "b.txt": "\x16"},
    "a module that imports the entry": {"game.py": "N = 42\nif __name__ == '__main__':\n    import show", "show.py": "from game import N\nprint(N)"},
    "Python packages": {"src/app/run.py": "import near\nfrom . import near as again\nfrom app.util import a\nfrom src.top import b\nprint(a.N + b + near.N + again.N)",
                        "src/app/__init__.py": "", "src/app/near.py": "N = 1", "src/app/util/a.py": "N = int(open('a.txt').read())",
                        "src/top.py": "import random\nb = random.randint(20, 20)", "random.py": "raise SystemExit", "src/app/a.txt": "20"},
}  # fmt: skip


def project(files):
    return Source({name: text.encode() for name, text in files.items()}, next(iter(files)))


@pytest.mark.parametrize("name", PROJECTS)
def test_project(grader, name):
    source = project(PROJECTS[name])
    needs(grader.languages.of(source).tools[0])
    judgement = grader.grade(Job(problem(), source))
    assert judgement.verdict == "AC", (judgement.compiler_output, judgement.tests)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"main.cpp": 'extern "C" ' + DECLARED + MAIN, "add.c": "int add(int a, int b) { return a + c; }"}, "add.c:1"),
        ({"main.c": '#include "Add.h"\n' + MAIN, "one/add.h": ADD, "two/add.h": ADD}, "the header `Add.h` is not found"),
        ({"main.c": DECLARED + MAIN, "add.c": ADD, "again.c": ADD}, "`add` is defined in more than one file"),
    ],
)  # fmt: skip
def test_a_project_that_is_wrong_says_why(grader, files, said):
    judgement = grader.grade(Job(problem(), project(files), "c++17"))
    assert (judgement.verdict, said in judgement.message) == ("CE", True), judgement.message


def test_staging_changes_no_string_and_no_byte_of_another_encoding():
    code = b'auto s = R"x(\n#include <Math.h>\n)x"; // \xbc\xf4\nchar q = \'"\';\n'
    staged = stage(Source({"a.cpp": code + b"#include <Math.h>\r\n\x1a"}, "a.cpp"), Languages().rows["cpp"])
    assert staged.files == {"main.cpp": code + b"#include <math.h>\n"}


def test_a_file_and_a_folder_never_share_a_name():
    assert overlaid({"a": b"", "b/c": b"", "d/e": b""}, {"a/x": b"", "b": b""}).keys() == {"a/x", "b", "d/e"}


def test_many_small_sources_share_one_limit_of_time(grader):
    files = {"main.c": ADD + MAIN} | {f"f{n}.c": f"int f{n};" for n in range(500)}
    judgement = grader.grade(Job(problem(compile_s=0.1), project(files)))
    assert (judgement.verdict, judgement.message) == ("CE", "compiling took more than 0.1 s")


@pytest.mark.parametrize(
    "bait", ["/*", 'R"(', '"""\n', "'\\", '#include "', "#include <a.h>\n", " ", "package "]
)
def test_staging_cannot_be_stalled(bait):
    """A pattern that is quadratic on these would take many minutes."""
    text = (bait * (200_000 // len(bait))).encode()
    for name, key in ("main.cpp", "cpp"), ("Main.java", "java"):
        assert stage(Source({name: text}, name), Languages().rows[key]).files == {name: text}
