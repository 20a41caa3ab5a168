"""A system's grade sheet: the class, and the columns that take grades."""

import re
from fractions import Fraction

from judge.model import Record

Cells = tuple[str, ...]

TITLE_ROWS = 30  # the most rows above a header
NUMBER = re.compile(r"[0-9][0-9.,]{0,20}")

_AS_SPREADSHEETS_WRITE = re.compile(r"'?([0-9]+|[0-9]{1,3}(?:[,\xa0\u202f][0-9]{3})+)(?:[.,]00?)?")


class Enrolled(Record, frozen=True):
    id: str  # empty in a list of names
    name: str
    other_ids: tuple[str, ...] = ()


class Column(Record, frozen=True):
    """An assignment."""

    index: int
    title: str
    points: Fraction  # 0 if it cannot be filled with points


class Sheet(Record, frozen=True):
    system: str
    header: Cells
    rows: list[Cells]  # one for each student, as the system wrote it
    students: list[Enrolled]  # in the same order
    key: int  # the column by which the system knows a row
    columns: list[Column]


def plain_id(cell: str) -> str:
    """Without what a spreadsheet adds to a number, or people add to keep it from being one."""
    text = cell.strip()
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    number = _AS_SPREADSHEETS_WRITE.fullmatch(text)
    return re.sub(r"\D", "", number[1]) if number else text


def amount(cell: str) -> Fraction:
    """A number whose last mark is the decimal one, or 0."""
    if not NUMBER.fullmatch(text := cell.strip()):
        return Fraction(0)
    return Fraction(re.sub(r"\.(?=.*\.)", "", text.replace(",", ".")))


def full_name(given: str, family: str) -> str:
    given, family = given.strip(), family.strip()
    return family + given if re.fullmatch("[\u4e00-\u9fff]+", family + given) else f"{given} {family}".strip()
