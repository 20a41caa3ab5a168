"""System calls and /proc, for the launcher. Like all of the launcher, it imports next to nothing."""

import ctypes
import os

PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")

libc = ctypes.PyDLL(None, use_errno=True)
syscall = libc.syscall


def checked(result: int, what: str) -> int:
    if result < 0:
        raise OSError(f"{what}: {os.strerror(ctypes.get_errno())}")
    return result


def proc_fields(path: str) -> "list[bytes]":
    """The words of a /proc file, after the command's name if it has one. Empty if the process is gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(4096).rpartition(b")")[2].split()
    except OSError:
        return []
