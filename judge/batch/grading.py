"""The steps of `judge grade` and of `judge report`."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from judge.batch.assignment import (
    Given,
    amended,
    download_name,
    lateness_warning,
    own_title,
    remembered,
    require_same_work,
    stand_in_title,
    with_problems,
    with_weights,
)
from judge.batch.moves import Move, grades_of, moves_between
from judge.batch.regrade import Graders, Progress, grade_handins
from judge.batch.similar import starters_of, with_similarity
from judge.batch.summary import results_of
from judge.course.assignment import ASSIGNMENT, as_kept, as_path, write_assignment
from judge.course.deadlines import read_deadline
from judge.course.folder import Grades, OutputFolder, overrides_file
from judge.course.intake.binding import bindings_in
from judge.course.intake.classroom import read_class
from judge.course.intake.sources import Texts, read_outside
from judge.course.results import RESULTS, LaterFormat, read_results, write_results
from judge.grade.grader import Grader
from judge.model import Assignment, Intake, Problem, Record, Results
from judge.model.assignment import PRESENTATION
from judge.pages import render
from judge.problem.keys import ProblemKeys
from judge.problem.spec import is_contest
from judge.program.languages import Languages
from judge.support.cache import digest
from judge.support.errors import InputError
from judge.support.files import read_tree
from judge.support.messages import Message
from judge.support.text import assuming

Warn = Callable[[Message], None]


class Plan(Record, frozen=True):
    """What `judge grade` is about to do. Making one runs and writes nothing."""

    submissions: Path
    out: Path
    assignment: Assignment
    problems: list[Problem]
    intake: Intake
    earlier_grades: Grades | None
    against: dict[str, Texts]


class Outcome(Record, frozen=True):
    results: Results
    out: Path
    files: list[Path]
    moves: tuple[Move, ...]
    is_first: bool  # the moves are then what the overrides changed
    graded: int = 0  # the other submissions' results still held


def plan_for(
    submissions: Path, out: Path | None, given: Given, warn: Warn, *, same_assignment: bool = False
) -> Plan:
    out = out or Path("reports", download_name(submissions))
    if not submissions.exists():
        raise InputError("{}: no such file or folder", submissions)
    OutputFolder(out).require_own()
    earlier = _earlier_results(out)
    assignment = amended(remembered(out, earlier), given, out)
    languages = Languages()
    assignment = replace(assignment, std=languages.standard(assignment.std))
    with assuming(assignment.encoding):
        assignment, problems = with_problems(
            assignment, given.get("problems", ()), submissions, out, earlier, same_assignment, warn
        )
        problems = [replace(problem, encoding=assignment.encoding) for problem in problems]
        assignment = with_weights(assignment, given.get("weights", ()), [each.id for each in problems], out)
        overrides = overrides_file(assignment, out)
        elsewhere = [as_path(assignment.against, out)] if assignment.against else []
        against = read_outside(elsewhere, languages.kinds, [submissions, out])
        intake = read_class(
            submissions,
            problems,
            languages.kinds,
            overrides=overrides if assignment.overrides or overrides.exists() else None,
            roster=as_path(assignment.roster, out) if assignment.roster else None,
            layout=assignment.layout,
            deadline=read_deadline(assignment.due) if assignment.due else None,
            has_penalty=assignment.late_penalty > 0,
            bindings=OutputFolder(out).bindings() or (bindings_in(earlier) if earlier else None),
            ignore=[
                out,
                *elsewhere,
                *(problem.folder for problem in problems if not is_contest(problem.folder)),
            ],
        )
    if warning := lateness_warning(assignment, intake.system):
        warn(warning)
    if earlier and not same_assignment:
        require_same_work(intake, problems, earlier, out)
    assignment = replace(assignment, title=assignment.title or own_title(submissions))
    return Plan(
        submissions, out, assignment, problems, intake, grades_of(earlier) if earlier else None, against
    )


def grade_class(
    plan: Plan,
    progress: Progress,
    warn: Warn,
    *,
    jobs: int | None = None,
    fresh: bool = False,
    cluster: str = "",
) -> Outcome:
    """`cluster` is a Dask scheduler's address."""
    intake, assignment = plan.intake, plan.assignment
    for unused in sorted({row.problem for row in intake.overrides} - {"", *(p.id for p in plan.problems)}):
        warn(Message("the overrides for {} are not used, as it is not being graded", unused))
    handins = [each for latest in intake.handins for each in latest.attempts]
    with ExitStack() as stack:
        stack.enter_context(assuming(assignment.encoding))
        graders: Graders
        if cluster:
            from judge.grade.cluster import Cluster

            graders = stack.enter_context(Cluster(cluster, (h.source for h in handins), warn))
        else:
            graders = stack.enter_context(
                Grader(plan.problems, jobs=jobs, hidden=[plan.submissions, plan.out])
            )
        folder = stack.enter_context(OutputFolder(plan.out))
        if fresh:
            folder.forget_all()
        problems = [
            graders.completed(_with_time_limit(problem, graders, folder), folder.seed())
            for problem in plan.problems
        ]
        write_assignment(assignment, plan.out)  # only now, so that a problem that fails is not remembered
        judgements, graded = grade_handins(handins, problems, assignment, graders, folder, progress)
        results = results_of(assignment, problems, intake, judgements)
        results = replace(
            results,
            title=assignment.title or stand_in_title(plan.out, problems),
            download=as_kept(plan.submissions, plan.out),
        )
        results = with_similarity(results, starters_of(problems), plan.against)
        folder.keep_bindings(intake.bindings)
        write_results(results, plan.out)
        return replace(_published(results, folder, plan.earlier_grades), graded=len(graded))


