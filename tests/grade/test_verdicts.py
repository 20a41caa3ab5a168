"""Real programs through the real sandbox, each with the verdict and the reason that it must get."""

import pytest

from judge.grade.job import Job
from tests.helpers import SUM_C, SUM_PY, needs, outcome, problem, source

HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
RIGHT = 'puts("42");'


def c(body, before=""):
    return "a.c", f"{HEADERS}{before}\nint main() {{ {body} return 0; }}\n"


def cpp(body, before=""):
    return "a.cpp", c(body, before)[1]


def java(body):
    return (
        "Main.java",
        f"public class Main {{\npublic static void main(String[] args) throws Exception {{\n{body}\n}}\n}}",
    )


DEEP = "int down(int n) { volatile char pad[100]; pad[0] = 0; return n ? down(n - 1) | pad[0] : 0; }"
KEPT = "char *volatile p;"
SPIN = "#include <pthread.h>\n#include <time.h>\nvoid *spin(void *_) { while (clock() < 1.5e6); return 0; }"

# Under 32 MB and 2 s, where 20 22 must give 42.
CASES = {
    "touched allocation": (c(f"memset(p = malloc(40 << 20), 1, 40 << 20); {RIGHT}", KEPT), "MLE", "32 MB"),
    "growing vector": (cpp("std::vector<int> v; while (v.size() < 2e8) v.push_back(1);", "#include <vector>"), "MLE", ""),
    "huge failed new": (cpp("char *volatile p = new char[1ull << 44];"), "MLE", "ran out of memory"),
    "MemoryError": (("a.py", "a = [0] * 10**12"), "MLE", "ran out of memory"),
    "OutOfMemoryError": (java("System.out.println(new long[500000000].length);"), "MLE", "ran out of memory"),
    "200 MB static array": (c(f"memset(a, 1, 1 << 20); {RIGHT}", "char a[200 << 20];"), "AC", ""),
    "1 GB static array": (c(f"memset(a, 1, 1 << 20); {RIGHT}", "char a[1 << 30];"), "AC", ""),
    "sparse array": (c(f"for (int i = 0; i < 256; i++) a[i << 22] = 1; {RIGHT}", "char a[1 << 30];"), "AC", ""),
    "deep recursion": (c('printf("%d", 42 + down(180000));', DEEP), "AC", ""),
    "runaway recursion": (c('printf("%d", down(10000000));', DEEP), "MLE", ""),
    "raising the stack limit": (
        ("a.py", "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (-1, -1))\n" + SUM_PY), "AC", ""),
    "a thread with a big stack": (
        ("a.py", "import threading\nthreading.stack_size(1 << 29)\nthreading.Thread(target=lambda: print(42)).start()"), "AC", ""),
    "std::thread": (cpp(f"std::thread([] {{ {RIGHT} }}).join();", "#include <thread>"), "AC", ""),
    "a forgotten import": (("a.py", "print(sys.maxsize and 42)"), "RE", "line 1: NameError"),
    "a guarded main": (("a.py", "import sys\nif __name__ == '__main__' and len(sys.argv) == 1: print(42)"), "AC", ""),
    "posing as a killed compiler": (("a.c", '#include "Killed signal terminated program"'), "CE", ""),
    "a thread that crashes": (("a.py", "import threading\nthreading.Thread(target=lambda: 1 // 0).start()"), "RE", "line 2: ZeroDivisionError"),
    "a thread out of memory": (java("new Thread(() -> System.out.println(new long[500000000].length)).start();"), "MLE", ""),
    "a long number": (("a.py", "print(len(str(10**6000)) - 5959)"), "AC", ""),
    "recursive inline": (("a.c", '#include <stdio.h>\ninline int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\nint main() { int n; scanf("%d", &n); for (int i = 0; i < 1; i++) printf("%d", f(n) - 6723); }'), "AC", ""),
    "mapped input": (("a.py", "import mmap\nprint(sum(map(int, mmap.mmap(0, 0, access=mmap.ACCESS_READ).read().split())))"), "AC", ""),
    "exit() in Python": (("a.py", SUM_PY + "exit()"), "AC", ""),
    "reopened streams": (("a.py", "open('/dev/stdout', 'w').write(str(sum(map(int, open('/dev/stdin').read().split()))))"), "AC", ""),
    "output flood": (c('for (int i = 0; i < 9e6; i++) puts("42");'), "OLE", "8 MB"),
    "output flood in Python": (("a.py", "for _ in range(100): print('x' * 10**6)"), "OLE", ""),
    "error flood": (c(f"static char b[1 << 16]; for (int i = 0; i < 800; i++) write(2, b, sizeof b); {RIGHT}"), "AC", ""),
    "null pointer": (c("*(volatile int *)0 = 1;"), "RE", "a null pointer is used"),
    "abort": (c("abort();"), "RE", "aborted"),
    "exit code": (c(f"{RIGHT} exit(3);"), "RE", "exit code 3"),
    "exit code 127": (c("exit(127);"), "RE", "exit code 127"),
    "killing itself": (c("raise(SIGKILL); kill(getpid(), SIGKILL); exit(1);", "#include <signal.h>"), "RE", ""),
    "assertion": (c("assert(getpid() < 0);", "#include <assert.h>"), "RE", "assertion failed on line 6"),
    "C++ exception": (cpp("std::vector<int>().at(5);", "#include <vector>"), "RE", "index 5 is past the end of a vector of 0"),
    "Python exception": (("a.py", "def f():\n    return 1 // 0\nf()"), "RE", "line 2: ZeroDivisionError"),
    "exception in a library": (("a.py", "import json\n\njson.loads('')"), "RE", "line 3: json.decoder.JSONDecodeError"),
    "exception after chatter": (("a.py", "import sys\nsys.stderr.write('x\\n' * 10**5)\n[][0]"), "RE", "line 3: IndexError"),
    "Java exception": (java('Integer.parseInt("x");'), "RE", "line 3: java.lang.NumberFormatException"),
    "void main in C": (("a.c", '#include <stdio.h>\nvoid main() { printf("%d\\n", 42); }'), "RE", "declared void"),
    "void main in C++": (("a.cpp", "void main() {}"), "CE", "declared void"),
    "missing return": (cpp("f();", 'int f() { puts("42"); }'), "RE", "line 5 lacks a `return`"),
    "prompt": (("a.py", "print(sum(map(int, input('Enter two numbers: ').split())))"), "WA", "prompt"),
    "full-width digits": (("a.py", "print('４２')"), "WA", "full-width"),
    "invisible character": (("a.py", "print('\\u200b42')"), "WA", "invisible"),
    "freopen": (c('int a = 0; freopen("in.txt", "r", stdin); scanf("%d", &a); printf("%d", a);'), "WA", "in.txt"),
    "Windows header": (cpp("", "#include <windows.h>"), "CE", "only on Windows"),
    "full-width semicolon": (c("int c；"), "CE", "full-width"),
    "full-width after a number": (cpp("int c = 1；"), "CE", "full-width"),
    "Python 2": (("a.py", "print 42"), "CE", "Python 2"),
    "no main in Java": (("Main.java", "public class Main {}"), "CE", "main"),
    "no main in C": (("a.c", "int mian() { return 0; }"), "CE", "main"),
    "binary file": (("a.cpp", bytes(range(256)) * 20), "CE", ""),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_verdict(grader, case):
    (name, code), verdict, reason = CASES[case]
    needs(*["javac"] * name.endswith(".java"))
    got, message = outcome(grader, name, code)
    assert (got, reason in message) == (verdict, True), message


def test_time_is_the_cpu_time_of_all_threads(grader):
    body = f"pthread_t t[4]; for (int i = 0; i < 4; i++) pthread_create(t + i, 0, spin, 0); pthread_join(*t, 0); {RIGHT}"
    assert outcome(grader, *c(body, SPIN), time_s=0.3) == ("TLE", "it used more than 0.3 s of CPU time")


@pytest.mark.parametrize("body", ["sleep(30);", "int p[2]; pipe(p); read(p[0], p, 1);", "raise(19);"])
def test_a_program_that_waits_ends_at_the_wall_limit(grader, body):
    verdict, message = outcome(grader, *c(body), time_s=0.05)
    assert (verdict, "wall-clock" in message) == ("TLE", True)


def test_a_short_sleep_costs_no_time(grader):
    assert outcome(grader, *c(f"usleep(400000); {RIGHT}"), time_s=0.2)[0] == "AC"


def test_not_reading_a_large_input_is_no_error(grader):
    assert outcome(grader, *c(RIGHT), given="1 " * 10**6)[0] == "AC"


def test_a_large_output_arrives_whole(grader):
    numbers = "".join(f"{n}\n" for n in range(500_000))
    assert (
        outcome(grader, *c('for (int i = 0; i < 500000; i++) printf("%d\\n", i);'), answer=numbers)[0] == "AC"
    )


def test_node_loses_no_output_when_it_exits_at_once(grader):
    needs("node")
    code = "console.log('7 '.repeat(200000)); process.exit(0)"
    assert outcome(grader, "a.js", code, answer="7 " * 200_000)[0] == "AC"


def test_memory_is_the_programs_own_whatever_the_size_of_the_judge(grader):
    ballast = b"x" * (200 << 20)
    touched = c(f"memset(p = malloc(20 << 20), 1, 20 << 20); {RIGHT}", KEPT)
    small, large = (
        grader.grade(Job(problem(), source(*code))).tests[0] for code in (("a.c", SUM_C), touched)
    )
    assert small.memory_kb < 16 * 1024 < len(ballast) // 1024
    assert 19 * 1024 < large.memory_kb < 24 * 1024


def test_a_guarded_freopen_is_not_blamed(grader):
    body = '\n#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif\n// freopen("a", "r", stdin);\nputs("7");'
    assert outcome(grader, *c(body)) == ("WA", "printed 7, expected 42")


def test_the_allowance_is_shown(grader):
    judgement = grader.grade(Job(problem(time_s=1), source("a.py", SUM_PY)))
    assert (judgement.limits.time_s, judgement.limits.memory_mb) == (4, 128)
    assert judgement.allowance == "time ×3 + 1 s; memory + 96 MB"


@pytest.mark.parametrize("given", ["\ufeff20 22\n", "20 22\r\n"])
def test_an_input_saved_on_windows_reaches_the_program_clean(grader, given):
    code = "import sys\nprint(42 if sys.stdin.buffer.read() == b'20 22\\n' else 0)"
    assert outcome(grader, "a.py", code, given=given)[0] == "AC"
