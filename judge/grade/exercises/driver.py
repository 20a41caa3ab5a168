"""The teacher's main program reads each test, and calls the student's code."""

from judge.grade.bindings import Binding
from judge.grade.exercises.harnessed import Harnessed
from judge.program.build import Program


class Driver(Harnessed):
    def join(self, binding: Binding) -> Program:
        return self.explained(binding.with_driver(), binding, is_secret=False)
