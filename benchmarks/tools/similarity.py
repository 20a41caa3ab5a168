"""The judge, SIM and copydetect, each scoring the pairs of one class. The peers have their defaults."""

import json
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from benchmarks.bench import Bench, Failed, run, write

Programs = Mapping[str, list[Path]]
Scores = dict[frozenset[str], float]  # a pair that is missing scores 0

_SIM = {".c": "sim_c", ".cpp": "sim_c++", ".java": "sim_java"}
_COPYDETECT = """
import itertools, json, sys
from copydetect import CodeFingerprint, compare_files
prints = {name: CodeFingerprint(name, 25, 1) for name in sys.argv[1:]}
pairs = itertools.combinations(prints, 2)
print(json.dumps([(a, b, float(max(compare_files(prints[a], prints[b])[1]))) for a, b in pairs]))
"""


def as_class(bench: Bench, programs: Programs) -> Path:
    folder = bench.folder()
    for name, files in programs.items():
        for file in files:
            write(folder / name / file.name, file.read_bytes())
    return folder


def judge(bench: Bench, programs: Programs) -> Scores:
    said = bench.judge("similar", as_class(bench, programs), "--layout", "folders", "--json", "--all").output
    return {frozenset([pair["a"], pair["b"]]): pair["score"] for pair in json.loads(said)["pairs"]}


def sim(bench: Bench, programs: Programs) -> Scores:
    folder, names = _as_single_files(bench, programs)
    if not (command := shutil.which(_SIM[Path(names[0]).suffix])):
        raise Failed("SIM is missing: apt-get install similarity-tester")
    said = run([command, "-p", "-e", "-s", "-a", "-T", "-t1", *names], cwd=folder).output
    found = re.findall(r"(\S+) consists for (\d+) % of (\S+) material", said)
    return _larger_of_each((a, b, float(percent)) for a, percent, b in found)


def copydetect(bench: Bench, programs: Programs) -> Scores:
    home = bench.peers / "copydetect"
    if not (home / "bin/copydetect").exists():
        run([sys.executable, "-m", "venv", home])
        run([home / "bin/python", "-m", "pip", "install", "--quiet", "copydetect"])
    folder, names = _as_single_files(bench, programs)
    return _larger_of_each(
        json.loads(run([home / "bin/python", "-c", _COPYDETECT, *names], cwd=folder).output)
    )


def _as_single_files(bench: Bench, programs: Programs) -> tuple[Path, list[str]]:
    """The peers compare files, so a program's files are joined."""
    folder = bench.folder()
    for name, files in programs.items():
        text = "\n".join(file.read_text("utf-8", "replace") for file in files)
        write(folder / f"{name}{files[0].suffix}", text)
    return folder, sorted(path.name for path in folder.iterdir())


def _larger_of_each(found: Iterable[tuple[str, str, float]]) -> Scores:
    scores: Scores = {}
    for a, b, score in found:
        pair = frozenset([Path(a).stem, Path(b).stem])
        scores[pair] = max(score, scores.get(pair, 0))
    return scores


SCORERS: dict[str, Callable[[Bench, Programs], Scores]] = {
    "judge": judge,
    "SIM": sim,
    "copydetect": copydetect,
}
