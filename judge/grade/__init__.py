"""One program on one problem. `run`, `grade`, `verify` and `stress` all come through here."""

from judge.grade.exercises import Exercise
from judge.grade.grader import Grader
from judge.grade.host import BrokenProgram, Host
from judge.grade.job import Job
from judge.grade.standby import grader_for

__all__ = ["BrokenProgram", "Exercise", "Grader", "Host", "Job", "grader_for"]
