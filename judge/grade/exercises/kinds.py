"""Which kind of exercise a problem is."""

from judge.grade.exercises.calls import Calls
from judge.grade.exercises.driver import Driver
from judge.grade.exercises.exercise import Exercise
from judge.grade.exercises.input_output import InputOutput
from judge.grade.exercises.interactive import Interactive
from judge.grade.exercises.unit_tests import UnitTests
from judge.grade.host import Host
from judge.grade.job import Job

_KINDS: list[type[Exercise]] = [
    Calls,
    UnitTests,
    Interactive,
    Driver,
    InputOutput,
]  # the first that fits is taken


def exercise_for(job: Job, host: Host) -> Exercise:
    """Builds the program and the problem's checkers."""
    return next(kind for kind in _KINDS if kind.fits(job.problem))(job, host)
