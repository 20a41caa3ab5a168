"""Moodle: a zip of NAME_ID_assignsubmission_KIND, and the offline grading worksheet in any language."""

import html
import re
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from pathlib import Path

from judge.course.systems.dates import read_date
from judge.course.systems.feedback import Feedback, FeedbackFiles, unreturned
from judge.course.systems.node import Node
from judge.course.systems.sheet import NUMBER, Cells, Column, Enrolled, Sheet, amount
from judge.course.systems.system import MAX_PAGE, System, pasted
from judge.course.systems.upload import Totals, Upload, Verbatim, filled
from judge.model import Attempt, Student
from judge.support.filenames import squash
from judge.support.messages import NOTHING, Message
from judge.support.text import printable

# The default group has no id.
_ENTRY = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?", re.S
)
_TEXT_BOX = "onlinetext.html"
_NOT_IN_FILE_NAMES = re.compile(r"""[&<>"`|':\\/]""")
_IDENTIFIER = re.compile(r"(?P<word>\D{2,})(?P<id>\d+)")
_LAST_MODIFIED = re.compile(r"[(（]\D+[)）]")
_TIME = re.compile(r"-|.{0,60}(\d:\d\d|\d{4}.{0,20} \d\d?\D{1,3}\d\d).{0,40}")
_SUMMARY = re.compile(r"(<br>)?⟦.*⟧", re.S)  # the brackets tell the judge's words from the teacher's

_TICK = Message(
    "If Moodle already has a grade or feedback for anyone, tick 'Allow updating records that have been "
    "modified more recently in Moodle than in the spreadsheet' when you upload, or it skips their rows."
)
_NO_ZIP = Message(
    "No zip of feedback was written: in a group assignment, Moodle could give a page to another group. "
    "Send the pages by hand."
)


