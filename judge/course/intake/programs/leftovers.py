"""The files of an attempt that are in no program: when the teacher hears of each, and why it is ignored."""

from typing import Literal, NamedTuple

from judge.course.intake import reasons
from judge.course.intake.programs.source_file import SourceFile
from judge.model import File
from judge.support.filenames import Flaw, is_compiled, is_incidental
from judge.support.messages import Message

When = Literal["always", "if a program is missing", "if there is nothing else", "never"]
Cause = Flaw | Literal[
    "sample", "not source", "no problem", "two problems", "other problem",
    "several", "superseded", "copy", "too many",
]  # fmt: skip

_REASONS: dict[Cause, Message] = {
    "empty": reasons.EMPTY,
    "too large": reasons.TOO_LARGE,
    "unreadable": reasons.UNREADABLE,
    "link": reasons.LINK,
    "twice": reasons.TWICE,
    "closed archive": reasons.CLOSED_ARCHIVE,
    "broken archive": reasons.BROKEN_ARCHIVE,
    "unsafe archive": reasons.UNSAFE_ARCHIVE,
    "huge archive": reasons.HUGE_ARCHIVE,
    "no libarchive": reasons.NO_LIBARCHIVE,
    "sample": reasons.ONLY_SAMPLE,
    "not source": reasons.NOT_SOURCE,
    "no problem": reasons.NO_PROBLEM,
    "two problems": reasons.TWO_PROBLEMS,
    "other problem": reasons.NO_PROBLEM,
    "several": reasons.SEVERAL,
    "superseded": reasons.SUPERSEDED,
    "copy": reasons.SPARE,
    "too many": reasons.TOO_MANY,
}
_RULES: dict[Cause, Message] = {
    "empty": reasons.BLANK,
    "sample": reasons.SAMPLE,
    "other problem": reasons.OTHER_PROBLEM,
    "copy": reasons.COPY,
    "too many": reasons.TOO_MANY,
}


class Leftover(NamedTuple):
    file: File
    problem: str  # empty where none can be told
    is_listed: When
    cause: Cause

    @property
    def reason(self) -> Message:
        """If it is listed."""
        return _REASONS[self.cause]

    @property
    def rule(self) -> Message:
        """If it is not."""
        return _RULES.get(self.cause, reasons.UNUSED)

    def may_be_work_for(self, problem: str) -> bool:
        return self.problem in ("", problem) and self.is_listed in ("always", "if a program is missing")


def leftover(file: File, code: SourceFile | None, named: set[str], problem: str) -> Leftover:
    """For a file that is no program. `named` has the problems that its path names."""
    name = file.parts[-1]
    flaw: Flaw | None = "empty" if code and code.is_blank and code.stem != "__init__" else file.flaw
    if flaw:
        when: When = "if a program is missing" if flaw in ("empty", "too large") else "always"
        return Leftover(file, problem, when, flaw)
    if code and code.is_sample:
        return Leftover(file, problem, "if there is nothing else", "sample")
    if code and code.kind and not code.is_blank:
        return Leftover(file, problem, "if a program is missing", unplaced(named))
    is_minor = not named and (code is not None or is_incidental(name) or is_compiled(name))
    when = "if there is nothing else" if is_minor else "if a program is missing"
    return Leftover(file, problem, when, "not source")


def unplaced(named: set[str]) -> Cause:
    return "two problems" if len(named) > 1 else "no problem"
