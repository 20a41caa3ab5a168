"""overrides.csv: the teacher's decisions."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.errors import InputError
from judge.filenames import squash
from judge.intake.matching import Matcher
from judge.intake.owners import Directory
from judge.intake.tables import cell, readings
from judge.messages import Message
from judge.model import File, Override
from judge.text import printable

_HEADINGS = {
    "student": ("student", "studentid", "id", "学生", "学号"),
    "problem": ("problem", "题目"),
    "file": ("file", "文件"),
    "score": ("score", "grade", "分数", "成绩"),
    "reason": ("reason", "原因", "理由", "备注"),
}
_SCORE = re.compile(r"\+?((?:\d{1,3}(?:[.,]\d*)?|[.,]\d+)(?:E[-+]\d\d)?) ?%?")


IGNORE = "ignore"  # in place of a problem: the row dismisses its file

Row = tuple[Message, Override]  # its place, for messages, and its decision


def read_overrides(
    path: Path, students: Directory[str], matcher: Matcher, problems: Sequence[str]
) -> list[Row]:
    """With the students' and problems' own ids. Of rows that differ only in `reason`, the last counts."""
    found: dict[tuple[str, ...], tuple[int, Override]] = {}
    for number, row in _rows(path):
        where = _place(path, number)
        problem = _problem(where, row["problem"], matcher, problems)
        student = _student(where, row["student"], students) if row["student"] or problem != IGNORE else ""
        if problem == IGNORE and (row["score"] or not row["file"]):
            raise InputError("{}: to ignore a file, name the file and give no score", where)
        if not (row["file"] or row["score"]):
            raise InputError("{}: gives neither a file nor a score", where)
        override = Override(student, problem, row["file"], _score(where, row["score"]), row["reason"])
        key = student, problem, override.file if problem == IGNORE else ""
        first, other = found.get(key, (number, override))
        if replace(other, reason=override.reason) != override:
            raise InputError("{}: is for the same student and problem as row {}", where, first)
        found[key] = number, override
    return [(_place(path, number), override) for number, override in found.values()]


def _problem(where: Message, text: str, matcher: Matcher, problems: Sequence[str]) -> str:
    if problem := problems[0] if len(problems) == 1 and not text else matcher.exactly(text):
        return problem
    if squash(text) in (IGNORE, "忽略"):
        return IGNORE
    raise InputError("{}: the problem '{}' is not one of {}", where, printable(text), ", ".join(problems))


def _place(path: Path, number: int) -> Message:
    return Message("{}: row {}", path, number)


def _student(where: Message, text: str, students: Directory[str]) -> str:
    fits = students.by_id(text) or students.by_name(text)
    if not fits:
        raise InputError("{}: the student '{}' is not in the download or roster", where, printable(text))
    if len(fits) > 1:
        first, second = map(printable, fits[:2])
        raise InputError(
            "{}: the student '{}' fits {} and {}; give the id", where, printable(text), first, second
        )
    return fits[0]


def files_called(name: str, files: Sequence[File]) -> list[File]:
    """By the whole path in the download, else by its end or by the name that the student gave."""

    def plain(path: str) -> str:
        return "/" + unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./").casefold()

    return [file for file in files if file.path == name] or [
        file
        for file in files
        if not file.is_folder
        if any(plain(path).endswith(plain(name)) for path in (file.path, "/".join(file.parts)))
    ]


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    is_blank = True
    for rows in readings(path, typed=True):
        filled = [(number, row) for number, row in enumerate(rows, 1) if squash("".join(row))]
        is_blank &= not filled
        for top, (_, header) in enumerate(filled):
            titles = [squash(title) for title in header]
            columns = {
                key: titles.index(t) for key, names in _HEADINGS.items() for t in names[::-1] if t in titles
            }
            if "student" in columns and columns.keys() & {"file", "score"}:
                for number, row in filled[top + 1 :]:
                    if any(map(str.strip, row[len(header) :])):
                        raise InputError(
                            "{}: has more cells than the header; put quotes round text that holds a comma",
                            _place(path, number),
                        )
                    yield number, {key: cell(row, columns.get(key)) for key in _HEADINGS}
                return
    if not is_blank:
        raise InputError("{}: needs the header row student,problem,file,score,reason", path)


def _score(where: Message, text: str) -> float | None:
    if not text:
        return None
    match = _SCORE.fullmatch(unicodedata.normalize("NFKC", text))
    if not match or (score := float(match[1].replace(",", "."))) > 100:
        raise InputError("{}: the score '{}' is not a number from 0 to 100", where, printable(text))
    return score
