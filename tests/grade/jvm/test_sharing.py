"""One JVM for a program's light tests."""

import pytest
from msgspec.structs import replace

from judge.grade.job import Job
from judge.grade.jvm import sharing
from judge.model import Group
from judge.sandbox import Box
from tests.grade.jvm.differential import PROBLEM, TESTS, compare
from tests.grade.jvm.programs import QUICK, text
from tests.helpers import needs, source


@pytest.mark.parametrize("name", QUICK)
def test_a_shared_run_is_a_fresh_one(grader, name):
    compare(grader, name)


def test_only_a_fresh_jvm_fails_a_test_or_is_quoted(grader, monkeypatch):
    needs("javac", "gcc")
    answers = b"5\n", b"7\n", b"wrong\n", b"12\n"
    hidden = [replace(test, answer=answer) for test, answer in zip(TESTS, answers, strict=True)]
    problem = replace(PROBLEM, root=Group("", (replace(hidden[0], name="sample", sample=True), *hidden)))
    job = Job(problem, source("Main.java", text("p(a[0]);")))
    sharing.ended_well(grader.exercise(job), TESTS)  # so that all is built
    started, start = [], Box.start
    monkeypatch.setattr(
        Box, "start", lambda box, request, *more: (started.append(request.argv), start(box, request, *more))
    )
    results = [(test.verdict, test.output) for test in grader.grade(job).tests]
    assert results == [("AC", "5\n"), ("AC", ""), ("AC", ""), ("WA", "10\n"), ("AC", "")]
    assert ["SharedRun" in argv for argv in started] == [True, False, False]
