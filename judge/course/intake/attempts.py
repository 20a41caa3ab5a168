"""From a download to each student's attempts."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from judge.course.intake.download import read_files
from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.owners import Owners, find_owners
from judge.course.intake.owners.roster import Roster
from judge.course.systems import bytes_needed
from judge.model import Attempt, Brief, Harness, Problem, Record, Student
from judge.program.sources.code import Kinds
from judge.program.sources.unwrapping import NOTEBOOK, plain_name
from judge.program.sources.wanted import used_by
from judge.support.filenames import stem, suffix
from judge.support.files import MB
from judge.support.paths import bundled
from judge.support.yamlfile import read_yaml

MAX_SOURCE = 4 * MB
MAX_NOTEBOOK = 16 * MB  # it holds its pictures too


def read_download(
    download: Path,
    problems: Sequence[Brief],
    kinds: Kinds,
    *,
    roster: Roster | None = None,
    layout: str = "",
    ignore: Sequence[Path] = (),
    known: Sequence[str] = (),
) -> list[Attempt]:
    """Reads a folder or an archive. `ignore` lists what within it holds no submissions.

    `known` are the ids of students who have handed in before.
    """
    graded, matcher = [problem.id for problem in problems], matcher_for(problems)

    def is_work(name: str) -> bool:
        return suffix(name) in kinds and not matcher.named(stem(name)).isdisjoint(graded)

    files = read_files(download, partial(room_for, kinds), ignore, is_work)
    owners = find_owners(files, download, matcher, graded, kinds, roster=roster, layout=layout, known=known)
    return [attempt for own in attempts_by_student(owners).values() for attempt in own]


def brief_of(problem: Problem) -> Brief:
    harness = problem.harness or Harness("program")
    return Brief(
        problem.id,
        problem.aliases,
        problem.limits.code_kb,
        (problem.input_file, problem.output_file),
        has_include=bool(problem.include),
        takes_functions=harness.kind != "program",
        hand_in=harness.hand_in,
        entry=harness.entry,
        used=frozenset(used_by(problem)),
    )


class _Aliases(Record, frozen=True):
    aliases: tuple[str, ...] = ()


@cache
def bundled_names() -> dict[str, tuple[str, ...]]:
    """Each bundled problem's aliases."""
    specs = sorted(bundled("problems").glob("*/judge.yaml"))
    return {spec.parent.name: read_yaml(spec, _Aliases).aliases for spec in specs}


def matcher_for(problems: Sequence[Brief], *, for_programs: bool = False) -> ProblemMatcher:
    """It knows the bundled problems too. But beside only a teacher's own, a program's number is a number."""
    names = {problem.id: problem.aliases for problem in problems}
    graded = ProblemMatcher(names)
    others = {name: aliases for name, aliases in bundled_names().items() if not graded.exactly(name)}
    return graded if for_programs and others == bundled_names() else ProblemMatcher(names | others)


def room_for(kinds: Kinds, name: str) -> int:
    if suffix(name) == NOTEBOOK:
        return MAX_NOTEBOOK
    return MAX_SOURCE if suffix(plain_name(name)) in kinds else bytes_needed(name)


def attempts_by_student(owners: Owners) -> dict[str, list[Attempt]]:
    """Each student's, the latest first, and then nobody's. Those of one time are one."""
    times: dict[str, dict[str, Attempt]] = {}
    for part in [*owners.attempts, Attempt(Student(""), owners.unowned)]:
        whole = replace(part, files=[], system=owners.system)
        times.setdefault(part.student.id, {}).setdefault(part.submitted_at, whole).files += part.files
    return {student: [own[time] for time in sorted(own, reverse=True)] for student, own in times.items()}
