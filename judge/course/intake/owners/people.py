"""Who is who: the download's students, joined with the roster's."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from judge.course.intake.owners.roster import Roster
from judge.course.systems import SYSTEMS, plain_id
from judge.model import Attempt, Student
from judge.support.filenames import squash

T = TypeVar("T")

_ID_IN_NAME = re.compile(r"[A-Za-z]{0,3}\d{4,}[A-Za-z]?(?![A-Za-z0-9])|\d{4,}")


def ids_in(name: str) -> list[str]:
    """As in "20260017-示例甲"."""
    return _ID_IN_NAME.findall(name)


def _id_key(text: str) -> str:
    """A spreadsheet drops leading zeros, and people are loose with letter case."""
    text = plain_id(text)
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


def directory_of(roster: Roster) -> Directory[int]:
    """Finds a student's row."""
    return Directory((row, s.id, s.other_ids, s.name) for row, s in enumerate(roster.students))


def fitting_two(attempts: list[Attempt], system: str, roster: Roster) -> set[Student]:
    """Those who named their own work with one student's id and another's name."""
    if system in SYSTEMS and SYSTEMS[system].gives_ids:
        return set()
    directory = directory_of(roster)

    def fits_two(student: Student) -> bool:
        label = f"{student.id} {student.name}"
        by_id = {row for text in (student.id, *ids_in(student.id)) for row in directory.by_id(text)}
        names = (_ID_IN_NAME.sub("", label), *re.split(r"[\W\d_]+", label))
        by_name = {row for name in names for row in directory.by_name(name)}
        return bool(by_id and by_name) and by_id.isdisjoint(by_name)

    return {attempt.student for attempt in attempts if fits_two(attempt.student)}


def under_one_id(attempts: list[Attempt], system: str, roster: Roster, known: Iterable[str]) -> list[Attempt]:
    """Names that hold the same id of the roster are one student's. A `known` id is kept, in any capitals."""
    if system in SYSTEMS and SYSTEMS[system].gives_ids:
        return attempts
    directory, ids = directory_of(roster), {}
    first: dict[int, str] = {}
    known = list(known)
    came = Counter(name.casefold() for name in {attempt.student.id for attempt in attempts})
    earlier = Counter(name.casefold() for name in set(known))
    spelt = {
        name.casefold(): name for name in known if came[name.casefold()] == earlier[name.casefold()] == 1
    }
    for name in (*known, *sorted((attempt.student.id for attempt in attempts), key=len)):
        rows = {row for part in ids_in(name) for row in directory.by_id(part)}
        ids[name] = first.setdefault(rows.pop(), name) if len(rows) == 1 else spelt.get(name.casefold(), name)
    return [replace(each, student=replace(each.student, id=ids[each.student.id])) for each in attempts]


def as_on_the_server(attempts: list[Attempt], kept: Iterable[Attempt], roster: Roster) -> list[Attempt]:
    """A download's students keep the ids under which they have handed in on the server."""
    direct = {each.student.id: each for each in kept if each.problem}
    if not (direct and attempts):
        return attempts
    ids = {row: name for name, row in _rows_of(direct, "", roster).items()}
    rows = _rows_of(
        {each.student.id: each for each in attempts if each.student.id}, attempts[0].system, roster
    )
    known = {name: ids[row] for name, row in rows.items() if row in ids}
    return [
        replace(a, student=replace(a.student, id=known.get(a.student.id, a.student.id))) for a in attempts
    ]


class People(NamedTuple):
    students: list[Student]  # by id, the roster's too
    enrolled: set[str]  # the ids of those on the roster
    directory: Directory[str]  # finds a student's id


def enrol(attempts: Iterable[Attempt], system: str, roster: Roster) -> People:
    """Every student once, under the roster's name."""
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
    return People(
        sorted(students.values(), key=lambda student: student.id),
        {*rows, *(students.keys() - found.keys())},
        Directory((key, key, other_ids[key], student.name) for key, student in students.items()),
    )


def _rows_of(found: dict[str, Attempt], system: str, roster: Roster) -> dict[str, int]:
    """Each student's row in the roster, where exactly one fits and nobody else fits it as well."""
    directory = directory_of(roster)
    rows: dict[str, int] = {}

    def claim(fits: dict[str, list[int]]) -> None:
        claims = Counter([*rows.values(), *(r for key in fits if key not in rows for r in set(fits[key]))])
        sure = {key: fit[0] for key, fit in fits.items() if len(set(fit)) == 1 and claims[fit[0]] == 1}
        rows.update(sure | rows)

    claim({key: [r for r in directory.by_id(key) if roster.students[r].id == key] for key in found})
    claim({key: directory.by_id(key) or directory.by_id(found[key].email) for key in found})
    source = SYSTEMS.get(system)
    has_ids = source and source.gives_ids
    if not has_ids:
        claim({key: [r for part in ids_in(key) for r in directory.by_id(part)] for key in found})
    is_own_sheet = (sheet := roster.sheet) and sheet.system == system
    if not has_ids or (source and source.has_own_ids and not rows and not is_own_sheet):
        claim({key: directory.by_name(found[key].student.name or key) for key in found})
        claim({key: directory.by_id(found[key].student.name) for key in found})
    return rows
