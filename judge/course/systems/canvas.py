"""Canvas: a flat zip of NAME_USER_ATTACHMENT_FILE, and the gradebook's export."""

import io
import re
import zipfile
from collections.abc import Collection, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from judge.course.systems.feedback import Feedback, FeedbackFiles, ProgramFeedback, unreturned, with_comments
from judge.course.systems.node import Node
from judge.course.systems.sheet import NUMBER, Cells, Column, Enrolled, Sheet, amount, plain_id
from judge.course.systems.system import MAX_PAGE, System, pasted
from judge.course.systems.upload import Totals, Upload, choices, filled, named_columns, unmatched
from judge.model import Attempt, File, Student
from judge.support.filenames import Parts, is_archive, suffix
from judge.support.messages import NOTHING, Message, joined
from judge.support.text import printable

# A name is in lower case, and keeps its combining marks, which \w would not match.
_NAME = r"[a-z0-9_\x80-\U0010ffff]*?"
_ID = r"[0-9]{1,20}"
_REST = rf"_(?:(?P<attachment>{_ID})_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{{5}}){_REST}", re.S)
_QUIZ = re.compile(rf"(?P<name>{_NAME})(?P<id>{_ID})_question_(?P<question>{_ID}){_REST}", re.S)
_UPLOADS = [  # the second is for a name that ends in a number, as a group's may
    re.compile(rf"(?P<name>{name})(?P<late>_LATE|_late)?_(?P<id>{_ID}){_REST}", re.S)
    for name in (_NAME, rf"{_NAME}_{_ID}")
]
_COPY = re.compile(r"(.+?)-(?:\d\d?|[0-9a-f]{8}-[0-9a-f-]{27})((?:\.tar)?\.\w+)", re.S)
_TEXT_BOX = "text.html"
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)", re.S)
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")  # the test student's name is translated; the login is a hash


class _Entry(NamedTuple):
    """One way to read a name in the download."""

    student: Student
    late: bool
    attachment: int  # 0 for a text box or a link
    parts: Parts  # the name that the student gave


