"""The steps that confine a new process: its limits, its wall and its filter.

The launcher takes them before it execs a program, and a warm interpreter before it runs one. So this
module, like kernel.py, also runs on the Python that students' programs do, which may be as old as 3.8.
"""

import ctypes
import os
import struct

from judge.sandbox.kernel import checked, libc, syscall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Step = tuple[Any, tuple[Any, ...]]  # a function of libc, and its arguments
    Limit = tuple[int, tuple[int, int]]

PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 4, 22, 2
LANDLOCK_CREATE_RULESET, LANDLOCK_ADD_RULE, LANDLOCK_RESTRICT_SELF = 444, 445, 446
LANDLOCK_READ_FILE = 4

prctl, setrlimit = libc.prctl, libc.setrlimit


class Filter:
    """A seccomp program, with the places where it names the process that it is for."""

    def __init__(self, program: bytes, pid_offsets: "list[int]") -> None:
        self.program = ctypes.create_string_buffer(program)
        self.words = memoryview(self.program).cast("B")[:-1].cast("I")
        self.pid_words = [offset // 4 for offset in pid_offsets]
        self.header = struct.pack("HP", len(program) // 8, ctypes.addressof(self.program))
        self.loading: Step = prctl, (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self.header, 0, 0)

    def name_process(self, pid: int) -> None:
        for word in self.pid_words:
            self.words[word] = pid


def limiting_steps(limits: "list[Limit]") -> "list[Step]":
    """The last of them ends the process with the launcher."""
    steps: list[Step] = [(setrlimit, (kind, struct.pack("LL", *limit))) for kind, limit in limits]
    return [*steps, (prctl, (PR_SET_PDEATHSIG, 9, 0, 0, 0))]


def landlock_ruleset(handled: int, rules: "list[tuple[str, int]]") -> int:
    ruleset = checked(syscall(LANDLOCK_CREATE_RULESET, struct.pack("Q", handled), 8, 0), "Landlock")
    for path, rights in rules:
        target = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", rights & handled, target)
        checked(syscall(LANDLOCK_ADD_RULE, ruleset, 1, rule, 0), f"Landlock rule for {path}")
        os.close(target)
    return ruleset


def landlock_steps(wall: "tuple[int, list[tuple[str, int]]]", own_files: "list[str]") -> "list[Step]":
    """`own_files` lie in a run's own folder of /proc, so their rules can only be made after the fork."""
    handled, rules = wall
    if not own_files:
        return [(syscall, (LANDLOCK_RESTRICT_SELF, landlock_ruleset(handled, rules), 0))]

    def landlock(rules: "list[tuple[str, int]]") -> int:
        return int(syscall(LANDLOCK_RESTRICT_SELF, landlock_ruleset(handled, rules), 0))

    return [(landlock, (rules + [(f"/proc/self/{name}", LANDLOCK_READ_FILE) for name in own_files],))]


def take(steps: "list[Step]") -> None:
    for function, arguments in steps:
        if function(*arguments) < 0:
            checked(-1, f"{function.__name__} {arguments[0]!r}")
