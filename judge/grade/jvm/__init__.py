"""One JVM for a Java program's light tests, since starting one costs far more than such a test."""

from collections.abc import Sequence

from judge.grade.exercises import Exercise, Try
from judge.grade.exercises.input_output import InputOutput
from judge.model import Test


def passed_in_one_jvm(exercise: Exercise, tests: Sequence[Test]) -> dict[int, Try]:
    """The clear successes, by the test's index. Every other test is for a fresh JVM."""
    if not (isinstance(exercise, InputOutput) and exercise.language.resident and exercise.job.shares_jvm):
        return {}
    from judge.grade.jvm.sharing import passed

    return passed(exercise, tests)
