"""Small problems, written out for a test."""

import pytest

from judge.model import TestResult
from judge.problem.scoring import summarise
from judge.problem.spec import load_problem, load_problems
from judge.support.errors import InputError

MODERN = "problem_format_version: 2025-09\n"
TESTLIB = {"checker.cpp": '#include "testlib.h"\n', "testlib.h": ""}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return str(folder)


def cases(*stems):
    return {f"{stem}.{suffix}": "1\n" for stem in stems for suffix in ("in", "ans")}


def load(folder, files, **limits):
    return load_problem(write(folder, files), **limits)


def refusal(folder, files=None):
    with pytest.raises(InputError) as error:
        load_problems(write(folder, files or {}))
    return str(error.value)


def names(problem):
    return [test.name for test in problem.tests]


def score(problem, *failing, points=None):
    assert set(failing) <= set(names(problem))
    results = [TestResult(n, "WA" if n in failing else "AC", 0, 0, "", points=points) for n in names(problem)]
    return summarise(problem, results)[1]
