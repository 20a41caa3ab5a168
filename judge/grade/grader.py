"""A grading session: a sandbox, a builder, and the threads that use them."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from judge import checkers, scoring
from judge.build import Builder, Program
from judge.build.compiler import STALLED, compiler_box
from judge.cache import Cache
from judge.checkers.sandboxed import InputValidator, SandboxedChecker
from judge.errors import CannotJudge
from judge.grade.capacity import default_jobs
from judge.grade.examples import measured_time_limit
from judge.grade.gate import Gate
from judge.grade.job import Job, refusal, with_included
from judge.grade.sitting import Hall, Sitting
from judge.grade.trial import Trial
from judge.languages import Language, Languages
from judge.model import Group, Judgement, Limits, Problem, Source, Test, TestResult
from judge.sandbox import RUN, WALLS, Sandbox, Wall
from judge.sources import read_source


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
        self.languages = Languages()
        self._sandbox = Sandbox([*hidden, *(problem.folder for problem in problems)], walls)
        self.jobs = jobs or default_jobs(max((problem.limits.memory_mb for problem in problems), default=0))
        self.pool = ThreadPoolExecutor(self.jobs, thread_name_prefix="grader")
        self.cache = Cache()
        self.builder = Builder(self._sandbox, self.languages, self.cache)
        self._gate = Gate()
        self._helpers: dict[Path, Program | CannotJudge] = {}
        self._helpers_lock = threading.Lock()
        self._working: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.pool.shutdown(wait=False, cancel_futures=True)
        self._sandbox.stop()
        self.pool.shutdown()
        self._sandbox.close()
        self.cache.trim()

    def job(self, problem: Problem, path: Path, language: str = "", standard: str = "") -> Job:
        """For the program that a user named."""
        source = replace(read_source(path, self.languages.kinds), language=language)
        self.languages.of(source)
        return Job(self.with_time_limit(problem), source, self.languages.standard(standard))

    def grade(self, job: Job, on_test: Callable[[], None] = lambda: None) -> Judgement:
        [(_, judgement)] = self.grade_all([job], on_test)
        return judgement

    def grade_here(self, job: Job) -> Judgement:
        """In the calling thread alone, for a caller that has threads of its own."""
        return self._judge(job, Hall(1), lambda: None)

    def grade_all(
        self, jobs: Sequence[Job], on_test: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[int, Judgement]]:
        """Yields each job's index and judgement as it is finished."""
        hall = Hall(len(jobs))
        pending = {self.pool.submit(self._judge, job, hall, on_test): index for index, job in enumerate(jobs)}
        for future in pending:
            future.add_done_callback(lambda _: hall.leave())
        helping = [self.pool.submit(hall.help) for _ in range(self.jobs - 1)]
        for future in as_completed(pending):
            yield pending.pop(future), future.result()
        for helper in helping:
            helper.result()

    def trial(self, job: Job) -> Trial:
        """Builds the program and the problem's checkers."""
        problem, language = job.problem, self.languages.of(job.source)
        helpers = self.checkers(problem)
        source = with_included(problem, job.source, language)
        toolchain = self.builder.toolchain(language)
        compiler_box(self._sandbox, toolchain).warm_up()
        self._sandbox.box("run", RUN, toolchain.reads, toolchain.hides).warm_up()
        for company in self._gate.beside_others, self._gate.alone:
            with company():
                program = self.builder.build(source, language, problem.limits.compile_s, job.standard)
            if not program.artifact.failure.startswith(STALLED):  # which may be the disk's doing
                break
        return Trial(problem, program, helpers, self._sandbox, self._gate)

    def checkers(self, problem: Problem) -> list[SandboxedChecker]:
        paths = problem.checker.programs if checkers.needs_sandbox(problem) else ()
        return [SandboxedChecker(self._built(path), path, problem, self._sandbox) for path in paths]

    def helper(self, path: Path, problem: Problem) -> InputValidator:
        return InputValidator(self._built(path), path, problem, self._sandbox)

    def _built(self, path: Path) -> Program:
        with self._helpers_lock:
            if path not in self._helpers:
                try:
                    with self._gate.beside_others():
                        self._helpers[path] = self.builder.build_helper(path)
                except CannotJudge as error:
                    self._helpers[path] = error
        if isinstance(helper := self._helpers[path], CannotJudge):
            raise type(helper)(str(helper))
        return helper

    def toolchain_key(self, source: Source) -> str:
        """Changes whenever the source would be built or run otherwise."""
        return self.builder.toolchain(self.languages.of(source)).fingerprint

    def with_time_limit(self, problem: Problem) -> Problem:
        """Where a package states no time limit, measures its solutions to derive one."""
        return (
            problem.limited_to(measured_time_limit(problem, self)) if problem.derive_time_limit else problem
        )

    def runtime_fault(self, language: Language) -> str:
        """Why even the language's own sample fails here; empty if it passes."""
        if language.sample and language.key not in self._working:
            problem = Problem("sum", Path(), {}, Limits(5, 256), Group("", (Test("1", b"20 22\n", b"42\n"),)))
            source = Source({"Main" + language.suffixes[0]: language.sample.encode()}, language=language.key)
            result = self.trial(Job(problem, source)).run(problem.tests[0])
            if result.verdict != "AC":
                return f"{language.name} cannot run even a trivial program here: {result.message}"
            self._working.add(language.key)
        return ""

    def _judge(self, job: Job, hall: Hall, on_test: Callable[[], None]) -> Judgement:
        problem, language = job.problem, self.languages.of(job.source)
        limits, allowance = language.allowance.applied(problem.limits), language.allowance.description
        blank = Judgement(problem.id, "CE", 0, (), language=language.name, limits=limits, allowance=allowance)
        if why := refusal(problem, job.source, language):
            return replace(blank, message=why)
        try:
            judgement = self._sit(job, blank, hall, on_test)
            # A broken runtime fails every program in these ways, and that is no student's doing.
            fault = self.runtime_fault(language) if judgement.verdict in ("RE", "TLE", "MLE") else ""
        except (CannotJudge, OSError) as error:
            fault = str(error)
        except Exception as error:  # one submission's, so that the rest of the class is still graded
            fault = f"the judge itself failed: {error!r}"
        if not fault:
            return judgement
        tests = tuple(TestResult(test.name, "JE", None, None, fault) for test in problem.tests)
        return replace(blank, verdict="JE", score=None, tests=tests, message=fault)

    def _sit(self, job: Job, blank: Judgement, hall: Hall, on_test: Callable[[], None]) -> Judgement:
        trial = self.trial(job)
        artifact = trial.program.artifact
        built = replace(blank, standard=artifact.standard, compiler_output=artifact.messages)
        if artifact.failure:
            return replace(built, message="; ".join([artifact.failure, *trial.notes("CE")]))
        sitting = Sitting(trial, job, on_test)
        hall.hold(sitting)
        results = tuple(sitting.results())
        verdict, score, groups = scoring.summarise(job.problem, results)
        message = next((result.message for result in results if result.verdict == "JE"), "")
        if verdict == "JE" and not message:
            message = scoring.impossible_score(job.problem, results)
        notes = tuple(trial.notes(verdict))
        return replace(
            built, verdict=verdict, score=score, tests=results, groups=groups, message=message, notes=notes
        )
