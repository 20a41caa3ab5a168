"""Each language's standard library as textbooks use it works in the sandbox, or the message names the rule.

A language has one program, in tests/program/languages/library. Its input chooses what it does: `library` goes
through all that is allowed, and any other word breaks the rule of that name and goes on if it can.
"""

from pathlib import Path

import pytest
from msgspec.structs import replace

from judge.grade.job import Job
from judge.model import Group, Test
from judge.program.languages import Languages
from tests.helpers import SUM_C, needs, outcome, problem, source, write

PROGRAMS = Path(__file__).with_name("library")
RULES = {
    "process": "start another process",
    "file": "create, change or delete a file",
    "network": "use the network",
}


def results(grader, key, folder, words):
    language = grader.languages.rows[key]
    needs(language.tools[0])
    suffix = language.suffixes[0]
    code = (PROGRAMS / f"Main{suffix.replace('pypy', 'py')}").read_text()
    write(folder, {"data.txt": "20 22\n"})
    tests = tuple(Test(word, f"{word}\n".encode(), b"42\n", files=folder) for word in words)
    task = replace(problem(time_s=30, memory_mb=256, compile_s=120), root=Group("", tests))
    judgement = grader.grade(Job(task, source("Main" + suffix, code)))
    assert len(judgement.tests) == len(words), judgement
    return {test.name: test for test in judgement.tests}


@pytest.mark.parametrize("key", Languages().rows)
def test_the_library_works_or_the_rule_is_named(grader, key, tmp_path):
    got = results(grader, key, tmp_path, ["library", "wrong", *RULES])
    assert got["library"].verdict == "AC", got["library"]
    # What a runtime tries on its own account is not the student's doing.
    assert (got["wrong"].verdict, got["wrong"].message) == ("WA", "printed 7, expected 42")
    for word in RULES:
        assert got[word].verdict in ("WA", "RE")
        assert [each for each, rule in RULES.items() if rule in got[word].message] == [word], got[word]


def test_java_reads_a_named_input_file(grader):
    needs("javac")
    code = """public class Main { public static void main(String[] args) throws Exception {
      var in = new java.util.Scanner(new java.io.File("sum.in"));
      java.nio.file.Files.writeString(java.nio.file.Path.of("sum.out"), "" + (in.nextInt() + in.nextInt())); } }"""
    task = replace(problem(), input_file="sum.in", output_file="sum.out")
    assert grader.grade(Job(task, source("Main.java", code))).verdict == "AC"


def c(body):
    return "a.c", f"#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {body} return 0; }}"


@pytest.mark.parametrize(
    ("program", "verdict", "rule"),
    [
        (c('system("cls"); puts("7"); system("PAUSE");'), "WA", ""),
        (c('system("pause"); *(volatile int *)0 = 1;'), "RE", ""),
        (("a.py", "import os\nos.system('cls' if os.name == 'nt' else 'clear')\nprint(7)"), "WA", ""),
        (c('system("echo 42");'), "WA", "start another process"),
        (("a.py", "import os\nos.system('echo 42')"), "WA", "start another process"),
        (c('fputs("42", tmpfile());'), "RE", RULES["file"]),
        (("a.py", "import tempfile\ntempfile.TemporaryFile()"), "RE", RULES["file"]),
        (("a.py", "import multiprocessing\nmultiprocessing.Pool(2)"), "RE", RULES["process"]),
        (("a.py", "import mmap\nmmap.mmap(-1, 10)"), "RE", "memory to share"),
        (c('FILE *own = fopen("program", "r+"); fputs("42", own); puts(fclose(own) ? "7" : "42");'), "WA", "not change it"),
    ],
)  # fmt: skip
def test_a_rule_is_named_only_where_it_matters(grader, program, verdict, rule):
    got, message = outcome(grader, *program)
    assert (got, rule in message, "the judge" in message) == (verdict, True, bool(rule)), message


def test_a_memory_limit_below_the_launchers_size(grader):
    assert outcome(grader, "a.c", SUM_C, memory_mb=4) == ("AC", "")
    for megabytes, rest in (5, 200_000), (20, 0):
        body = f'static volatile char a[{megabytes} << 20]; for (int i = 0; i < sizeof a; i += 512) a[i] = 1; usleep({rest}); puts("42");'
        assert outcome(grader, *c(body), memory_mb=4)[0] == "MLE"
