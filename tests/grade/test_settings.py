"""`languages`, `exit_code`, `flags` and `check_memory`, and variables that have no value."""

import pytest

from judge import api
from judge.problem.keys import ProblemKeys
from judge.support.errors import InputError
from tests.helpers import SUM_C, SUM_PY, judge, source, write

C = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\nint a, b;\nscanf("%d %d", &a, &b);\n{}\n}}\n'
PRINT = 'printf("%d\\n", a + b);'
JAVA = "public class Main {{ public static void main(String[] a) {{\n{}\n}} }}"
SETTINGS = ["languages: [c]", "exit_code: any", "flags: {c: -Wall -Werror}", "check_memory: true"]


def exercise(folder, settings, **files):
    files = {name.replace("_", "."): text for name, text in files.items()}
    return write(folder, {"1.in": "20 22\n", "1.ans": "42\n", "judge.yaml": settings} | files)


def graded(grader, folder, name, code, **more):
    program = source(name, code)
    program.files.update({file.replace("_", "."): text.encode() for file, text in more.items()})
    return grader.grade(grader.job(api.load_problem(folder), program))


def test_each_setting_changes_the_keys_and_reaches_the_handout(tmp_path):
    problems = [api.load_problem(exercise(tmp_path / "sum", each)) for each in ("", *SETTINGS)]
    setups = [ProblemKeys.of(problem).setup for problem in problems]
    assert len(set(setups)) == len(setups)
    assert setups[0] == "8c74e8ae4e4b565a3cb11b6fcfbbfc1f"  # as in version 0.2.0
    folder = exercise(tmp_path / "all", "\n".join([*SETTINGS, "samples: ['1']"]), statement_md="Add.")
    assert judge("handout", folder, "--out", tmp_path / "out").returncode == 0
    given = api.load_problem(tmp_path / "out")
    assert (given.languages, given.flags) == (("c",), {"c": ("-Wall", "-Werror")})
    assert given.any_exit_code and given.check_memory


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ("languages: [cobol]", "no language is called cobol"),
        ("flags: {python: [-O]}", "Python is not compiled"),
        ("flags: {c: '-D\"a'}", "not closed"),
        ("exit_code: 1", "exit_code"),
    ],
)
def test_a_setting_that_cannot_hold_is_refused(tmp_path, settings, why):
    with pytest.raises(InputError, match=why):
        api.load_problem(exercise(tmp_path, settings))


def test_only_the_listed_languages_are_taken_though_the_solution_is_in_another(grader, tmp_path):
    folder = exercise(tmp_path, "languages: [C]\nsolution: model.py", model_py=SUM_PY, **{"2_in": "1 2"})
    assert graded(grader, folder, "a.c", SUM_C).verdict == "AC"
    assert graded(grader, folder, "a.py", SUM_PY).message == "this problem does not allow Python, only C"
    work = 'extern "C" int work() { return 0; }'
    mixed = graded(grader, folder, "a.c", "int work(void); int main(void) { return work(); }", b_cpp=work)
    assert mixed.message == "this problem does not allow C++, only C"


@pytest.mark.parametrize(
    ("name", "code", "verdict"),
    [
        ("a.c", C.format(PRINT + "return 1;"), "AC"),
        ("a.c", C.format('puts("41"); return 1;'), "WA"),
        ("a.c", C.format(PRINT + "fflush(stdout); abort();"), "RE"),
        ("a.py", "print(42)\nexit('Cannot open file')", "AC"),
        ("a.py", "import traceback\nprint(42)\ntry: 1 / 0\nexcept: traceback.print_exc(); exit(2)", "AC"),
        ("a.py", "print(42)\nraise ValueError('two\\n lines')", "RE"),
        ("a.py", "print(42)\nraise ExceptionGroup('all', [ValueError()])", "RE"),
        ("a.js", "console.log(42); console.error('Error: no file'); process.exit(1)", "AC"),
        ("a.js", "console.log(42); throw 'no file'", "RE"),
        ("a.pas", "begin writeln(42); halt(1) end.", "AC"),
        ("a.pas", "var a: longint; begin writeln(42); a := paramcount; writeln(1 div a) end.", "RE"),
        ("Main.java", JAVA.format("System.out.println(42); throw new Error();"), "RE"),
    ],
)
def test_any_exit_code_forgives_no_crash(grader, tmp_path, name, code, verdict):
    assert graded(grader, exercise(tmp_path, "exit_code: any"), name, code).verdict == verdict


