"""A stranger's reference, kept running in the sandbox so that a call costs no start and no import."""

import json
import os
import select
import site
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from judge.model import RunRequest
from judge.problem.cases import module
from judge.sandbox import COMPILE, Sandbox
from judge.support.errors import CannotJudge
from judge.support.files import MB
from judge.support.messages import Message, joined, outside
from judge.support.text import excerpt

_CALL_S = 300
_LIFE_S = 10**7
_MEMORY_MB = 4096
_REPLY_MB = 512
_Line = tuple[Literal["returned", "refused", "failed", "asks"], Any]


class Resident:
    """It sees the judge's own Python and the packages installed for it, and no file of the user's."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            sandbox = Sandbox([path.parent], shows_packages=True)
        except CannotJudge as error:
            advice = Message("to run it with all your rights, read it first and then add --trust-reference")
            raise CannotJudge(
                "{}: a reference runs in the sandbox; {}\n{}", path, advice, error.message
            ) from None
        python = Path(sys._base_executable).resolve()  # type: ignore[attr-defined]
        folders = _package_folders()
        reads = (python, *(Path(sys.base_prefix, name) for name in ("lib", "lib64")), *folders)
        self._box = sandbox.box("reference", COMPILE, reads)
        self._box.fill({"module.py": Path(module.__file__).read_bytes()})
        environment = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
        self._request = RunRequest(
            (str(python), "-SB", "module.py", *map(str, folders)),
            environment | dict.fromkeys(["HOME", "TMPDIR"], str(self._box.folder)),
            cpu_s=_LIFE_S,
            wall_s=_LIFE_S,
            memory_bytes=_MEMORY_MB * MB,
            stack_bytes=256 * MB,
            output_bytes=MB,
            file_bytes=64 * MB,
        )
        (they_hear, says), (hears, they_say) = os.pipe(), os.pipe()
        self._says, self._hears = open(says, "wb"), open(hears, "rb")  # noqa: SIM115
        self._lock = threading.RLock()
        self.close = weakref.finalize(self, _close, sandbox, self._says, self._hears)
        with open(they_hear, "rb") as stdin, open(they_say, "wb") as stdout:
            self._box.start(self._request, stdin, stdout, piped=True)

    def call(self, method: str, arguments: list[Any], fails: module.Fails) -> module.Reply:
        with self._lock:
            if not self.close.alive:
                raise CannotJudge("{}: the reference has stopped", self._path)
            try:
                outcome, value = self._exchange([method, arguments])
                while outcome == "asks":
                    outcome, value = self._exchange(["answer", fails(value)])
            except BaseException:  # the conversation is out of step
                self.close()
                raise
            return outcome, value

    def _exchange(self, message: list[Any]) -> _Line:
        with suppress(BrokenPipeError):
            self._says.write(json.dumps(message).encode() + b"\n")
            self._says.flush()
        waiting = select.poll()
        waiting.register(self._hears, select.POLLIN)
        if not waiting.poll(_CALL_S * 1000):
            raise CannotJudge("{}: the reference gave no answer in {} s", self._path, _CALL_S)
        if not (line := self._hears.readline(_REPLY_MB * MB)):
            raise CannotJudge("{}: the reference failed: {}", self._path, self._last_words())
        try:
            return msgspec.json.decode(line, type=_Line)
        except (msgspec.DecodeError, RecursionError):
            raise CannotJudge(
                "{}: the reference's answer is not text, or is over {} MB", self._path, _REPLY_MB
            ) from None

    def _last_words(self) -> Message:
        run = self._box.wait(replace(self._request, wall_s=1))  # it has ended already
        if run.stopped_by == "memory":
            return Message("it used more than {} MB of memory", _MEMORY_MB)
        said = outside(excerpt(run.stderr[-300:].strip(), 300))
        return joined([Message("exit code {}", run.exit_code), said])


def _package_folders() -> list[Path]:
    """Also those that a package installed as editable points to."""
    names = [*site.getsitepackages(), *([site.getusersitepackages()] if site.ENABLE_USER_SITE else [])]
    folders = [Path(name) for name in names]
    pointers = [file for folder in folders for file in sorted(folder.glob("*.pth"))]
    pointed = [
        file.parent / os.fsdecode(line) for file in pointers for line in file.read_bytes().splitlines()
    ]
    return list(dict.fromkeys(filter(os.path.isdir, folders + pointed)))


def _close(sandbox: Sandbox, *pipes: Any) -> None:
    sandbox.close()
    for pipe in pipes:
        with suppress(BrokenPipeError):
            pipe.close()
