"""Sources as students save them."""

import pytest

from judge.grade.job import Job
from judge.model import Source
from judge.program.build.java import public_class
from tests.helpers import SUM_C, SUM_PY, needs, outcome, problem, source

COMMENTED_C = (
    '#include <stdio.h>\nint main() {\n  int a = 41; // COMMENT\n  a++;\n  printf("%d", a); /* COMMENT*/\n}\n'
)
JAVA = "public static void main(String[] args) { System.out.println(42); }"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("utf-8-sig", "求和"),
        ("utf-16", "求和"),
        ("gbk", "求和"),
        ("gbk", "診"),  # its second byte is a backslash, as is that of each below
        ("big5", "成功"),
        ("big5", "許"),
        ("latin-1", "café"),
        ("cp1252", "it’s größer"),
    ],
)
def test_encoding(grader, encoding, comment, line_end):
    for name, code in ("a.c", COMMENTED_C), ("a.py", "# COMMENT\nprint(42)  # COMMENT\n"):
        saved = code.replace("COMMENT", comment).replace("\n", line_end).encode(encoding)
        assert outcome(grader, name, saved) == ("AC", "")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("SUM.C", SUM_C),
        ("SUM.C", "#include <iostream>\nint main() { std::cout << 42; }"),
        ("a.c", b"\xef\xbb\xbf" + (SUM_C + "// 求和").encode("gbk")),
        ("SUM.CPP", SUM_C),
        ("第一题 my sum.py", SUM_PY),
        ("-o.c", SUM_C),
        ("random.py", "import random\nprint(random.randint(42, 42))"),
        ("a.py", "# -*- coding: gbk -*-\nprint(40 + len('求和'))".encode("gbk")),
        ("a.c", SUM_C.replace("\n", "\r") + "\x1a"),
        ("a.cpp", '#include <cstdio>\n#include <cstdlib>\nint main() { puts("42"); system("pause"); }'),
        ("a.py", "import os\nprint(42)\nos.system('pause')"),
        ("a.c", "#ifndef ONLINE_JUDGE\n#error at home\n#endif\n" + SUM_C),
        ("a.c", 'main() { char line[99]; gets(line); printf("%d", atoi(line) + (int)sqrt(484.0)); }'),
        ("a.cpp", '#include <cstdio>\nint main() { char line[99]; gets(line); puts("42"); }'),
        ("Main.java", f"package lab.three;\npublic class Main {{ {JAVA} }}"),
        ("Main-1.java", f"public class Main {{ {JAVA} }}"),
        ("answer.JAVA", f"// public class Decoy\nclass Node {{ public class Inner {{}} }}\npublic final class Sum {{ {JAVA} }}"),
        ("a.java", f"class Helper {{ static final double D = 1.5; static long n = 1L << 40; }}\nclass Sum {{ {JAVA} }}"),
        ("a.java", f"// 求和\npublic class 求和 {{ {JAVA} }}".encode("gbk")),
    ],
)  # fmt: skip
def test_accepted(grader, name, code):
    needs(*["javac"] * name.lower().endswith(".java"))
    assert outcome(grader, name, code) == ("AC", "")


def test_a_chinese_literal_means_the_same_in_any_encoding(grader):
    code = '#include <stdio.h>\nint main() { puts("无解"); }'
    assert outcome(grader, "a.c", code.encode("gbk"), answer="无解\n")[0] == "AC"


@pytest.mark.parametrize(
    "files",
    [
        {"m.cpp": '#include "f.h"\nint main() { f(); }', "f.h": "void f();", "@f.cpp": '#include <cstdio>\nvoid f() { puts("42"); }'},
        {"m.cpp": '#include "f.cpp"\nint main() { f(); }', "f.cpp": '#include <cstdio>\nvoid f() { puts("42"); }'},
        {"solve.py": "import util\nprint(util.N)", "util.py": "N = 42"},
        {"A-1.java": "public class A { public static void main(String[] a) { B.f(); } }",
         "B-1.java": "public class B { static void f() { System.out.println(42); } }"},
    ],
)  # fmt: skip
def test_several_files(grader, files):
    needs(*["javac"] * ("A-1.java" in files))
    program = Source({name: code.encode() for name, code in files.items()}, next(iter(files)))
    assert grader.grade(Job(problem(), program)).verdict == "AC"


GLOBAL_NEXT = '#include <string>\n#include <cstdio>\nusing namespace std;\nint next = 42;\nint main() { printf("%d", next); }'
CONCEPT = '#include <cstdio>\ntemplate <class T> concept Any = true;\nint main() { puts("42"); }'


@pytest.mark.parametrize(("code", "standard"), [(SUM_C, "c++17"), (CONCEPT, "c++20"), (GLOBAL_NEXT, "c++98")])
def test_each_standard_is_tried(grader, code, standard):
    judgement = grader.grade(Job(problem(), source("a.cpp", code)))
    assert (judgement.verdict, judgement.standard) == ("AC", standard)


@pytest.mark.parametrize(
    ("name", "code", "standard"),
    [
        ("a.c", '#include <stdio.h>\nint getline(char s[], int n) { return n; }\nint main() { puts("42"); }', "c99"),
        ("a.c", '#include <stdio.h>\nint main() { int unix = 42; printf("%d", unix); }', "c99"),
        ("a.cpp", '#include <cstdio>\nint main() { int linux = 42; printf("%d", linux); }', "c++17-iso"),
        ("a.cpp", '#include <cstdio>\n#include <utility>\nenum E { z = 42 };\nint main() { printf("%d", std::to_underlying(z)); }', "c++23"),
        ("a.pyw", "print(42)", ""),
        ("a.c", '#include <stdio.h>\n#include <locale.h>\n#include <wchar.h>\nint main() { char s[9]; setlocale(LC_ALL, "Russian"); '
                'printf("%d", 38 + sprintf(s, "%ls", L"Да")); }', "c17"),
    ],
)  # fmt: skip
def test_what_is_right_with_other_settings(grader, name, code, standard):
    judgement = grader.grade(Job(problem(), source(name, code)))
    assert (judgement.verdict, judgement.standard) == ("AC", standard)


def test_another_standard_is_tried_only_after_its_sign(grader):
    code = "#ifndef __STRICT_ANSI__\n#error no\n#endif\nint main() { return 0; }"
    assert grader.grade(Job(problem(), source("a.c", code))).verdict == "CE"


def test_a_pinned_standard_is_the_only_one(grader):
    assert grader.grade(Job(problem(), source("a.cpp", GLOBAL_NEXT), "c++17")).verdict == "CE"


def test_a_compile_error_shows_the_first_standards_messages(grader):
    judgement = grader.grade(Job(problem(), source("a.cpp", "int main() { auto [a] = nothing; }")))
    assert (judgement.verdict, judgement.score, judgement.standard) == ("CE", 0, "c++17")
    assert "nothing" in judgement.compiler_output
    assert "only available" not in judgement.compiler_output


def test_a_source_past_the_limit_is_refused(grader):
    assert outcome(grader, "a.c", SUM_C + " " * 2000, code_kb=1) == ("CE", "the source is larger than 1 KB")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("class A { String s = \"} public class B\"; char c = '}'; public class C {} }", None),
        ("/* public class A */ @Deprecated public\nenum B {}", "B"),
        ("import a.b; public record Point(int x) {}", "Point"),
    ],
)
def test_public_class(text, name):
    assert public_class(text) == name