@pytest.mark.parametrize(
    ("flags", "body", "verdict"),
    [
        ("-Wall -Werror", PRINT, "AC"),
        ("-Wall -Werror", PRINT + "int unused;", "CE"),
        ("-Wall -Werror", PRINT + "toupper(a);", "CE"),  # which the judge's own flags let pass
        ("-ansi", "for (int i = 0; i < 1; i++) " + PRINT + "return 0;", "CE"),
        ("-DANSWER=42", 'printf("%d", ANSWER);', "AC"),
        ("-Wal", PRINT, "JE"),
        ("-fsanitize=address", PRINT, "JE"),
    ],
)
def test_flags_reach_the_compiler_and_a_bad_one_costs_no_grade(grader, tmp_path, flags, body, verdict):
    folder = exercise(tmp_path, f"flags: {{c: {flags}}}")
    assert graded(grader, folder, "a.c", C.format(body)).verdict == verdict


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("int *p = malloc(4); free(p); return 3;", ""),
        ("static int **kept; kept = malloc(8); *kept = malloc(4);", ""),
        ("int *p = malloc(4); exit(0);", ""),
        ("int **p = malloc(8);\n*p = malloc(4);", "line 7: memory that is allocated here is never freed"),
        (
            "int *p = malloc(4 * a);\np[a] = 1; free(p);",
            "line 8: this goes outside the memory that was allocated",
        ),
    ],
)
def test_the_memory_check_fails_a_test_with_the_line(grader, tmp_path, body, why):
    folder = exercise(tmp_path, "check_memory: true\nexit_code: any")
    (result,) = graded(grader, folder, "a.c", C.format(f"{PRINT}\n{body}")).tests
    assert (result.verdict, result.message) == ("RE" if why else "AC", why)
    assert "line" not in result.plain_cause  # which is all that a hidden test shows


def test_the_memory_check_knows_what_the_cpp_library_keeps_and_works_on_calls(grader, tmp_path):
    calls = "calls: {a: 'std::ios::sync_with_stdio(false); cout << f(0);', b: 'cout << f(1);'}"
    code = "int f(int n) {\nint *p = new int(n);\nif (!n) delete p;\nreturn n; }\nstatic int g() { return 0; } int main() { g(); }"
    settings = (
        f"check_memory: true\nsolution: model.cpp\nflags: {{cpp: -Wall -Wextra -Werror -pedantic}}\n{calls}"
    )
    write(tmp_path, {"judge.yaml": settings, "model.cpp": "int f(int n) { return n; }"})
    results = graded(grader, tmp_path, "a.cpp", code).tests
    assert [each.message for each in results] == ["", "line 2: memory that is allocated here is never freed"]


@pytest.mark.parametrize(
    ("given", "body", "is_luck"),
    [
        ("9 9", "int m; if (a > b) m = a; else if (b > a) m = b;", True),
        ("8 9", "int m; if (a > b) m = a; else if (b > a) m = b;", False),
        ("9 9", "int m; if (a > b) m = a; else if (b > a) m = b; if (m < a) m = a;", True),  # if it is small
    ],
)
def test_passing_by_a_variable_without_a_value_is_a_question(grader, tmp_path, given, body, is_luck):
    write(tmp_path, {"1.in": given, "1.ans": "9"})
    judgement = graded(grader, tmp_path, "a.c", C.format(body + ' printf("%d", m);'))
    assert (judgement.verdict, len(judgement.questions)) == ("AC", is_luck)
    assert all(each.startswith("line 6: `m` may be used before") for each in judgement.questions)


def test_a_second_scanner_is_named_as_the_cause(grader, tmp_path):
    read = "new java.util.Scanner(System.in).nextInt()"
    code = JAVA.format(f"System.out.println({read} + {read});")
    (result,) = graded(grader, exercise(tmp_path, ""), "Main.java", code).tests
    assert result.message.startswith("uncaught exception on line 2") and "a second Scanner" in result.message


def test_a_file_that_one_test_lacks_is_not_supplied_by_the_students_copy(grader, tmp_path):
    tests = {"1.in": "", "1.ans": "7", "1.files/marks.txt": "7", "2.in": "", "2.ans": "missing"}
    code = "try: print(open('marks.txt').read())\nexcept OSError: print('missing')"
    judgement = graded(grader, write(tmp_path, tests), "a.py", code, marks_txt="5\r\n")
    assert (judgement.verdict, judgement.questions) == ("AC", ())


@pytest.mark.parametrize(
    "code",
    [
        "class A:\n    def __del__(self): print(42)\na = A()",
        "def g():\n    try: yield\n    finally: print(42)\na = g()\nnext(a)",
    ],
)
def test_what_python_prints_as_it_ends_is_kept(grader, tmp_path, code):
    write(
        tmp_path, {f"{n}.{end}": "42" for n in range(7) for end in ("in", "ans")}
    )  # enough for a warm start
    assert graded(grader, tmp_path, "a.py", code).score == 100
