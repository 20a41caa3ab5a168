"""What a folder or an archive holds, how much may be taken from it, and how reading it can fail."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from judge.errors import JudgeError
from judge.model import Flaw, Parts


class ArchiveMember(NamedTuple):
    name: str  # with "/" between folders, and bytes that are not UTF-8 as surrogate escapes
    type: Literal["file", "folder", "link", "unreadable"]
    size: int = 0
    pieces: Callable[[], Iterable[bytes]] = tuple  # its content; a link's is where it leads
    is_executable: bool = False
    parts: Parts = ()  # its name as text

    def read(self) -> bytes:
        return b"".join(self.pieces())


class ArchiveError(JudgeError):
    """It cannot be read. The message follows its name."""

    flaw: Flaw = "broken archive"


class TooLarge(ArchiveError):
    flaw = "huge archive"


class Unsafe(ArchiveError):
    flaw = "unsafe archive"


class Closed(ArchiveError):
    flaw = "closed archive"


class NoLibrary(ArchiveError):
    flaw = "no libarchive"


@dataclass
class Quota:
    """What may still be taken from a folder or an archive."""

    files: int
    unpacked: int  # bytes, whether they are wanted or only lie in the way
    kept: int = 0  # bytes that stay in memory

    def spend(self, *, files: int = 0, unpacked: int = 0, kept: int = 0) -> None:
        self.files -= files
        self.unpacked -= unpacked
        self.kept -= kept
        if self.files < 0:
            raise TooLarge("refused, since it holds too many files")
        if min(self.kept, self.unpacked) < 0:
            raise TooLarge("refused, since it is too large")
