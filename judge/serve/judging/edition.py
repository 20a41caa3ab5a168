"""An assignment's problems, copied as they were at one moment. An edit reaches students only in a new one."""

import os
import secrets
import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.authoring.handout.harness import public_harness
from judge.authoring.handout.online import OnlineHandout, online_handouts
from judge.batch.assignment import place_of, with_problems
from judge.batch.grading import kept_problem
from judge.batch.regrade import Ready, made_ready
from judge.batch.similar import starters_of
from judge.course.intake.attempts import brief_of
from judge.course.intake.sources import Texts
from judge.course.record import RECORD, KeptProblem, Ledger
from judge.model import Assignment, Group, Problem, Record
from judge.model.assignment import GRADED_BY
from judge.problem.spec.load import folders_read
from judge.problem.spec.unit_tests import why_samples_are_mute
from judge.serve.judging.machines import Machines
from judge.serve.served import file_time
from judge.support.cache import digest
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.paths import bundled
from judge.support.text import assuming

_EDITIONS = Path(".judge", "editions")


class Copy(Record, frozen=True):
    """The record keeps that of the edition in force."""

    name: str  # of its folder
    stamp: str  # of the teacher's files and settings when it was made
    problems: tuple[str, ...]  # as `Assignment.problems`, but in the copy
    versions: tuple[str, ...] = ()


class Edition(NamedTuple):
    copy: Copy
    settings: Assignment
    ready: dict[str, Ready]
    kept: tuple[KeptProblem, ...]
    samples: dict[str, Problem]  # each cut down to its samples
    handouts: dict[str, dict[str, OnlineHandout]]  # by problem, then language
    starters: dict[str, Texts]
    warnings: list[Message]


class _BesideTheDesk(Ledger):
    """It holds no lock while a solution runs."""

    def write(self, statement: str, *values: object) -> int:
        row = super().write(statement, *values)
        self.commit()
        return row


def stamp_of(settings: Assignment, folder: Path) -> str:
    """Changes whenever a problem's file does."""
    files = [(file, file_time(file)) for root in _roots(settings, folder) for file in _files_in(root, folder)]
    return digest([getattr(settings, key) for key in GRADED_BY], files)


def new_copy(settings: Assignment, folder: Path) -> Copy:
    """Each file keeps its whole path within the copy, so that one problem can still name another."""
    with assuming(settings.encoding):
        with_problems(settings, (), folder, folder, None, False, lambda warning: None)  # for its messages
    stamp, name = stamp_of(settings, folder), secrets.token_hex(6)

    def inside(path: Path) -> Path:
        return _EDITIONS / name / path.relative_to(path.anchor)

    for root in _roots(settings, folder):
        for file in _files_in(root, folder):
            (copied := folder / inside(file)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, copied)
    places = {entry: Path(place_of(entry, folder)).resolve() for entry in settings.problems}
    entries = (
        entry if _is_bundled(place) else f"./{inside(place).as_posix()}" for entry, place in places.items()
    )
    return Copy(name, stamp, tuple(entries))


def is_there(copy: Copy, folder: Path) -> bool:
    return all(place_of(entry, folder) for entry in copy.problems)


def remove_copies(folder: Path, but: set[str]) -> None:
    for each in (folder / _EDITIONS).glob("*"):
        if each.name not in but:
            shutil.rmtree(each, ignore_errors=True)


def prepared(copy: Copy, settings: Assignment, folder: Path, machines: Machines) -> Edition:
    """Slow, so it is called beside the desk. It fails where `judge grade` would."""
    warnings: list[Message] = []
    with assuming(settings.encoding), closing(_BesideTheDesk(folder / RECORD)) as record:
        in_copy = replace(settings, problems=copy.problems)
        _, problems = with_problems(in_copy, (), folder, folder, None, False, warnings.append)
        problems = [replace(problem, encoding=settings.encoding) for problem in problems]
        graders = machines.graders(problems, [each for each in _roots(settings, folder) if each.is_dir()])
        ready = {problem.id: made_ready(problem, settings, graders, record) for problem in problems}
        kept = tuple(kept_problem(ready[problem.id], brief_of(problem)) for problem in problems)
        whole = [each.problem for each in ready.values()]
        handouts = {problem.id: online_handouts(problem, warnings.append) for problem in whole}
        for why in filter(None, map(why_samples_are_mute, whole)):
            warnings.append(Message("the samples show only their verdicts, because {}", why))
        return Edition(
            replace(copy, versions=tuple(each.version for each in kept)),
            settings,
            ready,
            kept,
            {problem.id: _cut_to_samples(problem) for problem in whole},
            handouts,
            starters_of(problems),
            list(dict.fromkeys(warnings)),
        )


def _cut_to_samples(problem: Problem) -> Problem:
    """Tries are not counted, so a sample that needs a secret file could spell it out by its verdicts."""
    samples = tuple(replace(test, worth=None) for test in problem.tests if test.sample)
    try:
        problem = replace(problem, harness=public_harness(problem))
    except InputError:
        samples = ()
    return replace(problem, root=Group("", samples), partial_credit="none")


def _roots(settings: Assignment, folder: Path) -> list[Path]:
    places = filter(None, (place_of(entry, folder) for entry in settings.problems))
    return [root for place in places for root in folders_read(place) if not _is_bundled(root)]


def _is_bundled(path: Path) -> bool:
    return path.parent == bundled("problems").resolve()


def _files_in(root: Path, served: Path) -> list[Path]:
    """The assignment's own folder may lie inside a problem's."""
    found, own = [root] if root.is_file() else [], served.resolve()
    for place, folders, names in os.walk(root, followlinks=False):
        links = [name for name in folders if Path(place, name).is_symlink()]
        folders[:] = sorted(n for n in folders if n not in (".git", "__pycache__") and Path(place, n) != own)
        found += [file for name in sorted(names) if name[0] != "." and (file := Path(place, name)).is_file()]
        found += [file for name in links for file in sorted(Path(place, name).rglob("*")) if file.is_file()]
    return found
