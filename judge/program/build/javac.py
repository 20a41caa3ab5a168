"""One javac kept running in the sandbox, since nearly all of a small compile is its start.

Only its successes count. It has less time, heap and stack than plain javac, so that what it compiles would
have compiled plainly too. Anything else is left to plain javac, which alone can fail a program.
"""

import os
import socket
import threading
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.program.build.compiler import Compiled, TimeLimit, compile_request
from judge.program.languages import Toolchain
from judge.sandbox import COMPILE, Box, Sandbox
from judge.support.errors import CannotJudge
from judge.support.text import excerpt

_SOURCE = Path(__file__).with_name("ResidentJavac.java")
_LIFE_S = 120  # watching it costs a little even while it is idle; the next compile starts another
_START_S = 30
_TURN_S = 2  # how long to wait for another thread's compile
_LEAST_LIMIT_S = 5  # under a lower limit, plain javac's start could be what decides
_SHARE_OF_LIMIT, _LONGEST_S = 1 / 8, 5
_MESSAGE_BYTES = 4000  # more might have been shortened on their way from plain javac
_COMPILED, _HAS_ERRORS = b"\0", b"\1"  # javac's exit statuses; after any other it is not trusted


class ResidentJavac:
    """For one toolchain. Threads take turns."""

    def __init__(self, sandbox: Sandbox, toolchain: Toolchain) -> None:
        self._sandbox = sandbox
        self._toolchain = toolchain
        self._box: Box | None = None
        self._channel: socket.socket | None = None
        self._asked_before = False
        self._starts = True
        self._turn = threading.Lock()

    def compile(self, argv: Sequence[str], files: Mapping[str, bytes], limit_s: float) -> Compiled | None:
        # A lone program compiles sooner plainly. A file that is not a source could be a plug-in for javac.
        worthwhile, self._asked_before = self._asked_before, True
        suits = limit_s >= _LEAST_LIMIT_S and all(name.endswith(".java") for name in files)
        if not (worthwhile and suits and self._starts and self._turn.acquire(timeout=_TURN_S)):
            return None
        try:
            return self._compile(argv, files, min(limit_s * _SHARE_OF_LIMIT, _LONGEST_S))
        except (OSError, CannotJudge):
            self._stop()
            return None
        finally:
            self._turn.release()

    def _compile(self, argv: Sequence[str], files: Mapping[str, bytes], seconds: float) -> Compiled | None:
        toolchain = self._toolchain
        self._box = box = self._box or self._sandbox.new_box(COMPILE, toolchain.reads, toolchain.hides)
        channel = self._channel or self._start(box)
        arguments = "\0".join(word for word in argv[1:] if not word.startswith("-J"))
        box.fill({**files, "arguments": os.fsencode(arguments)})
        channel.settimeout(seconds)
        channel.send(b".", socket.MSG_NOSIGNAL)
        status = channel.recv(1)
        if status not in (_COMPILED, _HAS_ERRORS):
            self._stop()
        said = box.read("messages", _MESSAGE_BYTES + 1) or b""
        if status != _COMPILED or len(said) > _MESSAGE_BYTES:
            return None
        messages = excerpt(said.replace(os.fsencode(box.folder) + b"/", b""), _MESSAGE_BYTES)
        return Compiled(messages, made=box.collect(toolchain.language.keep))

    def _start(self, box: Box) -> socket.socket:
        toolchain = self._toolchain
        if not self._starts:  # found by the thread whose turn came first
            raise ConnectionError
        self._channel, theirs = socket.socketpair()
        weakref.finalize(self, self._channel.close)
        try:
            with open(theirs.detach(), "r+b", buffering=0) as stream:
                box.fill({_SOURCE.name: _SOURCE.read_bytes()})
                argv = (*toolchain.command(toolchain.language.resident), _SOURCE.name)
                box.start(
                    compile_request(toolchain, box, argv, TimeLimit(_LIFE_S)), stream, stream, piped=True
                )
            self._channel.settimeout(_START_S)
            if not self._channel.recv(1):
                raise ConnectionError
        except (OSError, CannotJudge):
            self._starts = False
            raise
        return self._channel

    def _stop(self) -> None:
        if self._channel:
            self._channel.close()
            self._channel = None
        if self._box:
            self._box.stop()
