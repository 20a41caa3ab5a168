"""The class list: a plain table, or a learning system's own grade sheet."""

import re
from pathlib import Path

from judge.course.intake.tables import Rows, cell, readings
from judge.course.systems import TITLE_ROWS, Enrolled, Sheet, full_name, plain_id, recognise_sheet
from judge.model import Record
from judge.support.errors import InputError
from judge.support.filenames import squash
from judge.support.text import printable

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
_NOT_STUDENTS = ("", "pointspossible", "total", "合计", "总计")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.I)


class Roster(Record, frozen=True):
    students: tuple[Enrolled, ...] = ()
    worksheet: tuple[tuple[str, ...], ...] = ()  # the file's rows, if it is a system's grade sheet

    @property
    def sheet(self) -> Sheet | None:
        return recognise_sheet(self.worksheet)


def read_roster(path: Path) -> Roster:
    names_only = None
    for rows in readings(path):
        if (sheet := recognise_sheet(rows)) and sheet.students:
            return Roster(_checked(path, sheet.students), tuple(tuple(map(str, row)) for row in rows))
        for top in range(min(len(rows), TITLE_ROWS)):
            students = _read_under(rows[top], rows[top + 1 :])
            if any(student.id for student in students):
                return Roster(_checked(path, students))
            names_only = names_only or students
    if names_only:
        return Roster(tuple(names_only))
    raise InputError("{}: no students found under a heading such as ID, Name, 学号 or 姓名", path)


def _read_under(header: tuple[str, ...], rows: Rows) -> list[Enrolled]:
    # "学号 (Student ID)" counts as either.
    titles = [{squash(title), *map(squash, re.split(r"[(（/\n]", title))} for title in header]

    def columns(headings: tuple[str, ...]) -> list[int]:
        return list(dict.fromkeys(i for name in headings for i, title in enumerate(titles) if name in title))

    key, name, given, family = (
        next(iter(columns(headings)), None) for headings in (_IDS, _NAMES, _FIRST_NAMES, _LAST_NAMES)
    )
    others = columns(_OTHER_IDS)
    students = [
        Enrolled(
            plain_id(cell(row, key)),
            cell(row, name) or full_name(cell(row, given), cell(row, family)),
            tuple(plain_id(cell(row, column)) for column in others),
        )
        for row in rows
        if row != header
    ]
    return [student for student in students if squash(student.id or student.name) not in _NOT_STUDENTS]


def _checked(path: Path, students: list[Enrolled]) -> tuple[Enrolled, ...]:
    seen: dict[str, Enrolled] = {}
    for student in students:
        if _ROUNDED.fullmatch(student.id):
            raise InputError("{}: the id {} has lost digits; save that column as text", path, student.id)
        first = seen.setdefault(student.id, student)
        if student.id and squash(first.name) != squash(student.name):
            clash = map(printable, (first.name, student.name, student.id))
            raise InputError("{}: {} and {} both have the id {}", path, *clash)
    return tuple(student for student in students if not student.id or seen[student.id] is student)
