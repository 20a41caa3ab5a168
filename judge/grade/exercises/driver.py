"""The teacher's main program reads each test, and calls the student's code."""

from judge.grade.bindings import Binding
from judge.grade.bindings.lacking import may_exit
from judge.grade.exercises.exercise import Start, Try
from judge.grade.exercises.harnessed import Harnessed
from judge.grade.exercises.output import output_of
from judge.model import RunRequest
from judge.program.build import Program
from judge.support.messages import NOTHING, Message


class Driver(Harnessed):
    def join(self, binding: Binding) -> Program:
        program = self.explained(binding.with_driver(), binding)
        others = {name: data for name, data in binding.teachers.items() if name != binding.harness.entry}
        why = Message("the program ended before the teacher's had finished; a function must return, not exit")
        self._early_end = why if binding.tells_end and not may_exit(self.problem, others) else NOTHING
        return program

    def attempt(self, start: Start, request: RunRequest) -> Try:
        with output_of(self, start, request) as (run, output):
            return Try(self.assessed_call(start.test, run, output, self._early_end), run)
