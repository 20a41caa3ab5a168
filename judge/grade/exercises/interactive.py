"""The program and the problem's interactor, each reading what the other writes."""

import os
from contextlib import ExitStack
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.checkers.sandboxed import sealed_files
from judge.grade.exercises.exercise import Exercise, Start, Try
from judge.grade.outcome import failure
from judge.model import Check, RunRequest, RunResult, Test, TestResult
from judge.sandbox import RunLost

_LAST_WORDS_S = 0.2


class Interactive(Exercise):
    _patience_s = 0.0  # for a slow interactor

    def attempt(self, start: Start, request: RunRequest) -> Try:
        wall_s = 2 * request.wall_s + self._patience_s  # each side also waits while the other thinks
        run, their_run, check = self._converse(start, replace(request, wall_s=wall_s))
        if run is None:
            return Try(TestResult(start.test.name, check.verdict, None, None, check.message))
        # While the interactor works or waits for a core, the program sleeps through no fault of its own.
        their_turns_s = their_run.wall_s - their_run.asleep_s
        if run.stopped_by != "wall" or wall_s - their_turns_s > request.wall_s:
            return Try(self._assess(start.test, run, their_run, check), run)
        self._patience_s = max(self._patience_s, 4 * their_turns_s)
        raise RunLost("the interactor was too slow for the program to finish")

    def _assess(self, test: Test, run: RunResult, their_run: RunResult, check: Check) -> TestResult:
        failed = failure(run, self.limits, self.language, 0)
        rejected_first = check.verdict == "WA" and their_run.ended_at < run.ended_at
        if failed and check.verdict != "JE" and not rejected_first:
            return self.result(test, run, *failed)
        return self.result(test, run, check.verdict, check.message, check=check)

    def _converse(self, start: Start, request: RunRequest) -> tuple[RunResult | None, RunResult, Check]:
        """The program's run, unless it was cut short; the interactor's run; and the interactor's opinion."""
        interactor, test = self.checkers[0], start.test
        box, their_box = self.box(start.program, test), interactor.box()
        theirs = interactor.request(test)
        theirs = replace(theirs, wall_s=theirs.wall_s + request.wall_s)
        try:
            with ExitStack() as stack:
                (hears, they_say), (they_hear, says) = _pipe(stack), _pipe(stack)
                their_box.start(theirs, they_hear, they_say, sealed_files(test, stack), piped=True)
                box.start(request, hears, says, piped=True)
            their_run = their_box.wait(theirs)
            check = interactor.opinion(their_box, test, their_run)
            if check.verdict != "AC" and not box.ends_within(_LAST_WORDS_S):
                box.stop()  # nothing that it could still do would change the verdict
                return None, their_run, check
            return self.ended(box.wait(request)), their_run, check
        except BaseException:
            box.stop()
            their_box.stop()
            raise


def _pipe(stack: ExitStack) -> tuple[BinaryIO, BinaryIO]:
    reading, writing = os.pipe()
    return stack.enter_context(open(reading, "rb", 0)), stack.enter_context(open(writing, "wb", 0))
