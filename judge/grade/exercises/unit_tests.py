"""The teacher's pytest, unittest or JUnit tests.

Starting a framework costs far more than a test does, so one run takes all the tests that are left. Its runner
reports as each one starts and ends. When a test hangs or ends the run, a new run takes those after it.
"""

import os
import threading
from typing import NamedTuple

from msgspec.structs import replace

from judge.grade.bindings import Binding
from judge.grade.bindings.pytest_copy import PYTEST_MODULES
from judge.grade.exercises.exercise import Start, Try
from judge.grade.exercises.harnessed import Harnessed
from judge.grade.outcome import broken_rules, failure
from judge.model import Limits, RunRequest, RunResult, Test, TestResult, Verdict
from judge.program.build import Program
from judge.sandbox import retrying, streams
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import NOTHING, Message, joined
from judge.support.text import excerpt

_START_S, _FRAMEWORK_MB = 1.5, 40  # what a framework gets for itself
_MOST_REPORTED = 16 << 20
_LONGEST_MESSAGE = 300
_NO_TEST = Test("", b"", b"")


class Event(NamedTuple):
    """One record of a runner's: its fields are parted by the byte 31, and it ends with the byte 30."""

    kind: str  # ready, found, started, passed, failed, crashed, skipped, memory, missing or unfit
    key: str  # a test's; a class's or none, for a failure before its tests
    cpu_s: float  # since the run began
    text: str
    details: str
    output: str


class UnitTests(Harnessed):
    shares_tests = False  # they may depend on their order

    def join(self, binding: Binding) -> Program:
        self._waiting = {test.selector: test for test in self.problem.tests}
        self._results: dict[str, TestResult] = {}
        self._lock = threading.Lock()
        program, self._arguments = binding.with_unit_tests()
        if program.artifact.failure:
            return self.explained(program, binding, is_secret=True)
        return replace(program, artifact=replace(program.artifact, messages=""))

    def found(self) -> list[tuple[str, str, str]]:
        """Each test's key, name and code."""
        file = self.problem.folder / self.binding.harness.entry
        if self.program.artifact.failure:
            raise InputError(
                "{}: the solution does not compile: {}", file.parent, self.program.artifact.failure
            )
        request = self.request(Start(self.program, _NO_TEST), replace(self.limits, time_s=30))
        run, events = retrying(lambda: self._run_tests([], request))
        broken = next((self._outcome(event) for event in events if event.kind != "found"), None)
        if broken := broken or failure(run, replace(self._allowed, time_s=30), self.language, 0):
            advice = NOTHING if self.problem.solutions else Message("name your own program as the `solution`")
            why = joined(
                [Message("{}: its tests cannot be collected: {}", file, broken[1]), broken_rules(run), advice]
            )
            raise InputError(joined([why, excerpt(run.stderr[-600:], 600).rstrip()], "\n"))
        return [(event.key, event.text, event.details) for event in events]

    def attempt(self, start: Start, request: RunRequest) -> Try:
        """A second attempt at a test runs it alone."""
        key = start.test.selector
        with self._lock:
            while key not in self._results:
                keys = list(self._waiting)
                tests = (
                    {each: self._waiting[each] for each in keys[keys.index(key) :]}
                    if key in keys
                    else {key: start.test}
                )
                done = self._assessed(tests, request.cpu_s, *self._run_tests(list(tests), request))
                self._results |= done
                self._waiting = {each: its for each, its in self._waiting.items() if each not in done}
            return Try(self._results.pop(key))

    @property
    def _allowed(self) -> Limits:
        return replace(self.limits, memory_mb=self.limits.memory_mb + _FRAMEWORK_MB)

    def _run_tests(self, keys: list[str], request: RunRequest) -> tuple[RunResult, list[Event]]:
        request = replace(
            request,
            argv=(*request.argv, *self._arguments),
            preload=request.preload and PYTEST_MODULES,  # only Python is kept warm
            cpu_s=request.cpu_s + _START_S,
            wall_s=request.wall_s + _START_S,
            memory_bytes=int(self._allowed.memory_mb) << 20,
            file_bytes=max(request.file_bytes, _MOST_REPORTED),
        )
        names = "".join(key + "\n" for key in keys).encode()
        with streams.sealed(names) as stdin, streams.blank() as stdout, streams.blank() as report:
            box = self.box(self.program, _NO_TEST)
            run = box.run(request, stdin, stdout, [report])
            text = streams.start_of(report, _MOST_REPORTED).decode(errors="replace")
        folder = os.fspath(box.folder) + "/"
        if not text.startswith("ready"):  # said before any of the student's code runs
            raise CannotJudge("the tests could not be started: {}", excerpt(run.stderr[-300:], 300))
        return run, list(filter(None, map(_event, text.replace(folder, "").split("\x1e")[1:])))

    def _assessed(
        self, tests: dict[str, Test], stop_s: float, run: RunResult, events: list[Event]
    ) -> dict[str, TestResult]:
        """At least one of the tests gets its result."""
        done: dict[str, TestResult] = {}
        started: Event | None = None
        for event in events:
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
        if cpu_s > self.limits.time_s:
            verdict, message = "TLE", Message("it used more than {} s of CPU time", self.limits.time_s)
        if verdict == "AC":
            return TestResult(test.name, verdict, round(cpu_s * 1000, 1), run.memory_kb, NOTHING)
        details = "" if event.kind == "missing" else event.details
        return TestResult(
            test.name,
            verdict,
            round(cpu_s * 1000, 1),
            run.memory_kb,
            message,
            _text(event.output),
            _text(details),
        ).saying(message, *self.remarks(run, verdict))

    def _outcome(self, event: Event) -> tuple[Verdict, Message]:
        said = excerpt(event.text.strip().partition("\n")[0].encode(), _LONGEST_MESSAGE)
        match event.kind:
            case "passed":
                return "AC", NOTHING
            case "failed":
                return "WA", Message("the test failed: {}", said)
            case "skipped":
                return "WA", Message("the test was skipped, which earns nothing")
            case "memory":
                return "MLE", Message("it ran out of memory; the limit is {} MB", self.limits.memory_mb)
            case "missing":
                return "RE", self.binding.missing(said)
            case "unfit":
                return "RE", joined(
                    [Message("the teacher's code does not compile with this code"), said], ": "
                )
        return "RE", Message("uncaught exception {}", said)


def _event(record: str) -> Event | None:
    """The student's code can write anything there too."""
    try:
        kind, key, cpu_s, text, details, output = record.split("\x1f")
        return Event(kind, key, float(cpu_s), text, details, output) if 0 <= float(cpu_s) < 1e6 else None
    except ValueError:
        return None


def _lies_in(key: str, owner: str) -> bool:
    return not owner or key.startswith((owner + "#", owner + "$"))


def _text(text: str) -> str:
    return excerpt(text.encode(), 2000)
