"""A download as a flat list of files, with the archives in it opened within limits.

Nothing in a download may take more than a share of what is left, so that no student can use up the class's.
"""

import io
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from judge.course.intake import reasons
from judge.model import File
from judge.support import archives
from judge.support.archives import ArchiveMember, Quota
from judge.support.filenames import Flaw, Parts, is_archive, is_closed_archive, is_compiled
from judge.support.files import MB

MAX_NESTING = 5
MAX_DATA_FILE = 1 * MB
_MAX_PACKED = 1024 * MB
_DOWNLOAD = Quota(files=500_000, unpacked=16_384 * MB, kept=512 * MB)


def read_files(
    path: Path,
    room: Callable[[str], int],
    ignore: Collection[Path] = (),
    is_work: Callable[[str], bool] = lambda name: False,
    *,
    quota: Quota = _DOWNLOAD,
    is_class: bool = True,
) -> list[File]:
    """`room` gives the most bytes of a file with some name. With 0, it is read only if it is small."""
    quota = copy(quota)
    with archives.open_path(path, quota, ignore) as members:
        files = _DownloadReader(room, is_work).read(members, (), quota, depth=0, is_class=is_class)
    return sorted(_once_each(files), key=lambda file: file.parts)


def _once_each(files: list[File]) -> Iterable[File]:
    """An archive can hold a path twice, and then nothing says which of them is meant."""
    found: dict[tuple[Parts, bool], File] = {}
    for file in files:
        key = file.parts, file.is_folder
        is_twice = key in found and not (file.is_folder or file.ignored)
        found[key] = _file(file.parts, flaw="twice") if is_twice else file
    return found.values()


def _file(parts: Parts, data: bytes | None = None, flaw: Flaw | None = None) -> File:
    return File("/".join(parts), parts, data, flaw)


@dataclass
class _DownloadReader:
    room: Callable[[str], int]
    is_work: Callable[[str], bool]
    data_left: int = 256 * MB  # for files that are not source code

    def read(
        self, members: list[ArchiveMember], at: Parts, quota: Quota, depth: int, is_class: bool
    ) -> list[File]:
        members, clutter = archives.without_clutter(members, self.is_work)
        files = [replace(_file(at + parts), ignored=reasons.CLUTTER) for parts in clutter]
        # An archive that is all there is wraps the class, and has the class's quota.
        is_wrapper = is_class and len(members) == 1
        if not is_class:  # a student's archive is refused whole, before any work is spent on it
            wanted = sum(member.size for member in members if member.size <= self.room(member.parts[-1]))
            quota.spend(kept=wanted)
            quota.spend(unpacked=wanted)
        for member in members:
            parts = at + member.parts
            if member.type == "folder":
                files.append(replace(_file(parts), is_folder=True))
            elif member.type != "file":
                files.append(_file(parts, flaw=member.type))
            else:
                try:
                    if is_archive(parts[-1]):
                        own = copy(quota) if is_wrapper else _share(quota, is_class)
                        files += self._read_archive(member, parts, quota, own, depth + 1, is_wrapper)
                    else:
                        file = self._read_file(member, parts, quota, is_class)
                        files.append(replace(file, size=member.size))
                except PermissionError:
                    files.append(_file(parts, flaw="unreadable"))
        return files

    def _read_file(self, member: ArchiveMember, parts: Parts, quota: Quota, is_class: bool) -> File:
        if room := self.room(parts[-1]):
            if member.size > (min(room, quota.kept // 4) if is_class else room):
                return _file(parts, flaw="too large")
            quota.spend(kept=member.size if is_class else 0)
            return _file(parts, member.read())
        if is_closed_archive(parts[-1]):
            return _file(parts, flaw="closed archive")
        if member.size <= min(MAX_DATA_FILE, self.data_left // 64) and not is_compiled(parts[-1]):
            self.data_left -= member.size
            with suppress(*archives.DAMAGE):  # it matters only if a program names it
                return _file(parts, member.read())
        return _file(parts)

    def _read_archive(
        self, member: ArchiveMember, parts: Parts, quota: Quota, own: Quota, depth: int, is_class: bool
    ) -> list[File]:
        if member.size > min(own.unpacked // 2, _MAX_PACKED) or depth > MAX_NESTING:
            return [_file(parts, flaw="huge archive")]
        data = member.read()
        # zipfile loads its whole directory before anything can be counted.
        if data.count(b"PK\x01\x02") > own.files:
            return [_file(parts, flaw="huge archive")]
        given = copy(own)
        own.spend(unpacked=member.size)
        try:
            with archives.open_archive(io.BytesIO(data), own) as members:
                files = self.read(members, parts, own, depth, is_class)
        except archives.ArchiveError as error:
            return [_file(parts, flaw=error.flaw if data else "empty")]
        finally:
            quota.spend(unpacked=given.unpacked - max(own.unpacked, 0))
        quota.spend(files=given.files - own.files, kept=given.kept - own.kept)
        is_empty = all(file.is_folder or file.ignored for file in files)
        return [_file(parts, flaw="empty")] if is_empty else files


def _share(quota: Quota, is_class: bool) -> Quota:
    """For an archive within the one that has this quota."""
    if is_class:
        return Quota(quota.files // 10, quota.unpacked // 64, quota.kept // 16)
    return Quota(quota.files // 2, quota.unpacked // 2, quota.kept // 2)
