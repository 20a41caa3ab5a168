"""From a download's files and a roster to each student's attempts."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.owners.layouts import LAYOUTS, Ambiguous, Layouts
from judge.course.intake.owners.naming import Naming
from judge.course.intake.owners.people import fitting_two, under_one_id
from judge.course.intake.owners.roster import Roster
from judge.course.systems import Node
from judge.model import Attempt, File, Record
from judge.program.sources.code import Kinds
from judge.support.errors import InputError
from judge.support.filenames import decode_names


class Owners(Record, frozen=True):
    system: str
    attempts: list[Attempt]  # a student may have several, even of one time
    unowned: list[File]  # all the other files, the ignored ones among them


def find_owners(
    files: list[File],
    download: Path,
    matcher: ProblemMatcher,
    problems: Collection[str],
    kinds: Kinds,
    *,
    roster: Roster | None = None,
    layout: str = "",
    known: Collection[str] = (),
) -> Owners:
    """`problems` are those being graded, and may be none. Without a `layout`, it is recognised."""
    if layout and layout not in LAYOUTS:
        raise InputError("--layout {}: not one of {}", layout, ", ".join(LAYOUTS))
    class_list = roster or Roster()
    name = download.resolve().name
    name = decode_names([name])[name] or "class"
    root = Node(name, [file.at(name, *file.parts) for file in files if not file.ignored])
    layouts = Layouts(Naming(matcher, kinds, class_list), problems, class_list.sheet)
    try:
        reading = layouts.read(root, layout)
    except Ambiguous as doubt:
        raise InputError("{}: {}", download, doubt.question) from None
    owned = [attempt for attempt in reading.attempts if attempt.student.id]
    if not owned and layout:
        raise InputError("{}: no submissions found with --layout {}", download, layout)
    if not owned:
        raise InputError("{}: no submissions found; expected a download, or STUDENT/PROBLEM.ext", download)
    unsure = fitting_two(owned, reading.system, class_list)
    disputed = frozenset(file.path for each in owned if each.student in unsure for file in each.files)
    owned = [attempt for attempt in owned if attempt.student not in unsure]
    owned = under_one_id(owned, reading.system, class_list, known)
    taken = {file.path for attempt in owned for file in attempt.files}
    marked = {file.path: file for attempt in reading.attempts for file in attempt.files if file.ignored}
    marked |= {
        file.path: replace(file, is_disputed=True) for file in files if file.path in disputed - marked.keys()
    }
    return Owners(
        reading.system, owned, [marked.get(file.path, file) for file in files if file.path not in taken]
    )
