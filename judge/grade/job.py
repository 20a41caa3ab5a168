"""A submission to grade."""

from judge.model import Problem, Record, Source, TestResult


class Job(Record, frozen=True):
    problem: Problem
    source: Source
    standard: str = ""
    known: dict[str, TestResult] = {}  # results that still hold, by test name
    pictures: int = 0  # how many of the failing tests to draw
    skips: bool = True  # the rest of a group that a time-out has lost
    encoding: str = ""  # of sources and tests that are not Unicode; by default it is detected
