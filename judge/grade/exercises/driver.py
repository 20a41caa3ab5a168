"""The teacher's main program reads each test, and calls the student's code."""

import re
from collections.abc import Sequence

from judge.grade.bindings import Binding, marks
from judge.grade.bindings.lacking import may_exit
from judge.grade.exercises.exercise import Start, Try
from judge.grade.exercises.marked import Marked
from judge.grade.exercises.transcripts import by_call
from judge.model import RunRequest, Test
from judge.program.build import Program
from judge.support.messages import NOTHING, Message
from judge.support.text import decode

_PRINTS_A_BLANK = re.compile(
    r"""(?:\b(?:print\w*|put\w+)\s*\(|cout\s*<<)\s*(?:\)|end=|(?:std::)?endl|["'](?:\s|\\[nt]|%n)*["'](?!\.))"""
)


class Driver(Marked):
    def join(self, binding: Binding) -> Program:
        """A package's driver is compared whole, and so is one that does not compile with marks."""
        self.is_marked = bool(self.problem.harness and binding.marks_printing)
        program = binding.with_driver(is_marked=self.is_marked)
        if self.is_marked and program.artifact.failure and not program.artifact.timed_out:
            program, self.is_marked = binding.with_driver(is_marked=False), False
        program = self.explained(program, binding)
        others = {name: data for name, data in binding.teachers.items() if name != binding.harness.entry}
        why = Message("the program ended before the teacher's had finished; a function must return, not exit")
        self._early_end = why if binding.tells_end and not may_exit(self.problem, others) else NOTHING
        return program

    def attempt(self, start: Start, request: RunRequest) -> Try:
        return Try(*self.assessed_apart(start, request, self._early_end))

    def printing_code(self, test: Test, given: Sequence[marks.Piece]) -> str:
        """A test may take only one of its branches, and blank lines may be all that it is meant to print."""
        code = decode(self.binding.teachers[self.binding.harness.entry])
        return code if by_call(given) and not _PRINTS_A_BLANK.search(code) else ""
