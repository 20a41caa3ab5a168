"""A box: one folder, and the launcher that runs programs in it."""

import marshal
import os
import select
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from msgspec.structs import asdict, replace

from judge.model import RunRequest, RunResult
from judge.sandbox import streams
from judge.sandbox.walls import View, Wall, bubblewrap_command, landlock_rules
from judge.support.errors import CannotJudge
from judge.support.messages import Message, joined

T = TypeVar("T")

_LAUNCHER = Path(__file__).resolve().with_name("launcher.py")
_ATTEMPTS = 4
_STALL_FACTOR, _STALL_EXTRA_S = 100, 60  # fifteen busy loops on its core slow a run sixteenfold


class RunLost(CannotJudge):
    """The run did not start or stalled, or it or its launcher was killed: it says nothing of the program."""


def _stall_s(request: RunRequest) -> float:
    """By the clock, when a run that is still within its own limits is given up."""
    return _STALL_FACTOR * request.wall_s + _STALL_EXTRA_S


def retrying(attempt: Callable[[], T]) -> T:
    for _ in range(_ATTEMPTS - 1):
        with suppress(RunLost):
            return attempt()
    return attempt()


def _empty(top: Path) -> None:
    """A run may have left folders that cannot be entered, or nested too deep for a path to name them."""
    while entries := list(os.scandir(top)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry)
                continue
            os.chmod(entry, 0o700)
            for inner in list(os.scandir(entry)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner, 0o700)
                    os.rename(inner, tempfile.mkdtemp(dir=top))  # for the next round
                else:
                    os.unlink(inner)
            os.rmdir(entry)


