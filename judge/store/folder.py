"""The folder that `judge grade` writes to: whose it is, who is using it, and what is already graded."""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout

from judge.cache import digest
from judge.errors import InputError
from judge.files import write_whole
from judge.messages import decode_hook, to_data
from judge.model import Intake, Judgement, Record
from judge.store.keys import ProblemKeys, source_key

OVERRIDES = "overrides.csv"
_PRIVATE = ".judge"
_MARK = "class.json"
_HARMLESS = {_PRIVATE, OVERRIDES, ".gitkeep", ".DS_Store", "desktop.ini", "Thumbs.db"}


class Graded(Record, frozen=True):
    """A judgement, and what it was made with."""

    toolchain: str
    keys: ProblemKeys
    judgement: Judgement


class ClassMark(Record, frozen=True):
    """Enough to tell a class from another."""

    download: str
    is_folder: bool
    problems: frozenset[str]
    students: frozenset[str]
    programs: frozenset[str]

    @classmethod
    def of(cls, download: Path, intake: Intake) -> Self:
        return cls(
            os.fsencode(download.resolve()).decode(errors="replace"),
            download.is_dir(),
            frozenset(handin.problem for handin in intake.handins),
            frozenset(handin.student for handin in intake.handins),
            frozenset(digest(handin.student, source_key(handin.source))[:12] for handin in intake.handins),
        )

    def is_same_class(self, other: Self) -> bool:
        """A new download has a new name, and every learning system gives every class's the same one."""
        if _mostly_shared(self.programs, other.programs) or not self.programs:
            return True
        same_work = self.is_folder or not self.problems.isdisjoint(other.problems)
        return self.download == other.download and same_work and _mostly_shared(self.students, other.students)


def _mostly_shared(some: frozenset[str], others: frozenset[str]) -> bool:
    return 2 * len(some & others) > min(len(some), len(others))


class OutputFolder:
    """Held by one process at a time."""

    def __init__(self, path: Path, *, holds_results: bool = False) -> None:
        """With `holds_results`, the folder is known to be the judge's even without its private part."""
        self.path = path
        self._holds_results = holds_results
        self._private = path / _PRIVATE
        self._lock = FileLock(self._private / "lock")

    def __enter__(self) -> Self:
        if self.path.exists() and not self.path.is_dir():
            raise InputError("{}: is a file, not a folder; choose another --out", self.path)
        unclaimed = self.path.exists() and not (self._holds_results or (self._private / _MARK).exists())
        if unclaimed and (foreign := sorted(set(os.listdir(self.path)) - _HARMLESS)):
            raise InputError("{}: holds {}, not the judge's; choose another --out", self.path, foreign[0])
        self._private.mkdir(0o700, parents=True, exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(
                "{}: another judge is writing to this folder; wait for it to end", self.path
            ) from None
        for partial in self.path.rglob(".*.partial"):  # of a judge that was killed
            partial.unlink()
        return self

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def claim(self, mark: ClassMark) -> None:
        path = self._private / _MARK
        with suppress(FileNotFoundError, msgspec.DecodeError):
            earlier = msgspec.json.decode(path.read_bytes(), type=ClassMark)
            if not earlier.is_same_class(mark):
                raise InputError(
                    "{}: holds another class's or assignment's results, from {}; choose another --out",
                    self.path,
                    earlier.download,
                )
        write_whole(path, msgspec.json.encode(mark, order="deterministic"))

    def note_options(self, given: list[str]) -> list[str]:
        """Returns those that the last run had and this one has not."""
        path = self._private / "options"
        earlier = path.read_text(encoding="ascii", errors="replace").split() if path.exists() else []
        write_whole(path, " ".join(given).encode())
        return [name for name in earlier if name not in given]

    def seed(self) -> str:
        """The private seed of this class's fresh tests."""
        path = self._private / "seed"
        if not path.exists():
            write_whole(path, secrets.token_hex(16).encode())
        return path.read_bytes().hex()

    def load(self, key: str) -> Graded | None:
        with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(
                (self._private / "graded" / f"{key}.json").read_bytes(), type=Graded, dec_hook=decode_hook
            )
        return None

    def save(self, key: str, graded: Graded) -> None:
        write_whole(self._private / "graded" / f"{key}.json", msgspec.json.encode(graded, enc_hook=to_data))

    def time_limit(self, key: str, measure: Callable[[], float]) -> float:
        """A measured time limit is kept, so that late work is graded as the rest was."""
        path = self._private / "graded" / f"time-limit-{key}.json"
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return msgspec.json.decode(path.read_bytes(), type=float)
        write_whole(path, msgspec.json.encode(seconds := measure()))
        return seconds

    def forget_all(self) -> None:
        for path in (self._private / "graded").glob("*.json"):
            path.unlink()
