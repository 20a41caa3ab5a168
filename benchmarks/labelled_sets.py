"""Public sets of programs with labelled copies. They lie outside the project: see docs/similar.md."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path


@dataclass
class Task:
    """One class."""

    programs: dict[str, list[Path]] = field(default_factory=dict)
    labels: dict[frozenset[str], bool] = field(default_factory=dict)  # whether the pair is a copy


def conplag(sets: Path, version: int) -> list[Task]:
    tasks: dict[str, Task] = defaultdict(Task)
    with (sets / "conplag/labels.csv").open(encoding="utf-8") as rows:
        for row in csv.DictReader(rows):
            task, pair = tasks[row["problem"]], (row["sub1"], row["sub2"])
            task.labels[frozenset(pair)] = row["verdict"] == "1"
            for name in pair:
                task.programs[name] = [sets / f"conplag/version_{version}" / "_".join(pair) / f"{name}.java"]
    return list(tasks.values())


def ir_plag(sets: Path) -> Iterator[Task]:
    for case in sorted(sets.glob("irplag/*/case-*")):
        programs = {"-".join(path.parent.relative_to(case).parts): [path] for path in case.rglob("*.java")}
        others = programs.keys() - {"original"}
        yield Task(programs, {frozenset(["original", name]): name.startswith("plag") for name in others})


def soco(sets: Path, language: str) -> Iterator[Task]:
    programs = {path.stem: [path] for path in sorted(sets.glob(f"soco/{language}/*.{language}"))}
    lines = (sets / f"soco/SOCO14-{language}.qrel").read_text("utf-8").splitlines()
    yield _all_pairs(programs, {frozenset(Path(name).stem for name in line.split()) for line in lines})


def obfuscated(sets: Path, kind: str) -> Iterator[Task]:
    """Each class's real programs, and a copy of each that a script has changed."""
    for copies in sorted(sets.glob(f"emse25/*/{kind}")):
        folders = [*sorted((copies.parent / "human").iterdir()), *sorted(copies.iterdir())]
        programs = {
            folder.name: sorted(path for path in folder.rglob("*") if path.suffix in (".java", ".cpp"))
            for folder in folders
        }
        yield _all_pairs(programs, {frozenset([name, f"plag-{name}"]) for name in programs})


def _all_pairs(programs: dict[str, list[Path]], copies: set[frozenset[str]]) -> Task:
    return Task(programs, {pair: pair in copies for pair in map(frozenset, combinations(programs, 2))})
