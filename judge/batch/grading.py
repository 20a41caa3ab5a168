"""The steps of `judge grade` and of `judge report`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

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
from judge.batch.moves import Grades, Move, grades_of, moves_between
from judge.batch.opening import Warn, briefs_in, classroom_of, follow_overrides, last_grading, roster_of
from judge.batch.regrade import Graders, Progress, Ready, judge_all, made_ready
from judge.batch.similar import starters_of, with_similarity
from judge.course.assignment import ASSIGNMENT, as_kept, as_path, as_paths, write_assignment
from judge.course.decisions.deciding import follow_download
from judge.course.folder import OutputFolder, overrides_files
from judge.course.intake.attempts import brief_of, read_download
from judge.course.intake.owners.people import as_on_the_server
from judge.course.intake.sources import Texts, read_outside
from judge.course.record import Grading, KeptProblem
from judge.course.record.tables import programs_in
from judge.course.results import write_results
from judge.course.standing import Standing
from judge.grade.grader import Grader
from judge.model import Brief, Problem, ProblemSummary, Record, Results
from judge.model.assignment import GRADED_BY
from judge.pages import render
from judge.pages.failures import summary_of
from judge.problem.recoding import recoded
from judge.problem.spec import is_contest
from judge.problem.spec.unit_tests import why_samples_are_mute
from judge.problem.statement import for_reports
from judge.program.languages import Languages
from judge.program.sources.code import kinds_by_suffix
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.text import assuming


class Plan(NamedTuple):
    """What `judge grade` is about to do. Making one runs nothing, and nothing of it is kept yet."""

    download: Path | None
    folder: OutputFolder
    problems: list[Problem]
    standing: Standing
    against: dict[str, Texts]


class Outcome(Record, frozen=True):
    results: Results
    out: Path
    files: list[Path]
    moves: tuple[Move, ...]
    is_first: bool  # the moves are then what the overrides changed
    graded: int = 0  # the other submissions' results still held
    outdated: int = 0  # of those, how many another version of the judge or of a compiler made


@contextmanager
def plan_for(
    download: Path | None,
    out: Path | None,
    given: Given,
    warn: Warn,
    *,
    same_assignment: bool = False,
    replaces: bool = False,
    fresh: bool = False,
) -> Iterator[Plan]:
    """Without a download, the work that the record holds is graded."""
    if download and not download.exists():
        raise InputError("{}: no such file or folder", download)
    out = out or (download and Path("reports", download_name(download)))
    if not out or (replaces and not download):
        raise InputError("name the download to grade")
    OutputFolder(out).require_own()
    with OutputFolder(out) as folder:
        last, record = last_grading(folder, is_needed=False), folder.record
        if not (download or record.has_files()):
            raise InputError("{}: its record holds no files yet; name the download to grade", out)
        assignment = amended(remembered(out, last), given, out)
        languages = Languages()
        assignment = replace(assignment, std=languages.standard(assignment.std))
        with assuming(assignment.encoding):
            names = given.get("problems", ())
            source = download or as_path(last.download if last else "", out)
            assignment, problems = with_problems(assignment, names, source, out, last, same_assignment, warn)
            problems = [replace(problem, encoding=assignment.encoding) for problem in problems]
            assignment = with_weights(assignment, given.get("weights", ()), [p.id for p in problems], out)
            briefs, roster = list(map(brief_of, problems)), roster_of(assignment, last, folder)
            elsewhere = as_paths(assignment.against, out)
            against = read_outside(elsewhere, languages.kinds, [source, out])
            if fresh:
                record.keep_fact("round", 1 + (record.fact("round", int) or 0))
            number = None
            if download:
                teachers = [
                    out,
                    *elsewhere,
                    *overrides_files(assignment, out),
                    *as_paths(assignment.roster, out),
                ]
                teachers += [problem.folder for problem in problems if not is_contest(problem.folder)]
                kinds, layout = kinds_by_suffix(languages.kinds), assignment.layout
                kept = record.attempts()
                known = [each.student.id for each in kept if each.problem or not replaces]
                attempts = read_download(
                    download, briefs, kinds, roster=roster, layout=layout, ignore=teachers, known=known
                )
                number = record.add_download(as_on_the_server(attempts, kept, roster))
                if not any(each.problem for each in kept):  # students know a served one by its name
                    assignment = replace(assignment, title=assignment.title or own_title(download))
            classroom = classroom_of(record, briefs, number)
            follow_download(classroom, replaces=replaces)
            if download and last and not (same_assignment or replaces or any(a.problem for a in kept)):
                require_same_work(classroom, problems, last, out)
            follow_overrides(classroom, assignment, roster, out, warn, is_strict=True)
            if record.last_download() and (warning := lateness_warning(assignment, classroom.system)):
                warn(warning)
            yield Plan(download, folder, problems, Standing(classroom, assignment, roster), against)


def grade_class(
    plan: Plan, progress: Progress, warn: Warn, *, jobs: int | None = None, cluster: str = ""
) -> Outcome:
    """`cluster` is a Dask scheduler's address."""
    standing, folder = plan.standing, plan.folder
    assignment, record, out = standing.settings, folder.record, folder.path
    with ExitStack() as stack:
        graders: Graders
        if cluster:
            from judge.grade.cluster import Cluster

            language_of = Languages().of
            used = {language_of(record.source(each)).key for each in standing.competing() if each.files}
            graders = stack.enter_context(Cluster(cluster, used, warn))
        else:
            folder.claim()  # so that the sandbox can hide it
            hidden = [out, *filter(None, [plan.download])]
            graders = stack.enter_context(Grader(plan.problems, jobs=jobs, hidden=hidden))
        ready = [made_ready(problem, assignment, graders, record) for problem in plan.problems]
        for why in filter(None, (why_samples_are_mute(each.problem) for each in ready)):
            warn(Message("the samples show only their verdicts, because {}", why))
        # Only now, so that a problem that fails is not remembered.
        folder.commit()
        write_assignment(assignment, out)
        tally = judge_all(standing.competing(), ready, graders, record, progress)
    last = record.fact("grading", Grading)
    grading = Grading(
        assignment,
        assignment.title or stand_in_title(out, plan.problems),
        datetime.now().astimezone().isoformat(timespec="seconds"),
        as_kept(plan.download, out) if plan.download else last.download if last else "",
        tuple(kept_problem(each, standing.classroom.problems[each.problem.id]) for each in ready),
        system=standing.system,
    )
    record.keep_fact("compared with", others := (starters_of(plan.problems), plan.against))
    results = with_similarity(standing.results(grading), *others)
    outcome = _published(results, grading, folder)
    return replace(outcome, graded=len(tally.graded), outdated=len(tally.outdated - tally.graded))


