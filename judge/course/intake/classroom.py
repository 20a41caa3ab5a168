"""A whole class: the download, the roster and the overrides, put together."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.course.deadlines import Deadline
from judge.course.intake import reasons
from judge.course.intake.binding import Binder
from judge.course.intake.candidates import candidates_of
from judge.course.intake.download import read_files
from judge.course.intake.lateness import Lateness
from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.overrides import IGNORE, read_overrides
from judge.course.intake.owners import Owners, find_owners
from judge.course.intake.programs import SortedAttempt, StudentWork, work_of
from judge.course.intake.settling import dismiss, settle
from judge.course.systems import bytes_needed
from judge.model import Attempt, Bindings, Fate, Intake, Override, Problem, Record, SourceKind, Student
from judge.program.sources.code import Kinds, kinds_by_suffix
from judge.program.sources.unwrapping import NOTEBOOK, plain_name
from judge.support.filenames import stem, suffix
from judge.support.files import MB
from judge.support.paths import bundled
from judge.support.yamlfile import read_yaml

MAX_SOURCE = 4 * MB
MAX_NOTEBOOK = 16 * MB  # it holds its pictures too


def read_class(
    submissions: Path,
    problems: Sequence[Problem],
    kinds: Sequence[SourceKind],
    *,
    overrides: Path | None = None,
    roster: Path | None = None,
    layout: str = "",
    bindings: Bindings | None = None,
    ignore: Sequence[Path] = (),
    deadline: Deadline | None = None,
    has_penalty: bool = False,
) -> Intake:
    """Reads a folder or an archive. `ignore` lists folders within it that hold no submissions."""
    graded = {problem.id: problem for problem in problems}
    names = {problem.id: problem.aliases for problem in problems}
    others, grades_bundled = _other_bundled(ProblemMatcher(names))
    matcher = ProblemMatcher(names | others)
    table = kinds_by_suffix(kinds)

    def is_work(name: str) -> bool:
        return suffix(name) in table and not matcher.named(stem(name)).isdisjoint(graded)

    teachers = [*ignore, *filter(None, (overrides, roster))]
    files = read_files(submissions, partial(room_for, table), teachers, is_work)

    owners = find_owners(files, submissions, matcher, list(graded), table, roster=roster, layout=layout)

    # Beside a teacher's own problems, the number of a bundled one is only a number.
    sort = partial(
        SortedAttempt,
        problems=graded,
        matcher=matcher if grades_bundled else ProblemMatcher(names),
        kinds=table,
    )
    attempts = attempts_by_student(owners)
    rows = read_overrides(overrides, owners.directory, matcher, list(graded), deadline) if overrides else []
    decisions = tuple(row.override for row in rows)
    binder = Binder(
        bindings or Bindings(), {key: [f for a in own for f in a.files] for key, own in attempts.items()}
    )
    undismissed = dismiss(attempts, [row for row in rows if row.override.problem == IGNORE], binder)
    works = {student: work_of(list(map(sort, own)), graded) for student, own in attempts.items()}
    works[""].questions = [
        q._replace(reason=reasons.TWO_STUDENTS) if q.path in owners.disputed else q
        for q in works[""].questions
    ]
    lateness = Lateness(deadline, owners.system, decisions)
    for work in works.values():
        lateness.add_earlier_attempts(work)
    holding, unconfirmed = settle(works, [r for r in rows if r.override.problem != IGNORE], graded, binder)
    own_rows: dict[str, list[Override]] = {student: [] for student in works}
    for row in holding:
        own_rows[row.student].append(row)
    attention = [*unconfirmed, *undismissed]
    for student, work in works.items():
        attention += work.attention() + (lateness.questions(work, own_rows[student]) if has_penalty else [])
        work.handins = {
            name: lateness.dated(each, work, own_rows[student]) for name, each in work.handins.items()
        }
    return Intake(
        owners.system,
        tuple(owners.students),
        tuple(work.handins[name] for work in works.values() for name in graded if name in work.handins),
        tuple(attention),
        tuple(holding),
        owners.worksheet,
        _fates(works.values()),
        binder.bindings,
        decisions,
        candidates_of(works.values(), attention),
    )


class _Aliases(Record, frozen=True):
    aliases: tuple[str, ...] = ()


def bundled_names() -> dict[str, tuple[str, ...]]:
    """Each bundled problem's aliases."""
    specs = sorted(bundled("problems").glob("*/judge.yaml"))
    return {spec.parent.name: read_yaml(spec, _Aliases).aliases for spec in specs}


def _other_bundled(graded: ProblemMatcher) -> tuple[dict[str, tuple[str, ...]], bool]:
    """The aliases of the bundled problems that are not being graded, and whether any is."""
    names = bundled_names()
    others = {name: aliases for name, aliases in names.items() if not graded.exactly(name)}
    return others, others != names


def room_for(kinds: Kinds, name: str) -> int:
    if suffix(name) == NOTEBOOK:
        return MAX_NOTEBOOK
    return MAX_SOURCE if suffix(plain_name(name)) in kinds else bytes_needed(name)


def attempts_by_student(owners: Owners) -> dict[str, list[Attempt]]:
    """Each student's, the latest first, and then nobody's. Those of one time are one. Everyone has one."""
    everyone = [*owners.students, Student("")]
    times: dict[str, dict[str, Attempt]] = {student.id: {} for student in everyone}
    for part in [*owners.attempts, Attempt(Student(""), owners.unowned)]:
        times[part.student.id].setdefault(part.submitted_at, replace(part, files=[])).files += part.files
    return {
        student.id: [own[time] for time in sorted(own, reverse=True)] or [Attempt(student)]
        for student in everyone
        for own in [times[student.id]]
    }


def _fates(works: Iterable[StudentWork]) -> tuple[Fate, ...]:
    """A file that is graded for one student is not also ignored for another."""
    fates = [fate for work in works for fate in work.fates()]
    used = {fate.path for fate in fates if fate.outcome == "graded"}
    return tuple(
        sorted((f for f in fates if f.outcome != "ignored" or f.path not in used), key=lambda f: f.path)
    )
