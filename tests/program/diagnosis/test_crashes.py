import pytest
from msgspec.structs import replace

from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.model import Group, Source, Test
from judge.pages.reveal import kind_of_crash
from judge.problem.spec import load_problem
from judge.program.build import Builder
from judge.support.messages import Message
from tests.helpers import SUM_C, needs, outcome, problem, source, write

# Each program crashes in another way for each input, so that it is built only twice.
C = r"""#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
int table[100];
int deeper(int n) { volatile int kept = n; return deeper(n + 1) + kept; }
int main(void) {
    int kind, n; scanf("%d %d", &kind, &n);
    volatile int *volatile nowhere = 0; int *volatile heap = malloc(40);
    if (kind == 1) *nowhere = n;
    if (kind == 2) printf("%d", kind / n);
    if (kind == 3) printf("%d", table[n]);
    if (kind == 4) { free(heap); free(heap); }
    if (kind == 5) printf("%d", deeper(n));
    if (kind == 6) return 3;
    if (kind == 7) { fputs("x: runtime error: index 1\033[2J out of bounds\n@0x1\n", stderr); abort(); }
#ifdef __SANITIZE_ADDRESS__
    if (kind == 8) {
        volatile char *vast = mmap(0, 1L << 38, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        for (long at = 0; at < 1L << 38; at += 1 << 21) n += vast[at];
    }
#endif
    if (kind == 8) *nowhere = n;
}
"""
CPP = """#include <queue>
#include <cstdio>
int main() {
    int kind, n; scanf("%d %d", &kind, &n);
    std::vector<int> three(3), none; std::priority_queue<int> heap;
    if (kind == 1) printf("%d", three[n]);
    if (kind == 2) printf("%d", three.at(n));
    if (kind == 3) printf("%d", heap.top());
    if (kind == 4) { for (int i = 0; i < n; i++) heap.push(i); printf("%d", none.back()); }
    if (kind == 5) printf("%p", new long[n * 1000000000L]);
    if (kind == 6) { fputs("so far ", stderr); throw n; }
}
"""
UNEXPLAINED = "invalid memory access (segmentation fault), such as an index out of range or a null pointer"


@pytest.mark.parametrize(
    ("name", "given", "verdict", "message"),
    [
        ("a.c", "1 0", "RE", "line 9: a null pointer is used"),
        ("a.c", "2 0", "RE", "line 10: division by zero"),
        ("a.c", "3 500000000", "RE", "line 11: index 500000000 is past the end of an array of 100"),
        ("a.c", "4 0", "RE", "line 12: the same memory is freed a second time"),
        ("a.c", "5 0", "MLE", "it used more than 32 MB of memory; line 5: the function calls itself here without end, or far too deeply"),
        ("a.c", "6 0", "RE", "it ended with exit code 3, not 0"),
        ("a.c", "7 0", "RE", "line 15: the program aborted (SIGABRT)"),
        ("a.c", "8 0", "RE", UNEXPLAINED),  # 512 MB of page tables: it is stopped before it reaches its crash
        ("a.cpp", "1 500000000", "RE", "line 6: index 500000000 is past the end of a vector of 3"),
        ("a.cpp", "2 7", "RE", "line 7: index 7 is past the end of a vector of 3"),
        ("a.cpp", "3 0", "RE", "line 8: top() of an empty priority_queue"),
        ("a.cpp", "4 20000", "RE", "line 9: back() of an empty vector"),
        ("a.cpp", "5 99", "MLE", "it ran out of memory; the limit is 32 MB; line 10: this asks for a huge amount of memory at once"),
        ("a.cpp", "6 0", "RE", "line 11: uncaught exception int"),
    ],
)  # fmt: skip
def test_a_crash_names_its_line_and_cause(grader, name, given, verdict, message):
    assert outcome(grader, name, C if name == "a.c" else CPP, given=given) == (verdict, message)