def render_again(out: Path, given: Given, warn: Warn) -> Outcome:
    """results.json is left as it is."""
    graded = read_results(out)
    assignment = amended(remembered(out, graded), given, out)
    assignment = with_weights(
        assignment, given.get("weights", ()), [each.id for each in graded.problems], out
    )
    shown = replace(graded.settings, **{key: getattr(assignment, key) for key in PRESENTATION})
    overrides = overrides_file(assignment, out)
    if overrides.exists() and overrides.stat().st_mtime_ns > (out / RESULTS).stat().st_mtime_ns:
        warn(_not_applied(overrides))
    is_rechosen = shown.all_or_nothing != graded.settings.all_or_nothing and any(
        each.other_attempts for each in graded.submissions
    )
    # Earlier results do not say how they were graded.
    is_changed = shown != assignment and (
        graded.settings.problems or assignment.due or assignment.late_penalty
    )
    if is_changed or is_rechosen:
        warn(_not_applied(out / ASSIGNMENT))
    if not graded.similar:  # as in the results of an earlier release
        graded = with_similarity(graded, {}, {})
    with OutputFolder(out) as folder:
        write_assignment(assignment, out)
        results = replace(graded, title=assignment.title or graded.title, settings=shown)
        return _published(results, folder, grades_of(graded))


def _published(results: Results, folder: OutputFolder, otherwise: Grades | None) -> Outcome:
    """`otherwise` are the grades to compare with, if the folder has not kept those that it last showed."""
    files = render(results, folder.path)
    before, after = folder.grades() or otherwise, grades_of(results)
    folder.keep_grades(after)
    # On a first run, what the overrides changed is shown, in case they were meant for another assignment.
    moves = moves_between(before or grades_of(replace(results, overrides=())), after)
    return Outcome(results, folder.path, files, moves, is_first=not before)


def _earlier_results(out: Path) -> Results | None:
    """Damaged ones are graded again, but those of a later release are never written over."""
    try:
        return read_results(out)
    except LaterFormat:
        raise
    except InputError:
        return None


def _not_applied(path: Path) -> Message:
    return Message("{} has changed since the class was graded; run `judge grade` again to apply it", path)


def _with_time_limit(problem: Problem, graders: Graders, folder: OutputFolder) -> Problem:
    if not problem.derive_time_limit:
        return problem
    key = digest(ProblemKeys.of(problem), problem.timing, [read_tree(e.path) for e in problem.examples])
    return problem.limited_to(folder.time_limit(key, lambda: graders.completed(problem).limits.time_s))
