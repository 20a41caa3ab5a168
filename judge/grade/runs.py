"""The one place that decides which runs a job gets. An exercise only makes the run that it is asked for.

1. Each test is run. A run that the machine lost, or may have slowed past the limit, is repeated.
   A Java program's light tests are first tried in one JVM, where only a clear success counts.
2. A program that may be waiting at a closing prompt is run with a reply typed. Then, where its wording
   is free, its outputs are compared all together.
3. A program that still fails goes through 1 and 2 on each other reading of its files, and the best counts.
4. Under `check_memory`, each test that is not lost is run once more, in a build with checks.
5. A result that a student may see is taken from a run that holds no other test.
6. A failure is checked against the language's own sample, in case the runtime is broken.
7. If the compiler warned of a variable without a value, the passed tests are run with two other values in it.
8. Runs that only explain: whether a looser comparison would pass, and where the first crash was.
9. One run that finds the loop or the allocation behind a limit that was passed, on a test that may be shown.
   If that run passes no limit, the test is explained as a crash is.

Every run after a test's first is charged to the job's budget, but for 4 and 7, whose number is fixed. When
that is spent, 8 is left out, and the search for a reply in 2 becomes a question for the teacher. The rest is
never refused. A program that runs out of time whatever is typed is searched on one test; the others get only
Enter and a reply that has worked. One time limit is kept for 9, since an endless loop spends all the rest.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from judge.grade import checkers
from judge.grade.crashes import MemoryCheck, cause_in_debug_build, cause_of_runaway
from judge.grade.evaluation import judgement_of, not_allowed, unbuilt
from judge.grade.exercises import Exercise, Start, Try, exercise_for
from judge.grade.host import Host
from judge.grade.included import allows
from judge.grade.job import Job
from judge.grade.jvm import passed_in_one_jvm
from judge.grade.outcome import has_crashed
from judge.model import Group, Judgement, Limits, Problem, RunRequest, Source, Test, TestResult
from judge.problem import scoring
from judge.program.languages import Language
from judge.sandbox import retrying
from judge.support.cache import digest
from judge.support.errors import CannotJudge
from judge.support.files import read_data
from judge.support.messages import NOTHING, Message

OnResult = Callable[[TestResult], None]
Share = Callable[[Callable[[int], None], Iterable[int]], None]  # takes a step for each test, on any threads

_BUDGET = 5  # CPU time, in time limits, without the one that is kept for step 9
# Neighbours that share a core or its cache raise a program's CPU time, but not by these factors.
_RUN_ON, _RUN_ON_ONCE_TOO_SLOW = 2.0, 1.5
_MAY_BE_WAITING = Message("the program may be waiting for a reply, and there was no time to try each one")
_SUM = Problem("sum", Path(), {}, Limits(5, 256), Group("", (Test("1", b"20 22\n", b"42\n"),)))


def in_this_thread(step: Callable[[int], None], indices: Iterable[int]) -> None:
    for index in indices:
        step(index)


def judged(readings: Iterable[Job], host: Host, share: Share, on_result: OnResult) -> Judgement:
    """`readings` are one job with its files read in different ways, the likeliest first."""
    spent, tried = list[float](), list[Runs]()
    for job in readings:
        runs = Runs(exercise_for(job, host), spent)
        if not allows(job.problem, built_as := runs.exercise.toolchain.language):  # C that brings C++ along
            return unbuilt(job, built_as, not_allowed(job.problem, built_as, host.languages))
        runs.take_tests(share, (lambda result: None) if tried else on_result)
        tried.append(runs)
        verdicts = {result.verdict for result in runs.results}
        if verdicts == {"AC"} or "JE" in verdicts:
            break
    best = max(tried, key=Runs.merit)
    best.check_memory(share)
    best.keep_secrets()
    is_suspect = any(result.verdict in ("RE", "TLE", "MLE") for result in best.results)
    if is_suspect and (fault := runtime_fault(best.exercise.language, host, job.problem.flags)):
        raise CannotJudge(fault)
    best.look_for_luck(share)
    best.advise()
    best.explain_first_crash()
    best.explain_shown_runaway()
    return judgement_of(best.exercise, best.results)


def result_of(exercise: Exercise, test: Test) -> TestResult:
    """Steps 1 and 2, for a caller that brings tests of its own. Any thread may call this."""
    runs = Runs(exercise, [])
    return runs.settled(runs.first(test)).result


def runtime_fault(language: Language, host: Host, flags: dict[str, tuple[str, ...]] | None = None) -> Message:
    """Why even the language's own sample fails here; nothing if it passes."""
    key = digest(language.key, flags)
    if language.sample and key not in host.working_languages:
        name = "Main" + language.suffixes[0]
        source = Source({name: language.sample.encode()}, name, language.key)
        result = result_of(exercise_for(Job(replace(_SUM, flags=flags or {}), source), host), _SUM.tests[0])
        if result.verdict != "AC":
            return Message("{} cannot run even a trivial program here: {}", language.name, result.message)
        host.working_languages.add(key)
    return NOTHING


