"""Who is who: the download's students, joined with the roster's."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec.structs import replace

from judge.filenames import squash
from judge.intake.owners.roster import Enrolled, Roster
from judge.model import Attempt, Student

T = TypeVar("T")

_ID_IN_NAME = re.compile(r"[A-Za-z]{0,3}\d{4,}[A-Za-z]?(?![A-Za-z0-9])|\d{4,}")


def _id_key(text: str) -> str:
    """A spreadsheet drops leading zeros, and people are loose with letter case."""
    return text.lstrip("0") or text if text.isdigit() else text.casefold()


def _name_keys(name: str) -> set[str]:
    """Systems differ on whether the family name comes first."""
    words = name.replace(",", " ").split()
    return {squash("".join(words[i:] + words[:i])) for i in range(len(words[:8]))} - {""}


class Directory(Generic[T]):
    """Finds people by id or name. Each look-up gives everyone that fits equally well."""

    def __init__(self, people: Iterable[tuple[T, str, Iterable[str], str]]) -> None:
        """Each person comes with an id, other ids and a name."""
        self._index: dict[tuple[str, str], dict[T, None]] = {}
        for person, main_id, other_ids, name in people:
            keys = [("exact", main_id), ("id", _id_key(main_id))]
            keys += [("other", _id_key(other)) for other in other_ids]
            keys += [("name", key) for key in _name_keys(name)]
            for key in keys:
                self._index.setdefault(key, {})[person] = None

    def by_id(self, text: str) -> list[T]:
        keys = [("exact", text), ("id", _id_key(text)), ("other", _id_key(text))] if text else []
        return next((list(self._index[key]) for key in keys if key in self._index), [])

    def by_name(self, text: str) -> list[T]:
        return list(self._index.get(("name", squash(text)), ()))


def enrol(
    attempts: list[Attempt], system: str, roster: Roster
) -> tuple[list[Attempt], list[Student], Directory[str]]:
    """The attempts under the roster's names, every student once, and a directory of their ids."""
    if system == roster.system == "moodle":
        attempts = _shared_with_groups(attempts, roster)
    found = {attempt.student.id: attempt for attempt in attempts}
    rows = _rows_of(found, system, roster)
    students = {key: attempt.student for key, attempt in found.items()}
    other_ids = {key: [attempt.email] for key, attempt in found.items()}
    for key, row in rows.items():
        enrolled = roster.students[row]
        students[key] = Student(key, enrolled.name or students[key].name)
        other_ids[key] += [enrolled.id, *enrolled.other_ids]
    present = set(rows.values())
    copies: Counter[str] = Counter()
    for enrolled in (enrolled for row, enrolled in enumerate(roster.students) if row not in present):
        key = label = enrolled.id or enrolled.name
        while key in students:
            copies[label] += 1
            key = f"{label} ({copies[label] + 1})"
        students[key] = Student(key, enrolled.name)
        other_ids[key] = list(enrolled.other_ids)
    return (
        [replace(attempt, student=students[attempt.student.id]) for attempt in attempts],
        sorted(students.values(), key=lambda student: student.id),
        Directory((key, key, other_ids[key], student.name) for key, student in students.items()),
    )


def _rows_of(found: dict[str, Attempt], system: str, roster: Roster) -> dict[str, int]:
    """Each student's row in the roster, where exactly one fits and nobody else fits it as well."""
    directory = Directory((row, s.id, s.other_ids, s.name) for row, s in enumerate(roster.students))
    rows: dict[str, int] = {}

    def claim(fits: dict[str, list[int]]) -> None:
        claims = Counter([*rows.values(), *(r for key in fits if key not in rows for r in set(fits[key]))])
        sure = {key: fit[0] for key, fit in fits.items() if len(set(fit)) == 1 and claims[fit[0]] == 1}
        rows.update(sure | rows)

    claim({key: [r for r in directory.by_id(key) if roster.students[r].id == key] for key in found})
    claim({key: directory.by_id(key) or directory.by_id(found[key].email) for key in found})
    has_ids = system not in ("folder", "lemon", "github")
    if not has_ids:
        # As in "20260017-林小满".
        claim({key: [r for part in _ID_IN_NAME.findall(key) for r in directory.by_id(part)] for key in found})
    # These systems' ids are their own, so a school's list may know none of them.
    if not has_ids or (system in ("canvas", "moodle", "blackboard") and not rows and roster.system != system):
        claim({key: directory.by_name(found[key].student.name or key) for key in found})
        claim({key: directory.by_id(found[key].student.name) for key in found})
    return rows


def _shared_with_groups(attempts: list[Attempt], roster: Roster) -> list[Attempt]:
    """A group's folder bears the group's id, which may also be some participant's."""
    names = {squash(student.name) for student in roster.students}
    groups: dict[str, list[Enrolled]] = {}
    for student in roster.students:
        for text in set(map(squash, student.cells)) - names - {""}:
            groups.setdefault(text, []).append(student)
    return [
        replace(attempt, student=Student(member.id, member.name))
        for attempt in attempts
        for member in groups.get(squash(attempt.student.name))
        or [Enrolled(attempt.student.id, attempt.student.name)]
    ]
