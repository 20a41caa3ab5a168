"""A problem's example solutions: which can run here, and the time limit that they imply."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from judge.grade.host import Host
from judge.grade.job import Job
from judge.model import Example, Judgement, Problem, Source
from judge.problem.keys import ProblemKeys
from judge.problem.spec import derived_time_limit
from judge.program.sources import read_source
from judge.support.cache import digest
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import Message

GradeAll = Callable[[Sequence[Job]], Iterator[tuple[int, Judgement]]]


def runnable(examples: Iterable[Example], host: Host) -> tuple[dict[Example, Source], list[Message]]:
    """The sources of those in a language that this machine has, and why each of the others is left out."""
    sources, left_out = {}, []
    for example in examples:
        try:
            sources[example] = _source(example, host)
        except (InputError, CannotJudge) as error:
            left_out.append(Message("{} was not run: {}", example.name, error))
    return sources, left_out


def first_runnable(examples: Sequence[Example], host: Host) -> tuple[Example, Source]:
    """One in the quickest language. If none can run, the first one's reason is raised."""
    sources = runnable(examples, host)[0] or {examples[0]: _source(examples[0], host)}
    return min(sources.items(), key=lambda item: host.languages.of(item[1]).allowance.time_factor)


def _source(example: Example, host: Host) -> Source:
    source = read_source(example.path, host.languages.kinds)
    entry = example.entry if example.entry in source.files else source.entry
    # In the ICPC format, the first line tells Python 2 from Python 3.
    old_python = re.match(rb"#!.*python2", source.files.get(entry, b""))
    source = replace(source, entry=entry, language=example.language or ("python2" if old_python else ""))
    host.toolchain_key(source)
    return source


def measured_time_limit(problem: Problem, host: Host, grade_all: GradeAll) -> float:
    sources = list(runnable((e for e in problem.examples if e.time_bound == "lower"), host)[0].values())
    key = digest("slowest", ProblemKeys.of(problem), sources, list(map(host.toolchain_key, sources)))
    slowest_ms = host.cache.get(key, float)
    if slowest_ms is None:
        jobs = [Job(problem, each, shares_jvm=False) for each in sources]
        judged = [judgement for _, judgement in grade_all(jobs)]
        if faults := [each.message for each in judged if each.verdict == "JE"]:
            raise CannotJudge("{}: its time limit cannot be measured: {}", problem.folder, faults[0])
        times = [test.time_ms or 0 for each in judged if each.verdict != "TLE" for test in each.tests]
        if not times:
            raise InputError(
                "{}: no time limit is stated, and no accepted solution runs here to derive one from: "
                "give --time-limit",
                problem.folder,
            )
        host.cache.put(key, slowest_ms := float(max(times)))
    return derived_time_limit(problem, slowest_ms / 1000)
