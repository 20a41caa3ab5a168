"""A download as a flat list of files, with inner archives opened within limits."""

import io
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from judge.archives import DAMAGE, Member, archive_members, folder_members
from judge.errors import InputError
from judge.filenames import decode_names, is_archive, is_closed_archive, is_ignored
from judge.files import MB
from judge.intake import reasons
from judge.messages import Message
from judge.model import File, Parts
from judge.text import printable

MAX_INNER_ARCHIVE = 128 * MB
MAX_NESTING = 5
MAX_PATH = 1000

_CLIMBS = re.compile(r"^[/\\]|^[A-Za-z]:[/\\]|(^|[/\\])\.\.([/\\]|$)")


@dataclass(slots=True, eq=False)
class Entry:
    parts: Parts  # an inner archive counts as a folder
    data: bytes | None = None  # only for a file that was asked for
    flaw: Message | None = None  # one of judge.intake.reasons
    is_folder: bool = False  # an empty one: the others are known by their files

    @property
    def path(self) -> str:
        return "/".join(self.parts)


class _Refused(Exception):
    def __init__(self, reason: Message, cause: str) -> None:
        super().__init__(cause)
        self.reason = reason


@dataclass
class Allowance:
    """What may still be taken from a download, or from one archive in it with those inside that."""

    files: int
    kept: int
    unpacked: int

    def spend(self, *, files: int = 0, kept: int = 0, unpacked: int = 0) -> None:
        self.files -= files
        self.kept -= kept
        self.unpacked -= unpacked
        if self.files < 0:
            raise _Refused(reasons.HUGE_ARCHIVE, "holds too many files")
        if min(self.kept, self.unpacked) < 0:
            raise _Refused(reasons.HUGE_ARCHIVE, "is too large")


def read_entries(
    path: Path,
    room: Callable[[str], int],
    allowance: Allowance,
    *,
    ignore: Collection[Path] = (),
    open_inner: bool = True,
) -> list[File]:
    """`room` gives the most bytes to keep of a file with some name, and 0 if its name is enough."""
    try:
        if path.is_dir():
            entries = _Reader(room, open_inner, on_disk=True).read(folder_members(path, ignore), allowance)
        elif path.is_file():
            with path.open("rb") as stream:
                entries = _Reader(room, open_inner).read(archive_members(stream), allowance)
        else:
            raise InputError("{}: no such file or folder", path)
    except _Refused as refusal:
        raise InputError("{}: refused, since it {}", path, printable(str(refusal))) from None
    except PermissionError as error:
        raise InputError("{}: {}", path, error.strerror) from None
    except DAMAGE:
        raise InputError("{}: not a zip or tar archive, or damaged, or it needs a password", path) from None
    entries.sort(key=lambda entry: entry.parts)
    return [File(e.path, e.parts, e.data, e.flaw, e.is_folder) for e in entries]


def _texts(paths: Iterable[str]) -> dict[str, str]:
    return decode_names(part for path in paths for part in path.split("/"))


@dataclass
class _Reader:
    room: Callable[[str], int]
    open_inner: bool
    on_disk: bool = False
    depth: int = 0

    def read(self, members: Iterable[Member], allowance: Allowance) -> list[Entry]:
        found = []
        for member in members:
            allowance.spend(files=1, unpacked=member.passed)
            if len(member.name) > MAX_PATH:
                if not self.on_disk:
                    raise _Refused(reasons.HUGE_ARCHIVE, f"holds a path of over {MAX_PATH} characters")
                member = member._replace(type="unreadable")
            if not self.on_disk and _CLIMBS.search(member.name):
                raise _Refused(reasons.UNSAFE_ARCHIVE, f"holds a path that leaves it: {member.name}")
            # In GBK, a backslash may be half of a character.
            parts = self._split(member.name, _texts([member.name]) if "\\" in member.name else {})
            if parts and not any(map(is_ignored, parts)):
                found.append((member.name, self._open(member, parts[-1], allowance)))
        texts = _texts(name for name, _ in found)
        for name, entries in found:
            parts = self._split(name, texts)
            for entry in entries:
                entry.parts = parts + entry.parts
        flat = [entry for _, entries in found for entry in entries]
        parents = {entry.parts[:-1] for entry in flat}
        return [entry for entry in flat if not (entry.is_folder and entry.parts in parents)]

    def _split(self, name: str, texts: dict[str, str]) -> Parts:
        name = "/".join(texts.get(part, part) for part in name.split("/"))
        # Some Windows tools put backslashes between folders.
        parts = (name if self.on_disk else name.replace("\\", "/")).split("/")
        return tuple(part for part in parts if part not in ("", "."))

    def _open(self, member: Member, name: str, allowance: Allowance) -> list[Entry]:
        """The entries that a member gives, with paths that start after its own."""
        if member.type == "folder":
            return [Entry((), is_folder=True)]
        if member.type == "link" and not self.on_disk:
            raise _Refused(reasons.UNSAFE_ARCHIVE, f"holds a link or a special file: {member.name}")
        if member.type != "file":
            return [Entry((), flaw=reasons.LINK if member.type == "link" else reasons.UNREADABLE)]
        try:
            if self.open_inner and is_archive(name):
                return self._open_archive(member, allowance)
            return [self._open_file(member, name, allowance)]
        except OSError:
            if not self.on_disk:
                raise
            return [Entry((), flaw=reasons.UNREADABLE)]

    def _open_file(self, member: Member, name: str, allowance: Allowance) -> Entry:
        room = self.room(name)
        if not room:
            return Entry((), flaw=reasons.CLOSED_ARCHIVE if is_closed_archive(name) else None)
        if member.size > room:
            return Entry((), flaw=reasons.TOO_LARGE)
        allowance.spend(kept=member.size)
        return Entry((), member.read())

    def _open_archive(self, member: Member, allowance: Allowance) -> list[Entry]:
        if member.size > MAX_INNER_ARCHIVE or self.depth == MAX_NESTING:
            return [Entry((), flaw=reasons.HUGE_ARCHIVE)]
        # A student's archive has an allowance of its own, so that it cannot use up the class's.
        own = allowance if self.depth else Allowance(files=50_000, kept=32 * MB, unpacked=256 * MB)
        own.spend(unpacked=member.size)
        data = member.read()
        try:
            # zipfile loads its whole directory before anything can be counted.
            if data.count(b"PK\x01\x02") > own.files:
                return [Entry((), flaw=reasons.HUGE_ARCHIVE)]
            inner = _Reader(self.room, self.open_inner, depth=self.depth + 1)
            entries = inner.read(archive_members(io.BytesIO(data)), own)
        except _Refused as refusal:
            if self.depth and refusal.reason == reasons.HUGE_ARCHIVE:
                raise
            return [Entry((), flaw=refusal.reason)]
        except DAMAGE:
            return [Entry((), flaw=reasons.BROKEN_ARCHIVE if data else reasons.EMPTY)]
        if not self.depth:
            allowance.spend(files=len(entries), kept=sum(len(entry.data or b"") for entry in entries))
        return entries if any(not entry.is_folder for entry in entries) else [Entry((), flaw=reasons.EMPTY)]
