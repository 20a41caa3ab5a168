"""The teacher's pytest, unittest or JUnit tests.

Starting a framework costs far more than a test does, so one run takes all the tests that are left. Its runner
reports as each one starts and ends. When a test hangs or ends the run, a new run takes those after it.
"""

import os
import posixpath
import threading
from contextlib import ExitStack
from functools import cached_property

from msgspec.structs import replace

from judge.grade.bindings import Binding, binding_for
from judge.grade.bindings.pytest_copy import PYTEST_MODULES
from judge.grade.exercises.exercise import Start, Try
from judge.grade.exercises.harnessed import Harnessed, unfit
from judge.grade.exercises.unit_failures import unequal
from judge.grade.exercises.unit_report import MOST_REPORTED, Event, Report, prepared, report_in
from judge.grade.outcome import broken_rules, failure
from judge.model import Harness, Limits, RunRequest, RunResult, Test, TestResult, Verdict
from judge.problem.spec.secret_files import files_for_unit_test, needed_by
from judge.program.build import Program
from judge.sandbox import retrying, streams
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import NOTHING, Message, joined
from judge.support.text import excerpt

_START_S, _FRAMEWORK_MB = 1.5, 40  # what a framework gets for itself
_LONGEST_MESSAGE = 300
_NO_TEST = Test("", b"", b"")
_ONLY_VERDICT = Message("only the verdict is shown, since this sample needs a file that is secret")
_DIFFERS_ALONE = Message("the test ends differently by itself, so it depends on earlier tests or on chance")


