"""Grades each distinct program once, and only as far as no saved result still holds."""

from collections.abc import Callable, Iterator, Sequence
from sys import intern
from typing import Protocol

from msgspec.structs import replace

from judge.course.folder import Graded, OutputFolder
from judge.grade.job import Job
from judge.model import Assignment, Handin, Judgement, Problem, Source, TestResult
from judge.problem.keys import ProblemKeys
from judge.support.cache import digest
from judge.support.errors import CannotJudge

Progress = Callable[[int, int], None]  # done, total


class Graders(Protocol):
    """This machine's Grader, or a cluster of them."""

    def completed(self, problem: Problem, seed: str = "") -> Problem: ...
    def toolchain_key(self, source: Source) -> str: ...
    def grade_all(self, jobs: Sequence[Job]) -> Iterator[tuple[int, Judgement]]: ...


def grade_handins(
    handins: Sequence[Handin],
    problems: Sequence[Problem],
    assignment: Assignment,
    graders: Graders,
    folder: OutputFolder,
    progress: Progress,
) -> tuple[list[Judgement], set[tuple[str, str]]]:
    """Each hand-in's judgement, and the students and problems for which any needed grading."""
    by_id = {problem.id: problem for problem in problems}
    keys = {problem.id: ProblemKeys.of(problem) for problem in problems}
    slots = [digest(handin.problem, handin.source) for handin in handins]
    judgements: dict[str, Judgement] = {}
    waiting: list[tuple[str, str, Job]] = []
    for slot, handin in dict(zip(slots, handins, strict=True)).items():
        try:
            toolchain = digest(graders.toolchain_key(handin.source), assignment.std)
        except CannotJudge:
            toolchain = ""  # grading it gives the JE and its reason
        now, saved = keys[handin.problem], folder.load(slot)
        # Where the compiler has gone missing, what was graded with it stands.
        if saved and (toolchain not in (saved.toolchain, "") or saved.keys.setup != now.setup):
            saved = None
        if saved and saved.keys == now and saved.judgement.verdict != "JE":
            judgements[slot] = _compact(saved.judgement)
        else:
            known = _still_holding(saved, now) if saved else {}
            job = Job(by_id[handin.problem], handin.source, assignment.std, known, draws=True)
            waiting.append((slot, toolchain, job))

    progress(0, len(waiting))
    unchanged = len(judgements)
    for index, judgement in graders.grade_all([job for _, _, job in waiting]):
        slot, toolchain, job = waiting[index]
        if toolchain:
            folder.save(slot, Graded(toolchain, keys[job.problem.id], judgement))
        judgements[slot] = _compact(judgement)
        progress(len(judgements) - unchanged, len(waiting))
    graded = {slot for slot, _, _ in waiting}
    new = {(each.student, each.problem) for slot, each in zip(slots, handins, strict=True) if slot in graded}
    return [judgements[slot] for slot in slots], new


def _still_holding(saved: Graded, now: ProblemKeys) -> dict[str, TestResult]:
    return {
        result.name: result
        for result in saved.judgement.tests
        if result.verdict not in (None, "JE")
        and saved.keys.tests.get(result.name) == now.tests.get(result.name)
    }


def _compact(judgement: Judgement) -> Judgement:
    """A large class holds each test's name and each usual output once, not once for each student."""
    tests = (replace(test, name=intern(test.name), output=intern(test.output)) for test in judgement.tests)
    return replace(judgement, tests=tuple(tests))