class Canvas(System):
    name = "canvas"
    is_unmistakable = False
    has_own_ids = True
    marks_late = True
    late_policy = Message(
        "These totals already have the late penalty. If the course deducts for late work too (in Grades, "
        "under Settings, Late Policies), set the status of each late submission to None, "
        "or Canvas takes its penalty as well."
    )
    takes_feedback = "sources"

    def bytes_needed(self, name: str) -> int:
        return MAX_PAGE if name.endswith(f"_{_TEXT_BOX}") else 0

    def read_download(self, folder: Node, sheet: Sheet | None) -> list[Attempt]:
        users = {student.id for student in sheet.students} if sheet else set()
        # A folder named with a date would fit too, but Canvas makes no folders.
        files = [node for node in folder.children if node.is_file or is_archive(node.name)]
        found = {node: _readings(node.name, users) for node in files}
        certain = [entries[0].attachment for entries in found.values() if len(entries) == 1]
        usual = max(certain, default=0)
        attempts: dict[str, Attempt] = {}
        for node, entries in found.items():
            if not entries:
                continue
            entry = _likelier(entries, usual)
            attempt = attempts.setdefault(entry.student.id, Attempt(entry.student, knows_id=False))
            if attempt.student != entry.student:
                return []  # a number that follows several names is a year or a problem's, not a user's
            attempt.late |= entry.late
            own = node.renamed(*entry.parts)
            attempt.files += pasted(own) if entry.parts == (_TEXT_BOX,) and not entry.attachment else own
        for attempt in attempts.values():
            attempt.files = [_without_copy_number(file, attempt.files) for file in attempt.files]
        return list(attempts.values())

    def read_sheet(self, header: Cells, body: list[Cells]) -> Sheet | None:
        titles = [title.strip().casefold() for title in header]
        key = titles.index("id") if "id" in titles else 0
        if titles[:key] not in (["student"], ["lastname", "firstname"]) or "section" not in titles[key:]:
            return None
        others = [index for index, title in enumerate(titles) if title.startswith("sis ")]
        people = {}
        for row in body:
            name = ", ".join(filter(None, map(str.strip, row[:key])))
            student = Enrolled(plain_id(row[key]), name, tuple(plain_id(row[index]) for index in others))
            if student.id and not _is_test_student(student):
                people[row] = student
        # The row of points is the one without an id that holds numbers.
        unnamed = (row for row in body if not row[key].strip())
        points = next((row for row in unnamed if any(NUMBER.fullmatch(cell.strip()) for cell in row)), None)
        columns = [
            Column(index, found[1], amount(points[index] if points else ""))
            for index, title in enumerate(header)
            if (found := _ASSIGNMENT.fullmatch(title.strip()))
            # "Current Score (2026)" is a grading period's, and says "(read only)".
            if not (points and points[index].strip().startswith(("(", "（")))
        ]
        return Sheet(self.name, header, list(people), list(people.values()), key, columns)

    def upload(self, totals: Totals, sheet: Sheet | None) -> Upload:
        # An anonymous download has no user ids, and Canvas would fall back on matching names.
        users = [user for user in totals.scores if user.isdecimal()]
        lacking = len(totals.scores) - len(users)
        heading, points = totals.heading, Fraction(100)
        if sheet and (named := named_columns(sheet, totals)):
            # Canvas goes by the title, so a sheet out of 100 would land in one of these all the same.
            if len(named) > 1:
                return Upload(
                    advice=joined([Message("No Canvas sheet was written."), choices(sheet, named)], " ")
                )
            [column] = named
            if not column.points:
                advice = Message(
                    "No Canvas sheet was written, because '{}' is worth no points; "
                    "give it points in Canvas and export the gradebook again, or name another with --column.",
                    printable(column.title),
                )
                return Upload(advice=advice)
            heading, points, advice = sheet.header[column.index], column.points, filled(column, lacking)
            rows = zip(sheet.students, sheet.rows, strict=True)
            excused = {
                each.id for each, row in rows if row[column.index].strip().upper() in ("EX", "EXCUSED")
            }
            if left_out := [printable(totals.names[user] or user) for user in users if user in excused]:
                users = [user for user in users if user not in excused]
                kept = Message("It leaves out those who are excused in Canvas: {}.", "; ".join(left_out))
                advice = joined([advice, kept], " ")
        else:
            new = Message("The upload sheet has a column '{}', out of 100 points.", printable(heading))
            remedy = Message(
                "To fit the totals to an existing assignment, pass the gradebook's export as --roster."
            )
            if sheet:
                asks = Message("Canvas will ask which assignment that is.")
                remedy = joined([asks, choices(sheet, sheet.columns)], " ")
            advice = joined([new, remedy, unmatched(lacking)], " ")
        table: list[list[str | Fraction]] = [
            ["Student", "ID", "Section", heading],
            ["Points Possible", "", "", points],
        ]
        table += [[totals.names[user], user, "", totals.scaled(user, points)] for user in users]
        return Upload(table, advice, has_bom=False)

    def feedback(
        self, feedback: Sequence[Feedback], sheet: Sheet | None, paths: Sequence[str]
    ) -> FeedbackFiles:
        """Canvas gives a returned file the name of the one that it answers, so it must be of that kind."""
        files: dict[str, bytes | Path] = {}
        lacking = []
        for each in feedback:
            programs: dict[_Entry, list[ProgramFeedback]] = {}
            for program in each.programs:
                if entry := _upload_of(each.student.id, program.file):
                    programs.setdefault(entry, []).append(program)
            own = {
                _returned_name(entry): content
                for entry, held in programs.items()
                if (content := _annotated(entry.parts[0], held))
            }
            files.update(own)
            lacking += [] if own else [each.student]
        return FeedbackFiles(files, unreturned(lacking) if files else NOTHING)

    def clicks_for_grades(self, file: str) -> list[Message]:
        return [Message("In the course's Grades, choose Import, upload {}, and save the changes.", file)]

    def clicks_for_feedback(self, file: str) -> list[Message]:
        return [Message("On the assignment's page, choose Re-Upload Submissions, and upload {}.", file)]


def _upload_of(user: str, path: str) -> _Entry | None:
    """The user's own attachment in which a file lies. Text boxes, quizzes and anonymous work take no file."""
    entries = (entry for part in path.split("/") for entry in _readings(part, {user}))
    own = (entry for entry in entries if entry.student.id == user and user.isdecimal())
    return next((entry for entry in own if entry.attachment and len(entry.parts) == 1), None)


