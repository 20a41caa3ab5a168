"""overrides.csv: the teacher's decisions."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from judge.course.deadlines import Deadline, read_deadline
from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.owners import Directory
from judge.course.intake.tables import MaybePercent, cell, readings
from judge.model import File, Override
from judge.support.errors import InputError
from judge.support.filenames import squash
from judge.support.messages import Message
from judge.support.text import printable

_HEADINGS = {
    "student": ("student", "studentid", "id", "学生", "学号"),
    "problem": ("problem", "题目"),
    "file": ("file", "文件"),
    "score": ("score", "grade", "分数", "成绩"),
    "reason": ("reason", "原因", "理由", "备注"),
    "due": ("due", "extension", "deadline", "截止时间", "延期"),
    "days_late": ("dayslate", "迟交天数"),
    "adjust": ("adjust", "adjustment", "加减分", "调整"),
    "comment": ("comment", "comments", "评语"),
    "accept": ("accept", "接受"),
}
_NUMBER = r"((?:\d{1,3}(?:[.,]\d*)?|[.,]\d+)(?:E[-+]\d\d)?)"
_SCORE = re.compile(rf"\+?{_NUMBER} ?%?")
_ADJUST = re.compile(rf"([-+−–]?) ?{_NUMBER} ?(%?)")
_DAYS = re.compile(r"(\d{1,4})(?:[.,]0*)?")
# The ' by which text is kept from being a spreadsheet's formula, here and by the pages.
_GUARD = re.compile(r"""(^|[;\r\n])'(?='*[ "]*[-=+@＝＋－＠])""")
_MARK = re.compile(r"\[work [0-9a-f]{6}\]")

IGNORE = "ignore"  # in place of a problem: the row dismisses its file


class OverrideRow(NamedTuple):
    where: Message
    override: Override
    columns: list[str]  # the file's: a field of Override, or else the teacher's own heading

    def confirming(self, mark: str) -> str:
        """The same row as a line to add to the file, with the mark in its reason."""
        cells = asdict(self.override) | dict(self.override.others)
        cells["reason"] = f"{_MARK.sub('', self.override.reason).strip()} {mark}".strip()
        cells["score"] = None if cells["score"] is None else f"{cells['score']:.15g}"
        line = io.StringIO()
        extra = [] if "reason" in self.columns else [mark]
        csv.writer(line).writerow([*map(cells.get, self.columns), *extra])
        return line.getvalue().strip()


def read_overrides(
    path: Path,
    students: Directory[str],
    matcher: ProblemMatcher,
    problems: Sequence[str],
    deadline: Deadline | None,
) -> list[OverrideRow]:
    """With the students' and problems' own ids. Rows for one student and problem are joined into one."""
    found: dict[tuple[str, ...], tuple[int, OverrideRow]] = {}
    for number, columns, cells in _rows(path):
        where = _place(path, number)
        if override := _override(where, cells, students, matcher, problems, deadline):
            key = override.student, override.problem, override.file if override.problem == IGNORE else ""
            if key in found:
                override = _joined(where, override, found[key][1].override, found[key][0])
            found[key] = number, OverrideRow(where, override, columns)
    return [row for _, row in found.values()]


def _override(
    where: Message,
    cells: dict[str, str],
    students: Directory[str],
    matcher: ProblemMatcher,
    problems: Sequence[str],
    deadline: Deadline | None,
) -> Override | None:
    """None for a row that only names a student, as in a class list that is being filled in."""
    others = tuple((heading, text) for heading, text in cells.items() if text and heading not in _HEADINGS)
    given = {key for key in _HEADINGS if cells[key]} - {"student", "problem"}
    if not given and all(squash(heading) in ("name", "姓名") for heading, _ in others):
        return None
    needs_problem = cells["problem"] or given & {"file", "score", "adjust", "accept"}
    is_only_problems = len(problems) == 1 and "days_late" in given
    problem = (
        _problem(where, cells["problem"], matcher, problems) if needs_problem or is_only_problems else ""
    )
    student = _student(where, cells["student"], students) if cells["student"] or problem != IGNORE else ""
    if problem == IGNORE and given - {"reason"} != {"file"}:
        raise InputError("{}: to ignore a file, name the file and give no score", where)
    if not given - {"reason"}:
        raise InputError("{}: gives neither a file nor a score, nor due, days_late, adjust or comment", where)
    return Override(
        student,
        problem,
        cells["file"],
        _score(where, cells["score"]),
        cells["reason"],
        cells["due"] and _extension(where, cells["due"], deadline),
        _days(where, cells["days_late"]),
        _adjustment(where, cells["adjust"]),
        cells["comment"].replace("\r\n", "\n"),
        _acceptance(where, cells["accept"]),
        others,
    )