class Runs:
    """Those of one built program."""

    def __init__(self, exercise: Exercise, spent: list[float]) -> None:
        self.exercise = exercise
        self._spent = spent  # the CPU time of each of the job's further runs, in ms
        self._job = job = exercise.job
        self._tests = () if exercise.program.artifact.failure else job.problem.tests
        self._attempts: dict[int, Try] = {}
        self._scopes = scoring.skip_scopes(job.problem) if job.skips and self._tests else {}
        self._timed_out: dict[str, set[int]] = {scope: set() for scope in self._scopes.values()}
        self._run_on = _RUN_ON
        self._reply = b""  # the last that ended the program well
        self._is_endless = False  # it has run out of time on a test, whatever was typed
        is_checked = job.problem.check_memory and exercise.language.preprocessed
        self._memory_check = MemoryCheck(exercise) if is_checked else None

    @property
    def results(self) -> tuple[TestResult, ...]:
        return tuple(map(self._result, range(len(self._tests))))

    def merit(self) -> tuple[float, int, int]:
        """The score, then the tests passed, then those on which the program at least did not crash."""
        if not (results := self.results):
            return -1, 0, 0
        score, verdicts = scoring.summarise(self._job.problem, results)[1], [r.verdict for r in results]
        return score or 0, verdicts.count("AC"), -verdicts.count("RE")

    def take_tests(self, share: Share, on_result: OnResult) -> None:
        """Replies are tried in the tests' order, so that the result is the same on any number of threads."""
        unsettled = set(range(len(self._tests)))
        passed = passed_in_one_jvm(self.exercise, self._tests)

        def take(index: int) -> None:
            if not self._is_skipped(index):
                attempt = self._keep(index, passed.get(index) or self.first(self._tests[index]))
                if not (self._may_be_forgiven(attempt) or attempt.revised):
                    unsettled.remove(index)
                    on_result(attempt.result)

        def settle(index: int) -> None:
            if not self._is_skipped(index):
                self._keep(index, self.settled(self._attempts.get(index) or self.first(self._tests[index])))

        (share if self.exercise.shares_tests else in_this_thread)(take, range(len(self._tests)))
        in_this_thread(settle, sorted(unsettled))
        self._compare_together(set(passed))
        for index in sorted(unsettled):
            on_result(self._result(index))

    def first(self, test: Test) -> Try:
        known = self._job.known.get(test.name)
        # A result does not hold the whole output, which the other tests' verdicts may depend on.
        if known and (known.verdict == "TLE" or not (test.depends_on_other_outputs or known.group)):
            return Try(known)
        return self._confirmed(self.exercise.start_of(test))

    def settled(self, attempt: Try) -> Try:
        return self._replied_to(attempt) if self._may_be_forgiven(attempt) else attempt

    def check_memory(self, share: Share) -> None:
        def check(index: int) -> None:
            self._keep(index, self._checked(self._attempts[index]))

        if self._memory_check and self._attempts:
            first, *others = sorted(self._attempts)
            check(first)  # which builds the program for all
            share(check, others)

    def keep_secrets(self) -> None:
        """A student may be shown the samples, and the first other test that fails.

        A result that is concealed for what its run held may be shown once it is taken from another.
        """
        has_failure = False
        for index, test in enumerate(self._tests):
            result = self._result(index)
            is_shown = test.sample or result.is_concealed or (_has_failed(result) and not has_failure)
            if is_shown and self.exercise.may_tell_of_others(test, result):
                alone = self._checked(self._again(self.exercise.start_of(test, alone=True)))
                self._keep(index, alone._replace(result=self.exercise.retold(test, result, alone.result)))
            result = self._result(index)
            has_failure |= not (test.sample or result.is_concealed) and _has_failed(result)

    def look_for_luck(self, share: Share) -> None:
        """The verdicts stay, since the teacher decides."""
        if not (self.exercise.program.unset_uses and any(map(_may_earn, self.results))):
            return
        from judge.grade import luck

        if not (suspects := luck.suspects(self.exercise)):
            return
        known = {
            result.name: result for result in self.results if _has_failed(result) and not _may_earn(result)
        }
        lost = None
        for job in luck.with_other_values(self.exercise):
            with suppress(CannotJudge):  # an older compiler lacks a flag
                trial = Runs(exercise_for(replace(job, known=known), self.exercise.host), [])
                trial.take_tests(share, lambda result: None)
                if trial.results and all(result.verdict != "JE" for result in trial.results):
                    lost = sum(map(_is_worse, trial.results, self.results))
            if lost:
                break
        if lost != 0:
            self.exercise.questions.append(luck.question(suspects, lost))

    def advise(self) -> None:
        """A strict comparison types no reply, but says if a loose one would have passed the program."""
        problem, results = self._job.problem, self.results
        failed = [index for index, result in enumerate(results) if result.verdict != "AC"]
        if not failed or problem.checker.programs or problem.trusted or any(t.expected for t in self._tests):
            return
        outputs = []
        for index, (test, result) in enumerate(zip(self._tests, results, strict=True)):
            printed = self._attempts[index].printed if result.verdict else None
            if printed is None and result.verdict not in ("AC", "WA"):
                return
            if printed is None and result.verdict == "AC":
                printed = read_data(test.answer, checkers.SHORT_BYTES + 1)
            outputs.append((test, result.output.encode() if printed is None else printed))
        settings = checkers.passing_settings(problem, outputs, may_prompt=self.exercise.may_prompt)
        for attempt in (self._attempts[index] for index in failed if results[index].verdict == "RE"):
            settings = {lines: each for lines, each in settings.items() if each.mode or each.prompts}
            if settings and attempt.replies:
                run = self._replied_to(attempt).run if self._has_budget() else None
                settings = settings if run and not (run.exit_code or run.stopped_by) else {}
        for index in failed:
            result = replace(results[index], passes_with=tuple(settings))
            self._attempts[index] = self._attempts[index]._replace(result=result)

    def explain_first_crash(self) -> None:
        """Only that test's message changes. It may quote values of the test, so it is shown only with it."""
        language = self.exercise.language
        for index in sorted(self._attempts) if language.debug and self._has_budget() else ():
            attempt, result = self._attempts[index], self._result(index)
            start, run = attempt.start, attempt.run
            is_crash = result.verdict in ("RE", "MLE") and not self._ran_away(attempt)
            if is_crash and start and run and has_crashed(run, language):
                with suppress(CannotJudge, OSError):  # an explanation is never worth a verdict
                    self._explained(index, cause_in_debug_build(self.exercise, start, result))
                return

    def explain_shown_runaway(self) -> None:
        """A sample comes first, since it is shown whatever the teacher reveals."""
        failed = [index for index in sorted(self._attempts) if _has_failed(self._result(index))]
        failed = [index for index in failed if not self._result(index).is_concealed]
        samples = [index for index in failed if self._tests[index].sample]
        for index in samples + [index for index in failed if index not in samples][:1]:
            attempt, test = self._attempts[index], self._tests[index]
            if attempt.start and self._ran_away(attempt) and not test.secrets_needed:
                with suppress(CannotJudge, OSError):
                    if isinstance(start := self.exercise.start_of(test, alone=True), Start):
                        start = start._replace(keys=attempt.start.keys)
                        self._explained(
                            index, cause_of_runaway(self.exercise, start, attempt.result, attempt.run)
                        )
                return

    def _ran_away(self, attempt: Try) -> bool:
        """As against C that dies of one request for too much memory, which the sanitizers explain."""
        result, exercise = attempt.result, self.exercise
        is_full = (result.memory_kb or 0) > exercise.limits.memory_mb * 1024
        return result.verdict in ("TLE", "OLE") or (
            result.verdict == "MLE" and (is_full or not exercise.language.debug)
        )

    def _explained(self, index: int, cause: Message) -> None:
        if cause:
            result = self._result(index)
            self._keep(index, Try(replace(result.saying(cause), plain_cause=result.cause)))

    def _compare_together(self, shared: set[int]) -> None:
        """Of the tests that `shared` a JVM, only a success counts, and its output is not kept."""
        ended = {
            i: each for i, each in sorted(self._attempts.items()) if each.revised and not self._is_skipped(i)
        }
        outputs = [(self._tests[index], each.printed or b"") for index, each in ended.items()]
        checks = checkers.compare_together(self._job.problem, outputs) if outputs else []
        opinions = dict(zip(ended, checks, strict=True))
        if lost := {index for index, check in opinions.items() if index in shared and check.verdict != "AC"}:
            for index in sorted(lost):
                self._keep(index, self.settled(self.first(self._tests[index])))
            self._compare_together(shared - lost)
            return
        for index, attempt in ended.items():
            if attempt.revised and index not in shared:
                self._keep(index, attempt._replace(result=attempt.revised(opinions[index])))

    def _checked(self, attempt: Try) -> Try:
        if not (self._memory_check and attempt.start and _may_earn(attempt.result)):
            return attempt
        result = self._memory_check.applied(attempt.start, attempt.result)
        return attempt._replace(result=result) if _may_earn(result) else Try(result)

    def _may_be_forgiven(self, attempt: Try) -> bool:
        return bool(attempt.replies and attempt.start and attempt.start.test.depends_on_other_outputs)

    def _replied_to(self, attempt: Try) -> Try:
        """The first run with a reply that ends well, or else the attempt as it was."""
        assert attempt.start and attempt.run
        is_out_of_time, usual = attempt.run.stopped_by == "cpu", (self._reply, attempt.replies[0])
        for reply in sorted(attempt.replies, key=lambda each: each != self._reply):
            if reply not in usual:
                if is_out_of_time and self._is_endless:
                    break
                if not (is_out_of_time or self._has_budget()):
                    return attempt._replace(result=replace(attempt.result, question=_MAY_BE_WAITING))
            second = self._again(attempt.start._replace(keys=reply))
            if second.result.verdict == "JE":
                return second
            if second.run and not (second.run.exit_code or second.run.stopped_by):
                self._reply = reply
                return second
        self._is_endless |= is_out_of_time
        return attempt

    def _again(self, start: Start | TestResult) -> Try:
        self._spent.append((attempt := self._confirmed(start)).result.time_ms or 0)
        return attempt

    def _has_budget(self) -> bool:
        return sum(self._spent) < _BUDGET * self.exercise.limits.time_s * 1000

    def _confirmed(self, start: Start | TestResult) -> Try:
        """A run may go on past its limit, until no contention could explain that. One that ends in
        between is repeated with nothing beside it, which is rare, so other cores seldom wait."""
        if isinstance(start, TestResult):
            return Try(start)
        limits, cores = self.exercise.limits, self.exercise.host.cores
        request, stop_s = self.exercise.request(start, limits), limits.time_s * self._run_on
        with cores.shared():
            attempt = self._made(start, replace(request, cpu_s=stop_s))
        if limits.time_s < (attempt.result.time_ms or 0) / 1000 < stop_s:
            with cores.exclusive():
                attempt = self._made(start, replace(request, cpu_s=limits.time_s))
            self._spent.append(attempt.result.time_ms or 0)
        if attempt.result.verdict == "TLE":
            self._run_on = _RUN_ON_ONCE_TOO_SLOW
        return attempt

    def _made(self, start: Start, request: RunRequest) -> Try:
        try:
            return retrying(lambda: self.exercise.attempt(start, request))._replace(start=start)
        except (CannotJudge, OSError) as error:
            return Try(TestResult(start.test.name, "JE", None, None, Message("{}", error)))

    def _keep(self, index: int, attempt: Try) -> Try:
        self._attempts[index] = attempt
        if (scope := self._scopes.get(self._tests[index].name)) is not None:
            timed_out = self._timed_out[scope]
            (timed_out.add if attempt.result.verdict == "TLE" else timed_out.discard)(index)
        return attempt

    def _result(self, index: int) -> TestResult:
        """The same as one thread would have got, whatever ran ahead of a time-out."""
        if self._is_skipped(index) or index not in self._attempts:
            return TestResult(self._tests[index].name, None, None, None, NOTHING)
        return self._attempts[index].result

    def _is_skipped(self, index: int) -> bool:
        scope = self._scopes.get(self._tests[index].name)
        return scope is not None and min(self._timed_out[scope], default=index) < index


def _has_failed(result: TestResult) -> bool:
    return result.verdict not in ("AC", "JE", None)


def _may_earn(result: TestResult) -> bool:
    return result.verdict == "AC" or (
        result.verdict == "WA" and bool(result.question or result.fraction or result.points)
    )


def _is_worse(trial: TestResult, graded: TestResult) -> bool:
    return _has_failed(trial) and (graded.verdict == "AC" or (_may_earn(graded) and not _may_earn(trial)))
