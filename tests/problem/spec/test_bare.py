import pytest

from tests.problem.spec.folders import TESTLIB, cases, load, names, refusal, score


def test_defaults_and_natural_order(tmp_path):
    clutter = {"a.out": "", "._1.in": "", "main.cpp": ""}
    problem = load(tmp_path / "sum", cases("t10", "t2", "t1", "t2-3") | clutter)
    assert (problem.id, names(problem)) == ("sum", ["t1", "t2", "t2-3", "t10"])
    assert (problem.limits.time_s, problem.limits.memory_mb) == (1, 256)
    assert problem.tests[0].checker_args == ("case_sensitive",)
    assert score(problem, "t2") == 75


@pytest.mark.parametrize(
    ("input", "answer"),
    [
        ("1.in", "1.out"),
        ("Sum1.IN", "sum1.ANS"),
        ("1.in.txt", "1.out.txt"),
        ("input1.txt", "output1.txt"),
        ("ex_input1.txt", "ex_output1.txt"),
        ("input1.in", "output1.out"),
        ("sum.in1", "sum.ou1"),
        ("测试 1.in", "测试 1.out"),
    ],
)
def test_namings(tmp_path, input, answer):
    (test,) = load(tmp_path, {input: "", answer: ""}).tests
    assert (test.input.name, test.answer.name) == (input, answer)


def test_ans_wins_over_a_stray_out(tmp_path):
    assert load(tmp_path, cases("1") | {"1.OUT": ""}).tests[0].answer.name == "1.ans"


def test_the_output_limit_leaves_room_for_the_answer(tmp_path):
    assert load(tmp_path, {"1.in": "", "1.out": b"1" * (9 << 20)}).limits.output_mb == 18


def test_judge_yaml_and_a_checker(tmp_path):
    settings = "time_limit: 2\nmemory_limit: 64\noutput_limit: 1\ninput_file: a.in\noutput_file: a.out\n"
    problem = load(tmp_path, cases("1") | TESTLIB | {"judge.yaml": settings}, memory_limit=32)
    assert (problem.limits.time_s, problem.limits.memory_mb, problem.limits.output_mb) == (2, 32, 1)
    assert (problem.input_file, problem.output_file) == ("a.in", "a.out")
    assert (problem.checker.kind, problem.tests[0].checker_args) == ("testlib", ())


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"2.in": ""}, "2.in: has no .ans or .out"),
        ({"2.ans": ""}, "2.ans: has no .in"),
        ({"2.in/x": "", "2.out": ""}, "2.in: not a file"),
        ({"input1.txt": "", "output1.txt": ""}, "inputs of the same test"),
        ({"checker.cpp": "int main() {}"}, "does not use testlib"),
        ({"checker.py": ""}, "checker.py: this kind of checker"),
        ({"interactor.cpp": ""}, "interactor"),
        ({"problem.conf": "n_tests 1"}, "problem.conf: UOJ"),
        ({"judge.yml": ""}, "rename this file"),
        ({"judge.yaml": "output_file: ../x"}, "output_file: '../x' is not a plain file name"),
        ({"config.yaml": "type: interactive"}, "type: interactive is not supported"),
        ({"config.yaml": "checker_type: qduoj\nchecker: c.cpp"}, "checker_type: qduoj"),
        ({"config.yaml": "user_extra_files: [a]"}, "user_extra_files is not supported"),
        ({"config.yaml": "time: soon"}, "'soon' is not an amount"),
        ({"config.yaml": "cases: [{input: ../1.in, output: 1.ans}]"}, "no file '../1.in'"),
        ({"config.yaml": "subtasks: [{if: [2], cases: [{input: 1.in, output: 1.ans}]}]"}, "earlier"),
        ({"config.yml": "9.in: {score: 1}"}, "'9.in' is not the input or the answer of a test"),
        ({"config.yml": "1.in: {subtaskId: 1}", **cases("2")}, "subtaskId is not supported"),
        ({"config.yml": "1.in: {timeLimit: 500}", **cases("2")}, "--time-limit"),
    ],
)
def test_refused(tmp_path, files, message):
    assert message in refusal(tmp_path, cases("1") | files)


def test_tests_in_a_subfolder_are_pointed_to(tmp_path):
    assert f"did you mean {tmp_path / 'testdata'}?" in refusal(tmp_path, cases("testdata/1"))


HYDRO = """
time: 1500ms
memory: 1g
filename: sum
subtasks:
  - {id: 1, score: 20, cases: [{input: 1.in, output: 1.ans}, {input: 2.in, output: 2.ans}]}
  - id: 2
    if: [1]
    type: sum
    cases: [{input: 3.in, output: 3.ans, score: 50}, {input: 4.in, output: 4.ans}]
"""


def test_hydros_subtasks(tmp_path):
    problem = load(tmp_path, cases(*"1234") | {"config.yaml": HYDRO})
    assert (problem.limits.time_s, problem.limits.memory_mb, problem.output_file) == (1.5, 1024, "sum.out")
    assert [score(problem, name) for name in names(problem)] == [0, 0, 50, 70]


def test_hydros_subtasks_by_file_name(tmp_path):
    problem = load(tmp_path, cases("a1-1", "a1-2", "a2-1") | {"config.yaml": "time: 2s"})
    assert score(problem, "subtask1/a1-2") == 50


def test_luogus_scores_and_limits(tmp_path):
    config = "1.in: {timeLimit: 500, memoryLimit: 65536, score: 10}\n2.in: {memoryLimit: 65536, score: 30}"
    problem = load(tmp_path, cases("1", "2") | {"config.yml": config}, time_limit=3)
    assert (problem.limits.time_s, problem.limits.memory_mb, score(problem, "1")) == (3, 64, 75)