class UnitTests(Harnessed):
    """A test that passes says nothing. One that fails and may be shown is run again, with fewer files."""

    runs_in_usual_box = False
    shares_tests = False  # they may depend on their order

    def join(self, binding: Binding) -> Program:
        self._public_tests = [test for test in self.problem.tests if test.sample and not test.secrets_needed]
        self._holds_secrets = bool(binding.harness.public)
        if self._holds_secrets and self._public_tests == self.problem.tests:
            self.binding, self._holds_secrets = self._public_binding(binding.harness), False
        program = self._built(self.binding)
        # By program: the tests that no run has taken, and the results that have not been asked for.
        self._waiting = {program.key: {test.selector: test for test in self.problem.tests}}
        self._results: dict[tuple[str, str], TestResult] = {}
        self._lock = threading.Lock()
        self._never_shown = {test.suite_file for test in self.problem.tests if test.visibility == "hidden"}
        self._alone: dict[str, Program] = {}  # by the file of a hidden test
        self._needs: dict[str, tuple[str, ...]] = {}  # likewise
        return program

    def found(self) -> list[Event]:
        """One for each test, with its name, its code and its marks."""
        file = self.problem.folder / self.binding.harness.entry
        if self.program.artifact.failure:
            raise InputError(
                "{}: the solution does not compile: {}", self.problem.folder, self.program.artifact.failure
            )
        run, (events, _) = self._trial([])
        event = next((event for event in events if event.kind != "found"), None)
        broken = self._outcome(event) if event else None
        if broken := broken or failure(run, replace(self._allowed, time_s=30), self.language, 0):
            file = (
                self.problem.folder / event.key
                if event and event.key and self.binding.harness.suite
                else file
            )
            advice = NOTHING if self.problem.solutions else Message("name your own program as the `solution`")
            why = joined(
                [Message("{}: its tests cannot be collected: {}", file, broken[1]), broken_rules(run), advice]
            )
            raise InputError(joined([why, excerpt(run.stderr[-600:], 600).rstrip()], "\n"))
        if self.binding.used & {"subprocess", "system", "popen", "pexpect"}:
            self._refuse_commands(events)
        return events

    def _refuse_commands(self, found: list[Event]) -> None:
        """Every program would fail such a test."""
        for file in self.binding.harness.test_files:
            keys = [event.key for event in found if _lies_in(event.key, file)]
            if keys and "process" in self._trial(keys)[0].refused:
                raise InputError(
                    "{}: its tests start a command, which the judge does not allow; "
                    "import the student's module instead, or leave this file out",
                    self.problem.folder / file,
                )

    def _trial(self, keys: list[str]) -> tuple[RunResult, Report]:
        request = self.request(Start(self.program, _NO_TEST), replace(self.limits, time_s=30))
        return retrying(lambda: self._run_tests(self.program, keys, request))

    def may_tell_of_others(self, test: Test, result: TestResult) -> bool:
        if result.verdict in ("AC", "TLE", "JE", None) or test.secrets_needed:
            return False
        return self._holds_secrets if test.sample else self._may_be_shown(test)

    def _may_be_shown(self, test: Test) -> bool:
        """What a hidden test says when it is run by itself."""
        if self.is_reaching:
            return False
        return not self._never_shown or self._never_shown.isdisjoint(self._files_for(test))

    def _files_for(self, test: Test) -> tuple[str, ...]:
        if test.suite_file not in self._needs:
            self._needs[test.suite_file] = files_for_unit_test(self.problem, test.suite_file)
        return self._needs[test.suite_file]

    def start_of(self, test: Test, *, alone: bool = False) -> Start | TestResult:
        if not alone:
            return Start(self.program, test)
        program = self._public_program if test.sample else self._program_for(test)
        if program.artifact.failure:
            return TestResult(test.name, "CE", None, None, NOTHING)
        return Start(program, test)

    def retold(self, test: Test, graded: TestResult, alone: TestResult) -> TestResult:
        """A hidden test keeps its verdict, since what earlier tests left behind may be what it is about."""
        if alone.verdict == "CE":
            return _bare(graded, _ONLY_VERDICT) if test.sample else replace(graded, is_concealed=True)
        if test.sample or alone.verdict == "JE":
            return alone
        if (alone.verdict, alone.fraction) == (graded.verdict, graded.fraction):
            return replace(alone, time_ms=graded.time_ms, memory_kb=graded.memory_kb, is_concealed=False)
        return replace(_bare(graded, _DIFFERS_ALONE), is_concealed=False)

    def attempt(self, start: Start, request: RunRequest) -> Try:
        """A second attempt at a test runs it alone."""
        program, key = start.program, start.test.selector
        with self._lock:
            waiting = self._waiting[program.key]
            while (program.key, key) not in self._results:
                keys = list(waiting)
                tests = (
                    {each: waiting[each] for each in keys[keys.index(key) :]}
                    if key in keys
                    else {key: start.test}
                )
                run, report = self._run_tests(program, list(tests), request)
                for each, result in self._assessed(tests, request.cpu_s, run, report).items():
                    self._results[program.key, each] = self._fit_to_keep(tests[each], result)
                    waiting.pop(each, None)
            return Try(self._results.pop((program.key, key)))

    def run_of(self, start: Start, request: RunRequest) -> RunResult:
        return self._run_tests(start.program, [start.test.selector], request)[0]

    def _fit_to_keep(self, test: Test, result: TestResult) -> TestResult:
        """A time-out is explained in the judge's own words, so it is not worth a second run."""
        is_quoted = not test.sample and result.verdict != "AC"  # from a run that may hold every file
        if is_quoted and result.verdict == "TLE":
            is_quoted = not self._may_be_shown(test)
        is_unsafe = is_quoted and bool(self.is_reaching or self._never_shown)
        result = replace(result, is_concealed=test.visibility == "hidden" or is_unsafe)
        if result.verdict == "TLE":
            return replace(result, output="", stderr="")
        if test.secrets_needed:  # a program could spell out a secret in its time and memory too
            result = replace(result, time_ms=None, memory_kb=None)
            return _bare(result, NOTHING if result.verdict == "AC" else _ONLY_VERDICT)
        return result

    def _public_binding(self, harness: Harness) -> Binding:
        return binding_for(harness.only_public(), self.job, self.binding.language, self.host)

    @cached_property
    def _public_program(self) -> Program:
        if not self._holds_secrets:
            return self.program
        return self._part(self._public_binding(self.binding.harness), self._public_tests)

    def _program_for(self, test: Test) -> Program:
        """With no more secret files than that hidden test needs."""
        if test.suite_file not in self._alone:
            harness = replace(self.binding.harness, public=self._files_for(test))
            self._alone[test.suite_file] = (
                self.program
                if len(harness.public) == len(harness.files)
                else self._part(self._public_binding(harness), [])
            )
        return self._alone[test.suite_file]

    def _part(self, binding: Binding, tests: list[Test]) -> Program:
        program = binding.with_unit_tests()
        self._waiting.setdefault(program.key, {test.selector: test for test in tests})
        return replace(program, toolchain=self.host.with_packages(program.toolchain, self.problem))

    def _built(self, binding: Binding) -> Program:
        program = binding.with_unit_tests()
        if program.artifact.failure:
            return self._failed(program, binding)
        # The compiler's words, and the notes on a source, may quote any test.
        code = b"\n".join(binding.students.values())
        notes = tuple(note for note in program.notes if all(text.encode() in code for text in note.quoted))
        return replace(program.with_messages(""), notes=notes)

    def _failed(self, program: Program, binding: Binding) -> Program:
        """The compiler's words are shown only if they are about the student's own files."""
        if program.artifact.timed_out or not binding.compiles_calls:
            return program
        harness, students = binding.harness, binding.running_files
        helpers = {name: data for name, data in harness.files.items() if b"org.junit" not in data}
        helpers = {name: helpers[name] for name in needed_by(students, students | helpers) & helpers.keys()}
        without_tests = replace(harness, files=helpers, entry="", suite=(), public=())
        alone = binding_for(without_tests, self.job, binding.language, self.host).with_calls({})
        quoted = (f"{posixpath.basename(name)}:" in alone.artifact.messages for name in helpers)
        if alone.artifact.failure and not any(quoted):
            return alone
        why = self.misfit(program.artifact.messages, binding, quotes=False)
        shown = "" if harness.ready else program.artifact.messages
        return replace(program, artifact=replace(program.artifact, failure=why, messages=shown), notes=())

    @property
    def _allowed(self) -> Limits:
        return replace(self.limits, memory_mb=self.limits.memory_mb + _FRAMEWORK_MB)

    def _run_tests(self, program: Program, keys: list[str], request: RunRequest) -> tuple[RunResult, Report]:
        request = replace(
            request,
            preload=request.preload and PYTEST_MODULES,  # only Python is kept warm
            cpu_s=request.cpu_s + _START_S,
            wall_s=request.wall_s + _START_S,
            memory_bytes=int(self._allowed.memory_mb) << 20,
            file_bytes=max(request.file_bytes, MOST_REPORTED),
        )
        with ExitStack() as stack:
            stdin = stack.enter_context(streams.sealed("".join(key + "\n" for key in keys).encode()))
            stdout, records, *spare = (stack.enter_context(streams.blank()) for _ in range(4))
            secret, box = prepared(records), self.box(program, _NO_TEST)
            run = box.run(request, stdin, stdout, [records, *spare])
            report = report_in(records, secret, os.fspath(box.folder) + "/")
        if not report:  # so none of the student's code has run
            raise CannotJudge("the tests could not be started: {}", excerpt(run.stderr[-300:], 300))
        return run, report

    def _assessed(
        self, tests: dict[str, Test], stop_s: float, run: RunResult, report: Report
    ) -> dict[str, TestResult]:
        """At least one of the tests gets its result."""
        done: dict[str, TestResult] = {}
        started: Event | None = None
        for event in report.events:
            if event.kind == "started":
                started = event if event.key in tests else None
                continue
            cpu_s = event.cpu_s - started.cpu_s if started and started.key == event.key else 0
            if started and started.key == event.key:
                keys, started = [event.key], None
            else:
                keys = [key for key in tests if key not in done and _lies_in(key, event.key)]
                keys = keys if event.kind != "passed" else []
            for key in keys:
                if key not in done or done[key].verdict == "AC":
                    done[key] = self._result(tests[key], run, event, cpu_s)
        ended = failure(run, replace(self._allowed, time_s=stop_s + _START_S), self.language, 0)
        if ended and ended[0] == "TLE" and run.stopped_by != "wall":
            ended = "TLE", Message("it used more than {} s of CPU time", self.limits.time_s)
        if report.is_forged:
            ended = "RE", Message("the program wrote into the report of the tests")
        if started:
            cpu_s = run.cpu_s - started.cpu_s
            done.pop(started.key, None)
            # Earlier tests may have used up the run's time or memory; then this one starts the next run.
            if not (done and run.stopped_by) or cpu_s >= stop_s:
                why = ended or ("RE", Message("the program ended before the test had finished"))
                done[started.key] = self.result(tests[started.key], replace(run, cpu_s=cpu_s), *why)
        elif not done:
            why = ended or ("RE", Message("the program ended before the test had started"))
            done = {key: self.result(test, run, *why) for key, test in tests.items()}
        return done

    def _result(self, test: Test, run: RunResult, event: Event, cpu_s: float) -> TestResult:
        verdict, message = self._outcome(event)
        fraction, question = _share(event) if event.kind == "scored" else (None, NOTHING)
        if cpu_s > self.limits.time_s:
            verdict, message = "TLE", Message("it used more than {} s of CPU time", self.limits.time_s)
        if verdict == "AC":
            return TestResult(test.name, verdict, round(cpu_s * 1000, 1), run.memory_kb, NOTHING)
        meaning = (
            self.exception_meaning(event.text.partition("\n")[0].encode()) if verdict == "RE" else NOTHING
        )
        details = "" if event.kind == "missing" else event.details
        return TestResult(
            test.name,
            verdict,
            round(cpu_s * 1000, 1),
            run.memory_kb,
            message,
            _text(event.output),
            _text(details),
            fraction,
            question=question,
        ).saying(message, meaning, *self.remarks(run, verdict))

    def _outcome(self, event: Event) -> tuple[Verdict, Message]:
        said = excerpt(event.text.strip().partition("\n")[0].encode(), _LONGEST_MESSAGE)
        match event.kind:
            case "passed":
                return "AC", NOTHING
            case "failed":
                return "WA", Message("the test failed: {}", said)
            case "unequal":
                return "WA", Message("the test failed: {}", unequal(event.text))
            case "scored":
                return "WA", Message("the test gave {} of its {} points", *map(float, event.text.split()))
            case "wildcard":
                return "WA", Message("an object of the class {} equals everything, which earns nothing", said)
            case "skipped":
                return "WA", Message("the test was skipped, which earns nothing")
            case "memory":
                return "MLE", Message("it ran out of memory; the limit is {} MB", self.limits.memory_mb)
            case "missing":
                return "RE", self.binding.missing(said)
            case "unfit":
                return "RE", unfit(said)
        from judge.program.diagnosis import OwnCode
        from judge.program.diagnosis.exceptions import placed_in_unit_test

        placed = placed_in_unit_test(said, event.details, OwnCode(self.program, self.own_files))
        return "RE", placed or Message("uncaught exception {}", said)


def _share(event: Event) -> tuple[float, Message]:
    score, weight = map(float, event.text.split())
    if 0 <= score <= weight:
        return score / weight if weight else 0, NOTHING
    return float(score > weight), Message("`set_score` gave less than 0 or more than the test's weight")


def _bare(result: TestResult, message: Message) -> TestResult:
    """Without any text that came from its run."""
    return replace(result, message=message, parts=(), output="", stderr="")


def _lies_in(key: str, owner: str) -> bool:
    return not owner or key.startswith(tuple(owner + mark for mark in ("#", "$", "::", "/")))


def _text(text: str) -> str:
    return excerpt(text.encode(), 2000)
