"""People, passwords and sessions. A password is generated and long, so it needs no slow hash or lockout."""

import hashlib
import hmac
import secrets
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from judge.course.record.database import ACCOUNTS, Database
from judge.model import Student
from judge.support.errors import InputError
from judge.support.filenames import squash
from judge.support.text import printable

Role = Literal["student", "staff", "teacher"]

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that a slip shows like another
_SESSION_S = 30 * 24 * 3600
_SESSIONS = 30  # of one person; a further one ends the oldest
_COLUMNS = "id, name, role, password != '', is_dropped, has_signed_in"


class Person(NamedTuple):
    id: str
    name: str
    role: Role
    has_password: bool = False
    is_dropped: bool = False
    has_signed_in: bool = False

    @property
    def author(self) -> str:
        """As decisions name them."""
        return self.id or "teacher"


class Slip(NamedTuple):
    id: str
    name: str
    password: str


TEACHER = Person("", "", "teacher")  # who signs in by the printed link


class Accounts(Database):
    migrations = (
        """
        CREATE TABLE people (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, password TEXT NOT NULL DEFAULT '',
            is_dropped INTEGER NOT NULL DEFAULT 0, has_signed_in INTEGER NOT NULL DEFAULT 0,
            is_late_joiner INTEGER NOT NULL DEFAULT 0
        );
        CREATE TABLE sessions (token TEXT PRIMARY KEY, person TEXT NOT NULL, began REAL NOT NULL);
        CREATE INDEX sessions_of_person ON sessions (person)
        """,
    )

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / ACCOUNTS)

    def people(self) -> list[Person]:
        return [Person(*row) for row in self.read(f"SELECT {_COLUMNS} FROM people ORDER BY role, id")]

    def person(self, id: str) -> Person:
        if not (rows := self.read(f"SELECT {_COLUMNS} FROM people WHERE id = ?", id)):
            raise InputError("nobody has the id '{}'", printable(id))
        return Person(*rows[0])

    def enrol(self, students: Iterable[Student]) -> None:
        known = dict(self.read("SELECT id, name FROM people"))
        for each in (each for each in students if known.get(each.id) != each.name):
            self.write(
                "INSERT INTO people (id, name, role) VALUES (?, ?, 'student') "
                "ON CONFLICT (id) DO UPDATE SET name = excluded.name",
                *(each.id, each.name),
            )

    def add(self, id: str, name: str, role: Role) -> None:
        if not (id and id.isprintable() and name.isprintable() and len(id + name) <= 200) or ":" in id:
            raise InputError("an id is a short line of text without a colon")
        if id.casefold() in ("teacher", *(each.id.casefold() for each in self.people())):
            raise InputError("someone has the id '{}' already", id)
        self.write(
            "INSERT INTO people (id, name, role, is_late_joiner) VALUES (?, ?, ?, ?)",
            *(id, name, role, role == "student"),
        )

    def late_joiners(self) -> list[Student]:
        return [Student(*row) for row in self.read("SELECT id, name FROM people WHERE is_late_joiner")]

    def set_dropped(self, id: str, is_dropped: bool) -> None:
        self.write("UPDATE people SET is_dropped = ? WHERE id = ?", is_dropped, id)
        self.write("DELETE FROM sessions WHERE person = ?", id)

    def new_password(self, person: Person) -> Slip:
        """It also signs them out everywhere."""
        password = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
        self.write("UPDATE people SET password = ? WHERE id = ?", _hash(squash(password)), person.id)
        self.write("DELETE FROM sessions WHERE person = ?", person.id)
        return Slip(person.id, person.name, password)

    def with_password(self, id: str, password: str) -> Person | None:
        """Letter case, spaces and hyphens do not matter in what is typed from a slip."""
        query = "SELECT id, password FROM people WHERE id = ? COLLATE NOCASE AND NOT is_dropped"
        for name, kept in self.read(query, id.strip()):
            if hmac.compare_digest(kept, _hash(squash(password))):
                if not (person := self.person(name)).has_signed_in:
                    self.write("UPDATE people SET has_signed_in = 1 WHERE id = ?", name)
                return person
        return None

    def begin_session(self, person: Person) -> str:
        token, own = (
            secrets.token_urlsafe(32),
            "SELECT token FROM sessions WHERE person = ? ORDER BY began DESC",
        )
        self.write(f"DELETE FROM sessions WHERE token IN ({own} LIMIT -1 OFFSET {_SESSIONS - 1})", person.id)
        self.write("INSERT INTO sessions VALUES (?, ?, ?)", _hash(token), person.id, time.time())
        return token

    def end_session(self, token: str) -> None:
        self.write(
            "DELETE FROM sessions WHERE token = ? OR began < ?", _hash(token), time.time() - _SESSION_S
        )

    def in_session(self, token: str) -> Person | None:
        query = "SELECT person FROM sessions WHERE token = ? AND began > ?"
        rows = self.read(query, _hash(token), time.time() - _SESSION_S)
        return None if not rows else self.person(rows[0][0]) if rows[0][0] else TEACHER


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
