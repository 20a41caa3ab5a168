"""Ten times the usual load: the time, and what the judge holds meanwhile."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.programs import cheap
from benchmarks.table import Line, duration, margin
from benchmarks.tools.ours import Judge, grade_arguments, verdicts_of
from benchmarks.watch import Peaks, watch
from benchmarks.work import Program, bare_problem, check_verdicts, student
from judge.course.results import read_results

_COPY = """#include <stdio.h>
int main(void) {
    static char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, stdin));) {
        for (size_t at = 0; at < size; at++) if (block[at] == '\\n') block[at] = '%s';
        fwrite(block, 1, size, stdout);
    }
    return 0;
}
"""


def _watched(bench: Bench, judge: Judge) -> Peaks:
    programs = judge.programs
    archive = Path(shutil.make_archive(str(judge.submissions), "zip", judge.submissions))
    peaks = watch(bench, *grade_arguments(archive, programs, judge.out))
    check_verdicts(judge.name, programs, verdicts_of(read_results(judge.out)))
    return peaks


def _line(work: str, peaks: Peaks) -> Line:
    return Line(work, str(peaks), "under 300 MB", peaks.memory_mb < 300)


def school(bench: Bench) -> Iterator[Line]:
    problems = [cheap.problem(bench.folder() / name, 10) for name in ("first", "second", "third")]
    each = []
    for size in (bench.size(200, 2), bench.size(2000, 20)):
        judge = Judge(bench, cheap.programs(problems, size))
        peaks = _watched(bench, judge)
        each.append(peaks.seconds / size)
        yield _line(f"{size:,} students × 3 problems × 10 tests, cheap C programs, one zip", peaks)
    measured = f"{duration(each[0])}, then {duration(each[1])}"
    yield Line("time for each student", measured, "linear: at most 1.15× as long", each[1] <= 1.15 * each[0])
    judge.time()  # fills this cache, as the first grading would have
    changed = replace(judge.programs[0], text=judge.programs[0].text.replace("a >", "a + 0 >"))
    own = bench.judge("run", changed.problem.folder, changed.save(judge.submissions)).seconds
    yield margin(f"those {size:,} again, with one program changed", judge.time(), "`judge run` on it", own, 3)


def many_tests(bench: Bench) -> Iterator[Line]:
    for size in (bench.size(1000), bench.size(10_000)):
        programs = cheap.programs([cheap.problem(bench.folder() / "add", size)], 1)
        yield _line(f"one program × {size:,} tests", _watched(bench, Judge(bench, programs)))


def big_test(bench: Bench) -> Iterator[Line]:
    megabytes = bench.size(100)
    text = "".join(f"{number * 7919 % 10**9:09}\n" for number in range(100_000)) * megabytes
    problem = bare_problem(bench.folder() / "copy", [(text, text)])
    for how, separator in (("the answer's very bytes", "\\n"), ("spaced otherwise than the answer", " ")):
        peaks = _watched(bench, Judge(bench, [Program(student(0), problem, "c", _COPY % separator)]))
        yield _line(f"a test of {megabytes} MB in and out, the output {how}", peaks)
