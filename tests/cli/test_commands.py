"""The command line's fixed names, fields and exit codes."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from judge import api
from judge.cli import judge as group
from tests.helpers import JUDGE, ROOT, SUM_PY, judge, sum_tests, write

QUERIES = "4\n5 8 7 6\n4 1 2 3\n3\n8 7 6 5\n1 2 3 4\n-1\n"


@pytest.mark.parametrize("command", group.commands)
def test_help_has_an_example(command):
    assert f"judge {command}" in judge(command, "--help").stdout.partition("Example:")[2]


def test_problems():
    [line] = [line for line in judge("problems").stdout.splitlines() if "magicboard" in line]
    assert all(part in line for part in ("1 s", "32 MB", "sicily1150", "魔板"))


def test_run_prints_one_json_object_and_writes_ci_files(tmp_path):
    write(tmp_path, {"a.py": "print(2)"})
    done = judge(
        "run",
        sum_tests(tmp_path / "sum"),
        "a.py",
        "--json",
        "--junit",
        "j.xml",
        "--gradescope",
        "g.json",
        cwd=tmp_path,
    )
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr, result["problem"], result["verdict"], result["score"]) == (
        1,
        "",
        "sum",
        "WA",
        50,
    )
    assert result["tests"][1].keys() >= {"name", "verdict", "time_ms", "memory_kb", "message"}
    assert len(ElementTree.parse(tmp_path / "j.xml").findall(".//failure")) == 1
    assert json.loads((tmp_path / "g.json").read_bytes())["score"] == 50


def test_a_problem_whose_names_are_in_gbk(tmp_path):
    folder, name = (os.fsdecode(text.encode("gbk")) for text in ("求和", "测试"))
    write(tmp_path, {f"{folder}/{name}.in": "1 2", f"{folder}/{name}.out": "3", "class/a.py": SUM_PY})
    result = json.loads(judge("run", folder, "class/a.py", "--json", cwd=tmp_path).stdout)
    assert (result["problem"], result["tests"][0]["name"], result["verdict"]) == ("求和", "测试", "AC")
    assert judge("grade", "class", "-p", folder, cwd=tmp_path).returncode == 0


def test_run_takes_a_program_on_standard_input(tmp_path):
    assert judge("run", sum_tests(tmp_path), "-", "--language", "python", stdin=SUM_PY).returncode == 0


def test_a_programs_text_cannot_steer_the_terminal(tmp_path):
    write(
        tmp_path,
        {
            "a.py": "print('\\x1b]0;x\\x07')",
            "b.c": "#error \x1b]0;x\x07\n",
            "c.py": "raise Exception('\\x1b]0;x\\x07')",
        },
    )
    for name in "a.py", "b.c", "c.py":
        said = judge("run", sum_tests(tmp_path / "sum"), tmp_path / name).stdout
        assert ("]0;x" in said, "\x1b" in said, "\x07" in said) == (True, False, False)


@pytest.mark.parametrize(
    ("output", "answer", "code", "said"),
    [
        ("2 BA\r\n3 AAA", None, 0, "right"),
        ("2 AB\n5 AAAAA\n", None, 1, "query 2"),
        ("\0\1\2", None, 1, "query 1"),
        ("2 AB\n1 A\n", "2 AB\n-1\n", 3, "answer"),
    ],
)
def test_check(tmp_path, output, answer, code, said):
    write(tmp_path, {"in": QUERIES, "ans": answer or ""})
    done = judge("check", "魔板", "in", "-", *["ans"] * bool(answer), stdin=output, cwd=tmp_path)
    assert (done.returncode, said in done.stdout + done.stderr) == (code, True)


def test_check_without_a_solution_uses_a_known_answer_or_asks_for_one(tmp_path):
    write(tmp_path, {"q/1.in": "1\r\n", "q/1.out": "2", "mine.in": "1"})
    assert [judge("check", "q", "mine.in", f"q/1.{end}", cwd=tmp_path).returncode for end in ("out", "in")] == [0, 1]  # fmt: skip
    done = judge("check", "q", "q/1.out", "q/1.out", cwd=tmp_path)
    assert (done.returncode, "fourth argument, ANSWER" in done.stderr) == (2, True)


def test_solve():
    assert judge("solve", "P1379", stdin="283104765").stdout == "4\n"
    assert judge("solve", "Magic_Board", "-", stdin=QUERIES).stdout == "2 AB\n1 A\n"
    drawn = judge("solve", "845", "--steps", stdin="1 2 3 x 4 6 7 5 8").stdout
    assert (drawn.splitlines()[0], drawn.count("[")) == ("3", 3)


def test_generated_tests_keep_the_special_judge_and_the_limits(tmp_path):
    judge("gen", "magicboard", "--out", tmp_path, "--count", "4", "--seed", "7", "--solvable")
    assert [(tmp_path / f"{n}.in").read_text() for n in range(1, 5)] == [
        text for text, _ in api.generate("magicboard", 4, seed=7, kind="solvable")
    ]
    judgement = api.grade(tmp_path, ROOT / "problems/magicboard/submissions/accepted/not_shortest.cpp")
    assert (judgement.verdict, judgement.limits.memory_mb, len(judgement.tests)) == ("AC", 32, 4)


@pytest.mark.parametrize(
    ("args", "named"),
    [
        ("run magicbord a.py", "magicboard"),
        ("run magicboard missing.cpp", "missing.cpp"),
        ("run magicboard notes.txt", "notes.txt"),
        ("run magicboard a.py --std c++99", "c++99"),
        ("run magicboard a.py --time-limit nan", "nan"),
        ("run magicboard a.py --language cobol", "cobol"),
        ("run magicboard -", "--language"),
        ("check magicboard notes.txt notes.txt", "notes.txt"),
        ("check magicboard missing.in notes.txt", "missing.in"),
        ("solve eightpuzzle notes.txt", "notes.txt"),
        ("gen spiralpuzzle --out x --unsolvable", "solvable"),
        ("gen eightpuzzle --out x --depth 32", "31"),
        ("gen eightpuzzle --out x --depth 9-3", "9-3"),
        ("gen eightpuzzle --out .", "a.py"),
        ("grade missing.zip", "missing.zip"),
        ("grade . --weight cobol=2", "cobol"),
        ("grade . -p magicboard --cluster tcp://grader.example:8786", "loopback"),
        ("run magicboard a.py --junit .", "--junit"),
        ("grade . -p magicboard --cluster localhost:abc", "port"),
        ("report .", "results.json"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, args, named):
    done = judge(*args.split(), cwd=write(tmp_path, {"a.py": SUM_PY, "notes.txt": "hello"}))
    assert (done.returncode, done.stdout, named in done.stderr) == (2, "", True), done.stderr


def test_doctor_says_how_to_install_what_is_missing(tmp_path):
    write(tmp_path, {"languages.yaml": "go: {tools: [no-such-go]}\nrust: {run: [/bin/false]}"})
    lines = judge("doctor", env={"JUDGE_LANGUAGES": tmp_path / "languages.yaml"}).stdout.splitlines()
    marks = {line.split()[1]: line.split()[0] for line in lines}
    assert (marks["C++"], marks["Go"], marks["Rust"] == "ok") == ("ok", "absent", False)
    assert "ok" in (marks["landlock"], marks["bubblewrap"])
    assert any("sudo apt install golang-go" in line for line in lines)


# Linux's own modules and calls are taken away; this is as near as a test here comes to another system.
ELSEWHERE = """import os, subprocess, sys, filelock, platformdirs, click
sys.platform = "darwin"
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios", "pyseccomp"]))
for name in "sched_getaffinity", "pread", "killpg": delattr(os, name)
from judge.cli import main
main()"""


def test_other_systems_do_all_but_grade(tmp_path):
    def elsewhere(*args, **options):
        return judge(*args, cwd=tmp_path, command=[sys.executable, "-c", ELSEWHERE], **options)

    write(
        tmp_path,
        {"a.py": SUM_PY, "old/results.json": (ROOT / "tests/batch/results-format-1.json").read_bytes()},
    )
    assert elsewhere("solve", "magicboard", stdin=QUERIES).stdout == "2 AB\n1 A\n"
    for args in (
        "gen magicboard --out t --count 1",
        "check magicboard t/1.in t/1.ans",
        "report old",
        "new fresh",
    ):
        assert elsewhere(*args.split()).returncode == 0
    done = elsewhere("run", "magicboard", "a.py")
    assert (done.returncode, "docs/sandbox.md" in done.stderr) == (3, True)


def test_a_plain_run_loads_only_what_it_needs(tmp_path):
    write(tmp_path, {"a.py": SUM_PY, "sum/1.in": "20 22", "sum/1.out": "42"})
    command = [sys.executable, "-X", "importtime", "-m", "judge"]
    _, again = (judge("run", "sum", "a.py", cwd=tmp_path, command=command) for _ in range(2))
    loaded = {line.split("|")[-1].strip() for line in again.stderr.splitlines()}
    late = {
        "yaml",
        "judge.support.archives",
        "judge.program.diagnosis",
        "judge.grade.bindings",
        "judge.pages",
        "judge.course.similar",
    }
    assert (again.returncode, "judge.grade.grader" in loaded, late & loaded) == (0, True, set())


def test_help_imports_nothing_heavy():
    code = "import sys, judge.cli; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"msgspec", "yaml", "jinja2", "hypothesis", "judge.grade"}.isdisjoint(loaded)


@pytest.mark.parametrize("limit", ["-s 8192", "-v 2000000"])
def test_a_shell_that_is_too_limited_is_no_students_zero(tmp_path, limit):
    write(sum_tests(tmp_path / "sum"), {"a.py": SUM_PY + "# not in the cache"})
    done = judge(
        "run",
        "sum",
        "sum/a.py",
        cwd=tmp_path,
        command=["bash", "-c", f'ulimit {limit}; exec "$@"', "-", *JUDGE],
    )
    assert (done.returncode, "ulimit" in done.stderr) == (3, True)
