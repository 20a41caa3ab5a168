"""The problems that come with the judge, and the names that they go by."""

import unicodedata
from pathlib import Path

from judge import paths
from judge.messages import Message
from judge.model import Limits, Record
from judge.spec.extras import read_extras
from judge.spec.icpc.metadata import read_metadata


class Listing(Record, frozen=True):
    id: str
    titles: dict[str, str]
    aliases: tuple[str, ...]
    limits: Limits


def bundled_folders() -> list[Path]:
    return sorted(file.parent for file in paths.bundled("problems").glob("*/problem.yaml"))


def catalogue() -> list[Listing]:
    """What there is to say of each bundled problem without looking at its tests."""
    entries = []
    for folder in bundled_folders():
        metadata, extras = read_metadata(folder), read_extras(folder)
        limits = extras.limits_over(metadata.as_limits())
        entries.append(Listing(folder.name, metadata.titles(folder.name), extras.aliases, limits))
    return entries


def find_bundled(name: str) -> Path | None:
    """By id or alias, whatever the letter case and punctuation."""
    wanted, folders = _folded(name), bundled_folders()
    by_id = next((folder for folder in folders if _folded(folder.name) == wanted), None)
    return by_id or next((f for f in folders if wanted in map(_folded, read_extras(f).aliases)), None)


def suggestion(name: str) -> Message:
    from difflib import get_close_matches

    entries = catalogue()
    ids = {_folded(known): e.id for e in entries for known in (*e.titles.values(), *e.aliases, e.id)}
    if close := get_close_matches(_folded(name)[:100], ids, n=1):
        return Message("Did you mean {}?", ids[close[0]])
    return Message("The bundled problems are {}.", ", ".join(entry.id for entry in entries))


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