def _joined(where: Message, row: Override, earlier: Override, earlier_number: int) -> Override:
    """They must not contradict each other. Of two reasons, the later counts."""
    old, new = (
        {key: value for key, value in asdict(each).items() if value not in ("", None, ())}
        for each in (earlier, row)
    )
    if any(old[key] != new[key] for key in (old.keys() & new.keys()) - {"reason", "others"}):
        raise InputError("{}: is for the same student and problem as row {}", where, earlier_number)
    return replace(earlier, **new)


def _problem(where: Message, text: str, matcher: ProblemMatcher, problems: Sequence[str]) -> str:
    if problem := problems[0] if len(problems) == 1 and not text else matcher.exactly(text):
        return problem
    if squash(text) in (IGNORE, "忽略"):
        return IGNORE
    if not text:
        raise InputError(
            "{}: the problem must be filled in, since there are several: {}", where, ", ".join(problems)
        )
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


def _rows(path: Path) -> Iterator[tuple[int, list[str], dict[str, str]]]:
    """Each row's number, the file's columns, and the row's cells by column."""
    is_blank = True
    for rows in readings(path, typed=True):
        filled = [(number, row) for number, row in enumerate(rows, 1) if squash("".join(row))]
        is_blank &= not filled
        for top, (_, header) in enumerate(filled):
            titles = [squash(title) for title in header]
            keys = {
                titles.index(title): key
                for key, names in _HEADINGS.items()
                for title in [name for name in names if name in titles][:1]
            }
            is_whole = len(keys) == len(header) and top == 0
            if "student" in keys.values() and (is_whole or set(keys.values()) - {"student", "problem"}):
                columns = [
                    keys.get(index) or (title if title not in ("", *_HEADINGS) else f"{title}#{index + 1}")
                    for index, title in enumerate(map(str.strip, header))
                ]
                for number, row in filled[top + 1 :]:
                    yield number, columns, _cells(_place(path, number), row, columns)
                return
    if not is_blank:
        raise InputError("{}: needs the header row student,problem,file,score,reason", path)


def _cells(where: Message, row: tuple[str, ...], columns: list[str]) -> dict[str, str]:
    """A confirming row has commas whatever the file's separator, and its mark even if no column is for it."""
    if len(row) == 1 and _MARK.search(row[0]):
        row = tuple(next(csv.reader(row)))
    for column, text in zip(columns, row, strict=False):
        if column in ("score", "adjust") and isinstance(text, MaybePercent):
            raise InputError(
                "{}: the number {} may be points or a percentage; format its cell as text, and type it again",
                where,
                str(text),
            )
    cells = {column: _GUARD.sub(r"\1", cell(row, index)) for index, column in enumerate(columns)}
    surplus = "".join(row[len(columns) :]).strip()
    if surplus and ("reason" in columns or not _MARK.fullmatch(surplus)):
        raise InputError(
            "{}: has more cells than the header; put quotes round text that holds a comma", where
        )
    return dict.fromkeys(_HEADINGS, "") | {"reason": surplus} | cells


def _extension(where: Message, text: str, deadline: Deadline | None) -> str:
    """Unless it names a zone, it is in the deadline's."""
    extension = read_deadline(text, where, deadline.zone if deadline else None)
    if deadline and extension.days_late(deadline.minute.replace(tzinfo=deadline.zone)):
        raise InputError(
            "{}: the extension {} is before the deadline {}; correct it or delete it",
            where,
            str(extension),
            str(deadline),
        )
    return str(extension)


def _acceptance(where: Message, text: str) -> str:
    if text and squash(text) not in ("yes", "y", "true", "1", "x", "是"):
        raise InputError("{}: accept '{}' must be yes, or be left empty", where, printable(text))
    return text and "yes"


def _days(where: Message, text: str) -> int | None:
    if not text:
        return None
    if not (match := _DAYS.fullmatch(unicodedata.normalize("NFKC", text))):
        raise InputError("{}: days_late '{}' is not a whole number of days", where, printable(text))
    return int(match[1])


def _adjustment(where: Message, text: str) -> str:
    """With its sign, which a spreadsheet drops from +5."""
    if not text:
        return ""
    match = _ADJUST.fullmatch(unicodedata.normalize("NFKC", text))
    if not match or (size := float(match[2].replace(",", "."))) > 100:
        raise InputError("{}: adjust '{}' is not like +5, -10 or -10%, up to 100", where, printable(text))
    return f"{'+' if match[1] in ('', '+') else '-'}{size:.15g}{match[3]}"


def _score(where: Message, text: str) -> float | None:
    if not text:
        return None
    match = _SCORE.fullmatch(unicodedata.normalize("NFKC", text))
    if not match or (score := float(match[1].replace(",", "."))) > 100:
        raise InputError("{}: the score '{}' is not a number from 0 to 100", where, printable(text))
    return score
