import re

import pytest
from msgspec.structs import replace

from judge.grade.forbidden import forbidden_uses
from judge.program.languages import Languages
from tests.helpers import problem, source, write

NAMES = ("sort", "Arrays.sort", "[::-1]", "numpy", "algorithm")


@pytest.mark.parametrize(
    ("file", "code", "lines"),
    [
        ("a.py", '# sort\nx = "sort"\n"""\nsort\n"""\nmy_sort(sorter)\nx.sort()', [7]),
        ("a.py", 'print(f"sort {{sort}}")\nprint(f"{x.sort()} {\'sort\'}")\nprint("{sort}")', [2]),
        ("a.py", "x = '#'; y = x[ : : -1 ]\r\nimport numpy as np\r\nｓｏｒｔ(x)", [1, 2, 3]),
        ("a.c", '/* sort\n */ puts("\\" sort"); // sort\n#define S sort\nchar c = \'"\'; sort();', [3, 4]),
        ("a.cpp", '#include <algorithm>\nint n = 1\'000; std::sort(a, b);\nauto s = R"(\nsort)";', [1, 2]),
        ("A.java", 'String s = """\n sort\n """;\nArrays\n .sort(a);', [4, 5]),
        ("a.pas", "{ sort }\nwriteln('sort'); (* sort *)\nSORT(a);", [3]),
        ("a.go", 'import "sort"\nvar s = `\nsort`\nsort.Ints(a)', [4]),
        ("a.rs", "// sort\nfn f<'a>(v: &'a mut Vec<u8>) { v.sort(); }", [2]),
        ("a.js", 's = s.replace(/"/g, ""); a.sort();\nb = /sort/;', [1]),
        ("a.py", 'eval("sort(x)")\nexec("a = 1\\nsort(a)")\neval(input("what to sort"))', [1, 2]),
        ("a.c", '#define S "sort /*"\nint f() { sort(); } /* */\n#include "sort.h"', [2, 3]),
        (
            "a.py",
            "sort = 0\nfor a, sort in x: sort += 1\nprint(sort, f'{sort}')\nx.sort()\nf = x.sort",
            [4, 5],
        ),
        (
            "a.py",
            "def f(sort: int = 0): return sort\nkey = sort\nsort = max(map(sort, x))\nsort = sort(x)",
            [2, 3, 4],
        ),
        ("a.py", "numpy = 0\nimport numpy\nself.sort = 0\nprint(self.sort)", [2]),
        (
            "a.cpp",
            "void f(int &sort) { sort++; }\nint g() { int a, sort[2] = {}; return *sort; }\nauto h = sort;",
            [3],
        ),
        ("A.java", "class A { int sort; int f() { return this.sort + sort; }\nvoid g() { sort(a); } }", [2]),
        ("a.js", "const numpy = require('numpy');\nlet sort = 1; sort++;", [1]),
        ("a.go", "package main\nfunc f() { a, sort := 1, 2; print(sort) }\nfunc g() { sort.Ints(a) }", [3]),
        ("a.rs", "fn f() { let mut sort = 1; sort += 1;\nv.sort(); }", [2]),
        ("a.js", "let s = `sort`;\nlet t = `${a.sort()}`;", [2]),
    ],
)
def test_only_code_counts(file, code, lines):
    program = source(file, code)
    program.files["notes.txt"] = b"sort"
    questions = forbidden_uses(program, Languages().of(program), replace(problem(), forbid=NAMES))
    assert sorted(int(line) for line in re.findall(r", line (\d+):", " ".join(questions))) == lines


def test_a_use_is_quoted_and_many_are_counted():
    program = source("a.py", "def sort(x):\n" + "  sort(x)\n" * 50_000)
    [question] = forbidden_uses(program, Languages().of(program), replace(problem(), forbid=("sort",)))
    assert question.startswith(
        "the program uses sort, which the exercise forbids: a.py, line 1: def sort(x):"
    )
    assert question.endswith("and 49,996 more lines")


def test_what_the_teacher_gave_out_does_not_count(tmp_path):
    write(tmp_path, {"starter/a.py": "assert f(x) == sort(x)\n", "include/python/tools.py": "sort(y)\n"})
    exercise = replace(
        problem(), forbid=("sort",), starter=tmp_path / "starter", include=tmp_path / "include"
    )
    program = source("a.py", "def f(x): return sort(x)\r\nassert f(x) == sort(x)\r\n")
    program.files["tools.py"] = b"sort(y)\r\n"
    [question] = forbidden_uses(program, Languages().of(program), exercise)
    assert question.endswith("forbids: a.py, line 1: def f(x): return sort(x)")
