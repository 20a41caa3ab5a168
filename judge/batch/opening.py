"""Opens an assignment's record, and brings it up to date with the files that the teacher keeps."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from judge.batch.assignment import with_problems
from judge.batch.moves import Grades, grades_of
from judge.course.assignment import ASSIGNMENT, as_kept, as_path
from judge.course.classroom import Classroom
from judge.course.course import read_course
from judge.course.deadlines import class_deadline
from judge.course.decisions.deciding import follow_files, take_over_decisions
from judge.course.decisions.overrides import Names, checked_rubrics, read_overrides
from judge.course.folder import OVERRIDES, OutputFolder, overrides_files
from judge.course.intake.attempts import matcher_for
from judge.course.intake.owners import Directory, Roster, read_roster
from judge.course.intake.owners.people import directory_of
from judge.course.record import Grading, Ledger
from judge.course.record.earlier_releases import take_over, take_over_seed
from judge.course.results import RESULTS, LaterFormat, read_results
from judge.course.standing import Standing
from judge.course.systems import Enrolled
from judge.model import IGNORE, Assignment, Brief
from judge.program.languages import Languages
from judge.program.sources.code import Kinds, kinds_by_suffix
from judge.support.errors import InputError
from judge.support.messages import Message

Warn = Callable[[Message], None]


def last_grading(folder: OutputFolder, *, is_needed: bool) -> Grading | None:
    """A folder without a record gets one from its results.json. Damaged results are graded again."""
    record = folder.record
    if record.is_new:
        take_over_seed(folder.private, record)
        try:
            results = read_results(folder.path)
        except InputError as error:
            if is_needed or isinstance(error, LaterFormat):
                raise
            return None
        take_over(results, folder.private, record)
        grading = record.fact("grading", Grading)
        assert grading
        classroom = classroom_of(record, briefs_in(grading, folder.path))
        author = as_kept(overrides_files(results.settings, folder.path)[0], folder.path)
        take_over_decisions(results, classroom, author)
        if not record.fact("grades", Grades):
            standing = Standing(classroom, results.settings, record.fact("roster", Roster) or Roster())
            record.keep_fact("grades", grades_of(standing.results(grading)))
    if not (grading := record.fact("grading", Grading)) and is_needed:
        raise InputError("{}: no grading has come to its end; `judge grade` writes it", folder.path / RESULTS)
    return grading


def briefs_in(grading: Grading, out: Path) -> list[Brief]:
    """Results do not hold a problem's aliases, so those are looked up where the problem can be found."""
    aliases = {}
    if not all(each.brief for each in grading.problems):
        with suppress(InputError):
            _, problems = with_problems(grading.settings, (), out, out, grading, False, lambda warning: None)
            aliases = {problem.id: problem.aliases for problem in problems}
    return [
        each.brief or Brief(each.summary.id, aliases.get(each.summary.id, ())) for each in grading.problems
    ]


def classroom_of(record: Ledger, briefs: Sequence[Brief], download: int | None = None) -> Classroom:
    @cache
    def kinds() -> Kinds:
        return kinds_by_suffix(Languages().kinds)

    return Classroom(record, briefs, kinds, download)


def roster_of(assignment: Assignment, last: Grading | None, folder: OutputFolder) -> Roster:
    """With those whom the teacher has added on the server."""
    roster = _listed(assignment, last, folder)
    joined = folder.record.fact("joined", tuple[Enrolled, ...]) or ()
    listed = directory_of(roster).by_id if joined else bool
    return replace(roster, students=(*roster.students, *(each for each in joined if not listed(each.id))))


def _listed(assignment: Assignment, last: Grading | None, folder: OutputFolder) -> Roster:
    """The record's copy serves where the file has gone, as when the folder has been moved alone."""
    kept, path = folder.record.fact("roster", Roster), as_path(assignment.roster, folder.path)
    was_named = last.settings.roster if last else ""
    if not assignment.roster and (shared := _of_the_course(folder.path.resolve().parent)):
        folder.record.keep_fact("roster", shared)
        return shared
    if kept and assignment.roster == was_named and not (assignment.roster and path.exists()):
        return kept
    roster = read_roster(path) if assignment.roster else Roster()
    folder.record.keep_fact("roster", roster)
    return roster


def _of_the_course(folder: Path) -> Roster | None:
    """A learning system's sheet is for one assignment's grades, so only its names are shared."""
    course = read_course(folder)
    path = as_path(course.roster, folder) if course and course.roster else None
    return replace(read_roster(path), worksheet=()) if path and path.exists() else None


def follow_overrides(
    classroom: Classroom, assignment: Assignment, roster: Roster, out: Path, warn: Warn, *, is_strict: bool
) -> None:
    """A deleted overrides.csv withdraws its rows. One that lies elsewhere may only be out of reach."""
    record, rubrics = (
        classroom.record,
        checked_rubrics(assignment, list(classroom.problems), out / ASSIGNMENT),
    )
    files = {as_kept(path, out): path for path in overrides_files(assignment, out)}
    absent = [author for author, path in files.items() if not path.exists()]
    was_read = record.fact("overrides were read", bool)
    if absent and not is_strict and (assignment.overrides or not was_read):
        if assignment.overrides:
            warn(Message("{} is not found, so your decisions stay as they were", files[absent[0]]))
        elif any(each.row for each in classroom.decisions):
            warn(
                Message(
                    "the overrides in results.json hold until there is a {}, which replaces them",
                    out / OVERRIDES,
                )
            )
        return None
    if (out / OVERRIDES).exists() and as_kept(out / OVERRIDES, out) not in files:
        warn(Message("{} is not read, since --overrides names other files", out / OVERRIDES))
    everyone = {each.student.id: each.student for each in classroom.attempts if each.student.id}
    directories = [
        classroom.people(roster).directory,
        Directory((key, key, (), student.name) for key, student in everyone.items()),
    ]
    briefs = list(classroom.problems.values())
    names = Names(
        directories, matcher_for(briefs), list(classroom.problems), class_deadline(assignment), rubrics
    )
    try:
        written = read_overrides({} if absent and not assignment.overrides else files, names)
    except InputError as error:
        if is_strict or was_read:
            raise
        # Results alone do not tell a problem's aliases or a student's other ids.
        return warn(Message("{}; run `judge grade` to apply this file", error.message))
    follow_files(classroom, written)
    record.keep_fact("overrides were read", True)
    for unused in sorted({said.decision.problem for said in written} - {"", IGNORE, *classroom.problems}):
        warn(Message("the overrides for {} are not used, as it is not being graded", unused))
    return None
