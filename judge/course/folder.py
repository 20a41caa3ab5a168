"""The folder that `judge grade` writes to: whose it is, who is using it, and what is already graded."""

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from filelock import FileLock, Timeout

from judge.course.assignment import ASSIGNMENT, as_path
from judge.course.results import RESULTS
from judge.model import Assignment, Bindings, Judgement, Record
from judge.problem.keys import ProblemKeys
from judge.support.errors import InputError
from judge.support.files import write_whole
from judge.support.messages import decode_hook, to_data

T = TypeVar("T")
Grades = dict[str, dict[str, float | None]]  # by student, then problem

OVERRIDES = "overrides.csv"
_PRIVATE = ".judge"
_HARMLESS = {ASSIGNMENT, OVERRIDES, ".gitkeep", ".DS_Store", "desktop.ini", "Thumbs.db"}


def overrides_file(assignment: Assignment, out: Path) -> Path:
    return as_path(assignment.overrides, out) if assignment.overrides else out / OVERRIDES


class Graded(Record, frozen=True):
    """A judgement, and what it was made with."""

    toolchain: str
    keys: ProblemKeys
    judgement: Judgement


class OutputFolder:
    """Held by one process at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._private = path / _PRIVATE

    def require_own(self) -> None:
        """Refuses a folder that the judge would write over someone's files in."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError("{}: is a file, not a folder; choose another --out", self.path)
        unclaimed = self.path.exists() and not self._private.exists()
        if unclaimed and (self.path / RESULTS).exists():
            raise InputError(
                "{}: has no folder {}; put it back, or choose another --out", self.path, _PRIVATE
            )
        if unclaimed and (foreign := sorted(set(os.listdir(self.path)) - _HARMLESS)):
            raise InputError("{}: holds {}, not the judge's; choose another --out", self.path, foreign[0])

    def __enter__(self) -> Self:
        self._lock = FileLock(self._private / "lock")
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

    def grades(self) -> Grades | None:
        """Those that the pages and sheets last showed."""
        return self._read("grades.json", Grades)

    def keep_grades(self, grades: Grades) -> None:
        self._write("grades.json", grades)

    def bindings(self) -> Bindings | None:
        return self._read("bindings.json", Bindings)

    def keep_bindings(self, bindings: Bindings) -> None:
        self._write("bindings.json", bindings)

    def seed(self) -> str:
        """The private seed of this class's fresh tests."""
        path = self._private / "seed"
        if not path.exists():
            write_whole(path, secrets.token_hex(16).encode())
        return path.read_bytes().hex()

    def load(self, key: str) -> Graded | None:
        return self._read(f"graded/{key}.json", Graded)

    def save(self, key: str, graded: Graded) -> None:
        self._write(f"graded/{key}.json", graded)

    def time_limit(self, key: str, measure: Callable[[], float]) -> float:
        """A measured time limit is kept, so that late work is graded as the rest was."""
        name = f"graded/time-limit-{key}.json"
        if (seconds := self._read(name, float)) is None:
            self._write(name, seconds := measure())
        return seconds

    def forget_all(self) -> None:
        for path in (self._private / "graded").glob("*.json"):
            path.unlink()

    def _read(self, name: str, kind: type[T]) -> T | None:
        with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode((self._private / name).read_bytes(), type=kind, dec_hook=decode_hook)
        return None

    def _write(self, name: str, value: object) -> None:
        write_whole(self._private / name, msgspec.json.encode(value, enc_hook=to_data))
