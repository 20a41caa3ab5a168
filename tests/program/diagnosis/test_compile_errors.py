import pytest

from judge.grade.job import Job
from tests.helpers import needs, problem, source

TOOLS = {"c": "gcc", "cpp": "g++", "py": "python3", "java": "javac"}
SET = "#include <set>\nstruct Board {};\nint main() {\nstd::set<Board> seen;\nseen.insert(Board());\n}"
HUGE = "#define N 876543211\nint a, dist[N + 1], b;\nint main() { return dist[a] + b; }"
MISTAKES = {
    "late semicolon": ("c", "int main() {\n\tint a\n\n// next\n\treturn 0;\n}", "line 2: a `;` is missing"),
    "no brace": ("c", "int f(int a)\nreturn a;\n}", "line 1: a `{` or a `;` is missing"),
    "undeclared": ("c", "int main() {\nreturn b;\n}", "line 2: `b` is not declared here"),
    "full width": ("c", "int main() {\nreturn 0；\n}", "line 2: there is a character that cannot be part"),
    "mian": ("c", "\nint mian() { return 0; }", "line 2: there is no `main` function; is `mian` meant"),
    "no body": ("c", "int *f(int);\nint main() {\nreturn *f(1);\n}", "line 3: `f` is used but never defined"),
    "other words": ("c", "int main() {\ngoto end;\n}", "line 2: label 'end' used but not defined"),
    "forged place": ("c", "#line 99\n#error no", "ann.c:99:2: error: #error no"),
    "no operator": ("cpp", SET, "line 5: sorting, sets, maps and priority queues need an `operator<` for `Board`"),
    "huge array": ("cpp", HUGE, "line 2: the array `dist` is too large"),
    "define": ("c", "#define N 10;\nint v[N];", "line 1: `#define N` ends with a `;`"),
    "define used": ("cpp", "#define N 10;\nint main() { for (int i = 0; i < N; i++); }", "line 1: `#define N` ends"),
    "define equals": ("c", "#define N = 10\nint v[N];", "line 1: `#define N` takes its value without"),
    "for": ("c", "int main() {\nfor (int i = 0, i < 3, i++) {}\n}", "line 2: the three parts of a `for`"),
    "right for": ("c", "int main() {\nfor (int i = 0, j = 1; i < n; i++, j++) {}\n}", "line 2: `n` is not"),
    "curly": ("c", "int main() {\nputs(“a”);\n}", "line 2: curly quotation marks"),
    "curly python": ("py", "print(“a”)", "line 1: curly quotation marks"),
    "string": ("cpp", "#include <string>\nstd::string s = 1;", "line 2: a value of type `int` is given where `std::string` is"),
    "ended if": ("c", "int main() {\nif (1);\nputs(\"\");\nelse return 1;\n}", "line 2: the `;` after the condition"),
    "open loop": ("c", "int main() {\n  for (;;) {\n    break;\n  return 0;\n}", "line 2: a `}` is missing; by the indentation, the `{` here should be closed before line 4"),
    "header": ("cpp", "int main() { setw(2); }", "line 1: `setw` is not known here; the library's needs `#include <iomanip>`"),
    "else if": ("py", "if 1: pass\nelse if 2: pass", "line 2: `else` takes no condition; write `elif`"),
    "length": ("java", "class Main { int f(int[] a) { return a.length(); } }", "line 1: the size of an array is"),
    "colon": ("py", "x = 1\nif x\n    pass\n", "line 2: a `:` is missing"),
    "indent": ("py", "x = 1\n  y = 2\n", "line 2: the indentation does not match"),
    "symbol": ("java", "public class Main {\nint f() { return x; }\n}", "line 2: `x` is not declared here"),
}  # fmt: skip


@pytest.mark.parametrize(("suffix", "code", "start"), MISTAKES.values(), ids=MISTAKES)
def test_a_compile_error_is_headed_by_the_students_line_and_its_cause(grader, suffix, code, start):
    needs(TOOLS[suffix])
    standard = {"c": "c17", "cpp": "c++17"}.get(suffix, "")
    judgement = grader.grade(Job(problem(), source(f"ann.{suffix}", code), standard))
    assert judgement.verdict == "CE"
    assert judgement.message.startswith(f"it does not compile: {start}")
    assert f"main.{suffix}" not in judgement.compiler_output.lower()


def test_a_cached_build_gives_each_student_their_own_file_name(grader):
    for name in "ann.c", "bob.c":
        output = grader.grade(Job(problem(), source(name, "#warning hello\nint main() {}"))).compiler_output
        assert output.startswith(f"{name}:1:")
