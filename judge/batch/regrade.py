"""Judges each distinct program once, and only as far as no judgement in the record still holds."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from judge.course.record import Grading, KeptJudgement, Ledger, Version, program_key
from judge.course.record.tables import FROM_RESULTS
from judge.grade.job import Job
from judge.model import Assignment, Judgement, Problem, ProblemSummary, Source, Submission, TestResult
from judge.pages.failures import shown
from judge.problem.keys import ProblemKeys
from judge.problem.scoring import judged_on
from judge.program.languages.table import user_file_key
from judge.support.cache import digest, own_code
from judge.support.errors import CannotJudge
from judge.support.files import read_tree

Progress = Callable[[int, int], None]  # done, total


class Graders(Protocol):
    """This machine's Grader, or a cluster of them."""

    def completed(self, problem: Problem, seed: str = "") -> Problem: ...
    def toolchain_key(self, source: Source) -> str: ...
    def grade_all(self, jobs: Sequence[Job]) -> Iterator[tuple[int, Judgement]]: ...


class Ready(NamedTuple):
    """A problem, as its submissions are judged."""

    problem: Problem
    version: Version
    version_id: str
    is_as_in_results: bool  # the judgements that an earlier release's results hold are still good


class Tally(NamedTuple):
    graded: set[tuple[str, str]]  # the students and problems for which a program was run
    outdated: set[tuple[str, str]]  # those that keep what another version of the judge or a compiler found


def made_ready(problem: Problem, settings: Assignment, graders: Graders, record: Ledger) -> Ready:
    """A measured limit and the fresh tests' seed are kept, so that late work is graded as the rest was."""
    turn, last = record.fact("round", int) or 0, record.fact("grading", Grading)
    from_results = [each.summary for each in last.problems if not each.brief] if last and not turn else []
    old = next((each for each in from_results if each.id == problem.id), None)
    if problem.derive_time_limit:
        key = digest(
            turn, ProblemKeys.of(problem), problem.timing, [read_tree(e.path) for e in problem.examples]
        )
        is_known = old and last and not last.settings.time_limit and _inputs(problem) <= _inputs(old)
        measure = (
            (lambda: old.limits.time_s)
            if old and is_known
            else lambda: graders.completed(problem).limits.time_s
        )
        problem = problem.limited_to(record.lasting_fact(f"time limit {key}", float, measure))
    problem = graders.completed(problem, record.lasting_fact("seed", str, lambda: secrets.token_hex(32)))
    version = Version(ProblemKeys.of(problem), settings.std, user_file_key(), turn)
    is_same = bool(old and last and (record.knows(version) or _is_untouched(problem, old, last, settings)))
    return Ready(problem, version, record.keep_version(version), is_same)


def _inputs(problem: Problem | ProblemSummary) -> set[tuple[str, str]]:
    if isinstance(problem, ProblemSummary):
        return {(test.name, test.input) for test in problem.tests}
    return {(test.name, shown(test.input)) for test in problem.tests}


def _is_untouched(problem: Problem, old: ProblemSummary, last: Grading, settings: Assignment) -> bool:
    """Results show only the start of each test and no checker, so the files' dates vouch for the rest."""
    graded_at = datetime.fromisoformat(last.graded_at).timestamp() + 1
    return (
        (problem.limits, _inputs(problem)) == (old.limits, _inputs(old))
        and (settings.std, settings.encoding) == (last.settings.std, last.settings.encoding)
        and (
            problem.trusted
            or all(p.stat().st_mtime <= graded_at for p in problem.folder.rglob("*") if p.is_file())
        )
    )


def judge_all(
    submissions: Iterable[Submission],
    ready: Sequence[Ready],
    graders: Graders,
    record: Ledger,
    progress: Progress,
) -> Tally:
    """Each judgement is committed as it comes, so that an interrupted run can carry on."""
    by_id = {each.problem.id: each for each in ready}
    alike: dict[str, list[Submission]] = {}
    for submission in submissions:
        alike.setdefault(program_key(submission), []).append(submission)
    tally, waiting = Tally(set(), set()), []
    for key, (first, *_) in alike.items():
        now, source = by_id[first.problem], record.source(first)
        tools = made_with(source, graders)
        kept = record.judgement(first, now.version_id)
        if not kept and (kept := _from_earlier_release(first, source, now, record)):
            record.keep_judgement(key, kept._replace(version=now.version_id))
        if kept and (kept.judged.judgement.verdict != "JE" or not source.files):
            is_outdated = tools not in ("", kept.made_with)
            tally.outdated.update((each.student, each.problem) for each in alike[key] if is_outdated)
        elif source.files:
            waiting.append((key, tools, job_for(first, now, record)))
            tally.graded.update((each.student, each.problem) for each in alike[key])
    record.commit()
    progress(0, len(waiting))
    for done, (index, judgement) in enumerate(graders.grade_all([job for _, _, job in waiting]), 1):
        key, tools, job = waiting[index]
        version = by_id[job.problem.id].version_id
        record.keep_judgement(key, KeptJudgement(version, tools, judged_on(job.problem, judgement)))
        record.commit()
        progress(done, len(waiting))
    return tally


def _from_earlier_release(
    submission: Submission, source: Source, now: Ready, record: Ledger
) -> KeptJudgement | None:
    """Of the same problem, of which that release kept less."""
    keys = now.version.keys
    last = record.judgement(submission, None) if keys.transcripts else None
    if last and last.version == replace(now.version, keys=replace(keys, transcripts={})).id:
        return last
    if now.is_as_in_results and not source.encoding:
        return record.judgement(submission, FROM_RESULTS.id)
    return None


def job_for(submission: Submission, now: Ready, record: Ledger) -> Job:
    kept = record.judgement(submission, now.version_id) or record.judgement(submission, None)
    known = _still_holding(kept, now.version, record)
    return Job(now.problem, record.source(submission), now.version.std, known, draws=True)


def made_with(source: Source, graders: Graders) -> str:
    """Empty where the compiler is missing. Judging then gives the JE and its reason."""
    try:
        return digest(own_code(), graders.toolchain_key(source)) if source.files else ""
    except CannotJudge:
        return ""


def _still_holding(kept: KeptJudgement | None, now: Version, record: Ledger) -> dict[str, TestResult]:
    then = record.version(kept.version) if kept else None
    if not (kept and then) or then.setup != now.setup:
        return {}
    return {
        result.name: result
        for result in kept.judged.judgement.tests
        if result.verdict not in (None, "JE") and then.keys.holds_for(result.name, now.keys)
    }
