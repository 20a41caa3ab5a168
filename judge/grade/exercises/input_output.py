"""The usual kind: the program reads a test's input, and a checker looks at what it wrote."""

import re
from contextlib import ExitStack, suppress
from functools import cached_property, partial
from itertools import chain
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade import checkers
from judge.grade.exercises.exercise import Exercise
from judge.grade.exercises.expected_files import check_files
from judge.grade.outcome import failure, thread_failure
from judge.model import Check, Picture, RunRequest, RunResult, Test, TestResult
from judge.problem import cases
from judge.program.sources.tokens import code_in
from judge.sandbox import streams
from judge.support.errors import JudgeError
from judge.support.files import cleaned_blocks, read_data
from judge.support.messages import Message
from judge.support.text import decode

_CLOSING_KEYS = b"\n\n\nq\n"  # for a closing "press Enter", or "press any key and Enter"
_STOP_WORD = re.compile(rb"""(?i)["'](no?|q|quit|exit|stop|done)["']""")  # that "Again?" may wait for
_MOST_STOP_WORDS = 3
_VOID_MAIN = re.compile(r"\bvoid\s+main\s*\(")


class InputOutput(Exercise):
    def attempt(self, test: Test, request: RunRequest, draw: bool) -> TestResult:
        with ExitStack() as stack:
            run, output = self._run(test, request, stack)
            if test.is_compared_loosely:
                run, output = self._as_at_a_keyboard(test, request, run, output, stack)
            result = self._assess(test, run, output)
            is_adjustable = not (self.problem.checker.programs or self.problem.trusted or test.expected)
            if result.verdict in ("WA", "RE") and is_adjustable:
                result = replace(
                    result, passes_with=self._passing_settings(test, request, run, output, stack)
                )
            if draw and result.verdict not in ("AC", "JE"):
                return replace(
                    result, picture=self._picture(test, output if result.verdict == "WA" else None)
                )
            return result

    def _run(
        self, test: Test, request: RunRequest, stack: ExitStack, keys: bytes = b""
    ) -> tuple[RunResult, BinaryIO]:
        """The run and its output. `keys` are typed after the input."""
        problem = self.problem
        content = chain(cleaned_blocks(test.input), [b"" if problem.input_file else keys])
        given = stdin = stack.enter_context(streams.sealed(content))
        output = stdout = stack.enter_context(streams.blank())
        if problem.input_file:
            stdin = stack.enter_context(streams.sealed(keys))
        if problem.output_file:
            output = stack.enter_context(streams.blank())
        named = (given, output) if problem.output_file else (given,) if problem.input_file else ()
        return self.box(test).run(request, stdin, stdout, named), output

    def _as_at_a_keyboard(
        self, test: Test, request: RunRequest, run: RunResult, output: BinaryIO, stack: ExitStack
    ) -> tuple[RunResult, BinaryIO]:
        """Forgives `void main`'s exit code, and presses a key for a program that may be waiting for one.

        The key comes only in a second run, since it would upset a program that reads to the end of its input.
        """
        run = self._with_meaningful_exit(run)
        if run.exit_code > 0 or run.stopped_by in ("cpu", "output"):
            for keys in (b"", *self._stop_words(test, run, output)):
                second, its_output = self._run(test, request, stack, keys + _CLOSING_KEYS)
                second = self._with_meaningful_exit(second)
                if second.exit_code == 0 and not second.stopped_by:
                    return second, its_output
        return run, output

    def _stop_words(self, test: Test, run: RunResult, output: BinaryIO) -> list[bytes]:
        """Replies to "Again?", for a program that has given its answer, or goes round and round."""
        words = [word for data in self.job.source.files.values() for word in _STOP_WORD.findall(data)]
        words = list(dict.fromkeys(words))[:_MOST_STOP_WORDS]
        if not run.stopped_by:
            opinion = self._opinion(test, output)
            words = [*words, b"n", b"0"] if opinion.verdict == "AC" or opinion.question else []
        return [word + b"\n" for word in dict.fromkeys(words)]

    def _with_meaningful_exit(self, run: RunResult) -> RunResult:
        return replace(run, exit_code=0) if run.exit_code > 0 and self._main_returns_nothing else run

    @cached_property
    def _main_returns_nothing(self) -> bool:
        """Before C99, that is also so of a `main` that has no `return`."""
        code = (code_in(data.decode(errors="replace")) for data in self.job.source.files.values())
        is_old = self.program.artifact.standard == "c89"
        return self.language.preprocessed and (is_old or any(map(_VOID_MAIN.search, code)))

    def _assess(self, test: Test, run: RunResult, output: BinaryIO) -> TestResult:
        problem, size = self.problem, streams.size_of(output)
        if failed := failure(run, self.limits, self.language, size):
            return self.result(test, run, *failed, output=output)
        check = self._opinion(test, output)
        message = check.message
        if check.verdict == "WA" and not check.fraction:
            if failed := thread_failure(run, self.limits, self.language):
                return self.result(test, run, *failed, output=output)
            if problem.output_file and not size:
                message = Message(
                    "nothing was written to {}, where this problem wants the answer", problem.output_file
                )
        return self.result(test, run, check.verdict, message, output=output, check=check)

    def _opinion(self, test: Test, output: BinaryIO) -> Check:
        """On what the last run printed, and on the files that it left."""
        printed = self.check(test, output) if test.checks_output else Check("AC")
        if not test.expected or not (printed.verdict == "AC" or printed.question):
            return printed
        check = partial(checkers.check, self.problem, programs=self.checkers)
        files = check_files(test, self._empty_box(), check)
        return printed if files.verdict == "AC" else files

    def _passing_settings(
        self, test: Test, request: RunRequest, run: RunResult, output: BinaryIO, stack: ExitStack
    ) -> tuple[str, ...]:
        if run.exit_code == 0:
            return checkers.passing_settings(self.problem, test, output)
        if run.exit_code < 0 or test.is_compared_loosely:
            return ()
        if not checkers.passing_settings(self.problem, test, output, loose=True):
            return ()
        run, output = self._as_at_a_keyboard(test, request, run, output, stack)
        return () if run.exit_code else checkers.passing_settings(self.problem, test, output, loose=True)

    def _picture(self, test: Test, output: BinaryIO | None) -> Picture | None:
        # Only for the bundled problems: a student's output never reaches a stranger's reference.
        if self.problem.trusted:
            printed = (
                streams.start_of(output, streams.size_of(output)).decode(errors="replace") if output else None
            )
            with suppress(JudgeError):  # a picture is never worth a verdict
                return cases.picture_of_failure(self.problem, decode(read_data(test.input)), printed)
        return None
