"""The files of an attempt that are in no program: when the teacher hears of each, and why it is ignored."""

from typing import Literal, NamedTuple

from judge.filenames import is_binary, is_incidental
from judge.intake import reasons
from judge.intake.programs.source_file import SourceFile
from judge.messages import Message
from judge.model import File

When = Literal["always", "if a program is missing", "if there is nothing else", "never"]


class Leftover(NamedTuple):
    file: File
    problem: str  # empty where none can be told
    is_listed: When
    reason: Message  # if it is listed
    rule: Message = reasons.UNUSED  # if it is not


def leftover(file: File, code: SourceFile | None, named: set[str], problem: str) -> Leftover:
    """For a file that is no program. `named` has the problems that its path names."""
    name = file.parts[-1]
    if file.flaw == reasons.EMPTY or (code and code.is_blank and code.stem != "__init__"):
        return Leftover(file, problem, "if a program is missing", reasons.EMPTY, reasons.BLANK)
    if file.flaw:
        when: When = "if a program is missing" if file.flaw == reasons.TOO_LARGE else "always"
        return Leftover(file, problem, when, file.flaw)
    if code and code.is_sample:
        return Leftover(file, problem, "if there is nothing else", reasons.ONLY_SAMPLE, reasons.SAMPLE)
    if code and code.kind and not code.is_blank:
        return Leftover(file, problem, "if a program is missing", unplaced(named))
    is_minor = not named and (code is not None or is_incidental(name) or is_binary(name))
    return Leftover(
        file,
        problem,
        "if there is nothing else" if is_minor else "if a program is missing",
        reasons.NOT_SOURCE,
    )


def unplaced(named: set[str]) -> Message:
    return reasons.TWO_PROBLEMS if len(named) > 1 else reasons.NO_PROBLEM
