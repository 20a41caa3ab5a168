"""Which kind of exercise a problem is. Only that kind's code is loaded."""

from judge.grade.exercises.exercise import Exercise
from judge.grade.exercises.input_output import InputOutput
from judge.grade.host import Host
from judge.grade.included import harness_for, languages_for
from judge.grade.job import Job


def exercise_for(job: Job, host: Host) -> Exercise:
    """Builds the program and the problem's checkers."""
    kind = job.problem.harness.kind if job.problem.harness else None
    if kind == "calls":
        from judge.grade.exercises.calls import Calls

        return Calls(job, host)
    if kind == "unit_tests":
        from judge.grade.exercises.unit_tests import UnitTests

        return UnitTests(job, host)
    if job.problem.checker.interactive:
        from judge.grade.exercises.interactive import Interactive

        return Interactive(job, host)
    languages = languages_for(job.problem, job.source, host.languages) if job.problem.include else []
    if kind == "driver" or any(harness_for(job.problem, language) for language in languages):
        from judge.grade.exercises.driver import Driver

        return Driver(job, host)
    return InputOutput(job, host)
