"""The static link against the plain compiler: both must give the same output and the same exit code."""

import subprocess

import pytest

from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.program.build.symbols import symbols_of
from tests.helpers import SUM_C, outcome, problem, source

ODD = {
    "strlen.c": 'int printf(const char *, ...);\nint strlen(char *s) { int n = 0; while (s[n] != 10) n++; return n; }\nint main() { printf("%s %d", "a", strlen("ab\\n")); }',
    "strlen.cpp": '#include <cstdio>\nint strlen = 3, index, y1, time = 4;\nint main() { printf("%s %d", "a", strlen + index + y1 + time); }',
    "malloc.c": '#include <stdio.h>\nchar heap[1 << 20];\nint used;\nvoid *malloc(size_t n) { return heap + (used += n + 16 & ~15) - (n + 16 & ~15); }\nint main() { printf("%d", used); }',
    "memcpy.c": 'int printf(const char *, ...);\nvoid memcpy(void) {}\nint write, environ = 5;\nint main() { printf("%s %5d", "a", environ); }',
    "huge.c": '#include <stdio.h>\nint d[30000][30000];\nint main() { scanf("%d", &d[29999][7]); printf("%d", d[29999][7]); }',
    "iconv.c": '#include <stdio.h>\n#include <iconv.h>\nint main() { printf("%d", iconv_open("GBK", "UTF-8") != (iconv_t)-1); }',
    "dlsym.c": '#include <stdio.h>\n#include <dlfcn.h>\nint main() { printf("%d", !!dlsym(dlopen(0, RTLD_NOW), "puts")); }',
    "weak.c": '#include <stdio.h>\nextern int rand(void) __attribute__((weak));\nint main() { printf("%d", !!rand); }',
    "throws.cpp": '#include <cstdio>\n#include <thread>\nint main() { std::thread([] { try { throw 4; } catch (int n) { printf("%d", n); } }).join(); }',
}  # fmt: skip


@pytest.mark.parametrize("name", ODD)
def test_a_program_does_as_under_the_plain_compiler(grader, tmp_path, name):
    (tmp_path / name).write_text(ODD[name])
    subprocess.run(["gcc" if name.endswith(".c") else "g++", "-O2", "-w", name], cwd=tmp_path, check=True)
    plain = subprocess.run([tmp_path / "a.out"], input="20 22\n", text=True, capture_output=True, check=True)
    assert outcome(grader, name, ODD[name], answer=plain.stdout) == ("AC", "")


def test_an_index_past_a_global_array_does_not_reach_the_librarys_variables(grader):
    code = "#include <iostream>\nint a[1000];\nint main() { int n; std::cin >> n; for (int i = 0; i < 70 * n; i++) a[i] = i + 7; std::cout << a[35]; }"
    assert outcome(grader, "a.cpp", code) == ("AC", "")


ORDINARY_CPP = """#include <iostream>
#include <map>
#include <sstream>
#include <cmath>
int n, a[9];
int main() { std::stringstream s; std::cin >> n; s << std::sqrt(n); std::map<std::string, int> m{{s.str(), 1}}; std::cout << m.size(); }"""


@pytest.mark.parametrize(
    ("name", "code", "static"),
    [("a.c", SUM_C, True), ("a.cpp", ORDINARY_CPP, True), ("a.c", ODD["strlen.c"], False)],
)
def test_ordinary_programs_keep_the_static_link(grader, name, code, static):
    handed_in = source(name, code)
    program = grader.host.builder.build(handed_in, grader.languages.of(handed_in), 10)
    assert (b"/ld-linux" not in program.artifact.files["program"][:2000]) == static


def test_symbols_are_those_that_nm_lists(tmp_path):
    subprocess.run(
        ["g++", "-x", "c++", "-c", "-", "-o", "a.o"], input=ORDINARY_CPP.encode(), cwd=tmp_path, check=True
    )

    def listed(which):
        return set(subprocess.check_output(["nm", "-gj", which, tmp_path / "a.o"], text=True).split())

    symbols = symbols_of([(tmp_path / "a.o").read_bytes()])
    assert (symbols.defined, symbols.needed) == (listed("--defined-only"), listed("--undefined-only"))
    assert symbols_of([b"not an object"]) is None


def test_a_users_own_compile_command_makes_the_whole_program(tmp_path, monkeypatch):
    row = "c: {compile: ['{tool}', '{standard}', '{faster}', -DN=42, -o, program, '{sources}']}"
    (tmp_path / "languages.yaml").write_text(row)
    monkeypatch.setenv("JUDGE_LANGUAGES", str(tmp_path / "languages.yaml"))
    with Grader(jobs=1) as grader:
        handed_in = source("a.c", '#include <stdio.h>\nint strlen;\nint main() { printf("%s%d", " ", N); }')
        assert grader.grade(Job(problem(), handed_in)).verdict == "AC"
