"""A submission to grade."""

from judge.model import Problem, Record, Source, TestResult


class Job(Record, frozen=True):
    problem: Problem
    source: Source
    standard: str = ""
    known: dict[str, TestResult] = {}  # results that still hold, by test name
    draws: bool = False  # a picture of each failing test, where the problem has them
    skips: bool = True  # the rest of a group that a time-out has lost
    shares_jvm: bool = True  # among light tests, whose times then lack its start
