"""The resident launcher: forks, confines and execs each run, watches it, and reports facts.

It runs as a script of its own, on the standard library and the modules beside it. It must stay small: a
run's peak memory starts at the launcher's, and a fork costs in proportion to it.

Standard input is a socket to the judge. The first message sets the launcher up; each later one is a
request, with the run's descriptors attached.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import ctypes
import marshal
import os
import resource
import select
import struct
import sys
import time

if __name__ == "__main__":  # finds the modules beside it without loading the judge
    for name in "judge", "judge.sandbox":
        sys.modules[name] = type(sys)(name)
        sys.modules[name].__path__ = [os.path.dirname(__file__)]

from judge.sandbox.confinement import PR_SET_DUMPABLE, Filter, landlock_steps, limiting_steps, prctl, take
from judge.sandbox.kernel import PAGE_BYTES, checked, libc, proc_fields, syscall
from judge.sandbox.monitor import Monitor, Pipes, end_everything
from judge.sandbox.refusals import SEMAPHORE_BYTES, Refusals
from judge.sandbox.usage import FolderLimit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from judge.sandbox.confinement import Limit, Step
    from judge.sandbox.warm.starts import Interpreter, WarmStarts

MAX_DESCRIPTORS = 8  # passed to one run

PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS, PR_SET_THP_DISABLE = 36, 38, 41
CAPABILITY_VERSION_3 = 0x20080522
SECCOMP_SET_MODE_FILTER, SECCOMP_NEW_LISTENER = 1, 8

getpid = libc.getpid


def c_strings(words: list[str]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words))


def hard_limit(kind: int) -> int:
    return resource.getrlimit(kind)[1] % (1 << 64)  # before Python 3.15, "unlimited" is -1


def limits(request: "dict[str, Any]") -> "list[Limit]":
    """Time and memory are watched; their limits here are backstops."""
    stack, cpu = request["stack_bytes"], int(request["cpu_s"]) + 2
    reserved = 64 * stack + request["shadow_bytes"]  # each thread reserves a stack
    address_space = min((16 << 30) + reserved, hard_limit(resource.RLIMIT_AS))
    if hard_limit(resource.RLIMIT_STACK) < stack:
        raise OSError("the stack is too limited: start the judge where `ulimit -Hs` is higher")
    if address_space < 2 * request["memory_bytes"]:
        raise OSError("the address space is too limited: start the judge where `ulimit -Hv` is higher")
    return [
        (resource.RLIMIT_STACK, (stack, hard_limit(resource.RLIMIT_STACK))),
        (resource.RLIMIT_CPU, (cpu, cpu)),
        (resource.RLIMIT_FSIZE, (max(request["file_bytes"], SEMAPHORE_BYTES),) * 2),
        (resource.RLIMIT_AS, (address_space, address_space)),
    ]


def load_allow_list(setup: "dict[str, Any]") -> Refusals | None:
    """Where the kernel is too old or a container already listens, the same calls are refused unheard."""
    if setup["listening_filter"]:
        listening = Filter(setup["listening_filter"], [])
        listener = syscall(setup["seccomp"], SECCOMP_SET_MODE_FILTER, SECCOMP_NEW_LISTENER, listening.header)
        if listener >= 0:
            return Refusals(listener, setup["heard_calls"], setup["folder"], setup["writes"])
    plain = Filter(setup["launcher_filter"], [])
    take([plain.loading])
    return None


def own_bytes() -> int:
    return sum(map(int, proc_fields("/proc/self/statm")[1:2])) * PAGE_BYTES


def peak_bytes(kernels: int, seen: int, limit: int) -> int:
    """The kernel's figure is never below the size of the fork, which must not pass for the program's."""
    return max(seen, limit if kernels > limit and kernels <= own_bytes() else kernels)


class Launcher:
    def __init__(self, control: _socket.socket, setup: "dict[str, Any]") -> None:
        self.control = control
        self.setup = setup
        self.warm: WarmStarts | None = None
        self.forks: bool = setup["forks"]
        self.folder: str = setup["folder"]
        self.forking: tuple[int, ...] = setup["forking"]
        self.own_files: list[str] = setup["own_files"] if setup["landlock"] else []
        self.walling = landlock_steps(setup["landlock"], self.own_files) if setup["landlock"] else []
        self.run_filter = Filter(setup["run_filter"], setup["pid_offsets"])
        self.held: list[int] = []
        self.prepared: list[Step] = []
        self.prepared_for: object = None
        self.failures, self.child_failures = os.pipe2(os.O_CLOEXEC | os.O_NONBLOCK)
        if not own_bytes():
            raise OSError("/proc does not show how much memory a process uses")
        os.chdir(setup["folder"])
        self.confine_self()
        self.refusals = load_allow_list(setup)

    def confine_self(self) -> None:
        """All that every run inherits is done once, here."""
        for number in _signal.SIGXFSZ, _signal.SIGINT, _signal.SIGQUIT:
            _signal.signal(number, _signal.SIG_DFL)
        for kind, value in (
            (resource.RLIMIT_CORE, 1),  # unlike 0, this also keeps cores from a crash reporter
            (resource.RLIMIT_NOFILE, 512 if self.forks else 64),  # bounds the memory in pipes and sockets
            (resource.RLIMIT_SIGPENDING, 1024),
        ):
            resource.setrlimit(kind, (min(value, hard_limit(kind)),) * 2)
        checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no new privileges")
        checked(libc.capset(struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24)), "dropping capabilities")
        checked(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "closing /proc to the runs")
        checked(prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), "adopting orphans")
        if not self.forks:
            # With huge pages, one touched byte of a big array would count as two megabytes.
            checked(prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0), "turning huge pages off")

    def steps(
        self,
        argv: list[str],
        env: dict[str, str],
        descriptors: list[int],
        limits: "list[Limit]",
        last: "list[Step]",
    ) -> "list[Step]":
        """The calls that turn a fork of the launcher into a program behind the walls."""
        words = c_strings(argv)
        return [
            *((libc.dup2, (descriptor, number)) for number, descriptor in enumerate(descriptors)),
            *limiting_steps(limits),
            *self.walling,
            *last,
            (libc.execve, (words[0], words, c_strings([f"{name}={value}" for name, value in env.items()]))),
        ]

    def spawn(self, steps: "list[Step]") -> int:
        # With one thread, the bare system call is safe, and spares the child the interpreter's tidying.
        if pid := checked(syscall(*self.forking), "fork"):
            # Landlock would no longer know a file of /proc that the kernel had dropped from its cache.
            while self.held:
                os.close(self.held.pop())
            self.held += [os.open(f"/proc/{pid}/{name}", os.O_PATH) for name in self.own_files]
            return pid
        try:  # in the child, where each page of data or code that is touched costs a fault
            self.run_filter.name_process(getpid())
            take(steps)
        except BaseException as error:
            os.write(self.child_failures, str(error).encode(errors="replace"))
        finally:
            os._exit(127)

    def start_plainly(self, request: "dict[str, Any]", given: list[int]) -> int:
        if (request, given) != self.prepared_for:  # a program's tests mostly differ only in their input
            last = [self.run_filter.loading]
            self.prepared = self.steps(request["argv"], request["env"], given, limits(request), last)
            self.prepared_for = request, given
        return self.spawn(self.prepared)

    def spawn_interpreter(
        self, argv: list[str], env: dict[str, str], descriptors: list[int], limits: "list[Limit]"
    ) -> int:
        """It starts away from students' files, and each of its forks loads a run's filter for itself."""
        return self.spawn(self.steps(argv, env, descriptors, limits, [(libc.chdir, (b"/",))]))

    def interpreter_for(self, request: "dict[str, Any]", stdin: int) -> "Interpreter | None":
        if request["preload"] is None:
            return None
        if not self.warm:
            from judge.sandbox.warm.starts import WarmStarts

            callers = [self.control.fileno(), *([self.refusals.listener] if self.refusals else [])]
            self.warm = WarmStarts(self.setup, self.spawn_interpreter, callers)
        return self.warm.interpreter(request, stdin, limits(request))

    def run(self, request: "dict[str, Any]", descriptors: list[int]) -> "dict[str, Any]":
        stdin, sink, *extra = descriptors
        interpreter = self.interpreter_for(request, stdin)
        pipes = Pipes(sink, request["stderr_bytes"])
        stdout = sink if request["piped"] else pipes.child_stdout
        given = [stdin, stdout, pipes.child_stderr, *extra]
        room = request["folder_bytes"], request["folder_files"]
        folder = FolderLimit(self.folder, *room) if any(room) else None
        started = time.monotonic()
        pid = interpreter.fork(request["argv"], limits(request), given) if interpreter else 0
        if self.warm and interpreter and not pid:
            self.warm.drop(interpreter)
            interpreter = None
        pid = pid or self.start_plainly(request, given)
        spared = self.warm.pids if self.warm else []
        monitor = Monitor(
            pid, request, pipes, self.forks, self.refusals, folder, spared, execs=not interpreter
        )
        stopped_by = monitor.watch(self.control.fileno(), started)
        if stopped_by:
            os.kill(pid, 9)
        _, status, used = os.wait4(pid, 0)
        ended_at = time.monotonic()
        pipes.close()
        if self.warm and interpreter and not interpreter.began():
            self.warm.drop(interpreter)
            return self.run(request, descriptors)
        exit_code = os.waitstatus_to_exitcode(status)
        if exit_code == 127 and select.select([self.failures], [], [], 0)[0]:
            raise OSError(os.read(self.failures, 4096).decode())
        return {
            "exit_code": exit_code,
            "stopped_by": stopped_by,
            "cpu_s": max(monitor.cpu_s, used.ru_utime + used.ru_stime),
            "wall_s": ended_at - started,
            "memory_kb": peak_bytes(used.ru_maxrss * 1024, monitor.peak_bytes, request["memory_bytes"])
            // 1024,
            "stderr": pipes.errors,
            "ended_at": ended_at,
            "asleep_s": monitor.asleep_s,
            "refused": self.refusals.of_last_run() if self.refusals else (),
            "left_processes": self.forks and has_children(spared),
        }

    def serve(self) -> None:
        while True:
            message, attached, _, _ = self.control.recvmsg(
                1 << 16, _socket.CMSG_SPACE(4 * MAX_DESCRIPTORS), _socket.MSG_CMSG_CLOEXEC
            )
            if not message:
                return
            descriptors = list(memoryview(attached[0][2]).cast("i"))
            facts = self.run(marshal.loads(message), descriptors)
            os.write(self.control.fileno(), marshal.dumps(facts))
            # Only now does the other side of a dialogue see the end, so `ended_at` orders the two.
            for descriptor in descriptors:
                os.close(descriptor)


def has_children(spared: list[int]) -> bool:
    if spared:  # none is reaped meanwhile, so the list cannot skip one
        return len(proc_fields(f"/proc/self/task/{os.getpid()}/children")) != len(spared)
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def main() -> None:
    # Fill the low numbers, so that giving a run its descriptors never overwrites one of ours.
    while os.open(os.devnull, os.O_RDONLY) < MAX_DESCRIPTORS:
        pass
    control = _socket.socket(fileno=os.dup(0))
    try:
        _, attached, _, _ = control.recvmsg(1, _socket.CMSG_SPACE(4))
        with open(memoryview(attached[0][2]).cast("i")[0], "rb") as setup:
            launcher = Launcher(control, marshal.load(setup))
        if hasattr(libc, "malloc_trim"):
            libc.malloc_trim(0)  # what starting up has left would be copied by each fork
        launcher.serve()
    except Exception as error:
        os.write(control.fileno(), marshal.dumps({"error": str(error)}))
    finally:
        end_everything()


if __name__ == "__main__":
    main()