class Box:
    """Used by one thread at a time, but any thread may close it."""

    def __init__(self, view: View, walls: frozenset[Wall]) -> None:
        self.folder = view.folder
        self._view = view
        self._walls = walls
        self._content: object = None
        self._launcher: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def warm_up(self) -> None:
        """Lets the launcher start while the caller does something else."""
        self._control()

    def holds(self, content: object) -> bool:
        return self._content == content

    def fill(self, files: Mapping[str, bytes], content: object = None) -> None:
        """Replaces all that the folder holds. `content` is a label for `holds`."""
        self._content = None
        _empty(self.folder)
        for name, data in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "xb", opener=lambda path, flags: os.open(path, flags, 0o700)) as file:
                file.write(data)
        self._content = content

    def link_descriptor(self, name: str, number: int) -> None:
        """Makes opening `name` open one of the run's own descriptors."""
        (self.folder / name).unlink(missing_ok=True)
        (self.folder / name).symlink_to(f"/proc/self/fd/{number}")

    def read(self, name: str, limit: int = -1) -> bytes | None:
        """A file that a run left, once it has ended. No link is followed, not even one that it was given."""
        path = self.folder
        for part in Path(name).parts:
            path /= part
            try:
                mode = path.lstat().st_mode
            except (FileNotFoundError, NotADirectoryError):
                return None
            if not (stat.S_ISDIR(mode) or stat.S_ISREG(mode)):
                return None
            if not os.access(path, os.R_OK | (os.X_OK if stat.S_ISDIR(mode) else 0)):
                path.chmod(0o700)
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return file.read(limit)

    def collect(self, patterns: Iterable[str]) -> dict[str, bytes]:
        names = {str(path.relative_to(self.folder)) for each in patterns for path in self.folder.glob(each)}
        return {name: data for name in sorted(names) if (data := self.read(name)) is not None}

    def run(
        self, request: RunRequest, stdin: BinaryIO, stdout: BinaryIO, extra: Sequence[BinaryIO] = ()
    ) -> RunResult:
        """`stdout` is a blank stream; `extra` become descriptors 3, 4 and so on."""
        self.start(request, stdin, stdout, extra)
        return self.wait(request)

    def start(
        self,
        request: RunRequest,
        stdin: BinaryIO,
        stdout: BinaryIO,
        extra: Sequence[BinaryIO] = (),
        *,
        piped: bool = False,
    ) -> None:
        """With `piped`, `stdout` is a pipe to another run, and is neither kept nor limited."""
        env = {"HOME": str(self.folder), "USER": "student", **request.env}  # as /etc/passwd is hidden
        message = marshal.dumps({**asdict(request), "env": env, "piped": piped, "stall_s": _stall_s(request)})
        # If the launcher has died, `wait` finds out why.
        with suppress(ConnectionError):
            socket.send_fds(self._control(), [message], [each.fileno() for each in (stdin, stdout, *extra)])

    def ends_within(self, seconds: float) -> bool:
        poll = select.poll()
        poll.register(self._control(), select.POLLIN)
        return bool(poll.poll(seconds * 1000))

    def wait(self, request: RunRequest) -> RunResult:
        control = self._control()
        try:
            if not self.ends_within(_stall_s(request) + 60):  # longer than the launcher lets any run take
                raise TimeoutError
            facts = marshal.loads(control.recv(1 << 16))
        except (OSError, EOFError) as error:
            why = self.stop() or Message("it was killed")
            raise RunLost("the sandbox's launcher stopped: {}", why) from error
        if "error" in facts:
            self.stop()
            why = facts["error"]
            if os.statvfs(self.folder).f_flag & os.ST_NOEXEC:
                why = joined([why, Message("set TMPDIR to a folder where programs may run")])
            # This may pass: a new file cannot be run while another thread's fork holds it open.
            raise RunLost("the sandbox could not start a program: {}", why)
        if facts.pop("left_processes"):
            self.stop()
        if facts["stopped_by"] == "stall":
            raise RunLost("the machine was too busy to finish a run in {} s", round(facts["wall_s"]))
        result = RunResult(**facts)
        if result.exit_code == -signal.SIGKILL and not result.stopped_by and result.cpu_s <= request.cpu_s:
            raise RunLost("the program was killed from outside; the machine may be short of memory")
        return result

    def stop(self) -> str:
        """Ends the launcher and all that it started; the next run gets a new one. Returns its last words."""
        with self._lock:
            if not self._launcher:
                return ""
            (process, control), self._launcher = self._launcher, None
        os.killpg(process.pid, signal.SIGKILL)  # not yet waited for, so the id is still its own
        _, last_words = process.communicate()
        control.close()
        return last_words.decode(errors="replace").strip()

    def close(self) -> None:
        self._closed = True
        self.stop()
        with suppress(OSError):
            _empty(self.folder)
            self.folder.rmdir()

    def _control(self) -> socket.socket:
        with self._lock:
            if self._closed:
                raise CannotJudge("grading was stopped")
            if not self._launcher:
                self._launcher = self._start_launcher()
            return self._launcher[1]

    def _start_launcher(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        from judge.sandbox.seccomp import filters

        view = self._view
        setup = {
            **filters(view.profile),
            "folder": str(view.folder),
            "forks": view.profile.forks,
            "writes": view.profile.writes,
            "own_files": view.own_files,
            "landlock": landlock_rules(view) if "landlock" in self._walls else None,
        }
        python = Path(sys.executable if sys.prefix == sys.base_prefix else sys._base_executable).resolve()  # type: ignore[attr-defined]
        command = [str(python), "-I", "-S", "-B", str(_LAUNCHER)]
        if "bubblewrap" in self._walls:
            own_python = (python, Path(sys.base_prefix, "lib"), Path(sys.base_prefix, "lib64"))
            view = replace(view, reads=view.reads + own_python)
            command = bubblewrap_command(view, _LAUNCHER.parent) + command
        control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs, streams.sealed(marshal.dumps(setup)) as setup_file:
            socket.send_fds(control, [b"."], [setup_file.fileno()])
            process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env={name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ},
                start_new_session=True,
            )
        return process, control
