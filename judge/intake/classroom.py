"""A whole class: the download, the roster and the overrides, put together."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.errors import InputError
from judge.filenames import decode_names, is_archive, stem, suffix
from judge.files import MB
from judge.intake import reasons
from judge.intake.files import read_files
from judge.intake.matching import Matcher
from judge.intake.overrides import read_overrides
from judge.intake.owners.gradescope import MAX_METADATA, METADATA
from judge.intake.owners.layouts import Layouts
from judge.intake.owners.people import enrol
from judge.intake.owners.roster import Roster, read_roster
from judge.intake.owners.systems import RECEIPT
from judge.intake.programs import SortedAttempt, Work, work_of
from judge.intake.settling import settle
from judge.model import (
    Attempt,
    Fate,
    File,
    Intake,
    Problem,
    Record,
    SourceKind,
    Student,
)
from judge.paths import bundled
from judge.sources.code import Kinds, kinds_by_suffix
from judge.sources.unwrapping import NOTEBOOK, plain_name
from judge.yamlfile import read_yaml

MAX_SOURCE = 4 * MB
MAX_NOTEBOOK = 16 * MB  # it holds its pictures too


def read_class(
    submissions: Path,
    problems: Sequence[Problem],
    kinds: Sequence[SourceKind],
    *,
    overrides: Path | None = None,
    roster: Path | None = None,
    ignore: Sequence[Path] = (),
) -> Intake:
    """Reads a folder or an archive. `ignore` lists folders within it that hold no submissions."""
    graded = {problem.id: problem for problem in problems}
    names = {problem.id: problem.aliases for problem in problems}
    others, grades_bundled = _other_bundled(Matcher(names))
    matcher = Matcher(names | others)
    table = kinds_by_suffix(kinds)
    class_list = read_roster(roster) if roster else Roster()

    files = read_files(submissions, partial(_room, table), [*ignore, *filter(None, (overrides, roster))])

    layouts = Layouts(matcher, {end for end, kind in table.items() if kind}, list(graded))
    system, found = layouts.read([file for file in files if not file.ignored], _name_of(submissions))
    if not any(attempt.student.id for attempt in found):
        raise InputError("{}: no submissions found; expected a download, or STUDENT/PROBLEM.ext", submissions)
    attempts, students, directory = enrol([a for a in found if a.student.id], system, class_list)
    attempts += [attempt for attempt in found if not attempt.student.id]

    # Beside a teacher's own problems, the number of a bundled one is only a number.
    sort = partial(
        SortedAttempt, problems=graded, matcher=matcher if grades_bundled else Matcher(names), kinds=table
    )
    works = {
        student: work_of([sort(attempt) for attempt in own], graded)
        for student, own in _by_student(attempts, students).items()
    }
    rows = settle(
        works, read_overrides(overrides, directory, matcher, list(graded)) if overrides else (), graded
    )
    return Intake(
        system,
        tuple(students),
        tuple(work.handins[name] for work in works.values() for name in graded if name in work.handins),
        tuple(item for work in works.values() for item in work.attention()),
        tuple(rows),
        class_list.worksheet,
        _fates(files, works.values()),
    )


class _Aliases(Record, frozen=True):
    aliases: tuple[str, ...] = ()


def _other_bundled(graded: Matcher) -> tuple[dict[str, tuple[str, ...]], bool]:
    """The aliases of the bundled problems that are not being graded, and whether any is."""
    specs = sorted(bundled("problems").glob("*/judge.yaml"))
    others = [spec for spec in specs if not graded.exactly(spec.parent.name)]
    return {spec.parent.name: read_yaml(spec, _Aliases).aliases for spec in others}, others != specs


def _room(kinds: Kinds, name: str) -> int:
    if name == METADATA:
        return MAX_METADATA
    if suffix(name) == NOTEBOOK:
        return MAX_NOTEBOOK
    return MAX_SOURCE if suffix(plain_name(name)) in kinds or RECEIPT.search(name) else 0


def _name_of(download: Path) -> str:
    [name] = decode_names([download.resolve().name]).values()
    return stem(name) if is_archive(name) else name


def _by_student(attempts: list[Attempt], students: list[Student]) -> dict[str, list[Attempt]]:
    """Each student's, the latest first, and then nobody's. Those of one time are one. Everyone has one."""
    everyone = [*students, Student("")]
    times: dict[str, dict[str, Attempt]] = {student.id: {} for student in everyone}
    for part in attempts:
        times[part.student.id].setdefault(part.submitted_at, replace(part, files=[])).files += part.files
    return {
        student.id: [own[time] for time in sorted(own, reverse=True)] or [Attempt(student)]
        for student in everyone
        for own in [times[student.id]]
    }


def _fates(files: list[File], works: Iterable[Work]) -> tuple[Fate, ...]:
    fates = [fate for work in works for fate in work.fates()]
    told = {fate.path for fate in fates}
    untold = [file for file in files if not (file.is_folder or file.path in told)]
    fates += [Fate(file.path, "ignored", reason=file.ignored or reasons.LAYOUT) for file in untold]
    used = {fate.path for fate in fates if fate.outcome == "graded"}
    return tuple(
        sorted((f for f in fates if f.outcome != "ignored" or f.path not in used), key=lambda f: f.path)
    )
