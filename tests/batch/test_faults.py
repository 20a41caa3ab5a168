"""Whatever is killed or full, nothing is left running and the grades end up those of an undisturbed run."""

import os
import random
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from tests.helpers import (
    JUDGE,
    SUM_C,
    descendants,
    eventually,
    is_running,
    judge,
    needs,
    proc_text,
    saved,
    scores,
    sum_tests,
    write,
)

COMMAND = ["grade", "class", "-p", "sum", "--out", "out", "--jobs", "2"]
STUDENTS = 16
UNDISTURBED = {(f"s{n:02}", "sum"): ("WA", 0) if n % 4 == 0 else ("AC", 100) for n in range(STUDENTS)}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(write(tmp_path / "tmp", {".keep": ""})))
    sum_tests(tmp_path / "sum", 4)
    program = "#include <unistd.h>\n" + SUM_C.replace("return", "usleep(40000);return")
    write(
        tmp_path / "class",
        {f"s{n:02}.c": f"{program.replace('a+b', 'a+b' if n % 4 else '0')}// {n}" for n in range(STUDENTS)},
    )
    return tmp_path


def start(course, **options):
    return subprocess.Popen(
        [*JUDGE, *COMMAND], cwd=course, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def assert_carries_on(course):
    kept = saved(course / "out")
    done = judge(*COMMAND, cwd=course)
    assert scores(course / "out") == UNDISTURBED
    assert f"{kept} unchanged" in done.stdout or not kept
    assert os.listdir(course / "tmp") == [".keep"]
    assert not list(course.rglob("*.partial"))


@pytest.mark.parametrize(
    ("how", "seed"), [(signal.SIGKILL, 1), (signal.SIGKILL, 2), (signal.SIGINT, 3), (signal.SIGTERM, 4)]
)
def test_the_judge_is_killed(course, how, seed):
    rng = random.Random(seed)
    # A shell starts a background job with SIGINT ignored, and the judge would inherit that.
    process = start(course, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    finished = rng.randint(1, 6)
    eventually(lambda: saved(course / "out") >= finished)
    time.sleep(rng.random() / 10)
    started = descendants(process.pid)
    process.send_signal(how)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == (-how if how == signal.SIGKILL else 130)
    eventually(lambda: not any(map(is_running, started)), 10)
    assert finished <= saved(course / "out") < STUDENTS
    for partial in course.glob("cache/entries/.*.partial"):
        partial.unlink()
    assert_carries_on(course)


@pytest.mark.parametrize("victim", ["launcher.py", "./program", "cc1"])
def test_a_launcher_a_program_or_a_compiler_is_killed(course, victim):
    rng, process, started, kills = random.Random(victim), start(course), set(), 0
    while process.poll() is None:
        started |= set(alive := descendants(process.pid))
        targets = [pid for pid in alive if victim in proc_text(f"/proc/{pid}/cmdline")]
        if targets and kills < 3 and saved(course / "out") > 3 * kills:
            with suppress(ProcessLookupError):
                os.kill(rng.choice(targets), signal.SIGKILL)
                kills += 1
        time.sleep(0.002)
    assert (process.communicate()[1], kills > 0) == ("", True)
    assert scores(course / "out") == UNDISTURBED
    eventually(lambda: not any(map(is_running, started)), 10)


@pytest.mark.parametrize("launcher_too", [False, True])
def test_a_sleeping_program_does_not_outlive_the_judge(course, launcher_too):
    write(course, {"sleeper.c": "#include <unistd.h>\nint main() { sleep(30); }"})
    process = subprocess.Popen([*JUDGE, "run", "sum", "sleeper.c", "--time-limit", "60", "-j1"], cwd=course)
    eventually(
        lambda: any("./program" in proc_text(f"/proc/{pid}/cmdline") for pid in descendants(process.pid))
    )
    started = descendants(process.pid)
    process.send_signal(signal.SIGSTOP)
    for pid in started:
        if launcher_too and "launcher.py" in proc_text(f"/proc/{pid}/cmdline"):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    process.kill()
    process.wait()
    eventually(lambda: not any(map(is_running, started)), 10)


def test_the_output_disk_fills(course):
    """A real file system that is too small, mounted in a namespace of the test's own."""
    needs("bwrap")
    (course / "out").mkdir()
    for path in list(course.glob("sum/*")):  # long names, so that each judgement takes room
        path.rename(path.with_stem(path.stem * 240))
    script = '"$@"; code=$?; cp -a out kept; exit $code'
    small = [
        "bwrap",
        "--dev-bind",
        "/",
        "/",
        "--size",
        "114688",
        "--tmpfs",
        course / "out",
        "sh",
        "-c",
        script,
        "sh",
    ]
    done = judge(*COMMAND, cwd=course, command=[*map(str, small), *JUDGE])
    assert (done.returncode, "No space left" in done.stderr) == (3, True)
    (course / "out").rmdir()
    (course / "kept").rename(course / "out")
    assert 0 < saved(course / "out") < STUDENTS
    assert_carries_on(course)


def test_damaged_exports_are_written_again_and_a_damaged_record_is_left_alone(course):
    judge(*COMMAND, cwd=course)
    for path in [course / "out/results.json", *course.glob("cache/entries/*")]:
        path.write_bytes(path.read_bytes()[:20])
    assert "(0 graded, 16 unchanged)" in judge(*COMMAND, cwd=course).stdout
    assert scores(course / "out") == UNDISTURBED
    record = course / "out/record.db"
    record.write_bytes(damaged := record.read_bytes()[:5000])
    done = judge(*COMMAND, cwd=course)
    assert (done.returncode, "record.db: is damaged" in done.stderr, record.read_bytes()) == (
        2,
        True,
        damaged,
    )
