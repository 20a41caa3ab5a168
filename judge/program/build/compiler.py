"""Calls of a compiler, in the sandbox."""

import os
import re
import signal
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from judge.model import Record, RunRequest, RunResult
from judge.program.build.staging import as_argument
from judge.program.languages import Toolchain
from judge.sandbox import COMPILE, Box, RunLost, Sandbox, retrying, streams
from judge.support.errors import CannotJudge
from judge.support.files import MB
from judge.support.messages import NOTHING, Message
from judge.support.text import excerpt

MEMORY_MB = 1536
FILE_MB = 256
OWN_TIME_S = 120  # for what is not a student's: a row's own programs, and a problem's checkers
_MESSAGE_BYTES = 8000
# A source can make a compiler print anything, so these words decide nothing. They only earn a second look.
_TROUBLE = re.compile(
    rb"(?i)signal|killed|no space left|quota exceeded|cannot allocate memory|temporarily unavailable"
    rb"|too many open files"
)
# As a shell relays them. 9 is SIGKILL.
_ENDED_FROM_OUTSIDE = {128 + signal.SIGINT, 128 + signal.SIGTERM, 128 + 9}


class Compiled(Record, frozen=True):
    messages: str
    failure: Message = NOTHING
    made: dict[str, bytes] = {}
    over_limit: bool = False
    timed_out: bool = False
    suspect: bool = False  # the messages speak of trouble with the machine


# Given a command, its files and its time limit: what it would make, or None if it must be run after all.
Resident = Callable[[Sequence[str], Mapping[str, bytes], float], Compiled | None]


