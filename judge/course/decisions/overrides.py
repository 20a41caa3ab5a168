"""overrides.csv: the teacher's decisions."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.course.deadlines import Deadline, read_deadline
from judge.course.gradebook.holding import MARK
from judge.course.gradebook.marks import rubric_of
from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.owners import Directory
from judge.course.intake.tables import MaybePercent, cell, readings
from judge.model import IGNORE, Assignment, Decision, Override
from judge.model.decision import ABOUT_THE_WORK, Kind
from judge.support.errors import InputError
from judge.support.filenames import squash
from judge.support.messages import Message
from judge.support.text import known_encoding, printable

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
    "encoding": ("encoding", "编码"),
    "withdraw": ("withdraw", "withdrawn", "撤回"),
    "excuse": ("excuse", "excused", "免交"),
    "group": ("group", "组"),
    "answer": ("answer", "答复"),
}
_ANSWERS = {"right": "right", "对": "right", "wrong": "wrong", "错": "wrong"}
_GROUP = re.compile(r"g[0-9a-f]{8}")
_NUMBER = r"((?:\d{1,3}(?:[.,]\d*)?|[.,]\d+)(?:E[-+]\d\d)?)"
_SCORE = re.compile(rf"\+?{_NUMBER} ?%?")
_ADJUST = re.compile(rf"([-+−–]?) ?{_NUMBER} ?(%?)")
_DAYS = re.compile(r"(\d{1,4})(?:[.,]0*)?")
# The ' by which text is kept from being a spreadsheet's formula, here and by the pages.
_GUARD = re.compile(r"""(^|[;\r\n])'(?='*[ "]*[-=+@＝＋－＠])""")
_TERMS = re.compile(r"(?<=[\d%]) +(?=[-+−–])")


class Said(NamedTuple):
    """A decision that a file holds."""

    where: Message
    decision: Decision


class Names(NamedTuple):
    """What a row may call things."""

    students: Sequence[Directory[str]]  # the first that knows the name decides
    matcher: ProblemMatcher
    problems: Sequence[str]
    deadline: Deadline | None
    rubrics: Mapping[str, Mapping[str, Fraction]] = {}  # by problem

    @property
    def criteria(self) -> list[str]:
        return list(dict.fromkeys(name for rubric in self.rubrics.values() for name in rubric))


def checked_rubrics(
    settings: Assignment, problems: Sequence[str], where: Path | str
) -> dict[str, dict[str, Fraction]]:
    """By problem. Each criterion must be fit to head a column."""
    for name, own in settings.rubric.items():
        if isinstance(own, dict) and name not in problems:
            raise InputError("{}: rubric: {} is not one of {}", where, printable(name), ", ".join(problems))
    rubrics = {problem: rubric_of(problem, settings) for problem in problems}
    taken = {"", *map(squash, Override.__struct_fields__), *_HEADINGS["student"]}
    for name in dict.fromkeys(name for rubric in rubrics.values() for name in rubric):
        if squash(name) in taken:
            raise InputError(
                "{}: rubric: '{}' could be taken for another column of overrides.csv; rename it",
                *(where, printable(name)),
            )
        taken.add(squash(name))
    for problem, rubric in rubrics.items():
        if sum(rubric.values()) > 100:
            raise InputError("{}: rubric: the criteria of {} add up to more than 100", where, problem)
    return rubrics


def read_overrides(files: Mapping[str, Path], names: Names) -> list[Said]:
    """`files` are by the name under which each is the author of its decisions."""
    found: dict[object, list[Said]] = {}
    for author, path in files.items():
        for number, cells in _rows(path, names.criteria):
            where = _place(path, number)
            for decision in _decisions(where, cells, names):
                _add(Said(where, replace(decision, author=author)), found)
    return [said for same in found.values() for said in same]


def _add(said: Said, found: dict[object, list[Said]]) -> None:
    """Adjustments add up. A row that repeats another, with a mark, confirms it."""
    where, new = said
    key: tuple[object, ...] = new.student, new.problem, new.kind, new.group, new.criterion
    is_counted = new.kind in ("adjust", "withdraw")  # a second one does more than the first
    if new.adds_up:
        key += new.value, is_counted and MARK.sub("", new.reason).strip()
    same = found.setdefault(key, [])
    if same and same[0].decision.value != new.value:
        if new.group:
            raise InputError("{}: contradicts {}, for the same group", where, same[0].where)
        raise InputError("{}: contradicts {}, for the same student and problem", where, same[0].where)
    marks = "".join(MARK.findall(new.reason))
    if not same or (is_counted and (not marks or new.row == same[-1].decision.row)):
        same.append(said)
    elif marks:
        same[:] = [Said(at, replace(old, reason=f"{old.reason} {marks.strip()}".strip())) for at, old in same]


