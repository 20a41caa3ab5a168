"""What a folder or an archive holds, how much may be taken from it, and how reading it can fail."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from judge.support.errors import JudgeError
from judge.support.filenames import Flaw, Parts
from judge.support.messages import Message

_TOO_LARGE = Message("refused, since it is too large")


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

    def __init__(self, template: str, *arguments: object, flaw: Flaw = "broken archive") -> None:
        super().__init__(template, *arguments)
        self.flaw = flaw


class TooLarge(ArchiveError):
    def __init__(self, why: Message = _TOO_LARGE) -> None:
        super().__init__(why, flaw="huge archive")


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
            raise TooLarge(Message("refused, since it holds too many files"))
        if min(self.kept, self.unpacked) < 0:
            raise TooLarge
