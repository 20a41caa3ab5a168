"""What a test costs under `calls`, and a class under pytest. Both are in CPU time."""

import ctypes
import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, Failed, run, write
from benchmarks.table import Line, duration, faster, figures, multiple
from judge.course.results import read_results

_C_ADD = "int add(int a, int b) { return a + b; }\n"
_JAVA_ADD = "static int add(int a, int b) { return a + b; }"
# By the file's name: the function, a whole program that uses it, a call, and how many further tests to time.
_LANGUAGES = {
    "add.py": (
        "def add(a, b):\n    return a + b\n",
        "def add(a, b):\n    return a + b\nprint(add(*map(int, input().split())))\n",
        "print(add(%d, 1))",
        200,
    ),
    "add.c": (
        _C_ADD,
        f"#include <stdio.h>\n{_C_ADD}"
        'int main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }',
        'printf("%%d", add(%d, 1))',
        900,
    ),
    "add.cpp": (
        _C_ADD,
        f"#include <iostream>\n{_C_ADD}"
        "int main() { int a, b; std::cin >> a >> b; std::cout << add(a, b); }",
        "cout << add(%d, 1)",
        900,
    ),
    "Add.java": (
        f"public class Add {{ {_JAVA_ADD} }}",
        f"public class Add {{ {_JAVA_ADD} public static void main(String[] words) {{ "
        "System.nanoTime(); "  # a clock gets each test a JVM of its own, as each call has
        "var in = new java.util.Scanner(System.in); System.out.println(add(in.nextInt(), in.nextInt())); } }",
        "System.out.println(Add.add(%d, 1))",
        30,
    ),
}
_PR_SET_CHILD_SUBREAPER = 36
_FEW = 5
_TESTS = 20
_TEST = "def test_{0}():\n    assert add({0}, 1) == {0} + 1\n\n"


def cpu_s(work: Callable[[], object]) -> float:
    """Of the commands that `work` runs. A sandbox's launcher outlives its parent, so orphans are adopted."""
    prctl = ctypes.CDLL(None).prctl
    prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    before, earlier = os.times(), _children()  # another row may have left a helper running
    try:
        work()
        while orphans := _children() - earlier:
            os.waitpid(orphans.pop(), 0)
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _children() -> set[int]:
    return {
        int(pid) for file in Path("/proc/self/task").glob("*/children") for pid in file.read_text().split()
    }


def calls(bench: Bench) -> Iterator[Line]:
    """The slope between a few tests and many. Under `calls`, that includes compiling each further call."""
    for name, (function, program, call, further) in _LANGUAGES.items():
        further, cache = bench.size(further, 30), bench.folder()
        timers = {}
        for count in _FEW, _FEW + further:
            plain, called = bench.folder(), bench.folder()
            lines = [f"hand_in: [{name}]", "calls:"]
            for number in range(count):
                write(plain / f"{number}.in", f"{number} 1\n")
                write(plain / f"{number}.ans", f"{number + 1}\n")
                lines.append(f"  t{number}: {{call: '{call % number}', prints: '{number + 1}'}}")
            write(called / "judge.yaml", "\n".join(lines))
            for kind, folder, text in ("plain", plain, program), ("calls", called, function):
                source = write(bench.folder() / name, text)
                timers[kind, count] = partial(_edit_and_run, bench, folder, source, cache)
        for _ in range(2):  # lets a header be precompiled
            timers["plain", _FEW]()
        times = bench.medians(timers, 3)
        slopes = {
            kind: (times[kind, _FEW + further] - times[kind, _FEW]) / further for kind in ("calls", "plain")
        }
        yield Line(f"each further test of {name}, in CPU time", figures(slopes))
        yield multiple("a plain test", slopes["plain"], slopes["calls"], 1.3)


def _edit_and_run(bench: Bench, problem: Path, source: Path, cache: Path) -> float:
    write(source, source.read_bytes() + b"\n")
    return cpu_s(lambda: bench.judge("run", problem, source, cache=cache))


def pytest_class(bench: Bench) -> Iterator[Line]:
    students, problem, handed_in = bench.size(100, 5), bench.folder(), bench.folder()
    tests = write(
        problem / "test_add.py", "from add import add\n\n" + "".join(map(_TEST.format, range(_TESTS)))
    )
    write(problem / "judge.yaml", "hand_in: [add.py]\nunit_tests: test_add.py\n")
    for number in range(students):
        mistake = " + (a == 7)" if number % 4 == 3 else ""
        write(
            handed_in / f"demo{number}/add.py", f"def add(a, b{number}):\n    return a + b{number}{mistake}\n"
        )
    out = bench.folder() / "out"
    ours = cpu_s(lambda: bench.judge("grade", handed_in, "-p", problem, "--out", out))
    if sum(each.score == 100 for each in read_results(out).submissions) != students - students // 4:
        raise Failed("the judge's scores are not those expected")

    def each_with_pytest() -> None:
        for folder in handed_in.iterdir():
            shutil.copy(tests, folder)
            env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1}  # as where pytest alone is installed
            run([bench.python, "-m", "pytest", "-q"], cwd=folder, env=env, codes=(0, 1))

    theirs = cpu_s(each_with_pytest)
    yield Line(f"{students} students × {_TESTS} pytest tests, in CPU time", duration(ours))
    yield faster(f"pytest once for each student, {duration(theirs)}", theirs, ours, 3)
