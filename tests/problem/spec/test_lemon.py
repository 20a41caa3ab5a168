import json

import pytest

from judge.problem.spec import is_contest, load_problem, load_problems
from judge.support.errors import InputError
from tests.problem.spec.folders import TESTLIB, cases, load, names, refusal, score, write


def case(points, *stems, needs=(), time=2000):
    inputs = [f"sum/{stem}.in" for stem in stems] + [f"{n}_lemon_SUbtaskDEPENDENCE_fLAg" for n in needs]
    answers = [f"sum\\{stem}.ans" for stem in stems]
    limits = {"timeLimit": time, "memoryLimit": 512}
    return {"fullScore": points, "inputFiles": inputs, "outputFiles": answers} | limits


def task(**changes):
    named = {"sourceFileName": "sum", "inputFileName": "sum.in", "outputFileName": "sum.out"}
    return {"problemTitle": "求和", "testCases": [case(10, "a"), case(30, "b")]} | named | changes


def contest(*tasks):
    data = cases("data/sum/a", "data/sum/b", "data/sum/c") | {f"data/sum/{k}": v for k, v in TESTLIB.items()}
    return data | {"week.cdf": json.dumps({"version": "1.0", "tasks": tasks, "contestants": []})}


def test_a_contest_is_its_tasks(tmp_path):
    write(tmp_path, contest(task(), task(sourceFileName="b", standardInputCheck=True)))
    first, second = load_problems(str(tmp_path))
    assert [first, second] == load_problems(str(tmp_path / "week.cdf"))
    assert (first.id, first.aliases, names(first), score(first, "a")) == ("sum", ("求和",), ["a", "b"], 75)
    assert (first.limits.time_s, first.limits.memory_mb) == (2, 512)
    assert (first.input_file, second.input_file, second.output_file) == ("sum.in", "", "sum.out")
    assert is_contest(tmp_path)
    assert not is_contest(tmp_path / "data")
    with pytest.raises(InputError, match=r"several tasks \(sum, b\)"):
        load_problem(str(tmp_path))


def test_subtasks_and_their_dependence(tmp_path):
    subtasks = [case(20, "a", "b"), case(30, "c"), case(50, "c", needs=[1])]
    problem = load(tmp_path, contest(task(testCases=subtasks)))
    assert [score(problem, name) for name in names(problem)] == [30, 30, 70, 50]


@pytest.mark.parametrize(
    ("mode", "kind", "args"),
    [
        (0, "tokens", ("case_sensitive", "exact_lines")),
        (1, "tokens", ("case_sensitive", "line_break_sensitive")),
        (3, "tokens", ("float_tolerance", "1e-4")),
        (4, "lemon", ()),
        (5, "testlib", ()),
    ],
)
def test_comparison_modes(tmp_path, mode, kind, args):
    problem = load(
        tmp_path, contest(task(comparisonMode=mode, realPrecision=4, specialJudge="sum/checker.exe"))
    )
    assert (problem.checker.kind, problem.tests[0].checker_args) == (kind, args)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (contest(task(taskType=1)), "answers-only"),
        (contest(task(comparisonMode=2)), "diff"),
        (contest(task(comparisonMode=4, specialJudge="spj.exe")), "needs its source, data/spj.cpp"),
        (contest(task(testCases=[case(1, "a"), case(1, "b", time=1)])), "differs between tests"),
        (contest(task(testCases=[case(1, "absent")])), "no file 'sum/absent.in'"),
        (contest(task(testCases=[case(1, "a", needs=[1])])), "does not come before"),
        (contest(task(testCases=[case(0, "a")])), "worth any points"),
        (contest(task(), task()), "same source file name"),
        (contest(), "tasks"),
        ({"week.cdf": b"\x20\x11\x11\x27\x00"}, "old binary"),
        ({"week.cdf": '{"x":' + "[" * 100_000}, "week.cdf: "),
    ],
)
def test_refused(tmp_path, files, message):
    assert message in refusal(tmp_path, files)
