"""The other commands, which have no peer and no target."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from benchmarks.bench import Bench, Failed, write
from benchmarks.programs import cheap, real
from benchmarks.table import Line, duration, figures
from benchmarks.tools.ours import Judge
from benchmarks.work import student
from judge.course.results import read_results, write_results
from judge.model import Results, Student
from judge.problem.spec import catalogue, load_problem

_BOARDS, _DEEPEST = 181_440, 30


def commands(bench: Bench) -> Iterator[Line]:
    new = bench.folder() / "mine"
    yield Line("`judge doctor`", duration(bench.judge("doctor").seconds))
    yield Line("`judge new`", duration(bench.judge("new", new).seconds))
    yield Line("`judge verify`, the new problem", duration(bench.judge("verify", new).seconds))
    if bench.scale >= 1:
        yield Line("`judge verify`, the bundled problems", duration(bench.judge("verify").seconds))
    wrong = load_problem("spiralpuzzle").folder / "submissions/wrong_answer/closes_on_push.cpp"
    hunt = bench.judge("stress", "spiralpuzzle", wrong, "--seed", 1, "--out", bench.folder(), codes=[1])
    yield Line("`judge stress`, finding and shrinking a fault in A*", duration(hunt.seconds))
    yield Line(
        "`judge handout`", duration(bench.judge("handout", "magicboard", "--out", bench.folder()).seconds)
    )
    yield _course(bench)
    yield _archives(bench)
    yield _reports(bench)


def _course(bench: Bench) -> Line:
    course, times = Path(__file__).parents[2] / "examples/course", {}
    for exercise in sorted((course / "exercises").iterdir()):
        handed_in = course / "submissions" / exercise.name
        times[exercise.name] = bench.judge(
            "grade", handed_in, "-p", exercise, "--out", bench.folder()
        ).seconds
    return Line("`judge grade`, each exercise of the example course", figures(times))


def _archives(bench: Bench) -> Line:
    programs = cheap.programs([cheap.problem(bench.folder() / "add", 10)], bench.size(200, 2))
    judge = Judge(bench, programs)
    folder, times = judge.submissions, {"folder": judge.time()}
    for name, kind in (("zip", "zip"), ("tar.gz", "gztar")):
        judge.submissions = Path(shutil.make_archive(str(folder), kind, folder))
        judge.forget()
        times[name] = judge.time()
    return Line(f"`judge grade`, {len(programs)} cheap C programs × 10 tests", figures(times))


def _reports(bench: Bench) -> Line:
    problems = [load_problem(entry.id) for entry in catalogue()]
    # Right programs in C and wrong ones in C++, one of each for every problem.
    judge = Judge(bench, [real.program(problems, number) for number in (3, 13, 8, 12, 7, 2)])
    judge.time()
    graded, times = read_results(judge.out), {}
    for size in sorted({bench.size(full, 2) for full in (20, 200, 2000)}):
        write_results(_multiplied(graded, size), out := bench.folder())
        times[f"{size:,} students"] = bench.judge("report", out).seconds
    return Line("`judge report`, three bundled problems, a third of the programs wrong", figures(times))


def _multiplied(results: Results, size: int) -> Results:
    students = tuple(Student(student(number)) for number in range(size))
    submissions = tuple(
        replace(
            each,
            student=who.id,
            digest=f"{who.id}{each.digest}",
            sources={name: f"// {who.id}\n{text}" for name, text in each.sources.items()},
        )
        for number, who in enumerate(students)
        for each in results.submissions
        if (each.verdict == "WA") == (number % 3 == 0)
    )
    return replace(results, students=students, submissions=submissions)


def exhaustive(bench: Bench) -> Iterator[Line]:
    """Below scale 1 the program is wrong past some depth, which ends the sweep there."""
    depth = min(_DEEPEST, int(_DEEPEST * bench.scale**0.2))
    ending = f'while (clock() < CLOCKS_PER_SEC / 1000);\n    printf("%d\\n", moves + (moves > {depth}));'
    text = "#include <time.h>\n" + real.in_c("spiralpuzzle").replace('printf("%d\\n", moves);', ending)
    source, out = write(bench.folder() / "main.c", text), bench.folder()
    ran = bench.judge(
        "stress", "spiralpuzzle", source, "--exhaustive", "--out", out, codes=[depth < _DEEPEST]
    )
    if depth < _DEEPEST and int((out / "failing.ans").read_bytes()) != depth + 1:
        raise Failed("the sweep did not stop at the simplest failing board")
    boards = f"all {_BOARDS:,} boards" if depth == _DEEPEST else f"boards to depth {depth}"
    yield Line(f"`judge stress spiralpuzzle --exhaustive`, 1 ms a board, {boards}", duration(ran.seconds))