def _returned_name(entry: _Entry) -> str:
    """Canvas takes the first two numbers for the ids, and passes over a last part that starts with "link"."""
    name = "".join(filter(str.isalpha, entry.student.name)) or "student"
    file = re.sub(r"(^|_)(?=link[^_]*$)", r"\1my", entry.parts[0].replace("\\", "_"))
    return f"{name}_{entry.student.id}_{entry.attachment}_{file}"


def _annotated(name: str, programs: list[ProgramFeedback]) -> bytes | None:
    """An attachment's programs with their feedback: a source for a source, and a zip for a zip."""
    texts: dict[str, str] = {}
    for program in programs:
        main, source = next(iter(program.sources.items()))
        if not (text := with_comments(main, source, program.feedback)):
            return None
        if suffix(name) in (suffix(main), ".txt"):
            return text.encode()
        folder = f"{len(texts)}/" if texts.keys() & program.sources.keys() else ""
        texts |= {folder + path: content for path, content in (program.sources | {main: text}).items()}
    if suffix(name) != ".zip":
        return None
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, content in texts.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return stream.getvalue()


def _readings(name: str, users: Collection[str]) -> list[_Entry]:
    """A student may put `_question_1_2_` into an upload's name, too. It then follows the upload's ids."""
    uploads = _upload_readings(name, users)
    if quiz := _QUIZ.fullmatch(name):
        digits = quiz["id"]  # nothing parts it from a name that ends in a digit
        cut = next((cut for cut in range(len(digits)) if digits[cut:] in users), 0)
        student = Student(digits[cut:], quiz["name"] + digits[:cut])
        uploads = [entry for entry in uploads if len(entry.student.name) < len(quiz["name"])]
        if not uploads or (student.id in users and uploads[0].student.id not in users):
            parts = (f"question{quiz['question']}", quiz["file"] or quiz["page"])
            return [_Entry(student, False, int(quiz["attachment"] or 0), parts)]
    return uploads


def _upload_readings(name: str, users: Collection[str]) -> list[_Entry]:
    """`lab_1_4821_90311_a.c` is the group lab_1's, or else user 1's `90311_a.c`. The gradebook knows."""
    matches = [_ANONYMOUS.fullmatch(name) or _UPLOADS[0].fullmatch(name)]
    if (first := matches[0]) and (second := _UPLOADS[1].fullmatch(name)):
        is_next = second["name"] == f"{first['name']}_{first['id']}"  # further numbers are the student's own
        if is_next and (len(first["id"]) <= 2 or (second["id"] in users and first["id"] not in users)):
            matches.append(second)
    entries = [
        _Entry(
            Student(m["id"], m["name"]), bool(m["late"]), int(m["attachment"] or 0), (m["file"] or m["page"],)
        )
        for m in matches
        if m
    ]
    return [entry for entry in entries if entry.student.id in users] or entries


def _likelier(entries: list[_Entry], usual: int) -> _Entry:
    """Attachments are numbered in turn, so those of one download lie close together."""
    if not (usual and entries[-1].attachment):
        return entries[-1]
    return min(entries, key=lambda entry: abs(entry.attachment - usual))


def _without_copy_number(file: File, all_files: list[File]) -> File:
    """Canvas turns a second Main.java into Main-1.java; `lab-1.c` may be the student's own name."""
    copy = _COPY.fullmatch(file.parts[0])
    if not (copy and file.is_loose and file.data):
        return file
    base, name = copy[1], copy[1] + copy[2]
    quoted, word = re.escape(name), re.escape(base)
    use = re.compile(
        rf"""["'<]{quoted}|\b(class|interface|enum|record|import|from|uses) {word}\b|\./{word}\b""".encode()
    )
    is_free = all(other.parts != (name,) for other in all_files)
    return file.at(name) if is_free and any(use.search(other.data or b"") for other in all_files) else file


def _is_test_student(student: Enrolled) -> bool:
    """A real student may have a hash for a login too, but then has an id of the school's beside it."""
    ids = [each for each in student.other_ids if each]
    return student.name == "Student, Test" or (len(ids) == 1 and bool(_TEST_LOGIN.fullmatch(ids[0])))
