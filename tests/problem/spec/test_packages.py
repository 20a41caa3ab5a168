import pytest

from judge.model import Limits, Promise
from judge.problem.spec import derived_time_limit
from tests.problem.spec.folders import MODERN, cases, load, names, refusal, score, write

DATA = cases("data/sample/1", "data/secret/a/1", "data/secret/a/2", "data/secret/b/1", "data/secret/b/2")
SCORED = {
    "problem.yaml": MODERN + "type: scoring",
    "data/secret/a/test_group.yaml": "max_score: 40",
    "data/secret/b/test_group.yaml": "max_score: 60\nscore_aggregation: sum\nrequire_pass: sample",
}
LEGACY_SCORED = {
    "problem.yaml": "type: scoring",
    "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "accept_score: 2\ngrader_flags: min",
    "data/secret/b/testdata.yaml": "accept_score: 3\ngrader_flags: always_accept",
}


def scores(problem):
    return [score(problem, name) for name in names(problem)]


@pytest.mark.parametrize("version", ["", MODERN, "problem_format_version: 2023-07-draft"])
def test_a_pass_fail_problem_scores_its_share_of_secret_tests(tmp_path, version):
    problem = load(tmp_path, DATA | {"problem.yaml": version, "data/invalid_input/1.in": ""})
    assert names(problem) == ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"]
    assert [test.sample for test in problem.tests] == [True, False, False, False, False]
    assert scores(problem) == [100, 75, 75, 75, 75]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (SCORED, [40, 60, 60, 70, 70]),
        (SCORED | {"data/secret/test_group.yaml": "max_score: unbounded"}, [40, 60, 60, 70, 70]),
        (SCORED | {"data/secret/test_group.yaml": "score_aggregation: pass-fail"}, [0] * 5),
        ({"problem.yaml": MODERN + "type: [scoring]"}, [100, 75, 75, 75, 75]),
        (LEGACY_SCORED, [100, 75, 75, 62.5, 62.5]),
        (
            LEGACY_SCORED | {"problem.yaml": "problem_format_version: 2023-07\ntype: scoring"},
            [100, 75, 75, 62.5, 62.5],
        ),
        (LEGACY_SCORED | {"data/testdata.yaml": "grader_flags: ignore_sample"}, [0, 0, 0, 25, 62.5]),
        ({"problem.yaml": "type: scoring"}, [0] * 5),
        (
            {
                "problem.yaml": "type: scoring",
                "data/testdata.yaml": "on_reject: continue\ngrader_flags: always_accept",
            },
            [80] * 5,
        ),
    ],
)
def test_scores_with_each_test_failing_in_turn(tmp_path, files, expected):
    problem = load(tmp_path, DATA | files)
    assert (score(problem), scores(problem)) == (100, expected)


def test_a_legacy_validators_points_scale_to_the_range(tmp_path):
    files = {"problem.yaml": "type: scoring\nvalidation: custom score", "output_validators/v.py": ""}
    files |= cases("data/secret/1", "data/secret/2")
    assert "an unbounded score is not supported" in refusal(tmp_path, files)
    problem = load(tmp_path, {"data/testdata.yaml": "range: 0 40"})
    assert (score(problem, points=5), score(problem, points=30)) == (25, None)


def test_stated_limits(tmp_path):
    limits = (
        "limits: {time_limit: 0.5, memory: 32, output: 2, code: 9, compilation_time: 7, validation_time: 3}"
    )
    problem = load(
        tmp_path, DATA | {"problem.yaml": f"{MODERN}{limits}\nlanguages: [c, cpp]\nname: {{no: Hei}}"}
    )
    assert (problem.limits, problem.derive_time_limit) == (Limits(0.5, 32, 2, 9, 7, 3), False)
    assert (problem.languages, problem.titles) == (("c", "cpp"), {"no": "Hei"})