def _decisions(where: Message, written: dict[str, str], names: Names) -> list[Decision]:
    """There are none in a row that only names a student, as in a class list that is being filled in."""
    cells = dict.fromkeys(_HEADINGS, "") | written
    if cells["answer"] and not cells["student"]:
        return [_answer(where, cells, tuple(written.items()))]
    if cells["answer"] and _GROUP.fullmatch(cells["group"].lower()):
        raise InputError("{}: an answer is for the whole group, so leave the student empty", where)
    others = [heading for heading, text in cells.items() if text and heading not in _HEADINGS]
    given = {key for key in _HEADINGS if cells[key]} - {"student", "problem", "group", "answer"}
    marks = {name: cells[name] for name in names.criteria if cells.get(name)}
    given |= marks.keys()
    if not given and all(squash(heading) in ("name", "姓名") for heading in others):
        return []
    values: dict[Kind, list[str]] = {
        "withdraw": [cells["file"]] if _yes(where, "withdraw", cells["withdraw"]) else [],
        "excuse": _yes(where, "excuse", cells["excuse"]),
        "due": [extension_in(where, cells["due"], names.deadline)] if cells["due"] else [],
        "file": [cells["file"]] if cells["file"] and not cells["withdraw"] else [],
        "score": _score(where, cells["score"]),
        "days_late": _days(where, cells["days_late"]),
        "adjust": _adjustments(where, cells["adjust"]),
        "comment": [cells["comment"].replace("\r\n", "\n")] if cells["comment"] else [],
        "accept": _yes(where, "accept", cells["accept"]),
        "encoding": _encoding(where, cells["encoding"]),
        "mark": list(marks),
    }
    is_only_problem = len(names.problems) == 1
    needs_problem = any(values[kind] for kind in ABOUT_THE_WORK if kind != "days_late" or is_only_problem)
    problem = (
        _problem(where, cells["problem"], names.matcher, names.problems)
        if cells["problem"] or needs_problem
        else ""
    )
    student = (
        _student(where, cells["student"], names.students) if cells["student"] or problem != IGNORE else ""
    )
    if problem == IGNORE and given - {"reason"} != {"file"}:
        raise InputError("{}: to ignore a file, name the file and give no score", where)
    if not given - {"reason"}:
        raise InputError("{}: gives neither a file nor a score, nor any other decision", where)
    if values["excuse"] and problem and not is_only_problem:
        raise InputError("{}: `excuse` is for the whole assignment, so leave the problem empty", where)
    is_for_all = {"excuse", "withdraw"} if list(names.problems) == [problem] else {"excuse"}
    row = tuple(written.items())
    found = [
        Decision(student, "" if kind in is_for_all else problem, kind, value, cells["reason"], row=row)
        for kind, own in values.items()
        for value in own
        if kind != "mark"
    ]
    for name, text in marks.items() if problem in names.rubrics else ():
        if name not in names.rubrics[problem]:
            raise InputError("{}: {} is not in the rubric of {}", where, name, problem)
        points = read_points(where, text, names.rubrics[problem][name])
        found.append(Decision(student, problem, "mark", points, cells["reason"], row=row, criterion=name))
    return found


def _answer(where: Message, cells: dict[str, str], row: tuple[tuple[str, str], ...]) -> Decision:
    group, answer = cells["group"].lower(), _ANSWERS.get(squash(cells["answer"]))
    if not _GROUP.fullmatch(group):
        raise InputError("{}: the group '{}' is not like g1a2b3c4d", where, printable(cells["group"]))
    if not answer:
        raise InputError("{}: the answer '{}' must be right or wrong", where, printable(cells["answer"]))
    if any(cells[key] for key in _HEADINGS.keys() - {"group", "answer", "problem", "reason"}):
        raise InputError("{}: a row with an answer can hold no other decision", where)
    return Decision("", "", "answer", answer, cells["reason"], row=row, group=group)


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


def _student(where: Message, text: str, directories: Sequence[Directory[str]]) -> str:
    found = [each.by_id(text) for each in directories] + [each.by_name(text) for each in directories]
    fits = next(filter(None, found), [])
    if not fits:
        raise InputError("{}: the student '{}' is not in the download or roster", where, printable(text))
    if len(fits) > 1:
        first, second = map(printable, fits[:2])
        raise InputError(
            "{}: the student '{}' fits {} and {}; give the id", where, printable(text), first, second
        )
    return fits[0]


