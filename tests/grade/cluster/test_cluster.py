"""A real scheduler and real workers, on loopback, with certificates on both sides."""

import json
import os
import subprocess
import sys

import pytest

from judge.grade.cluster.connection import is_safe
from tests.helpers import (
    JUDGE,
    ROOT,
    SUM_C,
    descendants,
    eventually,
    is_running,
    judge,
    needs,
    results,
    saved,
    scores,
    sum_tests,
    write,
)
from tests.serve.servers import RIGHT, SUM, Server


class Dask:
    def __init__(self, folder):
        needs("openssl")
        self.folder, self.processes = folder, {}
        certificate, key = folder / "cluster.crt", folder / "cluster.key"
        subprocess.run(
            f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -out {certificate} -keyout {key}".split(),
            check=True,
            capture_output=True,
        )
        files = {"cert": str(certificate), "key": str(key)}
        tls = {"ca-file": str(certificate), "client": files, "worker": files, "scheduler": files}
        write(
            folder,
            {"dask.yaml": json.dumps({"distributed": {"comm": {"require-encryption": True, "tls": tls}}})},
        )
        self.env = {"DASK_CONFIG": str(folder / "dask.yaml"), "TMPDIR": str(folder)}
        self._start(
            "scheduler", "scheduler", "--protocol", "tls", "--port", "0", "--scheduler-file", "scheduler.json"
        )
        eventually(lambda: b"Scheduler at" in (folder / "scheduler.log").read_bytes())
        self.address = json.loads(eventually(self._scheduler_file))["address"]

    def _scheduler_file(self):
        path = self.folder / "scheduler.json"
        return path.exists() and path.read_text()

    def _start(self, name, *args, **env):
        command = [
            sys.executable,
            "-m",
            "dask",
            *args,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        with (self.folder / f"{name}.log").open("wb") as log:
            self.processes[name] = subprocess.Popen(
                command, cwd=self.folder, env=os.environ | self.env | env, stderr=log
            )

    def add_workers(self, **workers):
        for name, env in workers.items():
            self._start(name, "worker", self.address, "--name", name, "--nthreads", "1", "--no-nanny", **env)
        for name in workers:
            eventually(lambda name=name: b"Registered to" in (self.folder / f"{name}.log").read_bytes())

    def stop(self):
        for process in self.processes.values():
            process.kill()
            process.wait()


@pytest.fixture
def dask(tmp_path):
    (tmp_path / "dask").mkdir()
    cluster = Dask(tmp_path / "dask")
    yield cluster
    cluster.stop()


@pytest.mark.parametrize(
    "victim", ["one", "two"]
)  # so that the referee dies in one of them, if always the same
def test_grades_equal_a_local_runs_though_a_worker_is_killed(dask, tmp_path, victim):
    sum_tests(tmp_path / "sum", 3)
    endings = [
        "usleep(60000);",
        'usleep(60000);puts("more");',
        "usleep(60000);",
        "for(volatile long i=0;a==2&&i<1e10;i++);",
    ]
    programs = {
        f"s{n:02}.c": f"{SUM_C.replace('return', endings[n % 4] + 'return')}// {n}" for n in range(20)
    }
    write(tmp_path / "class", programs)
    command = ["grade", "class", "-p", "sum", "--time-limit", "0.1"]
    judge(*command, "--out", "local", cwd=tmp_path)

    dask.add_workers(one={}, two={})
    command = [*JUDGE, *command, "--out", "far", "--cluster", dask.address]
    process = subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | dask.env, stderr=subprocess.PIPE, text=True
    )
    eventually(lambda: saved(tmp_path / "far") >= 8)
    (tmp_path / "sum").rename(tmp_path / "moved")  # the workers have their own copies
    started = descendants(dask.processes[victim].pid)
    dask.processes[victim].kill()
    eventually(lambda: saved(tmp_path / "far") >= 10)
    (tmp_path / "moved").rename(tmp_path / "sum")
    said = process.communicate(timeout=200)[1]

    assert (process.returncode, f"worker {victim} is gone" in said) == (0, True), said
    assert scores(tmp_path / "far") == scores(tmp_path / "local")
    assert not any(map(is_running, started))
    submissions = results(tmp_path / "far")["submissions"]
    assert {each["machine"].split(";")[0] for each in submissions} == {"one", "two"}
    assert len({each["machine"].split()[-1] for each in submissions if each["verdict"] == "TLE"}) == 1


