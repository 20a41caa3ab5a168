"""What the tests of calls, drivers and unit tests share."""

import yaml

from judge.grade.job import Job
from judge.model import Source
from judge.problem.spec import load_problem
from judge.program.sources import entry_of
from tests.helpers import write


def exercise(grader, folder, files=None, **keys):
    write(folder, {"judge.yaml": yaml.safe_dump(keys, sort_keys=False), **(files or {})})
    return grader.completed(load_problem(str(folder)))


def graded(grader, problem, files):
    files = {name: text.encode() for name, text in files.items()}
    return grader.grade(Job(problem, Source(files, entry_of(files, grader.languages.kinds) or min(files))))


def verdicts(judgement):
    return " ".join(str(test.verdict) for test in judgement.tests) or judgement.verdict
