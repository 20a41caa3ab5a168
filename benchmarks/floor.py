"""The CPU time that grading cannot do without: that of the compilers and the programs.

The programs' is the sum of `time_ms` in results.json, which holds one run of each test and no re-run. The
compilers' is measured here, outside the judge, with the judge's own shortcuts: a ready precompiled header,
the fastest linker and a resident javac. Plain compiles would raise the floor, and so flatter the judge.
Checkers are left out.
"""

import resource
import shutil
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE, Popen

from benchmarks.bench import Argv, Failed, run, write
from benchmarks.work import Program
from judge.model import Judgement
from judge.program.languages import Languages
from judge.support.paths import PACKAGE

_CPP = ("g++", "-std=gnu++17", "-O2", "-pipe", "--param=ggc-min-heapsize=400000")


def programs_cpu(judgements: Sequence[Judgement]) -> float:
    return sum(test.time_ms or 0 for judgement in judgements for test in judgement.tests) / 1000


def run_on_cpu(judgements: Sequence[Judgement]) -> float:
    """The part of that for which the judge chose to let time-outs run on past their limit."""
    return sum(
        max(0, (test.time_ms or 0) / 1000 - judgement.limits.time_s)
        for judgement in judgements
        for test in judgement.tests
        if judgement.limits
    )


def compilers_cpu(programs: Sequence[Program], folder: Path) -> float:
    link = ["-static", "-s", "-o", folder / "program"]
    if shutil.which("ld.gold"):
        link += ["-fuse-ld=gold", "-Wl,--build-id=none"]
    total = 0.0
    for program in programs:
        source = program.save(folder)
        if program.language == "cpp":
            total += _cpu([*_CPP, *_precompiled(program.text, folder), source, *link])
        elif program.language == "c":
            total += _cpu(["gcc", "-O2", "-pipe", source, *link])
    java = [program.save(folder) for program in programs if program.language == "java"]
    return total + (_resident_javac_cpu(java, folder) if java else 0)


def _resident_javac_cpu(sources: Sequence[Path], folder: Path) -> float:
    argv = [
        "java",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        str(PACKAGE / "program/build/ResidentJavac.java"),
    ]
    before = _children_cpu()
    with Popen(argv, cwd=folder, stdin=PIPE, stdout=PIPE, bufsize=0) as javac:
        assert javac.stdin and javac.stdout
        javac.stdout.read(1)
        for source in sources:
            write(folder / "arguments", f"-proc:none\0{source}")
            javac.stdin.write(b".")
            if javac.stdout.read(1) != b"\0":
                raise Failed(f"{source} does not compile")
    return _children_cpu() - before


def _precompiled(text: str, folder: Path) -> Argv:
    for number, wanted in enumerate(Languages().rows["cpp"].headers):
        if f"<{wanted.name}>" in text:
            header = folder / f"{number}.h"
            if not header.exists():
                run([*_CPP, "-x", "c++-header", write(header, wanted.text)])
            return ["-include", header]
    return []


def _cpu(argv: Argv) -> float:
    before = _children_cpu()
    run(argv)
    return _children_cpu() - before


def _children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
