"""A whole class: the download, the roster and the overrides, put together."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.errors import InputError
from judge.filenames import decode_names, is_archive, is_binary, is_incidental, stem, suffix
from judge.files import MB
from judge.intake import reasons
from judge.intake.files.entries import Allowance, read_entries
from judge.intake.matching import Matcher
from judge.intake.overrides import files_called, read_overrides, refusal
from judge.intake.owners.gradescope import MAX_METADATA, METADATA
from judge.intake.owners.layouts import Layouts
from judge.intake.owners.people import enrol
from judge.intake.owners.roster import Roster, read_roster
from judge.intake.owners.systems import RECEIPT
from judge.intake.programs.handins import handin_of, settle
from judge.intake.programs.sorting import Sorted, Sorter
from judge.model import (
    Attempt,
    Attention,
    File,
    Handin,
    Intake,
    Override,
    Problem,
    Record,
    SourceKind,
    Student,
)
from judge.paths import bundled
from judge.sources.code import kinds_by_suffix
from judge.yamlfile import read_yaml

MAX_SOURCE = 4 * MB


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
    ids = [problem.id for problem in problems]
    names = {problem.id: problem.aliases for problem in problems}
    sorter = Sorter(ids, Matcher(names | _other_bundled(Matcher(names))), kinds_by_suffix(kinds))
    class_list = read_roster(roster) if roster else Roster()
    system, found = _read_download(submissions, sorter, [*ignore, *filter(None, (overrides, roster))])
    strays = [file for delivery in found if not delivery.student.id for file in delivery.files]
    deliveries, students, directory = enrol([d for d in found if d.student.id], system, class_list)
    attempts = _attempts(deliveries, students, sorter)

    decisions: dict[str, list[Override]] = {student.id: [] for student in students}
    handins: dict[tuple[str, str], Handin] = {}
    for where, row in read_overrides(overrides, directory, sorter.matcher, ids) if overrides else ():
        if row.file:
            row, handin = _choose(where, row, attempts[row.student], found, sorter)
            if handin and row.problem in ids:
                handins[row.student, row.problem] = handin
        decisions[row.student].append(row)

    attention = []
    chosen = {row.file for rows in decisions.values() for row in rows}
    for student, rows in decisions.items():
        decided = {row.problem for row in rows}.intersection(ids)
        programs, doubts = settle(attempts[student], ids, decided, {row.file for row in rows})
        for handin in programs:
            handins.setdefault((student, handin.problem), handin)
        attention += doubts
    attention += _unowned([file for file in strays if file.path not in chosen])
    return Intake(
        system,
        tuple(students),
        tuple(handins[key] for student in students for name in ids if (key := (student.id, name)) in handins),
        tuple(attention),
        tuple(row for rows in decisions.values() for row in rows),
        class_list.worksheet,
    )


class _Aliases(Record, frozen=True):
    aliases: tuple[str, ...] = ()


def _other_bundled(graded: Matcher) -> dict[str, tuple[str, ...]]:
    """The aliases of the bundled problems that are not being graded: their files are no candidates."""
    return {
        spec.parent.name: read_yaml(spec, _Aliases).aliases
        for spec in sorted(bundled("problems").glob("*/judge.yaml"))
        if not graded.exactly(spec.parent.name)
    }


def _read_download(path: Path, sorter: Sorter, ignore: list[Path]) -> tuple[str, list[Attempt]]:
    allowance = Allowance(files=500_000, kept=512 * MB, unpacked=16_384 * MB)
    entries = read_entries(path, partial(_room, sorter), allowance, ignore=ignore)
    name = path.resolve().name
    name = decode_names([name])[name]
    sources = {end for end, kind in sorter.kinds.items() if kind}
    layouts = Layouts(sorter.matcher, sources, sorter.problems)
    system, deliveries = layouts.read(entries, stem(name) if is_archive(name) else name)
    if not any(delivery.student.id for delivery in deliveries):
        raise InputError("{}: no submissions found; expected a download, or STUDENT/PROBLEM.ext", path)
    return system, deliveries


def _room(sorter: Sorter, name: str) -> int:
    if name == METADATA:
        return MAX_METADATA
    return MAX_SOURCE if suffix(name) in sorter.kinds or RECEIPT.search(name) else 0


def _attempts(deliveries: list[Attempt], students: list[Student], sorter: Sorter) -> dict[str, list[Sorted]]:
    """Each student's, the latest first. Deliveries of one time are one attempt; nobody has none."""
    merged: dict[str, dict[str, Attempt]] = {student.id: {} for student in students}
    for part in deliveries:
        start = replace(part, files=[])
        merged[part.student.id].setdefault(part.submitted_at, start).files += part.files
    return {
        student.id: [sorter.sort(times[time]) for time in sorted(times, reverse=True)]
        for student in students
        for times in [merged[student.id] or {"": Attempt(student)}]
    }


def _choose(
    where: str, row: Override, attempts: list[Sorted], everyone: list[Attempt], sorter: Sorter
) -> tuple[Override, Handin | None]:
    """The row with its file's whole path, and the program that starts there."""
    own = [attempt.delivery for attempt in attempts]
    fits = [(i, d, file) for i, d in enumerate(own) for file in files_called(row.file, d.files)]
    # Another's file must be named in full, so that a slip cannot lend it out.
    fits = fits or [(0, d, file) for d in everyone for file in d.files if file.path == row.file][:1]
    if len(fits) != 1:
        paths = " and ".join(file.path for _, _, file in fits[:3])
        cause = f"fits {paths}; give the whole path" if fits else f"is not among {row.student}'s files"
        raise refusal(where, f"the file '{row.file}' {cause}")
    [(index, delivery, file)] = fits
    source = sorter.program_at(file, delivery)
    if source is None and row.score is None:
        raise refusal(where, f"the file '{row.file}' is not source code that can be graded; give a score")
    row = Override(row.student, row.problem, file.path, row.score, row.reason)
    return row, handin_of(attempts, index, row.problem, file, source) if source else None


def _unowned(strays: list[File]) -> list[Attention]:
    paths = tuple(
        file.path
        for file in strays
        if not (file.is_folder or is_incidental(file.parts[-1]) or is_binary(file.parts[-1]))
    )
    return [Attention("", "", paths, reasons.NO_STUDENT)] if paths else []