class TimeLimit:
    """The CPU time that the steps of one build share."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.spent_s = 0.0


def compiler_box(sandbox: Sandbox, toolchain: Toolchain) -> Box:
    return sandbox.box("compile", COMPILE, (*toolchain.reads, sandbox.shared), toolchain.hides)


def compile_request(toolchain: Toolchain, box: Box, argv: Sequence[str], limit: TimeLimit) -> RunRequest:
    folder = str(box.folder)
    return RunRequest(
        tuple(argv),
        {"HOME": folder, "TMPDIR": folder, **toolchain.environment(folder=folder, heap_mb=MEMORY_MB)},
        cpu_s=limit.seconds - limit.spent_s,
        wall_s=limit.seconds,
        memory_bytes=MEMORY_MB * MB,
        stack_bytes=64 * MB,
        output_bytes=MB,
        file_bytes=FILE_MB * MB,
        preload=() if toolchain.language.warm_start else None,
    )


class Compiler:
    """For one build, in one thread. A failure that is the machine's raises CannotJudge."""

    def __init__(
        self,
        sandbox: Sandbox,
        toolchain: Toolchain,
        limit: TimeLimit | None = None,
        resident: Resident | None = None,
    ) -> None:
        self.toolchain = toolchain
        self._resident = resident
        self._sandbox = sandbox
        self._language = toolchain.language
        self._limit = limit or TimeLimit(OWN_TIME_S * self._language.compile_time_factor)

    @property
    def box(self) -> Box:
        return compiler_box(self._sandbox, self.toolchain)

    def compile(
        self,
        files: Mapping[str, bytes],
        sources: Sequence[str],
        entry: str,
        standard: str,
        header: Path | None = None,
        faster: Sequence[str] = (),
    ) -> Compiled:
        """A shortcut must never be why a program fails, so a failure is tried again without them."""

        def command(header: Path | None, faster: Sequence[str]) -> tuple[str, ...]:
            return self.toolchain.command(
                self._language.compile,
                standard=standard.split(),
                faster=faster,
                header=("-include", str(header)) if header else (),
                sources=[as_argument(name) for name in sources],
                entry=as_argument(entry),
            )

        if self._resident and (done := self._resident(command(None, ()), files, self._limit.seconds)):
            return done
        if header or faster:
            spent_s = self._limit.spent_s
            compiled = self.run(command(header, faster), files)
            if not compiled.failure or compiled.timed_out:
                return compiled
            self._limit.spent_s = spent_s
        return self.run(command(None, ()), files)

    def link(self, objects: Sequence[bytes], faster: Sequence[str] = ()) -> Compiled:
        files = {f"{number}.o": data for number, data in enumerate(objects)}
        return self.run(
            self.toolchain.command(self._language.link, objects=list(files), faster=faster), files
        )

    def compile_own(self, text: str, faster: Sequence[str] = ()) -> Compiled:
        """Compiles a text that is the judge's own, or from the language's row."""
        language = self._language
        name = ("Main" if language.named_after_class else "main") + language.suffixes[0]
        standard = language.first_standard.split()
        argv = self.toolchain.command(
            language.compile, standard=standard, faster=faster, header=(), sources=[name], entry=name
        )
        return self.run(argv, {name: text.encode()})

    def build_own(self, text: str, faster: Sequence[str] = ()) -> Compiled:
        compiled = self.compile_own(text, faster)
        if compiled.failure or not self._language.link:
            return compiled
        return self.link(list(compiled.made.values()), faster)

    def run(self, argv: Sequence[str], files: Mapping[str, bytes]) -> Compiled:
        if self._limit.spent_s > self._limit.seconds:  # in steps that were each too short to be stopped
            return Compiled("", self._limit_passed("cpu"), over_limit=True, timed_out=True)

        def attempt() -> tuple[RunResult, Compiled]:
            result, compiled = self._once(argv, files)
            if compiled.suspect:  # passing trouble is gone now, and a kill shows in the exit code
                result, compiled = self._once((*argv, *self._language.relay_signals), files)
                if self._language.relay_signals and result.exit_code in _ENDED_FROM_OUTSIDE:
                    raise _killed()
            return result, compiled

        result, compiled = retrying(attempt)
        self._limit.spent_s += result.cpu_s
        return compiled

    def _once(self, argv: Sequence[str], files: Mapping[str, bytes]) -> tuple[RunResult, Compiled]:
        box, kills = self.box, _kills_for_memory()
        files = {**files, **{name: text.encode() for name, text in self._language.compile_files.items()}}
        if not (self._language.link and box.holds(files)):  # a project's sources take turns in one folder
            box.fill(files, files)
        with streams.sealed(b"") as nothing, streams.blank() as stdout:
            result = box.run(compile_request(self.toolchain, box, argv, self._limit), nothing, stdout)
            said = streams.start_of(stdout, _MESSAGE_BYTES) + result.stderr
        messages = excerpt(said.replace(os.fsencode(box.folder) + b"/", b""), _MESSAGE_BYTES)
        if result.stopped_by:
            timed_out = result.stopped_by in ("cpu", "wall")
            why = self._limit_passed(result.stopped_by)
            return result, Compiled(messages, why, over_limit=True, timed_out=timed_out)
        if not result.exit_code:
            return result, Compiled(messages, made=box.collect(self._language.keep))
        if -result.exit_code in (signal.SIGINT, signal.SIGTERM) or _kills_for_memory() != kills:
            raise _killed()
        if _is_full(box.folder):
            raise CannotJudge("no space is left in {} to compile in", box.folder.parent.parent)
        failed = Compiled(messages, Message("it does not compile"))
        return result, replace(failed, suspect=bool(_TROUBLE.search(said)))

    def _limit_passed(self, which: str) -> Message:
        return {
            "cpu": Message("compiling took more than {} s", self._limit.seconds),
            "wall": Message("the compiler was still waiting after {} s", self._limit.seconds),
            "memory": Message("compiling needed more than {} MB", MEMORY_MB),
            "output": Message("the compiler printed too much"),
            "threads": Message("the compiler started too many threads"),
        }[which]


def _killed() -> RunLost:
    return RunLost("the compiler was killed from outside; the machine may be short of memory")


def _kills_for_memory() -> bytes:
    """The kernel's count of the processes that it has killed for want of memory."""
    with suppress(OSError):
        return Path("/proc/vmstat").read_bytes().partition(b"\noom_kill ")[2].partition(b"\n")[0]
    return b""


def _is_full(folder: Path) -> bool:
    """A compiler that fails deletes what it wrote, so full means no room for the largest file."""
    disk = os.statvfs(folder)
    return disk.f_bavail * disk.f_frsize < FILE_MB * MB or (disk.f_files > 0 and disk.f_favail < 16)
