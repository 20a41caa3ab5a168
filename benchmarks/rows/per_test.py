"""The cost of one more test: the slope between a few tests and many, on one core."""

from collections.abc import Iterator
from functools import partial

from benchmarks.bench import Bench, Failed, one_core, write
from benchmarks.programs import cheap
from benchmarks.table import Line, duration, faster, figures, multiple
from benchmarks.tools import PEERS, TOOLS
from benchmarks.tools.ours import Judge
from benchmarks.tools.tool import Tool
from judge.program.languages import Languages

_FEW = 10
# The slower a tool, the fewer tests it takes for the slope to stand out from the noise.
_FURTHER = {"judge": 2000, "spawn": 2000, "static-spawn": 2000, "bubblewrap": 500} | dict.fromkeys(PEERS, 300)


def beside_peers(bench: Bench) -> Iterator[Line]:
    further = {name: bench.size(count, 100) for name, count in _FURTHER.items() if name in bench.tools}
    timers = {}
    for name, count in further.items():
        for more in (0, count):
            programs = cheap.programs([cheap.problem(bench.folder() / "add", _FEW + more)], 1)
            timers[name, more] = partial(_afresh, TOOLS[name](bench, programs))
    with one_core():
        times = bench.medians(timers, 5)
    slopes = {name: (times[name, count] - times[name, 0]) / count for name, count in further.items()}
    yield Line("each further test of `judge grade`, a trivial C program, one core", figures(slopes))
    ours = slopes.pop("judge")
    if ours <= 0:
        raise Failed("the judge's slope is lost in noise: use a quieter machine or a larger scale")
    for name, theirs in slopes.items():
        if name.endswith("spawn"):
            yield multiple(name, theirs, ours, 2.5 if name == "spawn" else None)
        else:
            yield faster(name, theirs, ours, {"bubblewrap": 3, "dmoj": 8}.get(name))


def _afresh(tool: Tool) -> float:
    if isinstance(tool, Judge):
        tool.forget()
    return tool.time()


def languages(bench: Bench) -> Iterator[Line]:
    for key in Languages().rows:
        yield _language(bench, key)


def _language(bench: Bench, key: str) -> Line:
    row, cache = Languages().rows[key], bench.folder()
    further = bench.size(500 if row.run[0] == "./program" else 40, 5)
    one, many = (cheap.problem(bench.folder() / "add", count).folder for count in (1, 1 + further))
    source = write(bench.folder() / f"Main{row.suffixes[0]}", row.sample)

    def run(tests: object) -> float:
        return bench.judge("run", tests, source, "--language", key, cache=cache).seconds

    def edited() -> float:
        write(source, source.read_bytes() + b"\n")
        return run(one)

    with one_core():
        first = run(one)
        times = bench.medians({"edited": edited, "one": partial(run, one), "many": partial(run, many)}, 3)
    return Line(
        f"{row.name}, `judge run` on one core",
        f"first use {duration(first)}; a compile {duration(times['edited'] - times['one'])}; "
        f"each test {duration((times['many'] - times['one']) / further)}",
    )
