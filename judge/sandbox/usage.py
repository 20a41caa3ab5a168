"""How much a run that may write keeps in its folder. The launcher measures it.

A file takes room for as long as it has a name, is open or is mapped, so all three are looked at.
"""

import os

from judge.sandbox.kernel import proc_fields
from judge.sandbox.monitor import PF_FORKNOEXEC, tasks

MAX_UNMEASURED = 4  # deleted files that are only mapped; each is still within the limit on one file
MAX_BLIND_LOOKS = 3  # in a row, at a run that has made its descriptors private


class FolderLimit:
    def __init__(self, folder: str, more_bytes: int, more_files: int) -> None:
        """Make it before the run starts, since what the folder then holds is not counted."""
        self._folder = folder
        given = self._named(None)
        self._most_bytes = sum(given.values()) + more_bytes
        self._most_files = len(given) + more_files
        self._blind_looks = 0

    def is_passed(self, pid: int) -> bool:
        try:
            sizes = self._named(self._most_files)
        except OSError:  # a folder that cannot be read, or lies too deep, may hold anything
            return True
        mapped: set[int] = set()
        is_blind = False
        for task in tasks(pid):  # a thread may have descriptors of its own
            try:
                sizes |= self._open(task)
                mapped = mapped or self._mapped(task)
            except (FileNotFoundError, ProcessLookupError):
                continue
            except OSError:
                stat = proc_fields(f"{task}/stat")
                is_blind |= bool(stat) and int(stat[20]) > 0 and not int(stat[6]) & PF_FORKNOEXEC
        self._blind_looks = self._blind_looks + 1 if is_blind else 0
        return (
            sum(sizes.values()) > self._most_bytes
            or len(sizes) > self._most_files
            or len(mapped - sizes.keys()) > MAX_UNMEASURED
            or self._blind_looks > MAX_BLIND_LOOKS
        )

    def _named(self, most: int | None) -> dict[int, int]:
        """Sizes by inode. It stops once there are more than `most`."""
        sizes, folders = {}, [self._folder]
        while folders:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        sizes[entry.inode()] = _size(entry)
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
                        if most is not None and len(sizes) > most:
                            return sizes
            except (FileNotFoundError, NotADirectoryError):
                continue
        return sizes

    def _open(self, task: str) -> dict[int, int]:
        sizes = {}
        for number in os.listdir(f"{task}/fd"):
            try:
                if os.readlink(link := f"{task}/fd/{number}").startswith(self._folder + "/"):
                    status = os.stat(link)
                    if not status.st_nlink:
                        sizes[status.st_ino] = status.st_size
            except FileNotFoundError:
                continue
        return sizes

    def _mapped(self, task: str) -> set[int]:
        inside = os.fsencode(f" {self._folder}/")
        with open(f"{task}/maps", "rb") as maps:
            return {int(line.split()[4]) for line in maps if inside in line and line.endswith(b"(deleted)\n")}


def _size(entry: "os.DirEntry[str]") -> int:
    try:
        return entry.stat(follow_symlinks=False).st_size if entry.is_file(follow_symlinks=False) else 0
    except FileNotFoundError:
        return 0
