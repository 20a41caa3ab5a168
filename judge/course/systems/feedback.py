"""What students are told, on its way back to a system."""

import re
from collections.abc import Sequence
from pathlib import Path

from judge.model import Record, Student
from judge.support.filenames import suffix
from judge.support.messages import NOTHING, Message, joined
from judge.support.text import printable

_MOST_NAMED = 20
_HASH_COMMENTS = (".py", ".py3", ".pypy", ".rb", ".r", ".pl", ".sh", ".jl")
_SLASH_COMMENTS = (
    *(".c", ".cpp", ".cc", ".cxx", ".c++", ".h", ".hh", ".hpp", ".java", ".pas", ".pp", ".go", ".rs"),
    *(".js", ".mjs", ".cjs", ".ts", ".kt", ".cs", ".swift", ".scala"),
)
_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


class ProgramFeedback(Record, frozen=True):
    file: str  # the main one's path in the download
    sources: dict[str, str]  # text by name, the main file first
    feedback: str  # as plain text


class Feedback(Record, frozen=True):
    """For a student who has a total. It holds only what the student may see."""

    student: Student
    page: Path
    summary: str
    programs: Sequence[ProgramFeedback]  # only for a system that takes sources


class FeedbackFiles(Record, frozen=True):
    files: dict[str, bytes | Path] = {}  # by their names in the zip
    advice: Message = NOTHING


def with_comments(name: str, source: str, text: str) -> str | None:
    """The source with the text below it, so that its lines keep their numbers. None for unknown languages."""
    kind = suffix(name)
    if kind not in (*_HASH_COMMENTS, *_SLASH_COMMENTS):
        return None
    sign = "#" if kind in _HASH_COMMENTS else "//"
    text = printable(text)  # so that only "\n" can end a line
    # A backslash would join the next line to this one, and Java reads \u000a as a line's end.
    text = re.sub(r"(\\|\?\?/)([ \t]*)$", r"\1\2⏎", text, flags=re.M)
    if kind == ".java":
        text = text.replace("\\u", "\\ u")
    # Nor may the text close a comment or a string that the student left open.
    text = re.sub(r"""("(?="")|'(?=''))""" if sign == "#" else r"(\*(?=[/)]))", r"\1 ", text)
    if sign == "#":
        source = _CODING.sub(r"\1utf-8", source)
    rule = "=" * 70
    comments = "".join(f"{sign} {line}".rstrip() + "\n" for line in (rule, *text.split("\n"), rule))
    return source.replace("\r\n", "\n").rstrip("\n") + "\n\n\n" + comments


def unreturned(students: Sequence[Student]) -> Message:
    if not students:
        return NOTHING
    names = [printable(student.name or student.id) for student in students[:_MOST_NAMED]]
    more = Message("and {} more", len(students) - _MOST_NAMED) if students[_MOST_NAMED:] else ""
    return Message("No feedback can be uploaded for {}; send their pages by hand.", joined([*names, more]))
