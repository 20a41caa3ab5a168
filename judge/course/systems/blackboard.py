"""Blackboard: a flat zip of TITLE_USER_attempt_TIME_FILE with receipts, and the Grade Center's download."""

import re
from fractions import Fraction

from judge.course.systems.node import Node
from judge.course.systems.sheet import Cells, Column, Enrolled, Sheet, amount, full_name, plain_id
from judge.course.systems.system import MAX_PAGE, System, ignored
from judge.course.systems.upload import Totals, Upload, Verbatim, choices, filled, named_columns
from judge.model import Attempt, Student
from judge.support.messages import Message, joined
from judge.support.text import common_start, decode, printable

_ENTRY = re.compile(r"(?P<who>[^_]*_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.S)
_RECEIPT = re.compile(r"_\d{4}(-\d\d){5}\.txt$")
_RECEIPT_NAME = re.compile(r"[^:：\n]*[:：] *(?P<name>.*?) *\((?P<user>[^()]+)\)")
_RECEIPT_FILE = re.compile(r"^\t[^:：\n]*[:：] ?(.+)\n\t[^:：\n]*[:：] ?(.+)$", re.M)
_COLUMN = re.compile(r"\|\d+\s*$")
# A calculated column says "up to 100", and is no assignment.
_ASSIGNMENT = re.compile(r"(?P<title>.*) \[[^:\]]*: (?P<points>[\d.,]+)(?P<shown> [^\]]*)?\] ?\|\d+", re.S)
_NOT_POINTS = (" Percentage", " Letter", " Text", " Complete")


class Blackboard(System):
    name = "blackboard"
    has_own_ids = True
    knows_times = True

    def bytes_needed(self, name: str) -> int:
        return MAX_PAGE if _RECEIPT.search(name) else 0

    def read_download(self, folder: Node, sheet: Sheet | None) -> list[Attempt]:
        entries = [(entry, node) for node in folder.children if (entry := _ENTRY.fullmatch(node.name))]
        receipts = {
            (entry["who"], entry["time"]): "\n".join(decode(node.files[0].data or b"").splitlines())
            for entry, node in entries
            if not entry["file"]
        }
        signed = {who: student for (who, _), text in receipts.items() if (student := _signer(who, text))}
        # Both the title and a user name may hold "_". Without receipts, the title is what all start with.
        titles = {who.removesuffix(student.id) for who, student in signed.items()}
        shared = common_start([entry["who"] for entry, _ in entries])
        titles = titles or {shared[: shared.rfind("_") + 1]}
        originals = {
            (*attempt, saved): name
            for attempt, text in receipts.items()
            for name, saved in _RECEIPT_FILE.findall(text)
        }
        attempts: dict[tuple[str, str], Attempt] = {}
        own = []
        for entry, node in entries:
            who, time = entry["who"], entry["time"]
            title = max((title for title in titles if who.startswith(title)), key=len, default="")
            student = signed.get(who) or Student(who.removeprefix(title) or who)
            when = f"{time[:10]} {time[11:].replace('-', ':')}"
            attempt = attempts.setdefault((student.id, when), Attempt(student, submitted_at=when))
            if entry["file"]:
                original = re.split(r"[/\\]", originals.get((who, time, node.name), ""))[-1]
                is_same_kind = original.rpartition(".")[2] == entry["file"].rpartition(".")[2]
                attempt.files += node.renamed(original if is_same_kind else entry["file"])
            else:
                own += node.files
        return [*attempts.values(), ignored(own, Message("It is Blackboard's receipt."))]

    def read_sheet(self, header: Cells, body: list[Cells]) -> Sheet | None:
        titles = [title.strip().casefold() for title in header]
        if not (any(map(_COLUMN.search, header)) or {"username", "last access"} <= set(titles)):
            return None
        # In any language, the download starts with the last name, the first name and the user name.
        key = next((titles.index(title) for title in ("username", "用户名") if title in titles), 2)
        if key >= len(header):
            return None
        rows = [row for row in body if row[key].strip()]
        others = [index for index, title in enumerate(titles) if title in ("student id", "学号")]
        students = [
            Enrolled(
                plain_id(row[key]),
                full_name(row[1], row[0]) if key >= 2 else "",
                tuple(plain_id(row[index]) for index in others),
            )
            for row in rows
        ]
        columns = [
            Column(index, found["title"], _points(found["points"], found["shown"] or ""))
            for index, title in enumerate(header)
            if (found := _ASSIGNMENT.fullmatch(title.strip()))
        ]
        return Sheet(self.name, header, rows, students, key, columns)

    def upload(self, totals: Totals, sheet: Sheet | None) -> Upload:
        table: list[list[str | Fraction]]
        if not sheet:
            table = [["Username", totals.heading]]
            table += [[user, score] for user, score in totals.scores.items()]
            advice = Message(
                "Blackboard will take this sheet as a new text column '{}', with totals out of 100; "
                "to fill an existing column, pass the Grade Center's download as --roster.",
                printable(totals.heading),
            )
            return Upload(table, advice)
        named = named_columns(sheet, totals)
        if len(named) != 1:
            advice = Message("No Blackboard sheet was written.")
            return Upload(advice=joined([advice, choices(sheet, named or sheet.columns)], " "))
        [column] = named
        if not column.points:
            advice = Message(
                "No Blackboard sheet was written, because '{}' is worth no points "
                "or is not shown as a score; "
                "change that in the Grade Center and download it again, or name another with --column.",
                printable(column.title),
            )
            return Upload(advice=advice)
        users = [student.id for student in sheet.students if student.id in totals.scores]
        table = [[Verbatim(sheet.header[sheet.key]), Verbatim(sheet.header[column.index])]]
        table += [[Verbatim(user), totals.scaled(user, column.points)] for user in users]
        return Upload(table, filled(column, len(totals.scores.keys() - set(users))))

    def clicks_for_grades(self, file: str) -> list[Message]:
        return [Message("In the Full Grade Center, choose Work Offline, then Upload, and attach {}.", file)]


def _signer(who: str, receipt: str) -> Student | None:
    line = _RECEIPT_NAME.fullmatch(receipt[:500].partition("\n")[0].strip())
    return Student(line["user"], line["name"]) if line and who.endswith("_" + line["user"]) else None


def _points(number: str, shown: str) -> Fraction:
    """Here a thousand is "1,000"."""
    return Fraction(0) if shown.startswith(_NOT_POINTS) else amount(re.sub(r",(?=\d{3}\b)", "", number))
