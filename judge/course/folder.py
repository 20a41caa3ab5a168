"""An assignment's folder: whose it is, who is using it, and its record."""

import os
import sqlite3
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from judge.course.assignment import ASSIGNMENT, as_paths
from judge.course.record import RECORD, Ledger
from judge.course.record.database import failure
from judge.course.results import RESULTS
from judge.model import Assignment
from judge.support.errors import InputError

OVERRIDES = "overrides.csv"
_TAKEN_OVER = "taken-over"  # marks that an earlier release's files are out of date
_HARMLESS = {ASSIGNMENT, OVERRIDES, ".gitkeep", ".DS_Store", "desktop.ini", "Thumbs.db"}


def overrides_files(assignment: Assignment, out: Path) -> list[Path]:
    return as_paths(assignment.overrides, out) or [out / OVERRIDES]


class OutputFolder:
    """Held by one process at a time. Nothing is written to it before `claim` or `commit`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.private = path / ".judge"
        self._lock = FileLock(self.private / "lock")
        self._record: Ledger | None = None

    def require_own(self) -> None:
        """Refuses a folder that the judge would write over someone's files in."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError("{}: is a file, not a folder; choose another --out", self.path)
        if not self.path.exists() or (self.path / RECORD).exists():
            return
        is_earlier = (self.private / "seed").exists() and not (self.private / _TAKEN_OVER).exists()
        if (self.path / RESULTS).exists() and not is_earlier:
            raise InputError("{}: has no {}; put it back, or choose another --out", self.path, RECORD)
        if not self.private.exists() and (foreign := sorted(set(os.listdir(self.path)) - _HARMLESS)):
            raise InputError("{}: holds {}, not the judge's; choose another --out", self.path, foreign[0])

    def __enter__(self) -> Self:
        if self.private.exists() or (self.path / RECORD).exists():
            self.claim()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.close()
        if isinstance(error, sqlite3.Error):
            raise failure(error, self.path / RECORD) from None

    def close(self) -> None:
        if self._record:
            self._record.close()
        self._lock.release(force=True)

    @property
    def record(self) -> Ledger:
        self._record = self._record or Ledger(self.path / RECORD)
        return self._record

    def claim(self) -> None:
        if self._lock.is_locked:
            return
        self.private.mkdir(0o700, parents=True, exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
            if self._record and self._record.is_new and self._record.path.exists():
                raise Timeout(self._lock.lock_file)
        except Timeout:
            raise InputError(
                "{}: another judge is writing to this folder; wait for it to end", self.path
            ) from None
        for partial in self.path.rglob(".*.partial"):  # of a judge that was killed
            partial.unlink()

    def commit(self) -> None:
        self.claim()
        self.record.commit()
        if (self.private / "seed").exists():
            (self.private / _TAKEN_OVER).touch()
