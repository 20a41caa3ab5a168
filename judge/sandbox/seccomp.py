"""Turns a profile into two seccomp filters.

Loading a long filter costs as much as the rest of a run. So the launcher loads the allow-list once, with
the few calls that it needs itself, and each run adds a short filter that takes those away again.

The calls that break a rule are heard by the launcher, which answers them (refusals.py).
"""

import errno
import fcntl
import mmap
import os
import re
import resource
import signal
import struct
import termios
from functools import cache
from typing import Any

from judge.sandbox import refusals, streams
from judge.sandbox.profiles import Profile
from judge.support.errors import CannotJudge

# Older libseccomp has no names for these, whose numbers are the same on every architecture.
_LANDLOCK_CALLS = {"landlock_create_ruleset": 444, "landlock_add_rule": 445, "landlock_restrict_self": 446}
_LAUNCHER_CALLS = ("recvmsg", "splice", "pidfd_open", "getpgid", "memfd_create", *_LANDLOCK_CALLS)
_LAUNCHER_IOCTLS = (
    refusals.RECEIVE,
    refusals.SEND,
    refusals.ADD_DESCRIPTOR,
)  # of no use without the listener
_LAUNCHER_PRCTLS = (1, 4, 22, 40)  # PR_SET_PDEATHSIG, SET_DUMPABLE, SET_SECCOMP and GET_TID_ADDRESS
_PRCTLS = (15, 16, 0x53564D41)  # naming a thread or a mapping
# No locks or leases, which other runs could see; no owner, which is a way to signal; no bigger pipes.
_FCNTLS = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
_IOCTLS = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX)
# Access patterns, and MADV_DONTNEED, FREE, DONTFORK, HUGEPAGE, NOHUGEPAGE and DONTDUMP.
# Not MADV_PAGEOUT and the like, which would evict the libraries that other runs share.
_ADVICE = (*range(5), 8, 10, 14, 15, 16)
_CLONE_VFORK, _CLONE_THREAD = 0x4000, 0x10000
_CLONE_DETACHED = 0x400000  # the kernel ignores it, so it can set the launcher's own fork apart
_LAUNCHER_CLONE = signal.SIGCHLD | _CLONE_DETACHED
_WARM_CLONE = _LAUNCHER_CLONE | 0x1208000  # and CLONE_PARENT, CLONE_CHILD_SETTID and CLONE_CHILD_CLEARTID
_LAUNCHER_SEND = 0x40C0  # MSG_NOSIGNAL, MSG_DONTWAIT and MSG_EOR, which set its own sendmsg apart
_CLONE_FILES, _CLOSE_RANGE_CLOEXEC = 0x400, 4
_CLONE_NAMESPACES = 0x7E020000
_AF_UNIX, _AF_INET, _AF_INET6 = 1, 2, 10
_SOCK_STREAM, _SOCK_SEQPACKET, _SOCK_TYPE = 1, 5, 0xF
_INT = 0xFFFFFFFF  # the kernel ignores the rest of a register that holds an int
_OWN_PID = 0x7E57ED1D  # stands for the run's process id, which the launcher writes in
# Stand-ins for actions, which are filled in one way where the launcher can listen and another where not.
_HEARD_OR_REFUSED, _HEARD_OR_ALLOWED = 0x50FE1, 0x50FE2
_NOTIFY, _ALLOW, _EPERM = 0x7FC00000, 0x7FFF0000, 0x50000 | errno.EPERM
_RETURN = 6  # the instruction
_REFUSED_CALLS = (*refusals.PROCESS_CALLS, *refusals.NETWORK_CALLS, *refusals.FILE_CALLS)


@cache
def filters(profile: Profile) -> dict[str, Any]:
    """The launcher's filter in its two forms, a run's filter, and the numbers that go with them."""
    try:
        import pyseccomp
    except (ImportError, RuntimeError, OSError) as error:
        raise CannotJudge("libseccomp is needed ({}): sudo apt install libseccomp2", error) from error

    run_filter = _exported(_taken_from_a_run(pyseccomp, profile))
    marker = struct.pack("I", _OWN_PID)
    allow_list = _exported(_allow_list(pyseccomp, profile))
    listens = not profile.forks and _kernel_can_hand_over()
    return {
        "launcher_filter": _filled_in(allow_list, _EPERM, _ALLOW),
        "listening_filter": _filled_in(allow_list, _NOTIFY, _NOTIFY) if listens else None,
        "heard_calls": {
            _number(pyseccomp, call): call for call in (*_REFUSED_CALLS, "open", "openat", "socket", "mmap")
        },
        "seccomp": _number(pyseccomp, "seccomp"),
        "forking": (_number(pyseccomp, "clone"), _LAUNCHER_CLONE, 0, 0, 0, 0),
        "warm_forking": (_number(pyseccomp, "clone"), _WARM_CLONE),
        "sending": _LAUNCHER_SEND,
        "run_filter": run_filter,
        "pid_offsets": [at for at in range(4, len(run_filter), 8) if run_filter[at : at + 4] == marker],
    }


def _kernel_can_hand_over() -> bool:
    """A descriptor, in answer to a call."""
    return [int(part) for part in re.findall(r"\d+", os.uname().release)[:2]] >= [5, 9]


