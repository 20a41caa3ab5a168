"""Facts, never a compiler's words, tell a compile error from the judge's own failure."""

import itertools
import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import pytest

from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.program.build import compiler
from judge.program.languages import Languages
from tests.helpers import (
    JUDGE,
    SUM_C,
    descendants,
    judge,
    needs,
    outcome,
    problem,
    proc_text,
    source,
    sum_tests,
    write,
)

FORGED = [
    "gcc: fatal error: Killed signal terminated program cc1",
    "collect2: fatal error: ld terminated with signal 9 [Killed]",
    "No space left on device; Disk quota exceeded; Cannot allocate memory; File too large",
]


def test_a_source_cannot_pose_as_trouble_with_the_machine(grader):
    code = "".join(f'#pragma message("\\n{line}\\n")\n' for line in FORGED) + "int main() { oops }"
    judgement = grader.grade(Job(problem(), source("a.c", code)))
    assert f"\n{FORGED[0]}\n" in judgement.compiler_output
    assert (judgement.verdict, judgement.score) == ("CE", 0)
    assert judgement.message.startswith("it does not compile")


def test_a_compiler_that_is_always_killed_is_no_compile_error(tmp_path, monkeypatch):
    """This cc1 waits to be killed, and only on the student's source."""
    (tmp_path / "bin").mkdir()
    script = '#!/bin/sh\ngrep -qs doomed main.c && exec sleep 5.25\nexec "$(gcc -print-prog-name=cc1)" "$@"\n'
    (write(tmp_path, {"bin/cc1": script}) / "bin/cc1").chmod(0o755)
    row = Languages().rows["c"]
    changes = {"compile": [*row.compile, f"-B{tmp_path}/bin"], "reads": [*row.reads, f"{tmp_path}/bin"]}
    changes |= {"link": row.link, "relay_signals": row.relay_signals}
    monkeypatch.setenv(
        "JUDGE_LANGUAGES", str(write(tmp_path, {"l.yaml": json.dumps({"c": changes})}) / "l.yaml")
    )
    with Grader(jobs=1) as grader:
        assert outcome(grader, "a.c", SUM_C) == ("AC", "")
        with ThreadPoolExecutor(1) as pool:
            graded = pool.submit(outcome, grader, "a.c", SUM_C + "// doomed")
            while not wait([graded], 0.01).done:
                for pid in descendants(os.getpid()):
                    if proc_text(f"/proc/{pid}/cmdline") == "sleep\x005.25\x00":
                        with suppress(ProcessLookupError):
                            os.kill(pid, signal.SIGKILL)
    verdict, message = graded.result()
    assert (verdict, "killed from outside" in message) == ("JE", True)


def test_a_failure_while_the_kernel_kills_for_memory_is_no_compile_error(grader, monkeypatch):
    assert compiler._kills_for_memory().isdigit()
    monkeypatch.setattr(compiler, "_kills_for_memory", itertools.count().__next__)
    assert outcome(grader, "a.c", "oops")[0] == "JE"


def test_a_full_disk_is_no_compile_error(tmp_path):
    """A real file system, in a namespace of the test's own, has room for the sample but not for this."""
    needs("bwrap")
    (tmp_path / "small").mkdir()
    write(tmp_path, {"a.c": "char big[20 << 20] = {1};\n" + SUM_C})
    small = [
        shutil.which("bwrap"),
        "--dev-bind",
        "/",
        "/",
        "--size",
        str(8 << 20),
        "--tmpfs",
        tmp_path / "small",
    ]
    arguments = "run", sum_tests(tmp_path / "sum"), tmp_path / "a.c", "--json"
    done = judge(*arguments, env={"TMPDIR": tmp_path / "small"}, command=[*small, *JUDGE])
    result = json.loads(done.stdout)
    assert (result["verdict"], "no space is left" in result["message"]) == ("JE", True)


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("a.c", 'int a[400];\nint main() { for (int i = 0; i <= 400; i++) a[i] = i; printf("%d", a[7]); }', "loop at line 3 goes past"),
        ("a.cpp", 'int main() { int sum; printf("%d", sum & 1); }', "line 2 uses sum before it has a value"),
        ("a.c", 'int *f() { int n = 42; return &n; }\nint main() { printf("%d", *f()); }', "line 2 returns the address of a local"),
    ],
)  # fmt: skip
def test_what_fails_only_when_optimised_is_named(grader, name, code, said):
    judgement = grader.grade(Job(problem(), source(name, "#include <stdio.h>\n" + code)))
    assert any(said in note for note in judgement.notes), judgement.compiler_output
