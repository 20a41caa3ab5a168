"""Whole classes, beside the peers. benchmarks/tools says how far each goes after a failing test."""

import secrets
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import median

from benchmarks.bench import Bench, cores
from benchmarks.floor import compilers_cpu, programs_cpu, run_on_cpu
from benchmarks.programs import light, light_java, light_python, real, varied_python
from benchmarks.table import Line, duration, faster, figures, margin, multiple
from benchmarks.tools import PEERS, TOOLS, time_each
from benchmarks.tools.dmoj import compiles_java
from benchmarks.tools.ours import Judge
from benchmarks.work import Program, problems_of
from judge.course.folder import OutputFolder
from judge.course.results import read_results
from judge.problem.cases import CaseMaker, fresh_tests, with_tests
from judge.problem.spec import catalogue, load_problem


def cpp_class(bench: Bench) -> Iterator[Line]:
    problem = light.problem(bench.folder() / "numbers")
    programs = [light.program(problem, number) for number in range(bench.size(200, 2))]
    return _light_class(bench, "C++", programs, [*PEERS, "loop"], 3.5, over_loop=2)


def python_class(bench: Bench) -> Iterator[Line]:
    problem = light.problem(bench.folder() / "numbers", tests=20)
    programs = [light_python.program(problem, number) for number in range(bench.size(100, 2))]
    return _light_class(bench, "Python", programs, PEERS, 10)


def java_class(bench: Bench) -> Iterator[Line]:
    problem = light.problem(bench.folder() / "numbers", tests=20)
    programs = [light_java.program(problem, number) for number in range(bench.size(20, 2))]
    peers = [name for name in PEERS if name != "dmoj" or compiles_java()]
    return _light_class(bench, "Java", programs, peers, 5)


def python_imports(bench: Bench) -> Iterator[Line]:
    problem = light.problem(bench.folder() / "numbers", tests=20)
    programs = [varied_python.program(problem, number) for number in range(bench.size(60, 2))]
    return _light_class(bench, "Python", programs, ["loop"], over_loop=3.3)


def java_loop(bench: Bench) -> Iterator[Line]:
    problem = light.problem(bench.folder() / "numbers", tests=20)
    programs = [light_java.program(problem, number) for number in range(bench.size(16, 2))]
    return _light_class(bench, "Java", programs, ["loop"], over_loop=5)


def _light_class(
    bench: Bench,
    language: str,
    programs: Sequence[Program],
    others: Sequence[str],
    target: float | None = None,
    over_loop: float | None = None,
) -> Iterator[Line]:
    """`target` is the lead over the fastest peer."""
    times = time_each(bench, ["judge", *others], programs)
    work = f"{len(programs)} {language} programs × {len(programs[0].problem.tests)} light tests"
    yield Line(f"{work}, all run, empty cache", figures(times))
    best = min((name for name in PEERS if name in times), key=times.__getitem__, default="")
    ours = times.pop("judge")
    for name, theirs in times.items():
        label = f"{name}, the fastest peer run" if name == best else name
        yield faster(label, theirs, ours, {best: target, "loop": over_loop}.get(name))


@cache
def graded_class(bench: Bench, without: str) -> tuple[Judge, float]:
    """The class on the real tests. Its problems hold the judge's own fresh tests, for the peers to get."""
    out = bench.folder()
    with OutputFolder(out) as folder:
        folder.record.keep_fact("seed", seed := secrets.token_hex(32))
        folder.commit()
        problems = [
            with_tests(each, fresh_tests(CaseMaker(each), seed))
            for each in (load_problem(entry.id) for entry in catalogue())
        ]
    programs = [real.program(problems, number) for number in range(bench.size(60, 3))]
    judge = Judge(bench, [program for program in programs if program.language != without])
    judge.out = out
    return judge, judge.time()


def real_class(bench: Bench) -> Iterator[Line]:
    judge, ours = graded_class(bench, "")
    judgements = read_results(judge.out).submissions
    programs = programs_cpu(judgements)
    compilers = compilers_cpu(judge.programs, bench.folder())
    floor = (programs + compilers) / cores()
    yield Line(
        f"{len(judge.programs)} programs in C++, C, Python and Java on the bundled and fresh tests",
        f"judge {duration(ours)}; floor {duration(floor)} = "
        f"(programs {duration(programs)} + compilers {duration(compilers)}) ÷ {cores()} cores",
    )
    yield multiple("the floor", floor, ours, 1.1)
    lower = floor - run_on_cpu(judgements) / cores()
    yield multiple(f"the floor with each time-out stopped at its limit, {duration(lower)}", lower, ours)
    for name in (name for name in PEERS if name in bench.tools):
        without = "java" if name == "dmoj" and not compiles_java() else ""
        judge, ours = graded_class(bench, without)
        theirs = TOOLS[name](bench, judge.programs).time()
        label = f"{name}, {duration(theirs)}"
        if without:
            label += f" (both without Java, as its sandbox refuses this JDK; judge {duration(ours)})"
        yield faster(label, theirs, ours, 1)


def regrade(bench: Bench) -> Iterator[Line]:
    judge, _ = graded_class(bench, "")
    problems, times = problems_of(judge.programs), []
    for edits in (1, 2, 3):
        changed = real.program(problems, 0, edits)
        changed.save(judge.submissions)
        times.append(judge.time())
    its = [each for each in read_results(judge.out).submissions if each.student == changed.student]
    own = programs_cpu(its) + compilers_cpu([changed], bench.folder())
    work = f"those {len(judge.programs)} again, with one C++ program changed"
    yield margin(work, median(times), "its compile and tests", own, 1)