class Moodle(System):
    name = "moodle"
    has_own_ids = True
    knows_times = True
    takes_times_from_sheet = True
    takes_feedback = "pages"

    def bytes_needed(self, name: str) -> int:
        return MAX_PAGE if name.endswith(_TEXT_BOX) else 0

    def read_download(self, folder: Node, sheet: Sheet | None) -> list[Attempt]:
        attempts: dict[Student, Attempt] = {}
        for node in folder.children:
            if entry := _ENTRY.fullmatch(node.name):
                student = _owner(entry)
                attempt = attempts.setdefault(student, Attempt(student, knows_id=False))
                for file in node.renamed(entry["file"]) if entry["file"] else node.content:
                    is_typed = entry["kind"] == "onlinetext" and file.parts == (_TEXT_BOX,)
                    attempt.files += pasted([file]) if is_typed else [file]
        if not sheet:
            return list(attempts.values())
        owners = _members(attempts, sheet) or _participants(attempts, sheet)
        times = _times_of_submission(sheet)
        return [
            Attempt(owner, list(attempt.files), submitted_at=times.get(owner.id, ""), knows_id=False)
            for student, attempt in attempts.items()
            for owner in owners.get(student, [Student("")])
        ]

    def read_sheet(self, header: Cells, body: list[Cells]) -> Sheet | None:
        """Each identifier is one word and a number, and "Last modified (grade)" holds times or dashes."""
        identifiers = [found for row in body if (found := _IDENTIFIER.fullmatch(row[0].strip()))]
        words = {found["word"] for found in identifiers}
        if len(header) < 3 or len(identifiers) < len(body) or len(words) != 1:
            return None
        cells = [{cell.strip() for cell in column} for column in zip(*body, strict=True)]
        columns = _grade_column(header, cells)
        dates = [cells[i] - {""} for i in _time_columns(header)]
        has_times = any(column and all(map(_TIME.fullmatch, column)) for column in dates)
        if not (has_times or (dates and columns) or words == {"Participant "}):
            return None
        # With anonymous marking the second column is a status, which repeats.
        is_named = header[1] != "Status" and len(cells[1]) * 2 > len(body)
        students = [
            Enrolled(found["id"], row[1].strip() if is_named else "", (found[0],))
            for found, row in zip(identifiers, body, strict=True)
        ]
        return Sheet(self.name, header, body, students, 0, columns)

    def upload(self, totals: Totals, sheet: Sheet | None) -> Upload:
        if not sheet:
            return _without_worksheet(totals)
        if len(sheet.columns) != 1:
            advice = Message(
                "No Moodle sheet was written, because the worksheet shows no maximum grade; "
                "pass it as Moodle made it, for an assignment that is graded in points."
            )
            return Upload(advice=advice)
        [column] = sheet.columns
        # Only what Moodle reads goes back: a student's online text could break its reading of the file.
        modified = _time_columns(sheet.header)[-1:]
        comments = [len(sheet.header) - 1] if _has_comments(sheet) else []
        headings = [Verbatim(sheet.header[index]) for index in (0, column.index, *modified, *comments)]
        table: list[list[str | Fraction]] = [[*headings]]
        for student, row in zip(sheet.students, sheet.rows, strict=True):
            if student.id in totals.scores:
                summary = totals.summaries.get(student.id, "")
                cells: list[str | Fraction] = [row[0], totals.scaled(student.id, column.points)]
                cells += [Verbatim("-") if row[index] == "-" else row[index] for index in modified]
                # PHP takes a backslash before a quote for an escape. The cell is HTML, which has another way.
                cells += [Verbatim(_with_summary(row[i], summary).replace("\\", "&#92;")) for i in comments]
                table.append(cells)
        return Upload(table, filled(column, len(totals.scores) - (len(table) - 1), _TICK))

    def feedback(
        self, feedback: Sequence[Feedback], sheet: Sheet | None, paths: Sequence[str]
    ) -> FeedbackFiles:
        if feedback and _is_for_groups(feedback, sheet, paths):
            return FeedbackFiles(advice=_NO_ZIP)
        ids = [student.id for student in sheet.students] if sheet else [each.student.id for each in feedback]
        known = set(filter(str.isdecimal, ids))
        files: dict[str, bytes | Path] = {
            f"{_file_label(student)}_{student.id}_assignsubmission_file_feedback.html": each.page
            for each in feedback
            if (student := each.student).id in known
        }
        lacking = [each.student for each in feedback if each.student.id not in known]
        return FeedbackFiles(files, unreturned(lacking) if files else NOTHING)

    def clicks_for_grades(self, file: str) -> list[Message]:
        return [
            Message(
                "In the assignment's settings, under Feedback types, tick Feedback comments, "
                "Feedback files and Offline grading worksheet."
            ),
            Message("On the list of submissions, choose Upload grading worksheet, and upload {}.", file),
        ]

    def clicks_for_feedback(self, file: str) -> list[Message]:
        return [
            Message("After the grades, choose Upload multiple feedback files in a zip, and upload {}.", file)
        ]


def _owner(entry: re.Match[str]) -> Student:
    return Student(entry["id"] or entry["name"], entry["name"])


def _is_for_groups(feedback: Sequence[Feedback], sheet: Sheet | None, paths: Sequence[str]) -> bool:
    """Newer releases then take the number in a file's name for a group's, and older ones for a person's."""
    if not sheet:
        return any(each.student.id == each.student.name for each in feedback)  # the default group
    entries = (_ENTRY.fullmatch(part) for path in paths for part in path.split("/"))
    return "Group" in sheet.header or bool(_members({_owner(entry) for entry in entries if entry}, sheet))


def _time_columns(header: Cells) -> list[int]:
    """Those headed "Last modified (submission)", where students hand anything in, and "(grade)"."""
    return [index for index in range(2, len(header)) if _LAST_MODIFIED.search(header[index])]


def _times_of_submission(sheet: Sheet) -> dict[str, str]:
    """By participant. A time that cannot be read stays as it is written, so that the teacher is shown it."""
    after = sheet.columns[0].index if sheet.columns else 0
    columns = [index for index in _time_columns(sheet.header) if index > after]
    if len(columns) < 2 and not (columns and "submission" in sheet.header[columns[0]]):
        return {}
    cells = {s.id: row[columns[0]].strip() for s, row in zip(sheet.students, sheet.rows, strict=True)}
    return {id: str(read_date(cell) or cell) for id, cell in cells.items() if cell != "-"}


