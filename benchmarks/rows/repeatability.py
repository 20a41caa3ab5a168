"""Whether programs near the time limit keep their verdicts, and how promptly an endless one is stopped."""

import json
from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.bench import Bench, background, run, write
from benchmarks.programs import cheap
from benchmarks.table import Line, duration
from benchmarks.tools.ours import Judge
from benchmarks.work import Program, student
from judge.course.results import read_results

BURN = """#include <stdio.h>
#include <time.h>
int main(void) {
    int a, b;
    if (scanf("%%d %%d", &a, &b) != 2) return 1;
    unsigned long long state = a + 1;
    for (long long turn = 0; turn < %dLL; turn++) state = (state ^ state >> 29) * 6364136223846793005ULL + 1;
    volatile unsigned long long kept = state;
    printf(%s);
    return 0;
}
"""
_TRIAL_TURNS = 200_000_000


def repeatability(bench: Bench) -> Iterator[Line]:
    problem = cheap.problem(bench.folder() / "add", 2)
    limit_s = problem.limits.time_s
    turns = turns_a_second(bench) * limit_s
    programs = []
    for number in range(2 * bench.size(5)):
        share, verdict = (1.3, "TLE") if number % 2 else (0.7, "AC")
        text = BURN % (turns * share + number, '"%d\\n", a + b')
        programs.append(Program(student(number), problem, "c", text, verdict))
    judge = Judge(bench, programs)
    for when, loops in (("once", 0), ("again", 0), ("beside two busy loops", 2)):
        judge.forget()
        with ExitStack() as stack:
            for _ in range(loops):
                stack.enter_context(background(["sh", "-c", "while :; do :; done"]))
            verdicts = judge.grade()
        right = sum(verdicts.get(program.name) == program.verdict for program in programs)
        tests = [test for each in read_results(judge.out).submissions for test in each.tests]
        slowest = max((test.time_ms or 0 for test in tests if test.verdict == "AC"), default=0)
        yield Line(
            f"{len(programs)} programs at 70% and 130% of the limit, {when}",
            f"{right} got AC and TLE as they should; slowest accepted run {duration(slowest / 1000)}",
            "all",
            right == len(programs),
        )

    endless = write(bench.folder() / "main.c", "int main(void) { for (volatile unsigned n = 0;; n++); }\n")
    said = [bench.judge("run", problem.folder, endless, "--json", codes=[1]) for _ in range(bench.size(3))]
    late = max(test["time_ms"] or 0 for ran in said for test in json.loads(ran.output)["tests"]) / 1000
    late, most = late - 2 * limit_s, limit_s / 10 + 0.05
    measured = f"stopped {duration(late)} of CPU time past twice the limit, at worst"
    yield Line(f"an endless loop, limit {limit_s:g} s", measured, f"within {duration(most)}", late <= most)


def turns_a_second(bench: Bench) -> float:
    timed = BURN % (_TRIAL_TURNS, '"%f\\n", (double) clock() / CLOCKS_PER_SEC')
    source = write(bench.folder() / "burn.c", timed)
    run(["gcc", "-O2", "-o", binary := source.with_suffix(""), source])
    return _TRIAL_TURNS / bench.medians({"": lambda: float(run([binary], stdin="1 2").output)}, 5)[""]
