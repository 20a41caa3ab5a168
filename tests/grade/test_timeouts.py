"""Confirming time-outs, and skipping what they have lost."""

import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from judge.grade.capacity import default_jobs
from judge.grade.exercises import Try
from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.grade.lock import ReadWriteLock
from judge.grade.runs import Runs
from judge.model import Group, Limits, Problem, Test, TestResult
from judge.support.messages import NOTHING
from tests.helpers import eventually, problem, source, write

SPINS_ON_1 = source(
    "a.c",
    'int main() { int n; scanf("%d", &n); for (volatile long i = 0; n == 1 && i < 1e10; i++); puts("0"); }',
)


def grouped(*groups):
    members = tuple(
        Group(
            f"g{g}",
            tuple(Test(f"g{g}/{t}", digit.encode(), b"0") for t, digit in enumerate(digits)),
            100 / len(groups),
            "pass-fail",
        )
        for g, digits in enumerate(groups)
    )
    return Problem("spin", Path("spin"), {}, Limits(0.1, 32), Group("", members))


@pytest.fixture
def runs_alone(monkeypatch):
    entered, alone = [], ReadWriteLock.exclusive

    @contextmanager
    def counting(lock):
        with alone(lock):
            entered.append(1)
            yield

    monkeypatch.setattr(ReadWriteLock, "exclusive", counting)
    return entered


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_time_out_skips_the_rest_of_its_group_only(jobs):
    with Grader(jobs=jobs) as grader:
        judgement = grader.grade(Job(grouped("0100", "00", "10", "0"), SPINS_ON_1))
    assert [test.verdict for test in judgement.tests] == [
        "AC",
        "TLE",
        None,
        None,
        "AC",
        "AC",
        "TLE",
        None,
        "AC",
    ]
    assert (judgement.verdict, judgement.score) == ("TLE", 50)


def test_an_endless_loop_keeps_no_other_core_waiting(grader, runs_alone):
    tests = grader.grade(Job(grouped("1", "1", "1"), SPINS_ON_1)).tests
    assert ([test.verdict for test in tests], runs_alone) == (["TLE"] * 3, [])


def needing(grader, *times_s):
    """The runs of a program that needs this much CPU time in each, against a limit of 1 s."""
    exercise, times = grader.exercise(Job(problem(time_s=1), SPINS_ON_1)), iter(times_s)

    def attempt(start, request):
        used_s = min(next(times), request.cpu_s + 0.01)
        return Try(TestResult("1", "TLE" if used_s > 1 else "AC", used_s * 1000, 0, NOTHING))

    exercise.attempt = attempt
    return Runs(exercise, [])


@pytest.mark.parametrize(
    ("beside_others_s", "alone_s", "verdict", "repeats"),
    [(0.9, 0.7, "AC", 0), (1.9, 0.99, "AC", 1), (1.3, 1.3, "TLE", 1), (9, 9, "TLE", 0)],
)
def test_a_time_out_that_contention_could_explain_is_repeated_alone(
    grader, runs_alone, beside_others_s, alone_s, verdict, repeats
):
    result = needing(grader, beside_others_s, alone_s).first(problem().tests[0]).result
    assert (result.verdict, len(runs_alone)) == (verdict, repeats)


def test_one_time_out_does_not_make_the_next_stand(grader):
    runs = needing(grader, 9, 1.4, 0.7)
    assert [runs.first(problem().tests[0]).result.verdict for _ in range(2)] == ["TLE", "AC"]


def test_whoever_is_alone_has_no_company():
    lock, inside, seen = ReadWriteLock(), [], []

    def visit(alone):
        for _ in range(200):
            with lock.exclusive() if alone else lock.shared():
                inside.append(1)
                threading.Event().wait(0.0001)
                seen.append((alone, len(inside)))
                inside.pop()

    threads = [threading.Thread(target=visit, args=(number < 2,)) for number in range(6)]
    for thread in threads:
        thread.start()
    eventually(lambda: not any(thread.is_alive() for thread in threads))
    assert {count for alone, count in seen if alone} == {1}
    assert max(count for _, count in seen) > 1


CORES = {
    f"sys/devices/system/cpu/cpu{n}/topology/thread_siblings_list": f"{n % 8},{n % 8 + 8}" for n in range(16)
}


@pytest.mark.parametrize(
    ("files", "memory_limit_mb", "jobs"),
    [
        ({}, 256, 8),
        ({"proc/meminfo": "MemAvailable:    2000000 kB"}, 64, 3),
        ({"proc/meminfo": "MemAvailable:    2000000 kB"}, 2048, 1),
        ({"sys/fs/cgroup/cpu.max": "200000 100000"}, 64, 2),
        ({"sys/fs/cgroup/cpu.max": "max 100000", "sys/fs/cgroup/memory.max": "max"}, 64, 8),
        ({"proc/self/cgroup": "0::/a/b", "sys/fs/cgroup/a/memory.max": str(3 << 30)}, 64, 5),
    ],
)
def test_default_jobs(tmp_path, monkeypatch, files, memory_limit_mb, jobs):
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: set(range(16)))
    assert default_jobs(memory_limit_mb, write(tmp_path, CORES | files)) == jobs
