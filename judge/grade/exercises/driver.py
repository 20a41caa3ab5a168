"""The teacher's main program reads each test, and calls the student's code."""

from judge.grade.bindings import Binding
from judge.grade.exercises.exercise import Start, Try
from judge.grade.exercises.harnessed import Harnessed
from judge.grade.exercises.output import output_of
from judge.model import RunRequest
from judge.program.build import Program


class Driver(Harnessed):
    def join(self, binding: Binding) -> Program:
        return self.explained(binding.with_driver(), binding, is_secret=False)

    def attempt(self, start: Start, request: RunRequest) -> Try:
        with output_of(self, start, request) as (run, output):
            return Try(self.assessed_call(start.test, run, output), run)
