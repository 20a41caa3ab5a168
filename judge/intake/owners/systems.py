"""The learning systems that put the student in each top-level name."""

import re
from collections import Counter
from collections.abc import Callable

from judge.filenames import stem
from judge.intake.owners.grouping import inside, renamed
from judge.model import Attempt, File, Student
from judge.text import decode

Named = list[tuple[re.Match[str], list[File]]]

# A group's name may end in a number, which is not the user's id.
_CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[A-Za-z0-9]{5})"
    r"|(?P<name>[^_A-Z]*(?:group|team)_\d\d?|[^\WA-Z]*?)(?P<late>_LATE|_late)?_(?P<id>\d+))"
    r"_(?:\d+_(?P<file>.+)|(?P<page>text\.html|link\.html))",
    re.S,
)
_CANVAS_COPY = re.compile(r"(.+?)-(?:\d\d?|[0-9a-f]{8}-[0-9a-f-]{27})((?:\.tar)?\.\w+)", re.S)
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S)
_BLACKBOARD = re.compile(
    r"(?P<who>[^_]*_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.S
)
RECEIPT = re.compile(r"_\d{4}(-\d\d){5}\.txt$")
_RECEIPT_NAME = re.compile(r"[^:：\n]*[:：] *(?P<name>.*?) *\((?P<user>[^()]+)\)")
_RECEIPT_FILE = re.compile(r"^\t[^:：\n]*[:：] ?(.+)\n\t[^:：\n]*[:：] ?(.+)$", re.M)
_CHAOXING = re.compile(
    r"(?P<id>[A-Za-z]{0,3}\d{4,}[A-Za-z0-9]*)-(?P<name>.+?)(?:-\d+|-[0-9a-f]{16,})?\.(?i:zip|rar|7z|docx?|pdf)",
    re.S,
)


def _canvas(named: Named) -> list[Attempt]:
    found: dict[str, Attempt] = {}
    for match, files in named:
        student = Student(match["anon"] or match["id"], match["name"] or "")
        attempt = found.setdefault(student.id, Attempt(student, knows_id=False))
        attempt.late |= bool(match["late"] or match["late_anon"])
        attempt.files += renamed(files, match["file"] or match["page"])
    for attempt in found.values():
        attempt.files = [_without_copy_number(file, attempt.files) for file in attempt.files]
    return list(found.values())


def _without_copy_number(file: File, all_files: list[File]) -> File:
    """Canvas turns a second Main.java into Main-1.java; `lab-1.c` may be the student's own name."""
    copy = _CANVAS_COPY.fullmatch(file.parts[0])
    if not (copy and file.is_loose and file.data):
        return file
    base, name = copy[1], copy[1] + copy[2]
    quoted, word = re.escape(name), re.escape(base)
    use = re.compile(
        rf"""["'<]{quoted}|\b(class|interface|enum|record|import|from|uses) {word}\b|\./{word}\b""".encode()
    )
    is_free = all(other.parts != (name,) for other in all_files)
    if is_free and any(use.search(other.data or b"") for other in all_files):
        return file.at(name)
    return file


def _moodle(named: Named) -> list[Attempt]:
    found: dict[tuple[str, str], Attempt] = {}
    for match, files in named:
        student = Student(match["id"], match["name"])
        attempt = found.setdefault((student.id, student.name), Attempt(student, knows_id=False))
        attempt.files += renamed(files, match["file"]) if match["file"] else inside(files)
    return list(found.values())


def _blackboard(named: Named) -> list[Attempt]:
    receipts = {
        (match["who"], match["time"]): "\n".join(decode(files[0].data or b"").splitlines())
        for match, files in named
        if not match["file"]
    }
    students = {who: student for (who, _), text in receipts.items() if (student := _signer(who, text))}
    titles = {who.removesuffix(student.id) for who, student in students.items()}
    titles = titles or {_shared_title({match["who"] for match, _ in named})}
    originals = {
        (*attempt, entry): name
        for attempt, text in receipts.items()
        for name, entry in _RECEIPT_FILE.findall(text)
    }
    found: dict[tuple[str, str], Attempt] = {}
    for match, files in named:
        who, time = match["who"], match["time"]
        title = max((title for title in titles if who.startswith(title)), key=len, default="")
        student = students.get(who) or Student(who.removeprefix(title) or who)
        when = f"{time[:10]} {time[11:].replace('-', ':')}"
        attempt = found.setdefault((student.id, when), Attempt(student, submitted_at=when))
        if match["file"]:
            original = re.split(r"[/\\]", originals.get((who, time, match[0]), ""))[-1]
            is_same_kind = original.rpartition(".")[2] == match["file"].rpartition(".")[2]
            attempt.files += renamed(files, original if is_same_kind else match["file"])
    return list(found.values())


def _signer(who: str, receipt: str) -> Student | None:
    line = _RECEIPT_NAME.fullmatch(receipt[:500].partition("\n")[0].strip())
    return Student(line["user"], line["name"]) if line and who.endswith("_" + line["user"]) else None


def _shared_title(whos: set[str]) -> str:
    """Both the title and a user name may hold "_", so the title is what every entry starts with."""
    title = min(whos)
    while not (title.endswith("_") and all(who.startswith(title) for who in whos)) and title:
        title = title[:-1]
    return title


def _chaoxing(named: Named) -> list[Attempt]:
    # A number in front of several names is a class's or a problem's, not a student's.
    names = Counter(number for number, _ in {(match["id"], match["name"]) for match, _ in named})
    return [
        Attempt(
            Student(match["id"] if names[match["id"]] == 1 else stem(match[0]), match["name"]), inside(files)
        )
        for match, files in named
    ]


_SYSTEMS: dict[str, tuple[re.Pattern[str], Callable[[Named], list[Attempt]]]] = {
    "moodle": (_MOODLE, _moodle),
    "blackboard": (_BLACKBOARD, _blackboard),
    "canvas": (_CANVAS, _canvas),
    "chaoxing": (_CHAOXING, _chaoxing),
}


def read_system(tops: dict[str, list[File]], needed: int) -> tuple[str, list[Attempt]] | None:
    """The first system that explains `needed` of the top-level names. The rest are nobody's."""
    for system, (pattern, read) in _SYSTEMS.items():
        named = [(match, files) for top, files in tops.items() if (match := pattern.fullmatch(top))]
        # Canvas's pattern is loose enough to fit a folder named with a date.
        if sum(system != "canvas" or "." in match[0] for match, _ in named) >= needed:
            known = {match[0] for match, _ in named}
            strays = [file for top, files in tops.items() if top not in known for file in files]
            return system, [*read(named), Attempt(Student(""), strays)]
    return None
