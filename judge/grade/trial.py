"""One built program against tests."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO

from msgspec.structs import replace

from judge import cases, checkers
from judge.build import Program
from judge.checkers.sandboxed import SandboxedChecker, sealed_files
from judge.errors import CannotJudge, InputError
from judge.files import cleaned_blocks, read_data, read_tree
from judge.grade.gate import Gate
from judge.grade.outcome import failure, thread_failure
from judge.model import Check, Problem, RunResult, Test, TestResult, Verdict
from judge.sandbox import RUN, Box, Sandbox, retrying, streams
from judge.text import decode, excerpt

_SHOWN_WHEN_RIGHT, _SHOWN_WHEN_WRONG = 200, 2000  # bytes of output
_LAST_WORDS_S = 0.2
_NAMED_INPUT, _NAMED_OUTPUT = 3, 4  # the descriptors behind a problem's named files


class Trial:
    """Any thread may call `run`."""

    def __init__(
        self,
        problem: Problem,
        program: Program,
        helpers: Sequence[SandboxedChecker],
        sandbox: Sandbox,
        gate: Gate,
    ) -> None:
        self.problem = problem
        self.program = program
        self.limits = program.toolchain.language.allowance.applied(problem.limits)
        self._helpers = helpers
        self._sandbox = sandbox
        self._gate = gate
        self._request = program.request(self.limits, writes=bool(problem.output_file))
        self._too_slow = False

    def run(self, test: Test, *, draw: bool = False) -> TestResult:
        """Time-outs are run again with nothing beside them until one is confirmed; then the rest stand."""
        result = self.run_once(test, draw=draw)
        if result.verdict == "TLE" and not self._too_slow:
            with self._gate.alone():
                if not self._too_slow:
                    result = self._attempt(test, draw)
                    self._too_slow = result.verdict == "TLE"
        return result

    def run_once(self, test: Test, *, draw: bool = False, alone: bool = False) -> TestResult:
        with self._gate.alone() if alone else self._gate.beside_others():
            return self._attempt(test, draw)

    def notes(self, verdict: Verdict) -> list[str]:
        """What was seen in the source that would explain the verdict."""
        provided = {self.problem.input_file, self.problem.output_file} - {""}
        return [
            note.text for note in self.program.notes if verdict in note.verdicts and note.file not in provided
        ]

    def _attempt(self, test: Test, draw: bool) -> TestResult:
        try:
            if self.problem.checker.interactive:
                return retrying(lambda: self._dialogue(test))
            return retrying(lambda: self._plain(test, draw))
        except (CannotJudge, OSError) as error:
            return TestResult(test.name, "JE", None, None, str(error))

    def _box(self, test: Test) -> Box:
        box = self.program.box(self._sandbox, "run", RUN)
        named = {self.problem.input_file: _NAMED_INPUT, self.problem.output_file: _NAMED_OUTPUT}
        content = self.program.key, test.files, named
        if not box.holds(content):
            box.fill(self.program.artifact.files | (read_tree(test.files) if test.files else {}), content)
            for name, number in named.items():
                if name:
                    box.link_descriptor(name, number)
        return box

    def _plain(self, test: Test, draw: bool) -> TestResult:
        problem = self.problem
        request = replace(self._request, argv=self._request.argv + test.args) if test.args else self._request
        with ExitStack() as stack:
            given = stdin = stack.enter_context(streams.sealed(cleaned_blocks(test.input)))
            output = stdout = stack.enter_context(streams.blank())
            if problem.input_file:
                stdin = stack.enter_context(streams.sealed(b""))
            if problem.output_file:
                output = stack.enter_context(streams.blank())
            extra = (given, output) if problem.output_file else (given,) if problem.input_file else ()
            result = self._box(test).run(request, stdin, stdout, extra)
            outcome = self._assess(test, result, output)
            # Drawing runs the problem's reference in this process, which only the bundled ones may.
            if draw and problem.trusted and outcome.verdict not in ("AC", "JE"):
                printed = streams.start_of(output, streams.size_of(output)).decode(errors="replace")
                with suppress(InputError, CannotJudge):  # a picture is never worth a verdict
                    drawn = cases.pictures(problem, decode(read_data(test.input)), printed)
                    return replace(outcome, picture=drawn[0] if drawn else None)
            return outcome

    def _assess(self, test: Test, result: RunResult, output: BinaryIO) -> TestResult:
        problem, language, size = self.problem, self.program.toolchain.language, streams.size_of(output)
        if failed := failure(result, self.limits, language, size):
            return self._result(test, result, *failed, output=output)
        check = checkers.check(problem, test, output, self._helpers)
        message = check.message
        if check.verdict == "WA" and not check.fraction:
            if failed := thread_failure(result, self.limits, language):
                return self._result(test, result, *failed, output=output)
            if problem.output_file and not size:
                message = f"nothing was written to {problem.output_file}, where this problem wants the answer"
        return self._result(test, result, check.verdict, message, output=output, check=check)

    def _dialogue(self, test: Test) -> TestResult:
        """The program and the problem's interactor, each reading what the other writes."""
        interactor = self._helpers[0]
        box, their_box = self._box(test), interactor.box()
        # Each side also waits while the other thinks.
        request = replace(self._request, argv=self._request.argv + test.args, wall_s=2 * self._request.wall_s)
        theirs = interactor.request(test)
        theirs = replace(theirs, wall_s=theirs.wall_s + request.wall_s)
        try:
            with ExitStack() as stack:
                (hears, they_say), (they_hear, says) = _pipe(stack), _pipe(stack)
                files = sealed_files(test, stack)
                their_box.start(theirs, they_hear, they_say, files, piped=True)
                box.start(request, hears, says, piped=True)
            their_result = their_box.wait(theirs)
            check = interactor.opinion(their_box, test, their_result)
            if check.verdict != "AC" and not box.ends_within(_LAST_WORDS_S):
                box.stop()  # nothing that it could still do would change the verdict
                return TestResult(test.name, check.verdict, None, None, check.message)
            result = box.wait(request)
        except BaseException:
            box.stop()
            their_box.stop()
            raise
        failed = failure(result, self.limits, self.program.toolchain.language, 0)
        if result.stopped_by == "wall" and their_result.cpu_s > request.wall_s / 2:
            return self._result(test, result, "JE", "the interactor was too slow for the program to finish")
        rejected_first = check.verdict == "WA" and their_result.ended_at < result.ended_at
        if failed and check.verdict != "JE" and not rejected_first:
            return self._result(test, result, *failed)
        return self._result(test, result, check.verdict, check.message, check=check)

    def _result(
        self,
        test: Test,
        result: RunResult,
        verdict: Verdict,
        message: str,
        *,
        output: BinaryIO | None = None,
        check: Check | None = None,
    ) -> TestResult:
        shown = _SHOWN_WHEN_RIGHT if verdict == "AC" else _SHOWN_WHEN_WRONG
        stderr = b"" if verdict == "AC" else result.stderr
        return TestResult(
            test.name,
            verdict,
            round(result.cpu_s * 1000, 1),
            result.memory_kb,
            "; ".join([message, *self.notes(verdict)]),
            output=excerpt(streams.start_of(output, shown + 1), shown) if output else "",
            stderr=_ends_of(stderr.replace(os.fsencode(self._box(test).folder) + b"/", b""))
            if stderr
            else "",
            fraction=check.fraction if check else None,
            points=check.points if check else None,
        )


def _pipe(stack: ExitStack) -> tuple[BinaryIO, BinaryIO]:
    reading, writing = os.pipe()
    return stack.enter_context(open(reading, "rb", 0)), stack.enter_context(open(writing, "wb", 0))


def _ends_of(stderr: bytes) -> str:
    half = _SHOWN_WHEN_WRONG // 2
    if len(stderr) <= 2 * half:
        return excerpt(stderr, 2 * half)
    return f"{excerpt(stderr, half)}\n{excerpt(stderr[-half:], half)}"
