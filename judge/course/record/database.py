"""The database file: its tables, its migrations and its transactions."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from judge.support.errors import CannotJudge, InputError, JudgeError

RECORD = "record.db"
ACCOUNTS = "accounts.db"  # the server's

# Migration N takes a database from version N - 1 to N. One that has been released is never edited.
# Each `record` column holds JSON.
MIGRATIONS = [
    """
    CREATE TABLE files (hash TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE attempts (
        id TEXT PRIMARY KEY, student TEXT NOT NULL,
        first_download INTEGER NOT NULL, last_download INTEGER NOT NULL, record TEXT NOT NULL
    );
    CREATE INDEX attempts_of_student ON attempts (student);
    CREATE TABLE submissions (
        id TEXT PRIMARY KEY, student TEXT NOT NULL, problem TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE TABLE findings (key TEXT PRIMARY KEY, submissions TEXT NOT NULL, record TEXT NOT NULL);
    CREATE TABLE versions (id TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE judgements (
        id INTEGER PRIMARY KEY, program TEXT NOT NULL, version TEXT NOT NULL REFERENCES versions,
        made_with TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE INDEX judgements_of_program ON judgements (program);
    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY, undoes INTEGER UNIQUE REFERENCES decisions, record TEXT NOT NULL
    );
    CREATE TABLE facts (name TEXT PRIMARY KEY, record TEXT NOT NULL)
    """,
]


class Database:
    """Nothing is kept before `commit`. A new one appears at its path only then, and whole.

    It keeps SQLite's rollback journal, since WAL works neither on network shares nor on WSL's /mnt/c.
    """

    migrations: Sequence[str] = MIGRATIONS

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_new = not path.exists()
        self.is_writing = False
        self._connection = _connect("" if self.is_new else path)  # "" is a temporary database
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    def read(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Gives the id of the row that it added."""
        self.is_writing = True
        if not self._connection.in_transaction:
            self._connection.execute("BEGIN IMMEDIATE")
        return self._connection.execute(statement, values).lastrowid or 0

    def commit(self) -> None:
        self._connection.commit()
        self.is_writing = False
        if not self.is_new:
            return
        partial = self.path.with_name(f".{self.path.name}.partial")
        partial.unlink(missing_ok=True)
        os.close(os.open(partial, os.O_CREAT | os.O_WRONLY, 0o600))
        with closing(_connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            self._connection.backup(copy)
        partial.replace(self.path)
        self._connection.close()
        self._connection, self.is_new = _connect(self.path), False

    def roll_back(self) -> bool:
        """Says whether anything was lost."""
        had_written, self.is_writing = self.is_writing, False
        self._connection.rollback()
        return had_written

    def data_version(self) -> int:
        """Changes when another connection has written."""
        return int(self.read("PRAGMA data_version")[0][0])

    def close(self) -> None:
        self._connection.close()

    def _migrate(self) -> None:
        [(version,)] = self.read("PRAGMA user_version")
        if version > len(self.migrations):
            raise InputError(
                "{}: written by a later release of the judge (format {}); upgrade it", self.path, version
            )
        if not (version or self.is_new):
            raise InputError("{}: is empty, or is not the judge's; put a backup in its place", self.path)
        for number, migration in enumerate(self.migrations[version:], version + 1):
            for statement in migration.split(";"):
                self.write(statement)
            self.write(f"PRAGMA user_version = {number}")


def failure(error: sqlite3.Error, path: Path) -> JudgeError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return InputError("{}: is damaged ({}); put a backup in its place", path, error)
    if code == sqlite3.SQLITE_FULL:
        return CannotJudge("{}: No space left on device", path)
    return CannotJudge("{}: {}", path, error)


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
