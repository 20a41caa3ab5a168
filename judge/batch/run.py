"""The steps of `judge grade` and of `judge report`."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from judge.batch.plan import Graders, Progress, grade_handins
from judge.batch.summary import results_of
from judge.cache import digest
from judge.cases import with_fresh_tests
from judge.errors import InputError
from judge.files import read_tree
from judge.grade import Grader
from judge.intake.classroom import read_class
from judge.languages import Languages
from judge.model import Problem, Record, Results, Settings
from judge.report import render
from judge.report.gradebook import grades
from judge.spec import catalogue, is_contest, load_problems
from judge.store.folder import OVERRIDES, ClassMark, OutputFolder
from judge.store.keys import ProblemKeys
from judge.store.results import RESULTS, read_results, write_results
from judge.text import file_name


class Options(Record, frozen=True):
    out: Path | None = None
    jobs: int | None = None
    fresh: bool = False
    standard: str = ""
    roster: Path | None = None
    overrides: Path | None = None
    settings: Settings = Settings()
    cluster: str = ""  # a Dask scheduler's address


class Move(Record, frozen=True):
    student: str
    problem: str
    before: float | None
    after: float | None


class Outcome(Record, frozen=True):
    results: Results
    out: Path
    files: list[Path]
    graded: int = 0  # the other submissions' results still held
    moves: tuple[Move, ...] = ()


def problems_for(
    submissions: Path, names: Sequence[str], time_limit: float | None, memory_limit: float | None
) -> list[Problem]:
    """Those named; else a Lemon contest's own; else the bundled ones."""
    names = names or ([str(submissions)] if is_contest(submissions) else [entry.id for entry in catalogue()])
    problems: dict[str, Problem] = {}
    for name in names:
        for problem in load_problems(name, time_limit=time_limit, memory_limit=memory_limit):
            if (other := problems.setdefault(problem.id, problem)).folder != problem.folder:
                raise InputError(
                    "{} and {} are both the problem {}", other.folder, problem.folder, problem.id
                )
    return list(problems.values())


def grade_class(
    submissions: Path,
    problems: Sequence[Problem],
    options: Options,
    progress: Progress = lambda done, total: None,
    warn: Callable[[str], None] = lambda text: None,
) -> Outcome:
    title = _title(submissions)
    out = options.out or Path("reports", title)
    if not submissions.exists():
        raise InputError("{}: no such file or folder", submissions)
    languages = Languages()
    standard = languages.standard(options.standard)
    intake = read_class(
        submissions,
        problems,
        languages.kinds,
        overrides=options.overrides or (out / OVERRIDES if (out / OVERRIDES).exists() else None),
        roster=options.roster,
        ignore=[out, *(problem.folder for problem in problems if not is_contest(problem.folder))],
    )
    for unused in sorted({row.problem for row in intake.overrides} - {problem.id for problem in problems}):
        warn(f"the overrides for {unused} are not used, as it is not being graded")
    with ExitStack() as stack:
        graders: Graders
        if options.cluster:
            from judge.cluster import Cluster

            graders = stack.enter_context(Cluster(options.cluster, (h.source for h in intake.handins), warn))
        else:
            graders = stack.enter_context(Grader(problems, jobs=options.jobs, hidden=[submissions, out]))
        folder = stack.enter_context(OutputFolder(out))
        folder.claim(ClassMark.of(submissions, intake))
        if dropped := folder.note_options(_given(options)):
            warn(f"this class was last graded with {', '.join(dropped)}, and now is not")
        before = _earlier_grades(out)
        if options.fresh:
            folder.forget_all()
        problems = [
            with_fresh_tests(_with_time_limit(problem, graders, folder), folder.seed())
            for problem in problems
        ]
        judgements, graded = grade_handins(intake.handins, problems, standard, graders, folder, progress)
        results = results_of(title, problems, intake, judgements, options.settings)
        write_results(results, out)
        return Outcome(results, out, render(results, out), graded, _moves(before, results))


def render_again(
    results: Results, out: Path, changes: dict[str, Any], warn: Callable[[str], None]
) -> Outcome:
    """`changes` to the settings hold for these pages and sheets; results.json is left as it is."""
    results = replace(results, settings=replace(results.settings, **changes))
    overrides = out / OVERRIDES
    if overrides.exists() and overrides.stat().st_mtime_ns > (out / RESULTS).stat().st_mtime_ns:
        warn(f"{overrides} has changed since the class was graded; run `judge grade` again to apply it")
    with OutputFolder(out, holds_results=True):
        return Outcome(results, out, render(results, out))


def _given(options: Options) -> list[str]:
    """The options that shape the grades or the pages, which are easy to forget on a later day."""
    usual, settings = Settings(), options.settings
    given = {
        "--roster": options.roster,
        "--overrides": options.overrides,
        "--std": options.standard,
        "--weight": settings.weights,
        "--all-or-nothing": settings.all_or_nothing,
        "--column": settings.column,
        "--reveal": settings.reveal != usual.reveal,
        "--lang": settings.lang != usual.lang,
    }
    return [name for name, value in given.items() if value]


def _with_time_limit(problem: Problem, graders: Graders, folder: OutputFolder) -> Problem:
    if not problem.derive_time_limit:
        return problem
    key = digest(ProblemKeys.of(problem), problem.timing, [read_tree(e.path) for e in problem.examples])
    return problem.limited_to(folder.time_limit(key, lambda: graders.with_time_limit(problem).limits.time_s))


def _title(submissions: Path) -> str:
    name = file_name(Path(os.path.abspath(submissions)).name) or "class"
    return name if submissions.is_dir() else re.sub(r"(?i)(?<=.)(\.tar)?\.\w+$", "", name)


def _earlier_grades(out: Path) -> dict[str, dict[str, float | None]] | None:
    with suppress(InputError):
        return grades(read_results(out))
    return None


def _moves(before: dict[str, dict[str, float | None]] | None, results: Results) -> tuple[Move, ...]:
    if before is None:
        return ()
    after = grades(results)
    pairs = ((student, problem.id) for student in after | before for problem in results.problems)
    moves = (Move(s, p, before.get(s, {}).get(p), after.get(s, {}).get(p)) for s, p in pairs)
    return tuple(move for move in moves if move.before != move.after)
