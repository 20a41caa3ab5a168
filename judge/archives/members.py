"""What a folder, a zip or a tar holds, in one form. Nothing is unpacked, and no link is followed."""

import lzma
import os
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

from judge.errors import JudgeError
from judge.filenames import is_ignored
from judge.messages import outside

# What the standard library raises for an archive that is damaged, encrypted or in an unknown method.
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(OSError, EOFError, RuntimeError, ValueError, IndexError, OverflowError),
)
_MAX_TAR_HEADER = 2**16
_UTF8_FLAG = 0x800


class Member(NamedTuple):
    name: str  # with "/" between folders, and bytes that are not UTF-8 as surrogate escapes
    type: Literal["file", "folder", "link", "unreadable"]
    size: int = 0
    read: Callable[[], bytes] = bytes
    passed: int = 0  # bytes that are unpacked just to get past it


class ArchiveError(JudgeError):
    """An archive or folder cannot be read. The message follows its name."""


@contextmanager
def open_members(path: Path, ignore: Collection[Path] = ()) -> Iterator[Iterator[Member]]:
    """Those of a folder or an archive. They can be read until the block ends."""
    try:
        if path.is_dir():
            yield folder_members(path, ignore)
        elif path.is_file():
            with path.open("rb") as stream:
                yield archive_members(stream)
        else:
            raise ArchiveError("no such file or folder")
    except PermissionError as error:
        raise ArchiveError(outside(error.strerror or "")) from None
    except DAMAGE:
        raise ArchiveError("not a zip or tar archive, or damaged, or it needs a password") from None


def folder_members(root: Path, ignore: Collection[Path]) -> Iterator[Member]:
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
            yield Member(prefix, "unreadable")
            continue
        for item, status in found:
            name = prefix + item.name
            if is_ignored(item.name) or item.path in skipped:
                continue
            if stat.S_ISDIR(status.st_mode):
                pending.append((item.path, name + "/"))
                yield Member(name, "folder")
            elif stat.S_ISREG(status.st_mode):
                yield Member(name, "file", status.st_size, partial(_read_file, item.path, status.st_size))
            else:
                yield Member(name, "link")


def _read_file(path: str, size: int) -> bytes:
    with open(path, "rb") as stream:
        return stream.read(size)


def archive_members(stream: IO[bytes]) -> Iterator[Member]:
    """Goes by content, since people rename archives. The start counts too: a tar may end with a zip."""
    is_zip = stream.read(2) == b"PK" and zipfile.is_zipfile(stream)
    stream.seek(0)
    return _zip_members(stream) if is_zip else _tar_members(stream)


def _zip_members(stream: IO[bytes]) -> Iterator[Member]:
    with zipfile.ZipFile(stream) as archive:
        for info in archive.infolist():
            name = info.orig_filename
            if not info.flag_bits & _UTF8_FLAG:
                name = name.encode("cp437").decode(errors="surrogateescape")
            if stat.S_ISLNK(info.external_attr >> 16):
                yield Member(name, "link")
            elif name.endswith(("/", "\\")) and not info.file_size:
                yield Member(name, "folder")
            else:
                yield Member(name, "file", info.file_size, partial(_read_zipped, archive, info))


def _read_zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    stream: Any
    with archive.open(info) as stream:
        if info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return bytes(stream.read(info.file_size + 1))
        # zipfile lets the other methods expand all that it feeds them, whatever size was declared.
        stream.MIN_READ_SIZE = 32
        content = bytearray()
        while piece := stream.read(32):
            content += piece
        return bytes(content)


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


def _tar_members(stream: IO[bytes]) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, tarinfo=_BoundedHeader, encoding="utf-8") as archive:
        for info in archive:
            if info.size < 0:
                raise tarfile.ReadError("negative size")
            if info.isreg():
                yield Member(info.name, "file", info.size, partial(_read_tarred, archive, info), info.size)
            else:
                yield Member(info.name, "folder" if info.isdir() else "link")
        # tarfile takes a damaged header for the end. Reading on also verifies the compression's checksum.
        archive.fileobj.seek(archive.offset)
        ending = archive.fileobj.read(2**20)
        if not ending or any(ending[: tarfile.BLOCKSIZE]):
            raise tarfile.ReadError("no end mark")


def _read_tarred(archive: tarfile.TarFile, info: tarfile.TarInfo) -> bytes:
    stream = archive.extractfile(info)
    assert stream is not None
    return stream.read()
