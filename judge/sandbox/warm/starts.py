"""The launcher's warm interpreters: when one is started, and how a run is forked from it."""

import _socket
import marshal
import os
import resource
import select
import stat
import struct

from judge.sandbox.kernel import checked, libc
from judge.sandbox.monitor import end_everything

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from judge.sandbox.confinement import Limit

    # Starts a process behind the walls, given its argv, environment, descriptors and limits.
    Spawn = Callable[[list[str], dict[str, str], list[int], list[Limit]], int]

PLAIN_STARTS = 4  # cost about as much as warming an interpreter, which so few runs would not repay
_MAX_INTERPRETERS = 4
_PATIENCE_S = 60
_SOURCES = ("kernel", "confinement", "warm.ending", "warm.interpreter")
# It goes before the command's own code, on the same line, and returns only in a confined fork.
_PREFIX = 'exec(open(5, "rb").read(), {}); '
_LOADER = """
import sys
def load(name, source):
    module = type(sys)(name)
    exec(compile(source, name, "exec"), vars(module))
    return module
preloaded = load("imports", {imports!r}).Preloaded()
for name, source in {sources!r}:
    sys.modules[name] = load(name, source)
sys.modules[name].serve({setup!r}, preloaded, sys._getframe(1))
"""


class Interpreter:
    """It is told only to fork. The request and the descriptors go to the fork, on a socket of their own."""

    def __init__(self, start: "Callable[[list[int]], int]", sending: int) -> None:
        self._sending = sending
        self._orders, its_orders = _socket.socketpair()
        self._requests, its_requests = _socket.socketpair()
        self.pid = start([its_orders.fileno(), its_requests.fileno()])
        its_orders.close()
        its_requests.close()

    def gets_ready(self, interruptions: list[int]) -> bool:
        """Not if it ends, or if something else needs the launcher first."""
        ready = select.select([self._orders.fileno(), *interruptions], [], [], _PATIENCE_S)[0]
        return ready == [self._orders.fileno()] and bool(self._orders.recv(16))

    def fork(self, argv: list[str], limits: "list[Limit]", descriptors: list[int]) -> int:
        """The id of the launcher's new child, or 0."""
        attached = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack(f"{len(descriptors)}i", *descriptors)
        try:
            self._requests.sendmsg([marshal.dumps((argv, limits), 4)], [attached], self._sending)
            self._orders.send(b".")
        except OSError:
            return 0
        # If it is killed now, it may have left a fork that no one watches. The judge then tries again.
        if not select.select([self._orders], [], [], _PATIENCE_S)[0]:
            end_everything()
        try:
            return int(self._orders.recv(16))
        except (OSError, ValueError):
            end_everything()

    def began(self) -> bool:
        """Whether the last fork, which has ended, got as far as the program."""
        try:
            return bool(self._requests.recv(1, _socket.MSG_DONTWAIT))
        except OSError:
            return False

    def end(self) -> None:
        os.kill(self.pid, 9)
        os.waitpid(self.pid, 0)
        self._orders.close()
        self._requests.close()


class WarmStarts:
    """An interpreter serves the runs that would have started alike, up to their arguments."""

    def __init__(self, setup: "dict[str, Any]", spawn: "Spawn", interruptions: list[int]) -> None:
        self._setup = setup
        self._spawn = spawn
        self._interruptions = interruptions
        self._starts: dict[object, int] = {}
        self._interpreters: dict[object, Interpreter] = {}

    @property
    def pids(self) -> list[int]:
        return [each.pid for each in self._interpreters.values()]

    def interpreter(self, request: "dict[str, Any]", stdin: int, limits: "list[Limit]") -> Interpreter | None:
        """None where the run must start plainly."""
        reads_pipe = stat.S_ISFIFO(os.fstat(stdin).st_mode)
        command = tuple(request["argv"][:3])
        kind = command, tuple(request["env"].items()), request["stack_bytes"], request["preload"], reads_pipe
        self._starts[kind] = self._starts.get(kind, 0) + 1
        # A framework takes as long to import for one run as for all, so no run need start plainly.
        plain_starts = 0 if any(name.startswith("judge_") for name in request["preload"]) else PLAIN_STARTS
        if self._starts[kind] == plain_starts + 1 and _can_be_warm(request):
            self._start(kind, request, reads_pipe, limits)
        return self._interpreters.get(kind)

    def drop(self, interpreter: Interpreter) -> None:
        """Runs of its kind start plainly from now on."""
        self._interpreters = {kind: it for kind, it in self._interpreters.items() if it is not interpreter}
        interpreter.end()

    def _start(
        self, kind: object, request: "dict[str, Any]", reads_pipe: bool, limits: "list[Limit]"
    ) -> None:
        if len(self._interpreters) == _MAX_INTERPRETERS:
            oldest = next(iter(self._interpreters))
            self.drop(self._interpreters[oldest])
            del self._starts[oldest]
        tool, flags, code = request["argv"][:3]
        stack = [limit for limit in limits if limit[0] == resource.RLIMIT_STACK]
        # Python sets up its streams by what lies behind them, so it gets empty ones of the same kinds.
        nothing, unused = os.pipe()
        said, output = os.pipe()
        empty, loader = _memory_file(b""), _memory_file(self._loader(request["preload"]))

        def start(sockets: list[int]) -> int:
            given = [nothing if reads_pipe else empty, output, output, *sockets, loader]
            return self._spawn([tool, flags, _PREFIX + code], request["env"], given, stack)

        self._interpreters[kind] = interpreter = Interpreter(start, self._setup["sending"])
        # Whatever it printed, a fresh start would print in every run.
        if not interpreter.gets_ready([said, *self._interruptions]):
            self.drop(interpreter)
        for descriptor in nothing, unused, said, output, empty, loader:
            os.close(descriptor)

    def _loader(self, preload: tuple[str, ...]) -> bytes:
        """Its own code is handed to it, since the walls hide the judge's."""
        setup = {name: self._setup[name] for name in ("folder", "warm_forking", "run_filter", "pid_offsets")}
        return _LOADER.format(
            imports=_source("warm.imports"),
            sources=[(f"judge.sandbox.{name}", _source(name)) for name in _SOURCES],
            setup=setup | {"preload": preload},
        ).encode()


def _can_be_warm(request: "dict[str, Any]") -> bool:
    """Without -S, or with a relative PYTHONPATH, starting up would depend on what the folder holds."""
    _, flags, code = (*request["argv"], "", "")[:3]
    paths = request["env"].get("PYTHONPATH", "/").split(":")
    runs_code = flags[1:].isalpha() and "S" in flags and flags.endswith("c") and code
    lists_children = os.path.exists(f"/proc/self/task/{os.getpid()}/children")
    return bool(runs_code) and all(map(os.path.isabs, paths)) and lists_children


def _source(module: str) -> bytes:
    with open(
        os.path.join(os.path.dirname(os.path.dirname(__file__)), *module.split(".")) + ".py", "rb"
    ) as file:
        return file.read()


def _memory_file(content: bytes) -> int:
    descriptor = checked(libc.memfd_create(b"stream", 1), "memfd_create")  # closed on exec
    os.pwrite(descriptor, content, 0)
    return descriptor
