"""What a confined program may do, as data. Any call that is not listed fails with ENOSYS."""

from msgspec.structs import replace

from judge.model import Record


class Profile(Record, frozen=True):
    calls: frozenset[str]  # allowed with any arguments; seccomp.py has those that are allowed with some
    pretended: frozenset[str]  # report success and do nothing
    forks: bool
    writes: bool  # in its own folder
    devices: tuple[str, ...]


def _calls(*families: str) -> frozenset[str]:
    return frozenset(name for family in families for name in family.split())


_STREAMS = """read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close
    dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate fadvise64"""
_WAITING = """poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 nanosleep clock_nanosleep pause sched_yield futex restart_syscall"""
_LOOKING = """stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir umask"""
_MEMORY = "brk munmap mremap mprotect msync membarrier"
# Not timer_create, whose signal may be SIGKILL: a run must not be able to look killed from outside.
_OWN_SIGNALS = """rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack alarm setitimer getitimer timerfd_create timerfd_settime timerfd_gettime"""
# seccomp.py lets a program make a connected pair of streams, as event loops do, and no other socket.
_SOCKET_PAIRS = "recvfrom getsockname getpeername getsockopt shutdown"
_OWN_FACTS = """getpid gettid getppid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
    getrusage getrlimit times uname sysinfo getcpu sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_min sched_get_priority_max clock_gettime clock_getres gettimeofday time getrandom"""
# `execve` starts the program. Calling it again replaces the program, under the same walls and limits.
_LIFE = "execve exit exit_group arch_prctl set_tid_address set_robust_list rseq wait4 waitid"
_PROCESSES = "fork vfork"
_FILES = "creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 sendfile copy_file_range"

_COMMON = _calls(_STREAMS, _WAITING, _LOOKING, _MEMORY, _OWN_SIGNALS, _SOCKET_PAIRS, _OWN_FACTS, _LIFE)

RUN = Profile(
    calls=_COMMON,
    # The first could enlarge a buffer. Pascal insists on the others when it starts a thread.
    pretended=_calls("setsockopt sched_setscheduler sched_setparam"),
    forks=False,
    writes=False,
    devices=("/dev/null", "/dev/random", "/dev/urandom"),
)

# Linkers and copying functions insist on these, but Landlock cannot keep them inside a folder.
_METADATA = _calls("chmod fchmod fchmodat utime utimes utimensat flock")

# A run that may also create, change and delete files in its own folder. seccomp.py adds the unlinking.
WRITE = replace(
    RUN,
    calls=RUN.calls | (_calls(_FILES) - {"unlink", "unlinkat"}),
    pretended=RUN.pretended | _METADATA | _calls("listxattr llistxattr flistxattr"),
    writes=True,
)

# Also for a problem's own checkers and validators, which write feedback and may be shell scripts.
COMPILE = Profile(
    calls=_COMMON | _calls(_PROCESSES, _FILES),
    pretended=_METADATA,
    forks=True,
    writes=True,
    devices=("/dev/null", "/dev/urandom"),
)

# What every program needs to start. A language adds its toolchain.
SYSTEM_PATHS = (
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/bin",
    "/lib",
    "/lib64",
    "/usr/share/zoneinfo",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/mime.types",
)
