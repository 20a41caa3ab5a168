"""The usual kind: the program reads a test's input, and a checker looks at what it wrote."""

from contextlib import ExitStack, suppress
from typing import BinaryIO

from msgspec.structs import replace

from judge import cases
from judge.errors import JudgeError
from judge.files import cleaned_blocks, read_data
from judge.grade.exercises.exercise import Exercise
from judge.grade.outcome import broken_rules, failure, thread_failure
from judge.messages import Message, joined
from judge.model import Picture, Problem, RunRequest, RunResult, Test, TestResult
from judge.sandbox import streams
from judge.text import decode


class InputOutput(Exercise):
    @staticmethod
    def fits(problem: Problem) -> bool:
        return True

    def attempt(self, test: Test, request: RunRequest, draw: bool) -> TestResult:
        problem = self.problem
        with ExitStack() as stack:
            given = stdin = stack.enter_context(streams.sealed(cleaned_blocks(test.input)))
            output = stdout = stack.enter_context(streams.blank())
            if problem.input_file:
                stdin = stack.enter_context(streams.sealed(b""))
            if problem.output_file:
                output = stack.enter_context(streams.blank())
            named = (given, output) if problem.output_file else (given,) if problem.input_file else ()
            result = self._assess(test, self.box(test).run(request, stdin, stdout, named), output)
            if draw and result.verdict not in ("AC", "JE"):
                return replace(
                    result, picture=self._picture(test, output if result.verdict == "WA" else None)
                )
            return result

    def _assess(self, test: Test, run: RunResult, output: BinaryIO) -> TestResult:
        problem, size = self.problem, streams.size_of(output)
        if failed := failure(run, self.limits, self.language, size):
            return self.result(test, run, *failed, output=output)
        check = self.check(test, output)
        message = check.message
        if check.verdict == "WA" and not check.fraction:
            if failed := thread_failure(run, self.limits, self.language):
                return self.result(test, run, *failed, output=output)
            if problem.output_file and not size:
                message = Message(
                    "nothing was written to {}, where this problem wants the answer", problem.output_file
                )
            message = joined([message, broken_rules(run)])
        return self.result(test, run, check.verdict, message, output=output, check=check)

    def _picture(self, test: Test, output: BinaryIO | None) -> Picture | None:
        # Only for the bundled problems: a student's output never reaches a stranger's reference.
        if self.problem.trusted:
            printed = (
                streams.start_of(output, streams.size_of(output)).decode(errors="replace") if output else None
            )
            with suppress(JudgeError):  # a picture is never worth a verdict
                return cases.picture_of_failure(self.problem, decode(read_data(test.input)), printed)
        return None