@pytest.mark.parametrize(
    "files",
    [
        {".timelimit": "2.5\r\n"},
        {"domjudge-problem.ini": "timelimit='2.5'"},
        {"judge.yaml": "time_limit: 2.5"},
    ],
)
def test_a_time_limit_beside_the_package(tmp_path, files):
    problem = load(tmp_path, DATA | {"problem.yaml": ""} | files)
    assert (problem.limits.time_s, problem.derive_time_limit) == (2.5, False)


@pytest.mark.parametrize(
    ("metadata", "slowest", "limit"),
    [
        ("", 0.3, 2),
        ("", 0, 1),
        ("limits: {time_multiplier: 10}", 0.3, 3),
        (MODERN, 0.6, 2),
        (MODERN + "limits: {time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 3}}", 0.1, 0.3),
    ],
)
def test_a_derived_time_limit(tmp_path, metadata, slowest, limit):
    problem = load(tmp_path, DATA | {"problem.yaml": metadata})
    assert problem.derive_time_limit
    assert derived_time_limit(problem, slowest) == limit


def test_arguments_are_inherited(tmp_path):
    files = {
        "problem.yaml": MODERN,
        "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 1e-6]\n"
        "input_validator_args: {v: [n]}",
        "data/secret/a/2.yaml": "output_validator_args: []\nargs: [007]\nhint: Mind the gap",
        "data/secret/a/2.files/extra.in": "",
        "input_validators/v.py": "",
        "input_validators/w.ctd": "",
        "include/cpp/x.h": "",
    }
    problem = load(tmp_path, DATA | files)
    sample, plain, special, *_ = problem.tests
    assert [t.checker_args for t in (sample, plain, special)] == [(), ("float_tolerance", "1e-6"), ()]
    assert [special.args_for(validator) for validator in problem.input_validators] == [("n", "007"), ("007",)]
    assert (special.hint, special.files.name, problem.include.name) == ("Mind the gap", "2.files", "include")


def test_legacy_flags_add_up(tmp_path):
    files = {
        "problem.yaml": "validator_flags: case_sensitive",
        "data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1\ninput_validator_flags: n=5",
        "data/secret/b/2.hint": "Try zero\r\n",
    }
    test = load(tmp_path, DATA | files).tests[-1]
    assert test.checker_args == ("case_sensitive", "float_tolerance", "1")
    assert (test.validator_args, test.hint) == (("n=5",), "Try zero")


@pytest.mark.parametrize(
    ("metadata", "file", "program", "interactive"),
    [
        ("validation: custom", "output_validators/v/v.cc", "v", False),
        ("validation: custom interactive", "output_validators/v.py", "v.py", True),
        (MODERN, "output_validator/v.py", "output_validator", False),
        (MODERN + "type: interactive", "output_validator/v/v.cc", "v", True),
    ],
)
def test_output_validators(tmp_path, metadata, file, program, interactive):
    checker = load(tmp_path, DATA | {"problem.yaml": metadata, file: ""}).checker
    assert (checker.kind, [p.name for p in checker.programs], checker.interactive) == (
        "kattis",
        [program],
        interactive,
    )


def test_constants_are_put_into_copies(tmp_path):
    source = "{{n}} {{m.tex}} {{other}}"
    files = {
        "problem.yaml": MODERN + "constants: {n: 5, m: {value: 10, tex: X}}",
        "output_validator/v.py": source,
    }
    (program,) = load(tmp_path, DATA | files).checker.programs
    assert (program / "v.py").read_text() == "5 X {{other}}"
    assert (tmp_path / "output_validator/v.py").read_text() == source


SUBMISSIONS = {
    f"submissions/{n}": "" for n in ("accepted/a.py", "time_limit_exceeded/t/m.py", "wrong_answer/w.c")
}


@pytest.mark.parametrize(
    ("version", "slow_may_get", "bounds"),
    [("", {"AC", "WA", "TLE"}, ["lower", "upper", ""]), (MODERN, {"AC", "TLE"}, ["lower", "upper", "lower"])],
)
def test_each_versions_promises(tmp_path, version, slow_may_get, bounds):
    examples = load(tmp_path, DATA | SUBMISSIONS | {"problem.yaml": version}).examples
    assert [example.time_bound for example in examples] == bounds
    assert examples[1].name == "time_limit_exceeded/t"
    assert examples[1].promises == (Promise(frozenset(slow_may_get), frozenset({"TLE"})),)


