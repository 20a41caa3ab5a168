"""What the tests of grading share."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from judge.batch import grade_class, plan_for
from judge.grade.job import Job
from judge.model import Group, Limits, Problem, Source, Test

JUDGE = [sys.executable, "-m", "judge"]
ROOT = Path(__file__).parent.parent

SUM_C = '#include <stdio.h>\nint main(){int a,b;scanf("%d %d",&a,&b);printf("%d\\n",a+b);return 0;}\n'
SUM_PY = "print(sum(map(int, input().split())))\n"


def needs(*tools):
    for tool in tools:
        if not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def sum_tests(folder, count=2):
    return write(
        folder,
        {f"{n}.in": f"{n} {n}\n" for n in range(1, count + 1)}
        | {f"{n}.out": f"{2 * n}\n" for n in range(1, count + 1)},
    )


def problem(given="20 22\n", answer="42\n", time_s=2, memory_mb=32, **limits):
    test = Test("1", given.encode(), answer.encode())
    return Problem("sum", Path("sum"), {}, Limits(time_s, memory_mb, **limits), Group("", (test,)))


def source(name, code):
    return Source({name: code.encode() if isinstance(code, str) else code}, name)


def outcome(grader, name, code, **changes):
    """The verdict and its reason, on one test."""
    judgement = grader.grade(Job(problem(**changes), source(name, code)))
    return judgement.verdict, judgement.message or judgement.tests[0].message


def judge(*args, stdin="", cwd=None, env=None, command=JUDGE):
    done = subprocess.run(
        [*command, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        timeout=600,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def grade_download(download, out, given, warn=pytest.fail, *, warn_of_plan=None, same=False, **steering):
    """`judge grade`, in this process."""
    with plan_for(download, out, given, warn_of_plan or warn, same_assignment=same, **steering) as plan:
        return grade_class(plan, lambda done, total: None, warn, jobs=1)


def in_record(out, statement):
    with closing(sqlite3.connect(out / "record.db", timeout=30)) as connection, connection:
        return connection.execute(statement).fetchall()


def saved(out):
    """How many judgements the record holds."""
    return in_record(out, "SELECT count(*) FROM judgements")[0][0] if (out / "record.db").exists() else 0


def results(out):
    return json.loads((out / "results.json").read_bytes())


def scores(out):
    return {
        (each["student"], each["problem"]): (each["verdict"], each["score"])
        for each in results(out)["submissions"]
    }


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def children(pid):
    try:
        tasks = os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []
    return [int(child) for task in tasks for child in proc_text(f"/proc/{pid}/task/{task}/children").split()]


def descendants(pid):
    return [each for child in children(pid) for each in (child, *descendants(child))]


def proc_text(path):
    try:
        return Path(path).read_text(errors="replace")
    except OSError:
        return ""


def is_running(pid):
    return proc_text(f"/proc/{pid}/stat").rpartition(")")[2].split()[:1] not in ([], ["Z"])
