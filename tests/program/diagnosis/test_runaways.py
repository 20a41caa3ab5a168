"""The loop, the recursion or the allocation behind a passed limit, and what exceptions mean."""

from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from judge import api
from judge.grade import crashes
from judge.grade.exercises.harnessed import unfit
from judge.grade.job import Job
from judge.model import Group, Limits, Test
from judge.program.diagnosis.exceptions import meaning_of_exception
from tests.helpers import needs, outcome, problem, source, write

C = """#include <stdio.h>
#include <stdlib.h>
long sum(int n) { return n + sum(n - 1); }
int main(void) {
    int n, i, *a; scanf("%d", &n);
    for (i = 0; i < 3; i++)
        while (n == 1);
    while (n == 2)
        puts("again");
    if (n == 3) printf("%ld", sum(n));
    a = malloc(200000000);
    for (i = 0; i < 50000000; i++) a[i] = i;
    return a[n];
}
"""
PYTHON = """n, a = int(input()), []
while n == 1:
    print("again" * 20)
while n == 2:
    a.append("x" * (n * 5000))
a = [0] * 10**8
"""
JAVA = """public class Main {
    static int sum(int n) { return n + sum(n - 1); }
    public static void main(String[] words) {
        int n = new java.util.Scanner(System.in).nextInt();
        while (n == 1)
            System.out.println("again".repeat(20));
        if (n == 2) sum(n);
        long[] a = new long[1000000000];
    }
}
"""
SOURCES = {"a.c": C, "a.py": PYTHON, "Main.java": JAVA}
ENDLESS = "the function calls itself here without end, or far too deeply"


def graded(grader, name, *tests, time_s=1):
    task = replace(problem(), root=Group("", tests), limits=Limits(time_s, 32))
    return grader.grade(Job(task, source(name, SOURCES[name]))).tests


@pytest.mark.parametrize(
    ("name", "given", "verdict", "why"),
    [
        ("a.c", "1", "TLE", "line 7: this loop (or the one around it, at line 6) never ends, or takes too long"),
        ("a.c", "2", "OLE", "line 8: this loop prints without end, or far too much"),
        ("a.c", "3", "TLE", "line 3: the function calls itself here too many times, or without end"),
        ("a.c", "4", "MLE", "line 11: much of the memory is taken here"),
        ("a.py", "1", "OLE", "line 2: this loop prints without end, or far too much"),
        ("a.py", "2", "MLE", "line 5: much of the memory is taken here, in the loop at line 4"),
        ("a.py", "3", "MLE", "line 6: the memory runs out here"),
        ("Main.java", "1", "OLE", "line 5: this loop prints without end, or far too much"),
        ("Main.java", "2", "MLE", f"line 2: {ENDLESS}"),
        ("Main.java", "3", "MLE", "line 8: the memory runs out here"),
    ],
)  # fmt: skip
def test_a_passed_limit_names_its_place(grader, name, given, verdict, why):
    (result,) = graded(grader, name, Test("1", given.encode(), b""), time_s=0.3 if verdict == "TLE" else 1)
    assert (result.verdict, result.message) == (verdict, f"{result.plain_cause}; {why}")


def test_only_one_test_is_looked_at_and_a_sample_comes_first(grader):
    results = graded(
        grader, "a.c", Test("1", b"2", b""), Test("2", b"2", b"", sample=True), Test("3", b"2", b"")
    )
    assert ["line" in each.message for each in results] == [False, True, False]


def test_a_watcher_that_fails_changes_nothing(grader, monkeypatch):
    def fail(*_):
        raise OSError

    monkeypatch.setattr(crashes, "watched", fail)
    (result,) = graded(grader, "a.c", Test("1", b"2", b""))
    assert (result.verdict, result.message) == ("OLE", "it printed more than 8 MB")


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("Traceback\nEOFError: EOF when reading a line\n", "more lines than the input has"),
        ("TypeError: '<' not supported between instances of 'str' and 'int'", "text and a number"),
        ("TypeError: '<' not supported between instances of 'list' and 'int'", ""),
        ("KeyError: 1\n\nDuring handling of the above exception\nOSError\n", ""),
        ('Exception in thread "main" java.util.InputMismatchException\n\tat A.b(A.java:1)\n', "nextInt"),
        ('Exception in thread "main" java.util.NoSuchElementException\n\tat java.base/java.util.ArrayDeque', ""),
    ],
)  # fmt: skip
def test_an_exception_gets_plain_words_only_where_they_are_true(said, words):
    meaning = meaning_of_exception(said, Mock(find=lambda pattern: iter(())))
    assert words in meaning if words else not meaning


def test_a_function_that_does_not_fit_the_calls_gets_its_true_cause(grader, tmp_path):
    model = "class A:\n    def __init__(self): self.size = 0\n"
    calls = "solution: model.py\ncalls: {a: print(A().size)}"
    task = api.load_problem(write(tmp_path / "py", {"judge.yaml": calls, "model.py": model}))
    (result,) = grader.grade(grader.job(task, source("a.py", model.replace("__", "_")))).tests
    assert result.message.startswith("`_init_` must be spelt `__init__`")
    assert "declared `void`" in unfit("invalid use of void expression")
    assert unfit("non-static method f(int) cannot be referenced from").startswith(
        "`f` must be declared `static`"
    )


def test_a_main_that_is_not_static_is_named(grader):
    needs("javac")
    code = "public class Main { public void main(String[] args) { System.out.println(42); } }"
    verdict, message = outcome(grader, "Main.java", code, memory_mb=256)
    assert verdict == "AC" or "static" in message  # Java 25 allows it
