"""The class list: a plain table, or a learning system's own grade sheet."""

import re
from dataclasses import dataclass
from pathlib import Path

from judge.errors import InputError
from judge.filenames import squash
from judge.intake.tables import Rows, cell, readings
from judge.text import printable

# Squashed headings, the most telling first.
_IDS = (
    *("学号", "學號", "学生学号", "学号工号", "studentid", "studentnumber", "studentno", "sid", "idnumber"),
    *("id", "rosteridentifier", "identifier", "userid", "考号", "准考证号", "username", "login", "用户名"),
    *("账号", "githubusername", "email", "emailaddress", "邮箱", "编号"),
)
_OTHER_IDS = (*_IDS, "sisuserid", "sisloginid", "studentrepositoryname")
_NAMES = ("姓名", "学生姓名", "name", "fullname", "studentname", "student", "名字", "学生")
_FIRST_NAMES = ("firstname", "givenname", "名")
_LAST_NAMES = ("lastname", "surname", "familyname", "姓")
_FOOTERS = ("", "total", "合计", "总计")
_TITLE_ROWS = 30
_BLACKBOARD_COLUMN = re.compile(r"\|\d+\s*$")
_PARTICIPANT = re.compile(r"(\D{2,})[1-9]\d*")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.I)


@dataclass(frozen=True)
class Enrolled:
    id: str  # empty in a list of names
    name: str
    other_ids: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()  # Moodle's only: a group's name is among them


@dataclass(frozen=True)
class Roster:
    students: tuple[Enrolled, ...] = ()
    system: str = ""  # whose grade sheet it is
    worksheet: tuple[tuple[str, ...], ...] = ()


def read_roster(path: Path) -> Roster:
    names_only = None
    for rows in readings(path):
        for top in range(min(len(rows), _TITLE_ROWS)):
            system, students = _read_under(rows[top], rows[top + 1 :])
            if any(student.id for student in students):
                return Roster(_checked(path, students), system, tuple(rows) if system else ())
            names_only = names_only or students
    if names_only:
        return Roster(tuple(names_only))
    raise InputError("{}: no students found under a heading such as ID, Name, 学号 or 姓名", path)


def _read_under(header: tuple[str, ...], rows: Rows) -> tuple[str, list[Enrolled]]:
    # "学号 (Student ID)" counts as either.
    titles = [{squash(title), *map(squash, re.split(r"[(（/\n]", title))} for title in header]

    def columns(headings: tuple[str, ...]) -> list[int]:
        return list(dict.fromkeys(i for name in headings for i, title in enumerate(titles) if name in title))

    def first(headings: tuple[str, ...]) -> int | None:
        return next(iter(columns(headings)), None)

    filled = [row for row in rows if squash("".join(row)) and row != header]
    if _is_moodle(header, filled):
        return "moodle", _participants(filled)
    system, key, name = "", first(_IDS), first(_NAMES)
    given, family = first(_FIRST_NAMES), first(_LAST_NAMES)
    others = columns(_OTHER_IDS)
    if [title.strip() for title in header[:2]] == ["Student", "ID"] and "Section" in header:
        system, key = "canvas", 1
        filled = [row for row in filled if cell(row, key) and cell(row, 0) != "Student, Test"]
    elif any(map(_BLACKBOARD_COLUMN.search, header)) or {"Username", "Last Access"} <= set(header):
        system, key = "blackboard", first(("username", "用户名"))
        if key is None:
            family, given, key = 0, 1, 2
    students = [
        Enrolled(
            cell(row, key),
            cell(row, name) or _full_name(cell(row, given), cell(row, family)),
            tuple(filter(None, (cell(row, column) for column in others))),
        )
        for row in filled
    ]
    return system, [student for student in students if squash(student.id or student.name) not in _FOOTERS]


def _full_name(given: str, family: str) -> str:
    return family + given if re.fullmatch("[\u4e00-\u9fff]+", family + given) else f"{given} {family}".strip()


def _is_moodle(header: tuple[str, ...], rows: Rows) -> bool:
    """In any language: one word and a number in the first column, and "Last modified (grade)"."""
    if len(header) < 3 or not (cell(header, 0) == "Identifier" or re.search("[(（]", "".join(header[2:]))):
        return False
    words = {match[1] if (match := _PARTICIPANT.fullmatch(cell(row, 0))) else "" for row in rows}
    # "CS2026001" is a school's id.
    return len(words) == 1 and not re.fullmatch("[A-Z_-]*|[a-z_-]*", words.pop())


def _participants(rows: Rows) -> list[Enrolled]:
    # With anonymous marking the second column is a status, which repeats.
    is_named = len({cell(row, 1) for row in rows}) * 2 > len(rows)
    return [
        Enrolled(re.sub(r"\D", "", row[0]), cell(row, 1) if is_named else "", cells=row[1:]) for row in rows
    ]


def _checked(path: Path, students: list[Enrolled]) -> tuple[Enrolled, ...]:
    seen: dict[str, Enrolled] = {}
    for student in students:
        if _ROUNDED.fullmatch(student.id):
            raise InputError("{}: the id {} has lost digits; save that column as text", path, student.id)
        first = seen.setdefault(student.id, student)
        if student.id and squash(first.name) != squash(student.name):
            clash = f"{first.name} and {student.name} both have the id {student.id}"
            raise InputError("{}: {}", path, printable(clash))
    return tuple(student for student in students if not student.id or seen[student.id] is student)
