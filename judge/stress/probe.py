"""Trying one input on the program under test."""

from judge.cases.interface import Case
from judge.errors import CannotJudge
from judge.grade import Exercise
from judge.model import Record, TestResult


class Failure(Record, frozen=True):
    input: str
    answer: str
    result: TestResult


class Probe:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.runs = 0

    def result(self, case: Case) -> TestResult:
        self.runs += 1
        result = self.exercise.run(self.exercise.problem.case(case[0].encode(), case[1].encode()))
        if result.verdict == "JE":
            raise CannotJudge(result.message)
        return result

    def failure(self, case: Case) -> Failure | None:
        result = self.result(case)
        return None if result.verdict == "AC" else Failure(*case, result)