def _has_comments(sheet: Sheet) -> bool:
    """The column "Feedback comments" follows the time of the grade, if the assignment takes any."""
    return _time_columns(sheet.header)[-1:] == [len(sheet.header) - 2]


def _with_summary(feedback: str, summary: str) -> str:
    """The cell is HTML. What the teacher wrote there stays, and an earlier summary goes."""
    if not summary:
        return feedback
    lines = html.escape(summary, quote=False).replace("\n", "<br>")
    # Where a spreadsheet splits rows at semicolons, what follows one must not start a formula.
    lines = re.sub(r";(?=[ \"]*[-=+@＝＋－＠])", ";\u2060", lines)
    return "<br>".join(filter(None, [_SUMMARY.sub("", feedback).rstrip(), f"⟦{lines}⟧"]))


def _file_label(student: Student) -> str:
    """Moodle reads the id after the first "_", and passes over a name that starts with "." or "~"."""
    return _in_file_name(printable(student.name))[:60].lstrip(".~ ") or "Participant"


def _grade_column(header: Cells, cells: list[set[str]]) -> list[Column]:
    """It stands before "Maximum Grade", which is one number all the way down, and is followed by words."""
    return [
        Column(index - 1, header[index - 1].strip(), amount(*cells[index]))
        for index in range(2, len(cells) - 1)
        if len(cells[index]) == 1
        and amount(*cells[index])
        and all(map(NUMBER.fullmatch, cells[index - 1] - {""}))
        and not any(map(NUMBER.fullmatch, cells[index + 1]))
    ]


def _members(folders: Collection[Student], sheet: Sheet) -> dict[Student, list[Student]]:
    """For a group assignment, each folder's members. Its number is the group's, and means nothing to us.

    The column of groups is the nearest before the grades that holds a folder's name.
    """
    end = sheet.columns[0].index if sheet.columns else len(sheet.header)
    names = Counter(_in_file_name(folder.name) for folder in folders)
    for column in [sheet.header.index("Group")] if "Group" in sheet.header else reversed(range(2, end)):
        groups: dict[str, list[Student]] = {}
        for student, row in zip(sheet.students, sheet.rows, strict=True):
            groups.setdefault(_in_file_name(row[column]), []).append(Student(student.id, student.name))
        found = {
            folder: name for folder in folders if (name := _in_file_name(folder.name)) and name in groups
        }
        if found:
            # Two groups of one name cannot be told apart.
            return {
                folder: groups[name] if names[name] == 1 else [Student("")] for folder, name in found.items()
            }
    return {}


def _participants(folders: Collection[Student], sheet: Sheet) -> dict[Student, list[Student]]:
    """A folder whose number the worksheet gives to someone else is a group's, or another assignment's."""
    # With anonymous marking a folder bears the identifier's word, in place of a name.
    rows = {student.id: student for student in sheet.students if student.name}

    def is_anothers(folder: Student) -> bool:
        row = rows.get(folder.id)
        words = re.findall(r"[^\W\d]+", f"{row.name} {row.other_ids[0]}") if row else []
        return bool(words) and not any(squash(word) in squash(folder.name) for word in words)

    return {folder: [folder] for folder in folders if not is_anothers(folder)}


def _in_file_name(group: str) -> str:
    return " ".join(_NOT_IN_FILE_NAMES.sub("", group).replace("_", " ").split())


def _without_worksheet(totals: Totals) -> Upload:
    known = [id for id in totals.scores if id.isdecimal()]
    if any(id == totals.names[id] for id in totals.scores):  # the default group, so the ids are groups'
        advice = Message("No Moodle sheet was written; for groups, pass the grading worksheet as --roster.")
        return Upload(advice=advice)
    table: list[list[str | Fraction]] = [["Identifier", "Full name", "Grade", "Last modified (grade)"]]
    table += [[f"Participant {id}", totals.names[id], totals.scores[id], Verbatim("-")] for id in known]
    limit = Message(
        "The Moodle sheet fits only an individual assignment out of 100 on a site in English; "
        "for any other, pass its grading worksheet as --roster."
    )
    return Upload(
        table, filled(Column(2, "Grade", Fraction(100)), len(totals.scores) - len(known), limit, _TICK)
    )
