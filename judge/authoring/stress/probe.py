"""Trying one input on the program under test."""

from judge.grade.exercises import Exercise
from judge.grade.runs import result_of
from judge.model import Record, Test, TestResult
from judge.problem.cases import Case, CaseMaker
from judge.support.errors import CannotJudge
from judge.support.files import read_data


class Failure(Record, frozen=True):
    case: Case
    result: TestResult

    @property
    def words(self) -> int:
        return len(self.case.input.split())


class Probe:
    def __init__(self, exercise: Exercise, maker: CaseMaker) -> None:
        self.exercise = exercise
        self.maker = maker

    def result(self, case: Case | Test) -> TestResult:
        result = result_of(
            self.exercise, case if isinstance(case, Test) else self.exercise.problem.case(*case)
        )
        if result.verdict == "JE":
            raise CannotJudge(result.message)
        return result

    def failure(self, case: Case | Test) -> Failure | None:
        case = case if isinstance(case, Test) else self.maker.answered(case)
        if (result := self.result(case)).verdict == "AC":
            return None
        return Failure(Case(read_data(case.input), read_data(case.answer)), result)
