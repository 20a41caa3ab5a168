"""The problems that come with the judge, and the names that they go by."""

import unicodedata
from pathlib import Path

from judge.model import Limits, Record
from judge.problem.spec.icpc.metadata import read_metadata
from judge.problem.spec.judge_yaml import read_judge_yaml
from judge.support import paths
from judge.support.messages import Message


class BundledProblem(Record, frozen=True):
    id: str
    titles: dict[str, str]
    aliases: tuple[str, ...]
    limits: Limits


def bundled_folders() -> list[Path]:
    return sorted(file.parent for file in paths.bundled("problems").glob("*/problem.yaml"))


def catalogue() -> list[BundledProblem]:
    """What there is to say of each bundled problem without looking at its tests."""
    entries = []
    for folder in bundled_folders():
        metadata, judge_yaml = read_metadata(folder), read_judge_yaml(folder)
        limits = judge_yaml.limits_over(metadata.as_limits())
        entries.append(BundledProblem(folder.name, metadata.titles(folder.name), judge_yaml.aliases, limits))
    return entries


def find_bundled(name: str) -> Path | None:
    """By id or alias, whatever the letter case and punctuation."""
    wanted, folders = _folded(name), bundled_folders()
    by_id = next((folder for folder in folders if _folded(folder.name) == wanted), None)
    return by_id or next((f for f in folders if wanted in map(_folded, read_judge_yaml(f).aliases)), None)


def suggestion(name: str) -> Message:
    from difflib import get_close_matches

    entries = catalogue()
    ids = {_folded(known): e.id for e in entries for known in (*e.titles.values(), *e.aliases, e.id)}
    if close := get_close_matches(_folded(name)[:100], ids, n=1):
        return Message("Did you mean {}?", ids[close[0]])
    return Message("The bundled problems are {}.", ", ".join(entry.id for entry in entries))


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