def _rows(path: Path, criteria: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's number, and its cells by column. A criterion such as `comments` keeps its own column."""
    own = {name: (squash(name),) for name in criteria}
    headings = {key: tuple(n for n in names if (n,) not in own.values()) for key, names in _HEADINGS.items()}
    is_blank = True
    for rows in readings(path, typed=True):
        filled = [(number, row) for number, row in enumerate(rows, 1) if squash("".join(row))]
        is_blank &= not filled
        for top, (_, header) in enumerate(filled):
            titles = [squash(title) for title in header]
            keys = {
                titles.index(title): key
                for key, names in (headings | own).items()
                for title in [name for name in names if name in titles][:1]
            }
            is_whole = len(keys) == len(header) and top == 0
            named = set(keys.values())
            decides = is_whole or named - {"student", "problem", "group"}
            if {"group", "answer"} <= named or ("student" in named and decides):
                columns = [
                    keys.get(index)
                    or (title if title not in ("", *_HEADINGS, *own) else f"{title}#{index + 1}")
                    for index, title in enumerate(map(str.strip, header))
                ]
                for number, row in filled[top + 1 :]:
                    yield number, _cells(_place(path, number), row, columns)
                return
    if not is_blank:
        raise InputError(
            "{}: needs the header row, with `student` and at least one of {}",
            path,
            ", ".join(list(_HEADINGS)[2:]),
        )


def _cells(where: Message, row: tuple[str, ...], columns: list[str]) -> dict[str, str]:
    """A confirming row has commas whatever the file's separator, and its mark even if no column is for it."""
    if len(row) == 1 and MARK.search(row[0]):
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
    if surplus and ("reason" in columns or not MARK.fullmatch(surplus)):
        raise InputError(
            "{}: has more cells than the header; put quotes round text that holds a comma", where
        )
    return cells | {"reason": surplus} if surplus else cells


def extension_in(where: Message, text: str, deadline: Deadline | None) -> str:
    """Unless it names a zone, it is in the deadline's."""
    extension = read_deadline(text, where, deadline.zone if deadline else None)
    if deadline and extension.is_before(deadline):
        raise InputError(
            "{}: the extension {} is before the deadline {}; correct it or delete it",
            where,
            str(extension),
            str(deadline),
        )
    return str(extension)


def _yes(where: Message, column: str, text: str) -> list[str]:
    if text and squash(text) not in ("yes", "y", "true", "1", "x", "是"):
        raise InputError("{}: {} '{}' must be yes, or be left empty", where, column, printable(text))
    return ["yes"] if text else []


def _encoding(where: Message, text: str) -> list[str]:
    try:
        return [known_encoding(text)] if text else []
    except InputError as error:
        raise InputError("{}: {}", where, error.message) from None


def _days(where: Message, text: str) -> list[str]:
    if not text:
        return []
    if not (match := _DAYS.fullmatch(unicodedata.normalize("NFKC", text))):
        raise InputError("{}: days_late '{}' is not a whole number of days", where, printable(text))
    return [str(int(match[1]))]


def _adjustments(where: Message, text: str) -> list[str]:
    return [_adjustment(where, term) for term in _TERMS.split(text) if term]


def _adjustment(where: Message, text: str) -> str:
    """With its sign, which a spreadsheet drops from +5."""
    match = _ADJUST.fullmatch(unicodedata.normalize("NFKC", text))
    if not match or (size := float(match[2].replace(",", "."))) > 100:
        raise InputError("{}: adjust '{}' is not like +5, -10 or -10%, up to 100", where, printable(text))
    return f"{'+' if match[1] in ('', '+') else '-'}{size:.15g}{match[3]}"


def values_in(where: Message, kind: Kind, text: str) -> list[str]:
    """Of a form's field, read as that column is."""
    return {"score": _score, "adjust": _adjustments, "days_late": _days, "encoding": _encoding}[kind](
        where, text
    )


def read_points(where: Message, text: str, most: Fraction) -> str:
    match = re.fullmatch(_NUMBER, unicodedata.normalize("NFKC", text))
    if not match or Fraction(points := f"{float(match[1].replace(',', '.')):.15g}") > most:
        raise InputError("{}: '{}' is not a number from 0 to {}", where, printable(text), f"{float(most):g}")
    return points


def _score(where: Message, text: str) -> list[str]:
    if not text:
        return []
    match = _SCORE.fullmatch(unicodedata.normalize("NFKC", text))
    if not match or (score := float(match[1].replace(",", "."))) > 100:
        raise InputError("{}: the score '{}' is not a number from 0 to 100", where, printable(text))
    return [f"{score:.15g}"]