def test_only_the_first_crash_is_explained_and_its_values_can_be_withheld(grader):
    tests = tuple(Test(given, given.encode(), b"") for given in ("0 0", "3 500000000", "1 0"))
    judgement = grader.grade(Job(replace(problem(), root=Group("", tests)), source("a.c", C)))
    right, first, second = judgement.tests
    assert (right.verdict, first.stderr, second.message) == ("AC", "", UNEXPLAINED)
    assert kind_of_crash(first, judgement) == UNEXPLAINED
    assert isinstance(first.message.arguments[1], Message)
    assert "500000000" not in repr((judgement.message, judgement.notes, judgement.compiler_output))


def test_a_program_that_does_not_crash_is_built_once(grader, monkeypatch):
    monkeypatch.delattr(Builder, "build_for_debugging")
    assert outcome(grader, "a.c", SUM_C)[0] == "AC"
    assert outcome(grader, "a.c", C, given="6 0")[0] == "RE"


def test_a_machine_without_the_sanitizers_keeps_the_plain_message(tmp_path, monkeypatch):
    write(tmp_path, {"own.yaml": "c: {debug: {flags: [-lno-such-library]}}"})
    monkeypatch.setenv("JUDGE_LANGUAGES", str(tmp_path / "own.yaml"))
    with Grader(jobs=1) as grader:
        assert outcome(grader, "a.c", C, given="1 0") == ("RE", UNEXPLAINED)


def test_a_local_array_that_is_too_large_is_named_and_not_a_larger_global_one(grader):
    code = "char global[90000000];\nint main() {\nvolatile int local[9000][9000];\nlocal[0][0] = 1; }"
    assert outcome(grader, "a.c", code) == ("RE", "line 3: the array `local` is too large")


def test_a_project_names_the_file_as_the_student_did(grader):
    files = {"src/lab 1.c": b'#include "h.h"\nint main() {\nreturn *(volatile int *)0; }', "src/h.h": b""}
    judgement = grader.grade(Job(problem(), Source(files, "src/lab 1.c")))
    assert judgement.tests[0].message == "line 3 of src/lab 1.c: a null pointer is used"


def test_a_call_that_crashes_points_into_the_students_function(grader, tmp_path):
    calls = """hand_in: [share.c]
calls:
  a: {call: 'printf("%d", share(6, 2));', prints: '3'}
  b: {call: 'volatile int none = 0; printf("%d", share(6, none));', prints: '0'}
"""
    task = load_problem(write(tmp_path / "share", {"judge.yaml": calls}))
    code = "int share(int a, int b) {\n    return a / b;\n}\n"
    judgement = grader.grade(grader.job(task, source("mine.c", code)))
    assert [test.message for test in judgement.tests] == ["", "line 2: division by zero"]


def test_pascal_says_what_error_106_is_and_where(grader):
    needs("fpc")
    message = "line 3: a number was to be read, but the input holds something else there"
    assert outcome(grader, "a.pas", "var a: longint;\nbegin\nread(a);\nend.", given="x") == ("RE", message)


def test_a_traceback_holds_only_the_students_frames_and_file_name(grader):
    (test,) = grader.grade(Job(problem(), source("ann.py", "def f():\n    eval('1/0')\nf()\n"))).tests
    frames = [line.strip() for line in test.stderr.splitlines() if line.startswith("  File")]
    assert frames == [
        'File "ann.py", line 3, in <module>',
        'File "ann.py", line 2, in f',
        'File "<string>", line 1, in <module>',
    ]


def in_main(body):
    return f"#include <stdio.h>\nint main() {{ int a, b = 5;\n{body}\n}}"


@pytest.mark.parametrize(
    ("name", "code", "said", "unsaid"),
    [
        ("a.c", in_main('scanf("%d", a);'), "put `&` before", "before it has a value"),
        ("a.c", in_main('printf("%s", b);'), "%s needs a string", "null pointer is used"),
        ("a.c", in_main('fputs("", fopen("x", "w")); fopen("x", "r"); fopen("y", "r");'), "file y,", "file x,"),
        ("a.py", "open('x', 'w'); open('x'); open('z' + 'z'); open('y', encoding='ascii')", "file y,", "file x,"),
    ],
)  # fmt: skip
def test_a_slip_is_not_blamed_on_something_else(grader, name, code, said, unsaid):
    needs("gcc")
    message = grader.grade(Job(problem(), source(name, code))).tests[0].message
    assert said in message
    assert unsaid not in message
