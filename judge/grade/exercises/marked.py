"""For calls and drivers, whose own printing is marked, and so told from that of the student's code."""

import re
import threading
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.bindings import marks
from judge.grade.exercises.exercise import Exercise, Start
from judge.grade.exercises.harnessed import Harnessed
from judge.grade.exercises.output import output_of
from judge.grade.exercises.transcripts import aligned, by_call, prints_itself, text_of, wrong_type
from judge.model import Check, Limits, RunRequest, RunResult, Test, TestResult
from judge.program.syntax import bare
from judge.sandbox import streams
from judge.support.messages import Message, joined

_PRINTS_A_VALUE = re.compile(
    r"\b(?:print\w*|puts)\s*\([^;\n)]*[A-Za-z_](?!\w*=)\b|<<\s*+(?!(?:std::)?endl)[\w(*]"
)
_NOT_RETURNED = Message("the code prints what it should return")
_MAY_NOT_RETURN = Message("the code printed the answer itself, and what it returned prints as nothing")
_run = threading.local()  # its `pieces` are those of the output that this thread is assessing


class Marked(Harnessed):
    is_marked = True

    @abstractmethod
    def printing_code(self, test: Test, given: Sequence[marks.Piece]) -> str:
        """The teacher's, which may have printed a returned value among those pieces."""

    def request(self, start: Start, limits: Limits) -> RunRequest:
        request = super().request(start, limits)
        return (
            replace(request, output_bytes=request.output_bytes * marks.GROWTH) if self.is_marked else request
        )

    def assessed_apart(
        self, start: Start, request: RunRequest, early_end: Message
    ) -> tuple[TestResult, RunResult]:
        with output_of(self, start, request) as (run, marked):
            if not self.is_marked:
                return self.assessed_call(start.test, run, marked, early_end), run
            _run.pieces = marks.pieces_of(
                streams.start_of(marked, streams.size_of(marked)), self.binding.mark
            )
        with streams.sealed(text_of(_run.pieces)) as output:
            return self.assessed_call(start.test, run, output, early_end), run

    def opinion(self, test: Test, output: BinaryIO) -> Check:
        """The solution's run shows which of the answer the call prints, and which the student's code."""
        if not self.is_marked:
            return super().opinion(test, output)
        given: list[marks.Piece] = _run.pieces
        if self.record:
            self.record(given)
        if self.record or not test.checks_output:
            return super().opinion(test, output)
        right = marks.pieces_of(test.transcript)
        if text_of(by_call(right)).strip() and not self._is_meant_to_print:
            opinion = self._opinion_of(test, by_call(given), right, is_all=False)
            if opinion.verdict == "WA" and prints_itself(given):
                own = [piece for piece in given if not piece.is_calls]
                if self._opinion_of(test, own, [], is_all=False).verdict == "AC":
                    return replace(opinion, message=joined([opinion.message, _NOT_RETURNED]))
            return opinion
        opinion = self._opinion_of(test, given, right, is_all=True)
        if not (prints_itself(given) and (opinion.verdict == "AC" or opinion.question)):
            return opinion
        # The words are right, but they may come from the wrong side.
        returned, wanted = (text_of(by_call(each)).split() for each in (given, right))
        if len(returned) < len(wanted) and not (returned and test.is_compared_loosely):
            return Check("WA", _NOT_RETURNED)
        if not (test.transcript or returned) and _PRINTS_A_VALUE.search(
            bare(self.printing_code(test, given))
        ):
            return Check("WA", _MAY_NOT_RETURN, question=_MAY_NOT_RETURN)
        return opinion

    def _opinion_of(
        self, test: Test, given: Sequence[marks.Piece], right: Sequence[marks.Piece], *, is_all: bool
    ) -> Check:
        right = [] if self.problem.checker.programs else right  # a checker may take other values
        with streams.sealed(text_of(aligned(given, right, test))) as output:
            opinion = super().opinion(test, output) if is_all else Exercise.opinion(self, test, output)
        is_passing = opinion.verdict == "AC" or opinion.question
        if is_passing and not test.is_compared_loosely and (why := wrong_type(given, right)):
            return Check("WA", why)
        return opinion

    @cached_property
    def _is_meant_to_print(self) -> bool:
        return any(marks.solution_prints(test.transcript) for test in self.problem.tests)