def _filled_in(program: bytes, or_refused: int, or_allowed: int) -> bytes:
    actions = {_HEARD_OR_REFUSED: or_refused, _HEARD_OR_ALLOWED: or_allowed}
    return b"".join(
        struct.pack("HHI", code, jumps, actions.get(value, value) if code == _RETURN else value)
        for code, jumps, value in struct.iter_unpack("HHI", program)
    )


def _allow_list(lib: Any, profile: Profile) -> Any:
    rules = lib.SyscallFilter(lib.ERRNO(errno.ENOSYS))
    rules.set_attr(lib.Attr.ACT_BADARCH, lib.KILL_PROCESS)

    def add(action: int, call: str, *conditions: Any) -> None:
        if (number := _number(lib, call)) >= 0:  # some exist on one architecture only
            rules.add_rule(action, number, *conditions)

    def allow(call: str, *conditions: Any) -> None:
        add(lib.ALLOW, call, *conditions)

    for call in (*sorted(profile.calls), *_LAUNCHER_CALLS, "kill", "tgkill"):
        allow(call)
    for call in sorted(profile.pretended):
        add(lib.ERRNO(0), call)
    for call, index, values in (
        ("prctl", 0, _PRCTLS + _LAUNCHER_PRCTLS),
        ("fcntl", 1, (*_FCNTLS, refusals.F_ADD_SEALS)),
        ("ioctl", 1, _IOCTLS + _LAUNCHER_IOCTLS),
        ("madvise", 2, _ADVICE),
        ("prlimit64", 0, (0,)),
        ("close_range", 2, (0, _CLOSE_RANGE_CLOEXEC)),  # its other flag gives a thread descriptors of its own
        ("sendto", 4, (0,)),  # to no address
        ("sendmsg", 2, (_LAUNCHER_SEND,)),
    ):
        for value in values:
            allow(call, lib.Arg(index, lib.EQ, value))
    # Shared anonymous memory can be filled and unmapped piece by piece, and so never look resident.
    for flag in mmap.MAP_SHARED, mmap.MAP_ANONYMOUS:
        allow("mmap", lib.Arg(3, lib.MASKED_EQ, flag, 0))
    # Before Linux 6.2, Landlock lets a file be truncated as it is opened for reading.
    for call, flags in ("open", 1), ("openat", 2):
        allow(call, lib.Arg(flags, lib.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY))
        for mode in os.O_WRONLY, os.O_RDWR:
            add(_HEARD_OR_ALLOWED, call, lib.Arg(flags, lib.MASKED_EQ, os.O_ACCMODE, mode))
    if profile.writes:
        allow("fallocate", lib.Arg(1, lib.EQ, 0))  # other modes get round the limit on a file's size
    # A pair of datagram sockets could send to any named socket. rustc hears from its linker by packets.
    for kind in (_SOCK_STREAM, _SOCK_SEQPACKET) if profile.forks else (_SOCK_STREAM,):
        allow("socketpair", lib.Arg(0, lib.EQ, _AF_UNIX), lib.Arg(1, lib.MASKED_EQ, _SOCK_TYPE, kind))
    if profile.forks:
        allow("clone", lib.Arg(0, lib.MASKED_EQ, _CLONE_NAMESPACES, 0))
        return rules
    # With CLONE_VFORK, a thread could sleep in a way that looks like waiting for the disk.
    # Without CLONE_FILES, each could have its own 64 descriptors, and hide memory in their buffers.
    thread = _CLONE_THREAD | _CLONE_FILES
    allow("clone", lib.Arg(0, lib.MASKED_EQ, _CLONE_NAMESPACES | _CLONE_VFORK | thread, thread))
    for flags in _LAUNCHER_CLONE, _WARM_CLONE:
        allow("clone", lib.Arg(0, lib.EQ, flags))
    add(_HEARD_OR_REFUSED, "clone", lib.Arg(0, lib.MASKED_EQ, _CLONE_THREAD | _CLONE_DETACHED, 0))
    add(_HEARD_OR_REFUSED, "sendto", lib.Arg(4, lib.NE, 0))
    add(_HEARD_OR_REFUSED, "sendmsg", lib.Arg(2, lib.NE, _LAUNCHER_SEND))
    shared = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
    add(_HEARD_OR_REFUSED, "mmap", lib.Arg(3, lib.MASKED_EQ, shared, shared))
    for family in _AF_INET, _AF_INET6:
        add(_HEARD_OR_REFUSED, "socket", lib.Arg(0, lib.EQ, family))
    for call in sorted(set(_REFUSED_CALLS) - {"clone", "sendto", "sendmsg"} - profile.calls):
        # A semaphore's name is unlinked too, which only the launcher can answer.
        add(_HEARD_OR_ALLOWED if profile.writes and "unlink" in call else _HEARD_OR_REFUSED, call)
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
    refuse("fcntl", lib.Arg(1, lib.EQ, refusals.F_ADD_SEALS))
    refuse("sendmsg", lib.Arg(2, lib.EQ, _LAUNCHER_SEND))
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
        for flags in _LAUNCHER_CLONE, _WARM_CLONE:
            refuse("clone", lib.Arg(0, lib.EQ, flags))
    return rules


def _number(lib: Any, call: str) -> int:
    return _LANDLOCK_CALLS.get(call) or int(lib.resolve_syscall(lib.Arch.NATIVE, call))


def _exported(rules: Any) -> bytes:
    with streams.blank() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