def test_submissions_yaml_replaces_or_adds(tmp_path):
    rules = """
wrong_answer: {permitted: [AC, WA, RTE], use_for_time_limit: false}
"*/{w,x}.c":
  language: c
  score: 60
  secret/b: {permitted: [AC]}
"""
    wrong = load(tmp_path, DATA | SCORED | SUBMISSIONS | {"submissions/submissions.yaml": rules}).examples[2]
    assert (wrong.language, wrong.time_bound) == ("c", "")
    assert wrong.promises == (
        Promise(frozenset({"AC", "WA", "RE"}), frozenset({"WA"})),
        Promise(score=(60, 60)),
        Promise(frozenset({"AC"}), scope=frozenset({"secret/b", "secret/b/1", "secret/b/2"})),
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"problem.yaml": MODERN + "type: [scoring, multi-pass]"}, "'multi-pass' is not supported"),
        ({"problem.yaml": MODERN + "type: submit-answer"}, "'submit-answer' is not supported"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "'2031-01' is not supported"),
        ({"problem.yaml": "limits: {memroy: 1}"}, "problem.yaml: limits: unknown key memroy"),
        ({"problem.yaml": "grading: {objective: min}"}, "objective: min is not supported"),
        ({"problem.yaml": "validation: custom"}, "the package has none"),
        ({"output_validators/v.py": ""}, "say `validation: custom`"),
        ({"static_validator/v.py": ""}, "a static validator is not supported"),
        ({"data/testdata.yaml": "grading: custom"}, "a custom grader is not supported"),
        ({"data/testdata.yaml": "reject_score: 1"}, "reject_score"),
        ({"data/secret/test_group.yaml": ""}, "needs problem_format_version"),
        ({"data/secret/c.in": ""}, "c.in: has no .ans"),
        ({"data/secret/c.ans": ""}, "c.ans: has no .in"),
        (
            {"submissions/submissions.yaml": "accepted: {permitted: [OK]}"},
            "accepted: permitted: item 1: 'OK'",
        ),
        ({"submissions/submissions.yaml": "accepted: {secret/z: {required: [AC]}}"}, "matches no test"),
        (LEGACY_SCORED | {"data/testdata.yaml": "grader_flags: median"}, "unknown flag 'median'"),
        (LEGACY_SCORED | {"data/testdata.yaml": "range: 0 1"}, "above the range"),
        (SCORED | {"problem.yaml": MODERN}, "must say `type: scoring`"),
        (SCORED | {"data/secret/a/test_group.yaml": ""}, "an unbounded score is not supported"),
        (SCORED | {"data/secret/a/test_group.yaml": "max_score: 50"}, "worth 110"),
        (
            SCORED | {"data/secret/a/test_group.yaml": "max_score: 1\nrequire_pass: secret/b"},
            "not an earlier",
        ),
        (SCORED | cases("data/secret/1"), "both test groups and tests"),
    ],
)
def test_refused(tmp_path, files, message):
    assert message in refusal(tmp_path, {"problem.yaml": ""} | DATA | files)


def test_a_missing_sample_folder_is_passed(tmp_path):
    secret = {name: text for name, text in DATA.items() if "sample" not in name}
    assert score(load(tmp_path, secret | SCORED)) == 100


def test_links_may_not_leave_the_package(tmp_path):
    package = tmp_path / "p"
    write(package, {"problem.yaml": "", "data/secret/2.ans": "", "../private": ""} | cases("data/secret/1"))
    link = package / "data/secret/2.in"
    link.symlink_to("1.in")
    assert names(load(package, {})) == ["secret/1", "secret/2"]
    for target, message in [("../../../private", "leads out"), ("..", "loop"), ("absent", "not a file")]:
        link.unlink()
        link.symlink_to(target)
        assert message in refusal(package)
