import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from judge.model import Group, Limits, Problem, Test, TestResult
from judge.pages.ci import gradescope_json, junit_xml
from judge.support.messages import Translator
from tests.pages.samples import problem, submission

TESTS = tuple(Test(t.name, t.input.encode(), t.answer.encode(), t.sample) for t in problem().tests)
PROBLEM = Problem("sum", Path(), {}, Limits(1, 64), Group("", TESTS))


def counts(judgement):
    suite = ElementTree.fromstring(junit_xml(judgement, PROBLEM)).find("testsuite")
    return [int(suite.get(name)) for name in ("tests", "failures", "errors", "skipped")]


def test_junit_counts_each_kind_of_test():
    verdicts = ["AC", "WA", "TLE", "JE", None]
    tests = tuple(
        TestResult(str(n), verdict, 1.0, 1, "]]><a>\x00\x1b\ufffe") for n, verdict in enumerate(verdicts)
    )
    assert counts(submission("a", failing=[1], verdict="JE", tests=tests)) == [5, 2, 1, 1]
    assert counts(submission("a")) == [4, 0, 0, 0]


@pytest.mark.parametrize(("verdict", "expected"), [("CE", [1, 1, 0, 0]), ("JE", [1, 0, 1, 0])])
def test_a_program_that_never_ran_fails_the_build(verdict, expected):
    judgement = replace(submission("a"), verdict=verdict, tests=(), compiler_output="expected ';'")
    assert counts(judgement) == expected
    assert b"expected ';'" in junit_xml(judgement, PROBLEM)


def test_a_secret_test_is_explained_only_when_that_is_asked_for():
    judgement = submission("a", failing=[0, 2, 3])
    for write in junit_xml, gradescope_json:
        text = write(judgement, PROBLEM).decode()
        assert [test.name in text for test in TESTS] == [True, False, False, False]
    cases = ElementTree.fromstring(junit_xml(judgement, PROBLEM, reveal="first")).iter("failure")
    assert [case.text for case in cases] == [f"why<{TESTS[0].name}>", f"why<{TESTS[2].name}>", None]
    text = gradescope_json(judgement, PROBLEM, reveal="first").decode()
    assert [test.name in text for test in TESTS] == [True, False, True, False]
    assert f"in<{TESTS[2].name}>" in text


def test_a_bare_folders_tests_are_secret_in_both_files():
    bare = replace(
        problem(),
        tests=tuple(replace(t, name=f"case-{n}", sample=False) for n, t in enumerate(problem().tests)),
    )
    loaded = replace(PROBLEM, root=Group("", tuple(Test(t.name, b"", b"") for t in bare.tests)))
    for write in junit_xml, gradescope_json:
        text = write(submission("a", bare, failing=[1, 2, 3]), loaded, reveal="first").decode()
        assert [test.name in text for test in bare.tests] == [False, True, False, False]


def test_a_checker_that_crashes_on_a_sample_is_quoted_in_neither_file():
    for write in junit_xml, gradescope_json:
        assert b"why" not in write(submission("a", failing=[0], verdict="JE", score=None), PROBLEM)


def test_gradescope_gets_the_score_and_plain_text():
    report = json.loads(gradescope_json(submission("a", failing=[2]), PROBLEM))
    assert report["score"] == 50
    assert [test["status"] for test in report["tests"]] == ["passed", "passed", "failed", "passed"]
    assert {part["output_format"] for part in (report, *report["tests"])} == {"text"}


def test_both_files_speak_the_readers_language():
    for write in junit_xml, gradescope_json:
        text = write(submission("a", failing=[2]), PROBLEM, Translator("zh")).decode()
        assert ("答案错误" in text, "Wrong answer" in text) == (True, False)


def test_a_judge_error_has_no_score_and_quotes_no_test():
    judgement = submission("a", failing=[1], verdict="JE", score=None, message=TESTS[1].name)
    text = gradescope_json(judgement, PROBLEM).decode()
    assert 'score"' not in text
    assert TESTS[1].name not in text