def test_odd_workers_are_refused_by_name_and_the_rest_grade(dask, tmp_path):
    write(
        tmp_path,
        {"languages.yaml": "python: {version: '(.+)'}", "nowhere/pyseccomp.py": "raise RuntimeError('gone')"},
    )
    dask.add_workers(
        good={},
        fine={},
        odd={"JUDGE_LANGUAGES": str(tmp_path / "languages.yaml")},
        unwalled={"PYTHONPATH": str(tmp_path / "nowhere")},
    )
    write(
        tmp_path / "class",
        {"a.py": (ROOT / "examples/class/demo-right/magicboard.py").read_bytes(), "b.py": "print('1 A')"},
    )
    done = judge("grade", "class", "-p", "magicboard", "--cluster", dask.address, cwd=tmp_path, env=dask.env)
    assert "worker odd is refused: for python" in done.stderr
    assert "worker unwalled is refused: its sandbox" in done.stderr
    right, wrong = results(tmp_path / "reports/class")["submissions"]
    assert (right["verdict"], wrong["verdict"], "picture" in wrong["tests"][0]) == ("AC", "WA", True)
    assert {right["machine"], wrong["machine"]} <= {"good", "fine"}

    done = judge("grade", "class", "-p", "magicboard", "--cluster", dask.address, cwd=tmp_path)
    assert (done.returncode, "certificate" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "address", ["127.0.0.1:1", "tcp://localhost:1", "tcp://[::1]:1", "tls://grader.example:1"]
)
def test_safe_addresses(address):
    assert is_safe(address)


@pytest.mark.parametrize(
    "address",
    [
        "grader.example:1",
        "tcp://192.0.2.1:1",
        "tcp://127.0.0.1.example:1",
        "ws://localhost:1",
        "tcp://[:1",
        "0.0.0.0:1",
        "",
    ],
)
def test_unsafe_addresses(address):
    assert not is_safe(address)


def test_a_worker_makes_the_answers_and_the_fresh_tests(dask, tmp_path):
    files = {
        "sum/1.in": "1 2",
        "sum/model.c": '#include "sum.h"\nint main(void);',
        "sum/sum.h": SUM_C,
        "sum/gen.py": "import sys; print(int(sys.argv[1]) // 2, 1)",
        "sum/judge.yaml": "solution: model.c\ngenerator: gen.py\nfresh: {secret: {}}",
        "class/ann.c": SUM_C,
        "class/ben.py": "print(3)",
    }
    write(tmp_path, files)
    dask.add_workers(one={})
    command = "grade", "class", "-p", "sum", "--out", "far", "--cluster", dask.address
    assert judge(*command, cwd=tmp_path, env=dask.env).returncode == 0
    assert [round(score) for _, score in scores(tmp_path / "far").values()] == [100, 33]
    write(tmp_path, {"sum/model.c": "int main() { return 1; }"})
    done = judge(*command, cwd=tmp_path, env=dask.env)
    assert (done.returncode, "model.c: the solution fails on test 1" in done.stderr) == (2, True)


def test_a_worker_grades_calls_and_finds_unit_tests(dask, tmp_path):
    course = ROOT / "examples/course"
    given = {"ann/mysort.py": "mysort/demo-in-place.py", "ann/account.py": "account/demo-unfinished.py"}
    write(
        tmp_path / "class",
        {name: (course / "submissions" / file).read_bytes() for name, file in given.items()},
    )
    dask.add_workers(one={})
    problems = "-p", course / "exercises/mysort", "-p", course / "exercises/account"
    judge("grade", "class", *problems, "--out", "far", "--cluster", dask.address, cwd=tmp_path, env=dask.env)
    assert scores(tmp_path / "far") == {("ann", "mysort"): ("WA", 80), ("ann", "account"): ("RE", 40)}


def test_a_server_loses_nothing_when_a_worker_is_killed(dask, tmp_path):
    dask.add_workers(one={}, two={})
    server = Server(write(tmp_path, SUM))
    server.start("-p", "sum", "--roster", "class.csv", "--cluster", dask.address, env=os.environ | dask.env)
    try:
        people = [server.person(name) for name in ("ann", "bob", "cat")]
        slow = f"import time\ntime.sleep(0.2)\n{RIGHT}"
        sent = [
            (each, each.send_in(f"{slow}# {n} {id(each)}").json()["id"]) for n in range(4) for each in people
        ]
        eventually(lambda: saved(tmp_path / "week") >= 2)
        dask.processes["one"].kill()
        assert [each.result(receipt)["score"] for each, receipt in sent] == [100] * 12
        trial = people[0].does("a/week/try", problem="sum", language="python", text=RIGHT, on="samples")
        eventually(lambda: "passed the samples" in people[0].read(trial.json()["show"][1:]))
    finally:
        assert server.stop() == 0
