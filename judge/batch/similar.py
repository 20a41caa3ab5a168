"""Comparing a class's programs: as a step of `judge grade`, and as `judge similar`."""

import sys
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from judge.course.folder import OutputFolder
from judge.course.intake.sources import Texts, read_class_sources, read_outside, read_starter
from judge.course.record import RECORD
from judge.course.results import RESULTS
from judge.course.similar import Survey
from judge.model import FORMAT_VERSION, Assignment, GradedSubmission, Problem, Results, Similarity, Student
from judge.program.languages import Languages
from judge.support.cache import Cache, digest
from judge.support.errors import InputError
from judge.support.files import read_tree
from judge.support.text import decode, file_name


def with_similarity(results: Results, starters: Mapping[str, Texts], against: dict[str, Texts]) -> Results:
    """`starters` are by problem."""
    cache = Cache()
    found = []
    for problem in results.problems:
        submissions = [each for each in results.submissions if each.problem == problem.id]
        programs = {each.student: [each.sources] for each in submissions}
        mistakes = {each.student: _mistake(each) for each in submissions}
        starter = starters.get(problem.id)
        key = digest("similarity", sys.version, problem.id, programs, mistakes, starter, against)
        if not (similarity := cache.get(key, Similarity)):
            comparison = Survey(programs, starter=starter, against=against, cache=cache)
            cache.put(key, similarity := comparison.findings(problem.id, mistakes))
        found.append(similarity)
    cache.trim()
    return replace(results, similar=tuple(found))


def starters_of(problems: Sequence[Problem]) -> dict[str, Texts]:
    return {
        problem.id: {file_name(name): decode(data) for name, data in read_tree(problem.starter).items()}
        for problem in problems
        if problem.starter
    }


def _mistake(submission: GradedSubmission) -> tuple[str, ...]:
    """Only wrong answers tell of a program's reasoning; time-outs and crashes are much alike."""
    return tuple(
        f"{test.name}\n{test.message}\n{test.output}" for test in submission.tests if test.verdict == "WA"
    )


def compare_download(
    submissions: Path, starter: Sequence[Path], against: Sequence[Path], out: Path | None, layout: str
) -> tuple[list[Student], Survey]:
    if not submissions.exists():
        raise InputError("{}: no such file or folder", submissions)
    if out:
        OutputFolder(out).require_own()
        if (out / RESULTS).exists() or (out / RECORD).exists():
            raise InputError("{}: holds a graded class, with its own index.html; choose another --out", out)
    kinds = Languages().kinds
    given = read_starter(starter, kinds)
    outside = read_outside(against, kinds, _present(submissions, out, *starter))
    work = read_class_sources(submissions, kinds, layout, _present(out, *starter, *against))
    if not any(work.values()):
        raise InputError("{}: holds no source code", submissions)
    programs = {student.id: own for student, own in work.items() if own}
    return list(work), Survey(programs, starter=given, against=outside)


def publish_similarity(
    found: Similarity, students: Sequence[Student], title: str, lang: str, out: Path
) -> Path:
    from judge.pages.similar import write_alone

    now = datetime.now().astimezone().isoformat(timespec="seconds")
    settings = Assignment(lang="zh" if lang == "zh" else "en")
    results = Results(
        FORMAT_VERSION, title, now, "", (), tuple(students), (), settings=settings, similar=(found,)
    )
    with OutputFolder(out) as folder:
        folder.claim()
        return write_alone(results, out)


def _present(*paths: Path | None) -> list[Path]:
    return list(filter(None, paths))
