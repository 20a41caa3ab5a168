"""One submission's way through all of a problem's tests, to a judgement."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from judge.grade import scoring
from judge.grade.exercises import Exercise
from judge.grade.first_crash import with_first_crash_explained
from judge.grade.included import languages_for
from judge.grade.job import Job
from judge.model import Judgement, TestResult
from judge.program.languages import Language, Languages
from judge.support.messages import NOTHING, Message, counted, joined

OnResult = Callable[[TestResult], None]
Share = Callable[[Callable[[int], None], Iterable[int]], None]  # takes a step for each test, on any threads


def in_this_thread(step: Callable[[int], None], indices: Iterable[int]) -> None:
    for index in indices:
        step(index)


def unbuilt(job: Job, language: Language, why: Message = NOTHING) -> Judgement:
    """The judgement on a submission that was never run."""
    limits, allowance = language.allowance.applied(job.problem.limits), language.allowance.description
    return Judgement(
        job.problem.id, "CE", 0, (), why, language=language.name, limits=limits, allowance=allowance
    )


def unjudged(job: Job, language: Language, why: Message) -> Judgement:
    tests = tuple(TestResult(test.name, "JE", None, None, why) for test in job.problem.tests)
    return replace(unbuilt(job, language, why), verdict="JE", score=None, tests=tests)


def refusal(job: Job, language: Language, languages: Languages) -> Message:
    """Why the problem does not take this source; nothing if it does."""
    problem = job.problem
    is_listed = not problem.languages or not language.names.isdisjoint(problem.languages)
    if not (is_listed and languages_for(problem, job.source, languages)):
        return Message("this problem does not allow {}", language.name)
    if sum(map(len, job.source.code(language.kind).values())) > problem.limits.code_kb * 1024:
        return Message("the source is larger than {} KB", problem.limits.code_kb)
    return NOTHING


class Evaluation:
    def __init__(self, exercise: Exercise, on_result: OnResult = lambda result: None) -> None:
        self._exercise = exercise
        self._job = job = exercise.job
        self._on_result = on_result
        self._tests = job.problem.tests
        self._scopes = scoring.skip_scopes(job.problem) if job.skips else {}
        self._done: dict[int, TestResult] = {}
        self._timed_out: dict[str, set[int]] = {scope: set() for scope in self._scopes.values()}

    def judgement(self, share: Share) -> Judgement:
        exercise, problem, artifact = self._exercise, self._job.problem, self._exercise.program.artifact
        built = replace(
            unbuilt(self._job, exercise.language),
            standard=artifact.standard,
            compiler_output=artifact.messages,
            questions=tuple(exercise.questions),
        )
        if artifact.failure:
            from judge.program.diagnosis import OwnCode, explain_compile_error

            own = OwnCode(exercise.program, self._job.source.files)
            why = joined([explain_compile_error(exercise.program, own), *exercise.notes("CE")])
            return replace(built, message=why, compile_timed_out=artifact.timed_out)
        (share if exercise.shares_tests else in_this_thread)(self._take, range(len(self._tests)))
        results = exercise.fit_to_show(tuple(map(self._result, range(len(self._tests)))))
        results = with_first_crash_explained(exercise, results)
        verdict, score, groups = scoring.summarise(problem, results)
        message = next((result.message for result in results if result.verdict == "JE"), NOTHING)
        if verdict == "JE" and not message:
            message = scoring.impossible_score(problem, results)
        notes = tuple(exercise.notes(verdict))
        built = replace(built, questions=self._questions(results))
        return replace(
            built, verdict=verdict, score=score, tests=results, groups=groups, message=message, notes=notes
        )

    def _questions(self, results: Iterable[TestResult]) -> tuple[Message, ...]:
        doubts = Counter(result.question for result in results if result.question)
        return (
            *self._exercise.questions,
            *self._forbidden_uses(),
            *(counted("in {} test, {}", "in {} tests, {}", count, doubt) for doubt, count in doubts.items()),
        )

    def _forbidden_uses(self) -> list[Message]:
        if not self._job.problem.forbid:
            return []
        from judge.grade.forbidden import forbidden_uses

        return forbidden_uses(self._job.source, self._exercise.language, self._job.problem)

    def _take(self, index: int) -> None:
        test = self._tests[index]
        if not self._skipped(index):
            result = self._job.known.get(test.name) or self._exercise.run(test, draw=self._job.draws)
            self._done[index] = result
            if result.verdict == "TLE" and test.name in self._scopes:
                self._timed_out[self._scopes[test.name]].add(index)
        self._on_result(self._result(index))

    def _result(self, index: int) -> TestResult:
        """The same as one thread would have got, whatever ran ahead of a time-out."""
        if self._skipped(index):
            return TestResult(self._tests[index].name, None, None, None, NOTHING)
        return self._done[index]

    def _skipped(self, index: int) -> bool:
        scope = self._scopes.get(self._tests[index].name)
        return scope is not None and min(self._timed_out[scope], default=index) < index
