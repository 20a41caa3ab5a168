"""The launcher's answers to the calls that break a rule, which seccomp holds up until it has answered.

This is how the judge knows, in any language, that a run tried to start a process, write a file or reach
the network. No safety rests on what is read from the run's memory: a call that is let through still meets
the walls, and a descriptor that is handed over leads only to what the run could reach anyway.
"""

import _signal  # type: ignore[import-not-found]
import ctypes
import errno
import os
import struct

from judge.sandbox.kernel import checked, libc, proc_fields

RECEIVE, SEND, ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40182103  # requests to seccomp's listener
F_ADD_SEALS, F_SEAL_GROW, MFD_ALLOW_SEALING = 1033, 4, 2
SEMAPHORE_BYTES = 4096
MAX_SEMAPHORES = 256
PROCESS_CALLS = ("fork", "vfork", "clone")
NETWORK_CALLS = ("connect", "bind", "listen", "sendto", "sendmsg", "sendmmsg")
# Each with the place of the path among its arguments.
FILE_CALLS = {
    **dict.fromkeys(("creat", "mkdir", "rmdir", "unlink", "rename", "link", "truncate"), 0),
    **dict.fromkeys(("mkdirat", "unlinkat", "renameat", "renameat2", "linkat"), 1),
}

_SEMAPHORE_PREFIX = "/dev/shm/sem."
_AT_FDCWD = -100
_IGNORED_IN_SYSTEM = 1 << (_signal.SIGINT - 1) | 1 << (_signal.SIGQUIT - 1)

Answer = tuple[int, int, int]  # the call's result, its negative errno, and whether the kernel goes on with it
_LET_THROUGH, _SUCCESS = (0, 0, 1), (0, 0, 0)


class Refusals:
    def __init__(self, listener: int, calls: dict[int, str], folder: str, writes: bool) -> None:
        self.listener = listener
        self._calls = calls
        self._folder = folder + "/"
        self._writes = writes  # in its own folder
        self._refused: list[str] = []
        self._semaphores = 0

    def of_last_run(self) -> tuple[str, ...]:
        refused, self._refused, self._semaphores = tuple(self._refused), [], 0
        return refused

    def answer(self) -> None:
        """Call it once the listener is readable. Any step fails if the call was interrupted meanwhile."""
        notice = ctypes.create_string_buffer(80)
        if libc.ioctl(self.listener, ctypes.c_ulong(RECEIVE), notice) < 0:
            return
        self._id, self._thread, number, *arguments = struct.unpack("=QI4xi12x6Q", notice.raw)
        try:
            answer = self._decide(self._calls[number], arguments)
        except OSError as error:
            answer = 0, -(error.errno or errno.EPERM), 0
        libc.ioctl(self.listener, ctypes.c_ulong(SEND), struct.pack("=QqiI", self._id, *answer))

    def _decide(self, call: str, arguments: list[int]) -> Answer:
        if call == "open":
            return self._open(_AT_FDCWD, *arguments[:2])
        if call == "openat":
            return self._open(ctypes.c_int(arguments[0]).value, *arguments[1:3])
        if call == "socket":
            # Java opens sockets only to see if it can. So a run gets a dead one, and is refused on using it.
            return self._hand_over(os.open(os.devnull, os.O_RDONLY))
        if call == "mmap":
            return self._refuse("sharing")
        if call in NETWORK_CALLS:
            return self._refuse("network")
        if call in PROCESS_CALLS:
            return self._refuse("command" if self._is_in_system() else "process")
        if "link" in call and self._text_at(arguments[FILE_CALLS[call]]).startswith(_SEMAPHORE_PREFIX):
            return _SUCCESS
        if self._writes:
            return _LET_THROUGH if "unlink" in call else self._refuse("elsewhere")
        return self._refuse("file")

    def _open(self, start: int, address: int, flags: int) -> Answer:
        """For writing."""
        name = self._text_at(address)
        if name.startswith(_SEMAPHORE_PREFIX):
            return self._semaphore() if flags & os.O_CREAT else (0, -errno.ENOENT, 0)
        base = f"/proc/{self._thread}/" + ("cwd" if start == _AT_FDCWD else f"fd/{start}")
        path = os.path.realpath(os.path.join(base, name))
        if self._writes and (path + "/").startswith(self._folder):
            return _LET_THROUGH
        exists = os.path.isfile(path)
        keeps_content = flags & (os.O_ACCMODE | os.O_TRUNC | os.O_EXCL) == os.O_RDWR
        if exists and keeps_content and path.startswith(self._folder):
            self._note("change")  # `std::fstream` opens a file so, even to read it
            return self._hand_over(os.open(path, os.O_RDONLY | os.O_NOFOLLOW))
        # The run's own streams and a problem's named files lie in /dev or /proc.
        is_stream = path.startswith(("/dev/", "/proc/")) and not path.startswith("/dev/shm/")
        if name and not is_stream and (exists or flags & (os.O_CREAT | os.O_DIRECTORY)):
            return self._refuse("elsewhere" if self._writes else "file")
        return _LET_THROUGH

    def _semaphore(self) -> Answer:
        """libc keeps a named semaphore in a file, and Python's pool of threads needs one. This is private."""
        self._semaphores += 1
        if self._semaphores > MAX_SEMAPHORES:
            return 0, -errno.ENOSPC, 0
        page = checked(libc.memfd_create(b"semaphore", MFD_ALLOW_SEALING), "memfd_create")
        os.ftruncate(page, SEMAPHORE_BYTES)
        checked(libc.fcntl(page, F_ADD_SEALS, F_SEAL_GROW), "sealing")
        return self._hand_over(page)

    def _hand_over(self, descriptor: int) -> Answer:
        request = struct.pack("=QIIII", self._id, 0, descriptor, 0, os.O_CLOEXEC)
        number = libc.ioctl(self.listener, ctypes.c_ulong(ADD_DESCRIPTOR), request)
        answer = (number, 0, 0) if number >= 0 else (0, -ctypes.get_errno(), 0)
        os.close(descriptor)
        return answer

    def _refuse(self, what: str) -> Answer:
        self._note(what)
        return 0, -(errno.EACCES if what in ("file", "elsewhere") else errno.EPERM), 0

    def _note(self, what: str) -> None:
        if what not in self._refused:
            self._refused.append(what)

    def _is_in_system(self) -> bool:
        """POSIX has system() ignore two signals while its command runs."""
        stat = proc_fields(f"/proc/{self._thread}/stat")
        return bool(stat) and int(stat[30]) & _IGNORED_IN_SYSTEM == _IGNORED_IN_SYSTEM

    def _text_at(self, address: int) -> str:
        """Empty where the machine lets no process read another's memory."""
        try:
            with open(f"/proc/{self._thread}/mem", "rb", buffering=0) as memory:
                return os.fsdecode(os.pread(memory.fileno(), 4096, address).partition(b"\0")[0])
        except (OSError, OverflowError):
            return ""
