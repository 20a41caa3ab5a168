"""What the judge adds to the programs' own time: idle cores, explanations, and calls of the API."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from statistics import median
from unittest.mock import patch

from benchmarks.bench import Bench, cores
from benchmarks.programs import cheap
from benchmarks.rows.classes import graded_class
from benchmarks.table import Line, duration
from benchmarks.tools.ours import Judge
from benchmarks.work import Program, check_verdicts, problems_of
from judge import api
from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.grade.lock import ReadWriteLock
from judge.grade.runs import Runs
from judge.model import Source


class _Timeline(ReadWriteLock):
    """Notes for how long each compile and each test holds a core."""

    def __init__(self) -> None:
        super().__init__()
        self.held: list[float] = []
        self.alone = 0

    def shared(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return self._timed(super().shared())

    def exclusive(self) -> AbstractContextManager[None]:  # type: ignore[override]
        self.alone += 1
        return self._timed(super().exclusive())

    @contextmanager
    def _timed(self, lock: AbstractContextManager[None]) -> Iterator[None]:
        with lock:
            started = time.perf_counter()
            yield
            self.held.append(time.perf_counter() - started)


def idle_cores(bench: Bench) -> Iterator[Line]:
    programs = graded_class(bench, "")[0].programs
    jobs = [Job(each.problem, Source({each.file: each.text.encode()}, each.file)) for each in programs]
    with patch.dict(os.environ, JUDGE_CACHE_DIR=str(bench.folder())), Grader(problems_of(programs)) as grader:
        grader.host.cores = timeline = _Timeline()
        started = time.perf_counter()
        verdicts = {programs[index].name: each.verdict for index, each in grader.grade_all(jobs)}
        core_s = (time.perf_counter() - started) * grader.scheduler.workers
    check_verdicts("judge", programs, verdicts)
    idle = 1 - sum(timeline.held) / core_s
    measured = (
        f"{idle:.1%} of {duration(core_s)} on {cores()} cores; {timeline.alone} runs were repeated alone"
    )
    yield Line("core time in the mixed class that no compile or test held", measured, "under 3%", idle < 0.03)


def explaining(bench: Bench) -> Iterator[Line]:
    """The mixed class has no crash, so a tenth as many are graded beside twins that only exit with 3."""
    judge, whole_s = graded_class(bench, "")
    chosen = [each for each in judge.programs if each.language == "cpp"][: max(1, len(judge.programs) // 10)]
    times = []
    for ending in "return 3;", "*(volatile int *) 0 = 1;":
        texts = (re.sub(r"mark\+\+;", f"if (mark) {ending}", each.text) for each in chosen)
        failing = [replace(each, text=text, verdict="RE") for each, text in zip(chosen, texts, strict=True)]
        times.append(Judge(bench, failing).time())
    crashes_s, comparing_s = times[1] - times[0], bench.judge("similar", judge.submissions).seconds
    slow = [each for each in judge.programs if each.verdict == "TLE"]
    time_outs_s = _finding_lines_s(bench, slow) / cores()  # the class's workers share this work
    whole_s -= time_outs_s
    share = (crashes_s + time_outs_s + comparing_s) / whole_s
    yield Line(
        f"explaining {len(chosen)} crashes in C++ and {len(slow)} time-outs, and comparing the sources",
        f"{duration(crashes_s)}, {duration(time_outs_s)} and {duration(comparing_s)}: "
        f"{share:.1%} of its {duration(whole_s)}",
        "at most 10%",
        share <= 0.1,
    )


def _finding_lines_s(bench: Bench, programs: list[Program]) -> float:
    """The core time of the step that finds a time-out's line, from an empty cache."""
    explain, times = Runs.explain_shown_runaway, []

    def timed(runs: Runs) -> None:
        started = time.perf_counter()
        explain(runs)
        times.append(time.perf_counter() - started)

    with (
        patch.dict(os.environ, JUDGE_CACHE_DIR=str(bench.folder())),
        patch.object(Runs, "explain_shown_runaway", timed),
    ):
        for each in programs:
            assert api.grade(each.problem, each.save(bench.folder())).verdict == "TLE"
    assert len(times) == len(programs)
    return sum(times)


def api_loop(bench: Bench) -> Iterator[Line]:
    problem = cheap.problem(bench.folder() / "add", 1)
    source = cheap.programs([problem], 1)[0].save(bench.folder())
    times = []
    with patch.dict(os.environ, JUDGE_CACHE_DIR=str(bench.folder())):
        for _ in range(bench.size(50, 3)):
            started = time.perf_counter()
            assert api.grade(problem, source).verdict == "AC"
            times.append(time.perf_counter() - started)
    measured = f"the first {duration(times[0])}; each further one {duration(median(times[1:]))}"
    yield Line("`api.grade` in a loop, a C program on one test", measured)
