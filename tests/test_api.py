"""Calls of the API share a sandbox, and nothing else."""

from judge import api
from judge.sandbox import Sandbox
from tests.helpers import SUM_PY, sum_tests, write


def test_a_loop_makes_one_sandbox(tmp_path, monkeypatch):
    made, make = [], Sandbox.__init__
    monkeypatch.setattr(Sandbox, "__init__", lambda *args, **options: made.append(make(*args, **options)))
    problem = sum_tests(tmp_path / "sum")
    verdicts = [
        api.grade(problem, write(tmp_path, {"a.py": code}) / "a.py").verdict for code in (SUM_PY, "1", SUM_PY)
    ]
    assert (verdicts, len(made)) == (["AC", "WA", "AC"], 1)


def test_a_problem_that_was_edited_between_calls_is_read_again(tmp_path):
    checker = "import sys; sys.exit(42 if input() == {!r} else 43)"
    files = {"1.in": "", "1.ans": "", "1.files/word": "one", "judge.yaml": "checker: check.py"}
    folder = write(tmp_path / "p", files | {"check.py": checker.format("one")})
    problem, program = (
        api.load_problem(folder),
        write(tmp_path, {"a.py": "print(open('word').read())"}) / "a.py",
    )
    verdicts = []
    for change in {}, {"1.files/word": "two"}, {"check.py": checker.format("two")}:
        write(folder, change)
        verdicts.append(api.grade(problem, program, jobs=1).verdict)
    assert verdicts == ["AC", "WA", "AC"]
