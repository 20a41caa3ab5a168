"""Lists a folder, a zip or a tar. Nothing is unpacked, and no link is followed."""

import os
import stat
import tarfile
import zipfile
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

from judge.support.archives.member import ArchiveMember, Quota
from judge.support.filenames import is_ignored
from judge.support.files import MB

_MAX_TAR_HEADER = 2**16
_UTF8_FLAG = 0x800


def folder_members(root: Path, ignore: Collection[Path]) -> Iterator[ArchiveMember]:
    """A folder with an ignored name is not entered."""
    skipped = {str(path.resolve()) for path in ignore}
    pending = [(str(root.resolve()), "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            with os.scandir(folder) as listing:
                found = [(item, item.stat(follow_symlinks=False)) for item in listing]
        except OSError:
            if not prefix:
                raise
            yield ArchiveMember(prefix, "unreadable")
            continue
        for item, status in found:
            name = prefix + item.name
            if item.path in skipped:
                continue
            if stat.S_ISDIR(status.st_mode):
                if not is_ignored(item.name):
                    pending.append((item.path, name + "/"))
                yield ArchiveMember(name, "folder")
            elif stat.S_ISREG(status.st_mode):
                yield ArchiveMember(
                    name, "file", status.st_size, partial(_on_disk, item.path, status.st_size)
                )
            else:
                yield ArchiveMember(name, "link")


def _on_disk(path: str, size: int) -> Iterator[bytes]:
    with open(path, "rb") as stream:
        yield stream.read(size)


def zip_members(stream: IO[bytes]) -> Iterator[ArchiveMember]:
    archive = zipfile.ZipFile(stream)
    for info in archive.infolist():
        name, mode = info.orig_filename, info.external_attr >> 16
        if not info.flag_bits & _UTF8_FLAG:
            name = name.encode("cp437").decode(errors="surrogateescape")
        if name.endswith(("/", "\\")) and not info.file_size:
            yield ArchiveMember(name, "folder")
        else:
            pieces, is_executable = partial(_zipped, archive, info), bool(mode & stat.S_IXUSR)
            yield ArchiveMember(
                name, "link" if stat.S_ISLNK(mode) else "file", info.file_size, pieces, is_executable
            )


def _zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    stream: Any
    with archive.open(info) as stream:
        step = MB
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile lets the other methods expand all that it feeds them, whatever size was declared.
            step = stream.MIN_READ_SIZE = 32
        while piece := stream.read(step):
            yield piece


class _BoundedHeader(tarfile.TarInfo):
    """tarfile reads extended headers and sparse maps whole, however large they are."""

    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        if self.size < 0 or self.type == tarfile.GNUTYPE_SPARSE:
            raise tarfile.ReadError("unsupported member")
        if not self.isreg() and self.size > _MAX_TAR_HEADER:
            raise tarfile.ReadError("oversized header")
        return super()._proc_member(archive)  # type: ignore[misc]

    def _proc_gnusparse_10(self, *_: object) -> None:
        raise tarfile.ReadError("unsupported member")


def tar_members(stream: IO[bytes], quota: Quota) -> Iterator[ArchiveMember]:
    """Reading them is quick only in their order."""
    archive = tarfile.open(fileobj=stream, tarinfo=_BoundedHeader, encoding="utf-8")  # noqa: SIM115
    for info in archive:
        if info.size < 0:
            raise tarfile.ReadError("negative size")
        if info.isreg():
            quota.spend(unpacked=info.size)
            pieces, is_executable = partial(_tarred, archive, info), bool(info.mode & stat.S_IXUSR)
            yield ArchiveMember(info.name, "file", info.size, pieces, is_executable)
        else:
            yield ArchiveMember(info.name, "folder" if info.isdir() else "link")
    # tarfile takes a damaged header for the end. Reading on also verifies the compression's checksum.
    archive.fileobj.seek(archive.offset)
    ending = archive.fileobj.read(MB)
    if not ending or any(ending[: tarfile.BLOCKSIZE]):
        raise tarfile.ReadError("no end mark")


def _tarred(archive: tarfile.TarFile, info: tarfile.TarInfo) -> Iterator[bytes]:
    stream = archive.extractfile(info)
    assert stream is not None
    while piece := stream.read(MB):
        yield piece
