"""Runs a program in the shared JVM and in fresh ones."""

from pathlib import Path

from judge.grade.exercises import Start
from judge.grade.exercises.output import output_of
from judge.grade.job import Job
from judge.grade.jvm import allowed, sharing
from judge.model import Group, Limits, Problem, Test
from judge.sandbox import streams
from tests.grade.jvm.programs import INPUTS, REFUSED, SHARED, STOPPED, text
from tests.helpers import needs, source

TESTS = tuple(Test(str(number), given, b"") for number, given in enumerate(INPUTS))
PROBLEM = Problem("numbers", Path("numbers"), {}, Limits(2, 64), Group("", TESTS))


def compare(grader, name):
    """Each run that could count has a fresh JVM's output, so has its verdict whatever the answer is."""
    needs("javac", "gcc")
    count, program = STOPPED.get(name) or (
        (len(TESTS), SHARED[name]) if name in SHARED else (0, REFUSED[name])
    )
    exercise = grader.exercise(Job(PROBLEM, source("Main.java", text(program))))
    assert not exercise.program.artifact.failure
    assert allowed.keeps_to_list(exercise.program.artifact.files) == (name not in REFUSED)
    shared = sharing.ended_well(exercise, TESTS)
    for index, (_, printed) in shared.items():
        start = Start(exercise.program, TESTS[index])
        with output_of(exercise, start, exercise.request(start, exercise.limits)) as (run, output):
            assert (run.exit_code, run.stopped_by, streams.start_of(output, 1 << 20)) == (0, None, printed)
    assert len(shared) == count
