"""How the launcher watches one run: what it prints, the memory that it takes, and its own time.

A run's own time is its CPU time and the time that it is asleep. Waiting for a core, for the disk or for the
launcher is neither, so the machine's load cannot use it up.
"""

import os
import select
import time

from judge.sandbox.kernel import PAGE_BYTES, checked, proc_fields, syscall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from judge.sandbox.refusals import Refusals
    from judge.sandbox.usage import FolderLimit

TICK_MS = 5  # how often a run is looked at; a runaway gains a few tens of megabytes in that time
LONGEST_TICK_S = 0.1  # after a longer one, the whole machine may have been paused
FOLDER_TICK_S = 0.02  # how often the folder of a run that may write is measured
MAX_THREADS = 256
STDERR_HEAD = 6000  # a compiler's news is at the start, a crash's at the end
PIPE_BYTES = 65536
TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")
PIDFD_OPEN = 434  # which conda's and uv's Pythons are built without
PF_FORKNOEXEC = 0x40
AWAKE = (b"R", b"D")  # running or waiting for a core; waiting for the disk


def tasks(pid: int) -> list[str]:
    try:
        return [f"/proc/{pid}/task/{task}" for task in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def own_processes(spared: list[int]) -> list[int]:
    """All that a run has started, since nothing can leave the launcher's process group."""
    group, found = os.getpgrp(), []
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        try:
            if os.getpgid(pid) == group and pid != os.getpid() and pid not in spared:
                found.append(pid)
        except OSError:
            continue
    return found


def resident_bytes(pid: int, stat: list[bytes]) -> int:
    if stat[0] == b"Z" and int(stat[17]) <= MAX_THREADS:
        # The first thread has ended and shows no memory, but the others still have it.
        sizes = (proc_fields(f"{task}/statm") for task in tasks(pid))
        return max((int(size[1]) for size in sizes if size), default=0) * PAGE_BYTES
    return int(stat[21]) * PAGE_BYTES


def page_table_bytes(pid: int) -> int:
    """They do not count as resident, and merely reading a vast address space makes gigabytes of them."""
    for task in tasks(pid):  # one that has ended shows none
        try:
            with open(f"{task}/status", "rb") as status:
                if size := status.read().partition(b"\nVmPTE:")[2].split()[:1]:
                    return int(size[0]) * 1024
        except OSError:
            continue
    return 0


def any_awake(stats: dict[int, list[bytes]]) -> bool:
    threads = (task for pid, stat in stats.items() if int(stat[17]) > 1 for task in tasks(pid))
    return any(stat[0] in AWAKE for stat in stats.values()) or any(
        not (stat := proc_fields(f"{task}/stat")) or stat[0] in AWAKE for task in threads
    )


def end_everything() -> "NoReturn":
    """No run can leave the launcher's process group, so this ends them all."""
    os.kill(0, 9)
    os._exit(1)  # the first process of a namespace ignores its own signals


class Pipes:
    """Drains a run's standard output into the judge's file, and keeps the ends of its standard error."""

    def __init__(self, sink: int, tail_bytes: int) -> None:
        self.sink = sink
        self.tail_bytes = tail_bytes
        self.stdout, self.child_stdout = os.pipe()
        self.stderr, self.child_stderr = os.pipe()
        os.set_blocking(self.stderr, False)
        self.output_bytes = 0
        self.errors = b""

    def drain(self) -> int:
        """Takes what is waiting, and says how many bytes that was."""
        try:
            written = os.splice(self.stdout, self.sink, PIPE_BYTES, flags=os.SPLICE_F_NONBLOCK)
        except BlockingIOError:
            written = 0
        self.output_bytes += written
        try:
            said = os.read(self.stderr, PIPE_BYTES)
        except BlockingIOError:
            return written
        self.errors += said
        if len(self.errors) > STDERR_HEAD + self.tail_bytes:
            self.errors = self.errors[:STDERR_HEAD] + b"\n[...]\n" + self.errors[-self.tail_bytes :]
        return written + len(said)

    def have_room(self) -> bool:
        return len(select.select([], [self.child_stdout, self.child_stderr], [], 0)[1]) == 2

    def close(self) -> None:
        for descriptor in self.stdout, self.child_stdout, self.stderr, self.child_stderr:
            os.close(descriptor)


class Monitor:
    def __init__(
        self,
        pid: int,
        request: "dict[str, Any]",
        pipes: Pipes,
        forks: bool,
        refusals: "Refusals | None",
        folder: "FolderLimit | None",
        spared: list[int],
        execs: bool,
    ) -> None:
        """`spared` are the launcher's warm interpreters. A fork of one is the program without an exec."""
        self.cpu_s = self.asleep_s = 0.0
        self.peak_bytes = 0
        self._pid = pid
        self._request = request
        self._pipes = pipes
        self._forks = forks
        self._refusals = refusals
        self._folder = folder
        self._spared = spared
        self._execs = execs
        self._since_folder_s = 0.0
        self._was_asleep = False

    def watch(self, control: int, started: float) -> str | None:
        """Waits for the run's end, or returns the limit that it has passed."""
        pipes, refusals = self._pipes, self._refusals
        ended = checked(syscall(PIDFD_OPEN, self._pid, 0), "pidfd_open")
        # Waking for each small write would slow the program, so its pipes are only followed in a flood.
        calm, flood = select.poll(), select.poll()
        for descriptor in (ended, control, refusals.listener) if refusals else (ended, control):
            calm.register(descriptor, select.POLLIN)
            flood.register(descriptor, select.POLLIN)
        flood.register(pipes.stdout, select.POLLIN)
        flood.register(pipes.stderr, select.POLLIN)
        looked, recent_bytes, flooding = started, 0, False
        tick_ms = TICK_MS * 4 if self._forks else TICK_MS  # a tree of processes costs more to look at
        try:
            while True:
                ready = dict((flood if flooding else calm).poll(tick_ms))
                if control in ready:
                    end_everything()  # the judge is gone
                if refusals and refusals.listener in ready:
                    before = time.process_time()
                    refusals.answer()
                    self.asleep_s += time.process_time() - before  # or a run could keep us busy for ever
                taken = pipes.drain()
                recent_bytes += taken
                if pipes.output_bytes > self._request["output_bytes"]:
                    return "output"
                if ended in ready and not taken:
                    return "files" if self._folder and self._folder.is_passed(self._pid) else None
                now = time.monotonic()
                flooding = flooding or taken >= PIPE_BYTES // 2
                if now - looked < tick_ms / 1000:
                    continue
                if passed := self._look(now - looked):
                    return passed
                if now - started > self._request["stall_s"]:
                    return "stall"
                flooding, looked, recent_bytes = recent_bytes >= PIPE_BYTES // 2, now, 0
        finally:
            os.close(ended)

    def _look(self, elapsed_s: float) -> str | None:
        pids = own_processes(self._spared) if self._forks else [self._pid]
        stats = {pid: stat for pid in pids if (stat := proc_fields(f"/proc/{pid}/stat"))}
        if sum(int(stat[17]) for stat in stats.values()) > MAX_THREADS:
            return "threads"
        self.cpu_s = sum(int(ticks) for stat in stats.values() for ticks in stat[11:15]) / TICKS_A_SECOND
        resident = sum(
            resident_bytes(pid, stat)
            for pid, stat in stats.items()
            # Until its exec, it is a copy of the launcher.
            if not (pid == self._pid and self._execs and int(stat[6]) & PF_FORKNOEXEC)
        )
        if self._request["shadow_bytes"]:
            resident += page_table_bytes(self._pid)
        self.peak_bytes = max(self.peak_bytes, resident)
        # Threads are read one by one and may wake each other meanwhile, so one look is not believed.
        asleep = not any_awake(stats) and not self._waits_for_launcher()
        if asleep and self._forks:  # a process that began or ended during the look was awake
            asleep = pids == list(stats) == own_processes(self._spared)
        if asleep and self._was_asleep:
            self.asleep_s += min(elapsed_s, LONGEST_TICK_S)
        self._was_asleep = asleep
        if self.peak_bytes > self._request["memory_bytes"]:
            return "memory"
        if self.cpu_s > self._request["cpu_s"]:
            return "cpu"
        self._since_folder_s += elapsed_s
        if self._folder and self._since_folder_s >= FOLDER_TICK_S:
            self._since_folder_s = 0
            if self._folder.is_passed(self._pid):
                return "files"
        return "wall" if self.cpu_s + self.asleep_s > self._request["wall_s"] else None

    def _waits_for_launcher(self) -> bool:
        held_up = self._refusals and select.select([self._refusals.listener], [], [], 0)[0]
        return bool(held_up) or not self._pipes.have_room()
