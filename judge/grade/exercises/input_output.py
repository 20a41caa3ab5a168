"""The usual kind: a whole program, which a beginner may have written for a keyboard."""

import re
from functools import cached_property
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade import checkers
from judge.grade.exercises.exercise import Exercise, Start, Try, both
from judge.grade.exercises.output import assessed, output_of
from judge.model import Check, RunRequest, RunResult, Test, TestResult
from judge.program.syntax import bare
from judge.sandbox import streams

_CLOSING_KEYS = b"\n\n\nq\n"  # for a closing "press Enter", or "press any key and Enter"
_STOP_WORD = re.compile(rb"""(?i)["'](no?|q|quit|exit|stop|done)["']""")  # that "Again?" may wait for
_MOST_STOP_WORDS = 3
_VOID_MAIN = re.compile(r"\bvoid\s+main\s*\(")


class InputOutput(Exercise):
    may_prompt = True

    def attempt(self, start: Start, request: RunRequest) -> Try:
        """Only where prompts are free is `void main`'s exit code forgiven, or a wait at a closing prompt."""
        test = start.test
        with output_of(self, start, request) as (run, output):
            forgiven = replace(run, exit_code=0) if run.exit_code > 0 and self._main_returns_nothing else run
            graded = forgiven if test.depends_on_other_outputs else run
            result = assessed(self, test, graded, output)
            may_wait = test.depends_on_other_outputs or (result.verdict == "RE" and run.exit_code > 0)
            replies = self._replies(test, forgiven, output) if may_wait and not start.keys else ()
            if not (test.depends_on_other_outputs and test.checks_output and result.verdict in ("AC", "WA")):
                is_forgivable = (
                    result.verdict == "RE" and run.exit_code > 0 and not test.depends_on_other_outputs
                )
                printed = streams.start_of(output, checkers.SHORT_BYTES + 1) if is_forgivable else None
                return Try(result, forgiven, replies, printed=printed)
            whole, files = streams.start_of(output, streams.size_of(output)), self.opinion_on_files(test)

        def revised(check: Check) -> TestResult:
            with streams.sealed(whole) as stream:
                return assessed(self, test, graded, stream, both(check, files))

        return Try(result, graded, printed=whole, revised=revised)

    def _replies(self, test: Test, run: RunResult, output: BinaryIO) -> tuple[bytes, ...]:
        """No first run gets one, since it would upset a program that reads to the end of its input.

        "Again?" is answered only for a program that has given its answer, or goes round and round.
        """
        if run.exit_code <= 0 and run.stopped_by not in ("cpu", "output"):
            return ()
        words = [word for data in self.job.source.files.values() for word in _STOP_WORD.findall(data)]
        words = list(dict.fromkeys(words))[:_MOST_STOP_WORDS]
        if not run.stopped_by:
            check = self.opinion(test, output) if test.depends_on_other_outputs else Check("WA")
            words = [*words, b"n", b"0"] if check.verdict == "AC" or check.question else []
        return _CLOSING_KEYS, *(word + b"\n" + _CLOSING_KEYS for word in dict.fromkeys(words))

    @cached_property
    def _main_returns_nothing(self) -> bool:
        """Before C99, that is also so of a `main` that has no `return`."""
        code = (
            bare(data.decode(errors="replace"), "a.c")
            for data in self.job.source.code(self.language.kind).values()
        )
        is_old = self.program.artifact.standard == "c89"
        return self.language.preprocessed and (is_old or any(map(_VOID_MAIN.search, code)))
