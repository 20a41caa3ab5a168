"""A run's own time is its CPU time and its sleep. What it waits for the machine never counts."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from judge.model import RunRequest
from judge.sandbox import COMPILE, RUN, Box, RunLost, Sandbox, streams
from tests.helpers import descendants, eventually, needs, proc_text

OWN_S = 0.25


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    needs("gcc")
    path = tmp_path_factory.mktemp("waits") / "program"
    subprocess.run(["gcc", "-w", "-pthread", Path(__file__).with_name("waits.c"), "-o", path], check=True)
    return path.read_bytes()


@pytest.fixture
def run(program):
    sandbox = Sandbox()

    def run(way, profile=RUN):
        box = sandbox.box("run", profile)
        box.fill({"program": program})
        request = RunRequest(("./program", way), {}, 5, OWN_S, 64 << 20, 8 << 20, 8 << 20, 0)
        with streams.sealed(b"") as stdin, streams.blank() as stdout:
            return box.run(request, stdin, stdout)

    yield run
    sandbox.close()


@pytest.mark.parametrize(("way", "profile"), [("threads in turn", RUN), ("processes in turn", COMPILE)])
def test_waiting_for_a_core_does_not_count(run, way, profile):
    """A tenth of a second of work, in threads or processes that end, shares a core with five loops."""
    cores, loops = os.sched_getaffinity(0), []
    os.sched_setaffinity(0, [max(cores)])
    try:
        run("", profile)  # the launcher starts unhindered
        command = ["sh", "-c", "ulimit -t 2; while :; do :; done"]
        # Each has a session of its own, as the launcher has, since Linux may share a core by sessions.
        loops += [subprocess.Popen(command, start_new_session=True) for _ in range(5)]
        result = run(way, profile)
    finally:
        os.sched_setaffinity(0, cores)
        for loop in loops:
            loop.kill()
            loop.wait()
    assert (result.stopped_by, result.exit_code) == (None, 0)
    assert result.cpu_s + result.asleep_s < OWN_S < result.wall_s


def test_waiting_for_the_launcher_does_not_count(run, monkeypatch):
    others, wait = set(descendants(os.getpid())), Box.wait

    def wait_after_a_pause(box, request):
        [launcher] = eventually(
            lambda: [
                int(proc_text(f"/proc/{pid}/stat").split()[3])
                for pid in set(descendants(os.getpid())) - others
                if proc_text(f"/proc/{pid}/cmdline").startswith("./program")
            ]
        )
        os.kill(launcher, signal.SIGSTOP)
        time.sleep(2 * OWN_S)
        os.kill(launcher, signal.SIGCONT)
        return wait(box, request)

    monkeypatch.setattr(Box, "wait", wait_after_a_pause)
    result = run("print")
    assert (result.stopped_by, result.exit_code) == (None, 0)
    assert result.wall_s > OWN_S


@pytest.mark.parametrize(
    ("way", "profile"),
    [("sleep", RUN), ("join", RUN), ("chatter", RUN), ("break rules", RUN), ("child", COMPILE)],
)
def test_a_program_uses_up_its_own_time(run, way, profile):
    result = run(way, profile)
    assert result.stopped_by == "wall"
    assert result.asleep_s > 0
    assert OWN_S < result.cpu_s + result.asleep_s < 2 * OWN_S


def test_a_run_that_only_stalls_is_lost(run, monkeypatch):
    monkeypatch.setattr("judge.sandbox.box._stall_s", lambda request: OWN_S / 10)
    with pytest.raises(RunLost, match="too busy"):
        run("threads in turn")
    monkeypatch.undo()
    assert run("threads in turn").exit_code == 0
