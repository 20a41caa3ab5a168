"""Whether a mixed class gets the same verdicts on an idle machine and on a very busy one."""

from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.bench import Bench, background, one_core
from benchmarks.rows.repeatability import BURN, turns_a_second
from benchmarks.table import Line
from benchmarks.tools.ours import Judge
from benchmarks.work import Program, bare_problem, student
from judge.course.results import read_results

_BUSY_LOOPS = 15
_SUM = '"%d\\n", a + b'
_OPTIMISED = """#pragma GCC optimize("O3")
#include <bits/stdc++.h>
int main() { int a, b; std::cin >> a >> b; std::cout << a + b; }
"""
_JAVA = """import java.util.*;
public class Main {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        %s
        System.out.println(in.nextInt() + in.nextInt());
    }
}
"""
_FILLS_A_MAP = (
    'var map = new HashMap<String, Integer>(); for (int i = 0; i < 1000000; i++) map.put("k" + i, i);'
)
_THREADS_IN_TURN = """for (int i = 0; i < 40; i++) {
            Thread t = new Thread(() -> new Random(1).ints(100000).sorted().sum()); t.start(); t.join();
        }"""
_PYTHON = "%s\nprint(sum(map(int, input().split())))\n"


def busy_machine(bench: Bench) -> Iterator[Line]:
    problem = bare_problem(bench.folder() / "add", [("0 1\n", "1\n"), ("20 22\n", "42\n")])
    turns = turns_a_second(bench) * problem.limits.time_s
    near_the_limit = BURN % (0.68 * turns, _SUM)
    texts = [
        ("cpp", _OPTIMISED, "AC"),
        ("cpp", near_the_limit, "AC"),
        ("cpp", near_the_limit.replace("turn < ", "!a || turn < "), "TLE"),  # on its first test only
        ("cpp", BURN % (1.3 * turns, _SUM), "TLE"),
        ("cpp", _OPTIMISED.replace("a + b;", "a + b"), "CE"),
        ("java", _JAVA % _FILLS_A_MAP, "AC"),
        ("java", _JAVA % _THREADS_IN_TURN, "AC"),
        ("python", _PYTHON % "squares = {n * n % 1000003 for n in range(5_000_000)}", "AC"),
        ("python", _PYTHON % "import time; time.sleep(3)", "AC"),
        ("python", _PYTHON % "import time; time.sleep(99)", "TLE"),
        ("python", _PYTHON % "print(0)", "WA"),
    ]
    programs = [Program(student(number), problem, *text) for number, text in enumerate(texts)]
    judge = Judge(bench, programs)

    def shares() -> dict[tuple[str, str], tuple[str, float]]:
        """Each test's verdict, and how much of its limit it used."""
        return {
            (each.student, test.name): (test.verdict or "", (test.time_ms or 0) / 1000 / each.limits.time_s)
            for each in read_results(judge.out).submissions
            for test in each.tests
            if each.limits
        }

    idle_verdicts, idle = judge.grade(), shares()
    judge.forget()
    with one_core(), ExitStack() as stack:
        for _ in range(_BUSY_LOOPS):
            stack.enter_context(background(["sh", "-c", "while :; do :; done"]))
        busy_verdicts, busy = judge.grade(), shares()
    same = sum(idle_verdicts[each.name] == busy_verdicts[each.name] == each.verdict for each in programs)
    yield Line(
        f"{len(programs)} programs, idle and on one core beside {_BUSY_LOOPS} busy loops",
        f"{same} got their verdict both times",
        "all",
        same == len(programs),
    )
    light = [test for test, (verdict, share) in idle.items() if verdict == "AC" and share < 0.7]
    failed = sum(busy.get(test, ("", 0))[0] != "AC" for test in light)
    heaviest = max(busy.get(test, ("", 0))[1] for test in light)
    yield Line(
        f"the {len(light)} tests that pass under 70% of their limit when idle",
        f"{failed} failed under load; the heaviest then used {heaviest:.0%}",
        "none",
        not failed,
    )
