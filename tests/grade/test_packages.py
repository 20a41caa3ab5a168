import os
import sys
from pathlib import Path

import pytest

from judge import api
from judge.grade.grader import Grader
from judge.problem.keys import ProblemKeys
from judge.support.errors import CannotJudge
from tests.helpers import source, write

SEES = """import importlib.util
print(*(name for name in "shapes maths extra other numpy".split() if importlib.util.find_spec(name)))"""


def install(folder, name, module, code="", version="1.0", needs=()):
    requirements = "".join(f"Requires-Dist: {each}\n" for each in needs)
    metadata = f"Name: {name}\nVersion: {version}\n{requirements}"
    record = f"{module}/__init__.py,,\n../../bin/{module},,\n"
    files = {"METADATA": metadata, "RECORD": record}
    write(
        folder,
        {f"{module}.dist-info/{n}": text for n, text in files.items()} | {f"{module}/__init__.py": code},
    )


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The python3 on PATH is this one, with some made-up packages."""
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(folder := tmp_path / "installed"))
    install(
        folder,
        "Made-Up.Shapes",
        "shapes",
        "import maths",
        needs=["made_up_maths>=1", "extra; extra == 'all'"],
    )
    install(folder, "made-up-maths", "maths")
    install(folder, "extra", "extra")
    install(folder, "other", "other", "import extra")
    return folder


def exercise(folder, packages, answer="", more=""):
    settings = f"packages: [{packages}]\n{more}"
    return api.load_problem(write(folder / "exercise", {"1.in": "", "1.ans": answer, "judge.yaml": settings}))


def test_a_program_sees_the_named_packages_and_what_they_need(installed, tmp_path):
    with Grader(jobs=1) as grader:
        for packages, seen in ("shapes, math", "shapes maths"), ("", ""):
            job = grader.job(exercise(tmp_path, packages, seen), source("a.py", SEES))
            assert grader.grade(job).verdict == "AC"


def test_matplotlib_draws_without_a_screen(installed, tmp_path, grader):
    code = """import matplotlib.pyplot as plt, os
plt.plot([1, 2], label="a"), plt.legend(), plt.savefig("plot.png"), plt.show()
print(os.path.getsize("plot.png") > 0"""
    problem = exercise(tmp_path, "matplotlib", "True")
    for ending, verdict in (")", "AC"), (", 1)", "WA"):
        job = grader.job(problem, source("a.py", code + ending))
        (result,) = grader.grade(job).tests
        assert (result.verdict, result.parts) == (verdict, ())  # and no broken rule is remarked on


def test_numpy_has_one_thread_and_room_under_a_tight_limit(installed, tmp_path, grader):
    code = """import numpy, threading
a = numpy.ones((300, 300))
print(int((a @ a)[0, 0]), int(numpy.random.default_rng(1).random()), int(numpy.linalg.det(numpy.eye(2))))
print(__import__("os").environ["OPENBLAS_NUM_THREADS"])"""
    problem = exercise(tmp_path, "numpy", "300 0 1 1", "memory_limit: 8\ntime_limit: 0.01")
    assert grader.grade(grader.job(problem, source("a.py", code))).verdict == "AC"


@pytest.mark.parametrize(
    ("packages", "why"),
    [("shapes, not-there", "python3 -m pip install not-there$"), ("other", "No module named 'extra'")],
)
def test_one_that_is_missing_or_broken_stops_the_run(installed, tmp_path, grader, packages, why):
    with pytest.raises(CannotJudge, match=why):
        grader.completed(exercise(tmp_path, packages))


def test_another_version_is_graded_again_and_not_mixed_in(installed, tmp_path):
    problem = exercise(tmp_path, "shapes")
    with Grader(jobs=1) as grader:
        before = grader.job(problem, source("a.py", ""))
    install(installed, "made-up-maths", "maths", version="2.0")
    with Grader(jobs=1) as grader:
        assert ProblemKeys.of(grader.completed(problem)) != ProblemKeys.of(before.problem)
        assert "made-up-maths 2.0" in grader.grade(before).message