def render_again(out: Path, given: Given, warn: Warn) -> Outcome:
    """Applies every setting and decision that needs no new run."""
    with OutputFolder(out) as folder:
        grading = last_grading(folder, is_needed=True)
        assert grading
        assignment = amended(remembered(out, grading), given, out)
        ids = [each.summary.id for each in grading.problems]
        assignment = with_weights(assignment, given.get("weights", ()), ids, out)
        settings = replace(assignment, **{key: getattr(grading.settings, key) for key in GRADED_BY})
        if settings != assignment and grading.settings.problems:  # the first release's results name none
            why = Message(
                "{} has changed since the class was graded; run `judge grade` again to apply it",
                out / ASSIGNMENT,
            )
            warn(why)
        with assuming(settings.encoding):
            roster, classroom = (
                roster_of(settings, grading, folder),
                classroom_of(folder.record, briefs_in(grading, out)),
            )
            follow_overrides(classroom, settings, roster, out, warn, is_strict=False)
            standing = Standing(classroom, settings, roster)
            if not folder.record.is_new:
                folder.commit()  # a server must not wait for the rest
            results = standing.results(grading)
            if not results.similar or programs_in(results) != grading.programs:
                others = folder.record.fact("compared with", tuple[dict[str, Texts], dict[str, Texts]])
                results = with_similarity(results, *others or ({}, {}))
        folder.commit()
        write_assignment(assignment, out)
        return _published(results, replace(grading, settings=settings), folder)


def _published(results: Results, grading: Grading, folder: OutputFolder) -> Outcome:
    record = folder.record
    record.keep_fact("grading", replace(grading, similar=results.similar, programs=programs_in(results)))
    folder.commit()
    write_results(results, folder.path)
    files = render(results, folder.path)
    before, after = record.fact("grades", Grades), grades_of(results)
    record.keep_fact("grades", after)
    record.keep_fact("download shown", record.last_download())
    folder.commit()
    # On a first run, what the overrides changed is shown, in case they were meant for another assignment.
    moves = moves_between(before or grades_of(replace(results, overrides=(), marking=())), after)
    return Outcome(results, folder.path, files, moves, is_first=not before)


def kept_problem(ready: Ready, brief: Brief) -> KeptProblem:
    problem = recoded(ready.problem).problem
    summary = ProblemSummary(
        problem.id,
        problem.titles,
        problem.limits,
        tuple(map(summary_of, problem.tests)),
        problem.translations,
        for_reports(problem, ("en", "zh")),
        is_unproven=brief.takes_functions and not problem.solutions,
    )
    return KeptProblem(summary, ready.version_id, brief)
