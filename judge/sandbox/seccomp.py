"""Turns a profile into two seccomp filters.

Loading a long filter costs as much as the rest of a run. So the launcher loads the allow-list once, with
the few calls that it needs itself, and each run adds a short filter that takes those away again.
"""

import errno
import fcntl
import mmap
import os
import resource
import signal
import struct
import termios
from functools import cache
from typing import Any

from judge.errors import CannotJudge
from judge.sandbox import streams
from judge.sandbox.profiles import Profile

_LAUNCHER_CALLS = ("recvmsg", "splice", "pidfd_open", "getpgid", "landlock_restrict_self")
_LAUNCHER_PRCTLS = (1, 22)  # PR_SET_PDEATHSIG, PR_SET_SECCOMP
_PRCTLS = (15, 16, 0x53564D41)  # naming a thread or a mapping
# No locks or leases, which other runs could see; no owner, which is a way to signal; no bigger pipes.
_FCNTLS = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
_IOCTLS = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX)
# Access patterns, and MADV_DONTNEED, FREE, DONTFORK, HUGEPAGE, NOHUGEPAGE and DONTDUMP.
# Not MADV_PAGEOUT and the like, which would evict the libraries that other runs share.
_ADVICE = (*range(5), 8, 10, 14, 15, 16)
_CLONE_THREAD = 0x10000
_CLONE_NAMESPACES = 0x7E020000
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET, _SOCK_TYPE = 1, 1, 5, 0xF
_INT = 0xFFFFFFFF  # the kernel ignores the rest of a register that holds an int
_OWN_PID = 0x7E57ED1D  # stands for the run's process id, which the launcher writes in


@cache
def filters(profile: Profile) -> dict[str, Any]:
    """The launcher's filter, a run's filter, and where the latter takes the run's process id."""
    try:
        import pyseccomp
    except (ImportError, RuntimeError, OSError) as error:
        raise CannotJudge("libseccomp is needed ({}): sudo apt install libseccomp2", error) from error

    run_filter = _exported(_taken_from_a_run(pyseccomp, profile))
    marker = struct.pack("I", _OWN_PID)
    return {
        "launcher_filter": _exported(_allow_list(pyseccomp, profile)),
        "run_filter": run_filter,
        "pid_offsets": [at for at in range(4, len(run_filter), 8) if run_filter[at : at + 4] == marker],
    }


def _allow_list(lib: Any, profile: Profile) -> Any:
    rules = lib.SyscallFilter(lib.ERRNO(errno.ENOSYS))
    rules.set_attr(lib.Attr.ACT_BADARCH, lib.KILL_PROCESS)

    def allow(call: str, *conditions: Any) -> None:
        rules.add_rule(lib.ALLOW, _number(lib, call), *conditions)

    for call in (*sorted(profile.calls), *_LAUNCHER_CALLS, "kill", "tgkill"):
        if _number(lib, call) >= 0:  # some exist on one architecture only
            allow(call)
    for call in sorted(profile.pretended):
        rules.add_rule(lib.ERRNO(0), call)
    for call, index, values in (
        ("prctl", 0, _PRCTLS + _LAUNCHER_PRCTLS),
        ("fcntl", 1, _FCNTLS),
        ("ioctl", 1, _IOCTLS),
        ("madvise", 2, _ADVICE),
        ("prlimit64", 0, (0,)),
    ):
        for value in values:
            allow(call, lib.Arg(index, lib.EQ, value))
    allow("clone", lib.Arg(0, lib.MASKED_EQ, _CLONE_NAMESPACES, 0))
    # Shared anonymous memory can be filled and unmapped piece by piece, and so never look resident.
    for flag in mmap.MAP_SHARED, mmap.MAP_ANONYMOUS:
        allow("mmap", lib.Arg(3, lib.MASKED_EQ, flag, 0))
    # Before Linux 6.2, Landlock lets a file be truncated as it is opened for reading.
    for call, flags in ("open", 1), ("openat", 2):
        allow(call, lib.Arg(flags, lib.MASKED_EQ, os.O_TRUNC, 0))
        for mode in os.O_WRONLY, os.O_RDWR:
            allow(call, lib.Arg(flags, lib.MASKED_EQ, os.O_ACCMODE, mode))
    if profile.writes:
        allow("fallocate", lib.Arg(1, lib.EQ, 0))  # other modes get round the limit on a file's size
    if profile.forks:  # rustc hears through such a pair whether the linker started
        for kind in _SOCK_STREAM, _SOCK_SEQPACKET:
            allow("socketpair", lib.Arg(0, lib.EQ, _AF_UNIX), lib.Arg(1, lib.MASKED_EQ, _SOCK_TYPE, kind))
    return rules


def _taken_from_a_run(lib: Any, profile: Profile) -> Any:
    rules = lib.SyscallFilter(lib.ALLOW)
    rules.set_attr(lib.Attr.ACT_BADARCH, lib.KILL_PROCESS)

    def refuse(call: str, *conditions: Any) -> None:
        rules.add_rule(lib.ERRNO(errno.EPERM), _number(lib, call), *conditions)

    for call in _LAUNCHER_CALLS:
        refuse(call)
    for option in _LAUNCHER_PRCTLS:
        refuse("prctl", lib.Arg(0, lib.EQ, option))
    # A run may signal itself, as abort() does. It cannot cause its own SIGKILL, so one is never its fault.
    for call, which in ("kill", 1), ("tgkill", 2):
        refuse(call, lib.Arg(0, lib.NE, _OWN_PID))
        refuse(call, lib.Arg(which, lib.MASKED_EQ, _INT, signal.SIGKILL))
    for limit in resource.RLIMIT_CPU, resource.RLIMIT_CORE:
        refuse("prlimit64", lib.Arg(1, lib.MASKED_EQ, _INT, limit), lib.Arg(2, lib.NE, 0))
    # Node makes its output pipes non-blocking, and then drops what does not fit when the program exits.
    for output in 1, 2:
        for call, request in ("ioctl", termios.FIONBIO), ("fcntl", fcntl.F_SETFL):
            rules.add_rule(lib.ERRNO(0), call, lib.Arg(0, lib.EQ, output), lib.Arg(1, lib.EQ, request))
    if not profile.forks:
        refuse("clone", lib.Arg(0, lib.MASKED_EQ, _CLONE_THREAD, 0))
    return rules


def _number(lib: Any, call: str) -> int:
    # Older libseccomp has no name for this one, whose number is the same on every architecture.
    return 446 if call == "landlock_restrict_self" else int(lib.resolve_syscall(lib.Arch.NATIVE, call))


def _exported(rules: Any) -> bytes:
    with streams.blank() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
