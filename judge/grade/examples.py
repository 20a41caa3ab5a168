"""A problem's example solutions: which can run here, and the time limit that they imply."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from judge.cache import digest
from judge.errors import CannotJudge, InputError
from judge.grade.job import Job
from judge.model import Example, Problem, Source
from judge.sources import read_source
from judge.spec import derived_time_limit
from judge.store.keys import ProblemKeys

if TYPE_CHECKING:
    from judge.grade.grader import Grader


def runnable(examples: Iterable[Example], grader: "Grader") -> tuple[dict[Example, Source], list[str]]:
    """The sources of those in a language that this machine has, and why each of the others is left out."""
    sources, left_out = {}, []
    for example in examples:
        try:
            source = read_source(example.path, grader.languages.kinds)
            entry = example.entry if example.entry in source.files else source.entry
            # In the ICPC format, the first line tells Python 2 from Python 3.
            old_python = re.match(rb"#!.*python2", source.files.get(entry, b""))
            source = replace(source, entry=entry, language=example.language or "python2" * bool(old_python))
            grader.toolchain_key(source)
        except (InputError, CannotJudge) as error:
            left_out.append(f"{example.name} was not run: {error}")
        else:
            sources[example] = source
    return sources, left_out


def measured_time_limit(problem: Problem, grader: "Grader") -> float:
    sources = list(runnable((e for e in problem.examples if e.time_bound == "lower"), grader)[0].values())
    key = digest("slowest", ProblemKeys.of(problem), sources, list(map(grader.toolchain_key, sources)))
    slowest_ms = grader.cache.get(key, float)
    if slowest_ms is None:
        judged = [judgement for _, judgement in grader.grade_all([Job(problem, each) for each in sources])]
        if faults := [each.message for each in judged if each.verdict == "JE"]:
            raise CannotJudge("{}: its time limit cannot be measured: {}", problem.folder, faults[0])
        times = [test.time_ms or 0 for each in judged if each.verdict != "TLE" for test in each.tests]
        if not times:
            raise InputError(
                "{}: no time limit is stated, and no accepted solution runs here to derive one from: "
                "give --time-limit",
                problem.folder,
            )
        grader.cache.put(key, slowest_ms := float(max(times)))
    return derived_time_limit(problem, slowest_ms / 1000)
