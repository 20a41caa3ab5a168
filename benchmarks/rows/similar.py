"""Finding similar programs: how well, beside SIM and copydetect, and how fast."""

import json
import os
import subprocess
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from random import Random

from benchmarks import labelled_sets
from benchmarks.bench import Bench, Failed, environment, write
from benchmarks.labelled_sets import Task
from benchmarks.programs.disguise import disguised
from benchmarks.table import Line, duration
from benchmarks.tools.similarity import SCORERS, as_class

_SETS = "SIMILARITY_SETS"
_UNMEASURED = Line("not measured", f"set {_SETS} to the folder of sets; see docs/similar.md")
Scored = list[tuple[float, bool]]  # for each labelled pair, its score and whether it is a copy


def quality(bench: Bench) -> Iterator[Line]:
    if _SETS not in os.environ:
        yield _UNMEASURED
        return
    sets = Path(os.environ[_SETS]).resolve()
    rows: list[tuple[str, Iterable[Task], Callable[[Scored], float], float | None]] = [
        ("ConPlag, raw", labelled_sets.conplag(sets, 1), _average_precision, 0.88),
        ("ConPlag, template-free", labelled_sets.conplag(sets, 2), _average_precision, 0.92),
        ("IR-Plag", labelled_sets.ir_plag(sets), _auc, 0.66),
        ("SOCO, C", labelled_sets.soco(sets, "c"), _average_precision, 0.72),
        ("SOCO, Java", labelled_sets.soco(sets, "java"), _average_precision, None),
        ("inserted statements", labelled_sets.obfuscated(sets, "insert"), _average_precision, 0.98),
        ("refactoring", labelled_sets.obfuscated(sets, "refactor"), _average_precision, 0.98),
    ]
    for name, tasks, measure, target in rows:
        scored: dict[str, Scored] = {tool: [] for tool in SCORERS}
        for task in tasks:
            for tool, scorer in SCORERS.items():
                scores = scorer(bench, task.programs)
                scored[tool] += [(scores.get(pair, 0), is_copy) for pair, is_copy in task.labels.items()]
        if not scored["judge"]:
            raise Failed(f"{sets} lacks the set for: {name}")
        figures = {tool: measure(pairs) for tool, pairs in scored.items()}
        yield Line(
            f"{name}: {'AUC' if measure is _auc else 'average precision'}",
            "; ".join(f"{tool} {figure:.3f}" for tool, figure in figures.items()),
            f"{target} or more" if target else "",
            figures["judge"] >= target if target else None,
        )
    for name, tasks in [
        ("ConPlag, raw, every second task", labelled_sets.conplag(sets, 1)[1::2]),
        ("SOCO, C", labelled_sets.soco(sets, "c")),
        ("SOCO, Java", labelled_sets.soco(sets, "java")),
    ]:
        yield _flags(bench, name, tasks)
    yield _puzzle(bench, sorted((sets / "eight-puzzle").glob("*.cpp")))


def _flags(bench: Bench, name: str, tasks: Iterable[Task]) -> Line:
    """These had no part in choosing the thresholds."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for task in tasks:
        said = bench.judge("similar", as_class(bench, task.programs), "--layout", "folders", "--json").output
        flagged = {frozenset([pair["a"], pair["b"]]) for pair in json.loads(said)["pairs"]}
        counts.update((is_copy, pair in flagged) for pair, is_copy in task.labels.items())
    copies, others = (
        f"{counts[kind, True]} of {counts[kind, True] + counts[kind, False]}" for kind in (True, False)
    )
    return Line(f"{name}: flagged", f"{copies} copies; {others} other pairs")


def _average_precision(scored: Scored) -> float:
    """Pairs with one score count as found together."""
    seen = copies = 0
    total = 0.0
    for _, tied in groupby(sorted(scored, reverse=True), itemgetter(0)):
        labels = [is_copy for _, is_copy in tied]
        seen, copies = seen + len(labels), copies + sum(labels)
        total += sum(labels) * copies / seen
    return total / copies


def _auc(scored: Scored) -> float:
    copies, others = ([score for score, is_copy in scored if is_copy == kind] for kind in (True, False))
    wins = sum((copy > other) + (copy == other) / 2 for copy in copies for other in others)
    return wins / len(copies) / len(others)


def _puzzle(bench: Bench, solutions: list[Path]) -> Line:
    found, others = [], 0
    for random in map(Random, range(5)):
        folder = as_class(bench, {path.stem: [path] for path in solutions})
        for path in random.sample(solutions, 10):
            write(
                folder / f"copy-{path.stem}" / path.name,
                disguised(path.read_text("utf-8", "replace"), random),
            )
        pairs = json.loads(bench.judge("similar", folder, "--layout", "folders", "--json").output)["pairs"]
        found.append(
            sum(pair["a"].removeprefix("copy-") == pair["b"].removeprefix("copy-") for pair in pairs)
        )
        others += len(pairs) - found[-1]
    return Line(
        f"{len(solutions)} people's solutions to one 8-puzzle and 10 disguised copies, five times",
        f"copies flagged: {', '.join(map(str, found))}; other pairs: {others}",
        "9 copies, and no other pair",
        min(found) >= 9 and not others,
    )


def speed(bench: Bench) -> Iterator[Line]:
    if _SETS not in os.environ:
        yield _UNMEASURED
        return
    sets = Path(os.environ[_SETS]).resolve()
    tasks = [
        *labelled_sets.conplag(sets, 1),
        *labelled_sets.conplag(sets, 2),
        *labelled_sets.soco(sets, "java"),
    ]
    programs = [files for task in tasks for files in task.programs.values()]
    for full, most_s in (200, 3), (2000, 60):
        size = min(bench.size(full, 2), len(programs))
        folder = as_class(bench, {f"student{n:04}": each for n, each in enumerate(programs[:size])})
        for what, option in ("every pair printed", ["--all"]), ("with pages", ["--out", bench.folder()]):
            seconds, megabytes = _cost(bench, "similar", folder, "--json", *option)
            yield Line(
                f"{size:,} Java contest programs, {what}",
                f"{duration(seconds)} of CPU, {megabytes:.0f} MB",
                f"{most_s} s, under 500 MB",
                seconds <= most_s and megabytes < 500,
            )


def _cost(bench: Bench, *args: object) -> tuple[float, float]:
    argv, quiet = list(map(str, (bench.command, *args))), subprocess.DEVNULL
    env = environment({"JUDGE_CACHE_DIR": bench.folder()})
    with subprocess.Popen(argv, env=env, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise Failed(f"{' '.join(argv)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
