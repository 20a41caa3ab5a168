"""A grading session: takes jobs, and gives judgements."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, as_completed
from functools import partial
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from judge.grade.capacity import default_jobs
from judge.grade.encodings import Readings
from judge.grade.evaluation import refusal, unbuilt, unjudged
from judge.grade.exercises import Exercise, exercise_for
from judge.grade.host import Host
from judge.grade.job import Job
from judge.grade.preparation.completion import Completion, completion, is_complete
from judge.grade.preparation.examples import measured_time_limit
from judge.grade.preparation.own_programs import OwnPrograms
from judge.grade.preparation.proof import require_answers_agree, require_solution_passes, unit_tests_of
from judge.grade.runs import OnResult, Share, in_this_thread, judged
from judge.grade.scheduler import Scheduler, Task
from judge.model import Judgement, Problem, Source
from judge.problem.cases import CaseMaker
from judge.problem.recoding import Recoded, recoded
from judge.sandbox import WALLS, Wall
from judge.support.errors import CannotJudge
from judge.support.messages import Message

_PROBLEMS_KEPT = 100


class Grader:
    def __init__(
        self,
        problems: Sequence[Problem] = (),
        *,
        jobs: int | None = None,
        hidden: Iterable[Path] = (),
        walls: Iterable[Wall] = WALLS,
    ) -> None:
        """The `problems` to come size the default for `jobs`; their folders are `hidden` too."""
        self.host = Host([*hidden, *(problem.folder for problem in problems)], walls)
        self.languages = self.host.languages
        most_memory_mb = max((problem.limits.memory_mb for problem in problems), default=0)
        self.scheduler = Scheduler(jobs or default_jobs(most_memory_mb))
        self._recoded: dict[int, tuple[Problem, Recoded]] = {}  # holding it keeps its id unique
        self._recoding = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.scheduler.close(interrupt=self.host.sandbox.stop)
        self.host.close()

    def forget_problems(self) -> None:
        """Their files may have changed by the next job."""
        self._recoded.clear()
        self.host.forget_problems()

    def job(self, problem: Problem, source: Source, standard: str = "") -> Job:
        """From what a user typed, any mistake in which is an InputError."""
        self.languages.of(source)
        standard = self.languages.standard(standard)
        return Job(self.completed(problem), source, standard)

    def submit(self, job: Job, on_result: OnResult = lambda result: None) -> Task[Judgement]:
        """Queues a job. Each test's result is passed to `on_result` as it comes, from a worker's thread."""
        return self.scheduler.submit(lambda task: self._judge(job, task.share, on_result))

    def grade(self, job: Job, on_result: OnResult = lambda result: None) -> Judgement:
        return self.submit(job, on_result).future.result()

    def grade_all(
        self, jobs: Sequence[Job], on_result: OnResult = lambda result: None
    ) -> Iterator[tuple[int, Judgement]]:
        """Yields each job's index and judgement as it is finished. Leaving the loop cancels the rest."""
        queued = (self.submit(job, on_result) for job in jobs)
        tasks = {task.future: (index, task) for index, task in enumerate(queued)}
        try:
            for future in as_completed(tasks):
                yield tasks.pop(future)[0], future.result()
        finally:
            for _, unfinished in tasks.values():
                unfinished.cancel()

    def grade_here(self, job: Job) -> Judgement:
        """In the calling thread alone, for a caller that has threads of its own."""
        return self._judge(job, in_this_thread, lambda result: None)

    def exercise(self, job: Job) -> Exercise:
        """The built program, for a caller that brings tests of its own."""
        return exercise_for(self._readings(job).first, self.host)

    def toolchain_key(self, source: Source) -> str:
        return self.host.toolchain_key(source)

    def case_maker(self, problem: Problem) -> CaseMaker:
        if problem.packages:
            problem = replace(problem, package_versions=self.host.packages(problem.packages).versions)
        return CaseMaker(problem, OwnPrograms(problem, self.host, self.scheduler, self.exercise))

    def completed(self, problem: Problem, seed: str = "") -> Problem:
        """Ready for grading: with every answer, a time limit and, given a seed, its fresh tests."""
        if is_complete(problem, seed):
            return problem
        return self.completion(problem, seed).applied(problem)

    def completion(self, problem: Problem, seed: str) -> Completion:
        measure = partial(measured_time_limit, host=self.host, grade_all=self.grade_all)
        made = completion(self.case_maker(problem), seed, measure)
        if problem.harness and not problem.harness.ready:
            made = replace(made, unit_tests=tuple(unit_tests_of(problem, self.host)))
            require_solution_passes(made.applied(problem), self.host, self.grade)
        elif problem.answers_unproven:
            require_answers_agree(problem, made.applied(problem), self.host, self.grade)
        return made

    def _judge(self, job: Job, share: Share, on_result: OnResult) -> Judgement:
        language = self.languages.of(job.source)
        if why := refusal(job, language, self.languages):
            return unbuilt(job, language, why)
        try:
            readings = self._readings(job)
            return readings.questioned(judged(readings, self.host, share, on_result))
        except CancelledError:
            raise
        except (CannotJudge, OSError) as error:
            return unjudged(job, language, Message("{}", error))
        except Exception as error:  # one submission's, so that the rest of the class is still graded
            return unjudged(job, language, Message("the judge itself failed: {}", repr(error)))

    def _readings(self, job: Job) -> Readings:
        with self._recoding:
            kept = self._recoded.pop(key := id(job.problem), None) or (job.problem, recoded(job.problem))
            self._recoded[key] = kept
            if len(self._recoded) > _PROBLEMS_KEPT:  # a server makes one for each input that is tried
                del self._recoded[next(iter(self._recoded))]
        return Readings(job, kept[1], self.languages)
