"""Opens a folder or an archive of any format, within a quota."""

import errno
import lzma
import os
import re
import shutil
import struct
import subprocess
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from judge.support.archives import to_tar
from judge.support.archives.formats import folder_members, tar_members, zip_members
from judge.support.archives.member import ArchiveError, ArchiveMember, Quota, TooLarge
from judge.support.errors import InputError
from judge.support.filenames import decode_names
from judge.support.files import MB
from judge.support.messages import Message, outside
from judge.support.text import printable

MAX_PATH = 1000
LIBARCHIVE_SECONDS = 10  # of CPU time, and one more for each MB of the archive

# What the standard library raises for an archive that is damaged, encrypted or in an unknown method.
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(OSError, EOFError, RuntimeError, ValueError, IndexError, OverflowError),
)
_CLIMBS = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")


@contextmanager
def open_path(path: Path, quota: Quota, ignore: Collection[Path] = ()) -> Iterator[list[ArchiveMember]]:
    """The members of a folder or an archive that the user named. They can be read until the block ends."""
    try:
        if path.is_dir():
            yield _listed(folder_members(path, ignore), quota, in_archive=False)
        elif path.is_file():
            with path.open("rb") as stream, open_archive(stream, quota) as members:
                yield members
        else:
            raise InputError("{}: no such file or folder", path)
    except ArchiveError as error:
        raise InputError("{}: {}", path, error) from None
    except OSError as error:
        raise InputError("{}: {}", error.filename or path, outside(error.strerror or "")) from None


@contextmanager
def open_archive(stream: IO[bytes], quota: Quota) -> Iterator[list[ArchiveMember]]:
    """Goes by content, since people rename archives. The start counts too: a tar may end with a zip."""
    try:
        with ExitStack() as stack:
            start = stream.read(4)
            is_zip = start.startswith(b"PK") and zipfile.is_zipfile(stream)
            stream.seek(0)
            if start in (b"Rar!", b"7z\xbc\xaf"):
                packed, stream = stream, stack.enter_context(tempfile.TemporaryFile())
                _convert(packed, stream, quota)
            yield _listed(zip_members(stream) if is_zip else tar_members(stream, quota), quota)
    except DAMAGE as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise  # the disk's fault, not the archive's
        raise ArchiveError("not a zip or tar archive, or damaged, or it needs a password") from None


def _convert(stream: IO[bytes], tar: IO[bytes], quota: Quota) -> None:
    with tempfile.TemporaryFile() as packed:
        shutil.copyfileobj(stream, packed)
        seconds = LIBARCHIVE_SECONDS + packed.tell() // MB
        packed.seek(0)
        command = [sys.executable, "-P", to_tar.__file__, str(quota.unpacked), str(seconds)]
        utf8 = os.environ | {"LC_ALL": "C.UTF-8"}  # libarchive gives names in the locale's encoding
        status = subprocess.call(command, stdin=packed, stdout=tar, stderr=subprocess.DEVNULL, env=utf8)
    if status == to_tar.NO_LIBRARY:
        why = Message("opening .7z and .rar needs libarchive: sudo apt install libarchive-tools")
        raise ArchiveError(why, flaw="no libarchive")
    if status == to_tar.TOO_LARGE:
        raise TooLarge
    if status:
        why = Message("damaged, or it needs a password, or libarchive cannot read it; unpack it first")
        raise ArchiveError(why, flaw="closed archive")
    tar.seek(0)


def _listed(
    members: Iterable[ArchiveMember], quota: Quota, *, in_archive: bool = True
) -> list[ArchiveMember]:
    found = []
    for member in members:
        depth = len(re.findall(r"[/\\]", member.name[:MAX_PATH]))
        quota.spend(files=1 + depth // 16)  # each folder of a path is work, too
        if len(member.name) > MAX_PATH:
            member = ArchiveMember(member.name[:MAX_PATH].rstrip("./\\"), "unreadable")
        found.append(member)
    texts = decode_names(member.name for member in found)
    listed = []
    for member in found:
        path = "/".join(texts[part] for part in member.name.split("/"))
        if in_archive:
            # Some Windows tools put backslashes between folders. In GBK, one may be half of a character.
            path = path.replace("\\", "/")
            if _CLIMBS.search(path):
                why = Message("refused, since it holds a path that leaves it: {}", printable(path))
                raise ArchiveError(why, flaw="unsafe archive")
        if parts := tuple(part for part in path.split("/") if part not in ("", ".")):
            listed.append(member._replace(parts=parts))
    return listed
