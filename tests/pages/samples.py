"""Results built by hand: small pieces for the tests, and a whole made-up class."""

import random

from judge.model import (
    FORMAT_VERSION,
    Assignment,
    Attention,
    GradedSubmission,
    GroupResult,
    Limits,
    Override,
    Picture,
    ProblemSummary,
    Results,
    Student,
    TestResult,
    TestSummary,
    Track,
)

SOURCE = """#include <bits/stdc++.h>
using namespace std;

/* Breadth-first search
   from the start. */
int main() {
    string start = "12348765";
    map<string, int> distance{{start, 0}};
    for (int n; cin >> n && n != -1;) {
        cout << distance.size() << '\\n';  // 输出
    }
    return 0;
}
"""

START, TARGET = "1 2 3 4/8 7 6 5", "5 8 7 6/4 1 2 3"
PICTURE = Picture(
    "query 2",
    TARGET,
    (
        Track("yours", (START, "4 1 2 3/5 8 7 6", TARGET, "5 1 8 6/4 2 7 3"), ("B", "A", "C"), allowed=2),
        Track("right", (START, "8 7 6 5/1 2 3 4", TARGET), ("A", "B"), allowed=2),
    ),
)


def problem(id="sum", secret=3, title=""):
    names = [
        "sample/1",
        *(f"secret/{('easy', 'deep', 'limits')[3 * n // secret]}/{n}-case" for n in range(secret)),
    ]
    tests = [
        TestSummary(name, f"in<{name}>\n", f"ans<{name}>\n", name == "sample/1", f"hint<{name}>")
        for name in names
    ]
    return ProblemSummary(id, {"en": title or id.title(), "zh": "题目"}, Limits(1, 64), tuple(tests))


def submission(student, of=None, failing=(), verdict="WA", picture=None, **fields):
    """Fails the tests at the positions in `failing`."""
    of = of or problem()
    tests = tuple(
        TestResult(
            test.name,
            verdict,
            31.0,
            6200,
            f"why<{test.name}>",
            f"out<{test.name}>",
            f"err<{test.name}>",
            picture=picture,
        )
        if position in failing
        else TestResult(test.name, "AC", 3.1, 3100, "", test.answer)
        for position, test in enumerate(of.tests)
    )
    lost = {test.name.rpartition("/")[0] for test in tests if test.verdict != "AC"}
    worths = {"secret/easy": 20, "secret/deep": 50, "secret/limits": 30}
    groups = tuple(GroupResult(name, 0 if name in lost else worth, worth) for name, worth in worths.items())
    usual = {
        "problem": of.id,
        "verdict": verdict if failing else "AC",
        "score": sum(group.score for group in groups),
        "tests": tests,
        "groups": groups,
        "language": "C++",
        "standard": "c++17",
        "file": f"{student}/{of.id}.cpp",
        "sources": {f"{of.id}.cpp": SOURCE},
        "digest": f"{student} {of.id}",
    }
    return GradedSubmission(student=student, **(usual | fields))


def results(submissions=(), students=None, problems=None, system="folder", title="Lab 3", **fields):
    students = students or [Student(id) for id in dict.fromkeys(s.student for s in submissions)]
    problems = tuple(problems or [problem()])
    return Results(
        FORMAT_VERSION,
        title,
        "2030-03-02T14:05:09+00:00",
        system,
        problems,
        tuple(students),
        tuple(submissions),
        **fields,
    )


def whole_class(size=24, secret=39, **settings):
    """Every kind of cell and panel appears in it."""
    chance = random.Random(1)
    problems = [
        problem(id, secret, title)
        for id, title in [("slide", "Sliding Tiles"), ("spiral", "Spiral"), ("board", "Magic Board")]
    ]
    students = [Student(f"{n:05}", f"Student {n}" if n % 5 else f"示例{n}") for n in range(size)]
    mistakes = [()] * 5 + [(secret,), (secret,), (secret // 2, secret), (1, secret - 1), range(secret + 1)]
    submissions = [
        submission(
            s.id,
            p,
            chance.choice(mistakes),
            chance.choice(["WA", "WA", "TLE", "RE"]),
            PICTURE,
            late=chance.random() < 0.1,
        )
        for s in students[6:]
        for p in problems
    ]
    slide, spiral, board = problems
    submissions += [
        submission(
            "00000", slide, digest="same", allowance="time ×3 + 1 s", submitted_at="2030-03-01T23:10:00"
        ),
        submission(
            "00000",
            spiral,
            tests=(),
            groups=(),
            failing=[1],
            verdict="CE",
            score=0,
            compiler_output="spiral.cpp:3:1: error: expected ';'",
        ),
        submission(
            "00000", board, [secret - 1, secret], picture=PICTURE, late=True, notes=("it reads a file",)
        ),
        submission("00001", slide, digest="same"),
        submission("00002", slide, [2], "JE", score=None, message="the checker crashed"),
        submission("00003", slide, [1]),
    ]
    return results(
        submissions,
        students,
        problems,
        "canvas",
        attention=(Attention("00004", "board", ("00004/board.pdf",), "a PDF is not source code"),),
        overrides=(Override("00003", "slide", score=95, reason="Agreed in office hours"),),
        settings=Assignment(**settings),
    )
