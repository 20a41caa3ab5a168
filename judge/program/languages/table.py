"""The languages: rows of languages.yaml, with the user's own file laid over them."""

import os
import re
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from platformdirs import user_config_path

from judge.model import Source, SourceKind
from judge.program.languages.row import Language
from judge.support.cache import Cache, digest
from judge.support.errors import InputError
from judge.support.filenames import suffix
from judge.support.text import decode
from judge.support.validation import validated
from judge.support.yamlfile import read_yaml

_BUILT_IN = Path(__file__).with_name("languages.yaml")


def user_file() -> Path:
    return Path(os.environ.get("JUDGE_LANGUAGES") or user_config_path("classjudge") / "languages.yaml")


def user_file_key() -> str:
    return digest(user_file().read_bytes()) if user_file().exists() else ""


def built_in_languages() -> dict[str, Language]:
    """Cached, since parsing them would take a tenth of a quick run."""
    cache = Cache()
    if not (rows := cache.get("languages", dict[str, Language])):
        cache.put("languages", rows := read_yaml(_BUILT_IN, dict[str, Language]))
    return rows


class Languages:
    def __init__(self) -> None:
        rows = built_in_languages()
        own = user_file()
        if own.exists() or os.environ.get("JUDGE_LANGUAGES"):
            for key, changes in read_yaml(own, dict[str, dict[str, Any]]).items():
                rows[key] = _changed(rows.get(key), changes, f"{own}: {key}")
            for key, row in rows.items():
                if row.links_with and row.links_with not in rows:
                    raise InputError("{}: {}: `links_with` names no language of the file", own, key)
        self.rows = {key: msgspec.structs.replace(row, key=key) for key, row in rows.items()}

    @property
    def kinds(self) -> list[SourceKind]:
        return [row.kind for row in self.rows.values()]

    def named(self, name: str) -> Language:
        for row in self.rows.values():
            if name.lower() in row.names:
                return row
        raise InputError("no language is called {}; there are {}", name, ", ".join(self.rows))

    def standard(self, name: str) -> str:
        """Refuses one that no language has. Empty stands for trying each in turn."""
        known = [each for row in self.rows.values() for each in row.standards | row.other_standards]
        wanted = name.lower().replace("gnu", "c")
        if name and wanted not in known:
            raise InputError("--std {}: not a standard that the judge knows ({})", name, ", ".join(known))
        return wanted

    def of(self, source: Source) -> Language:
        """Raises InputError where no row knows the source."""
        if source.language:
            return self.named(source.language)
        names = [source.entry] if source.entry else sorted(source.files)
        for name in names:
            written = PurePosixPath(name).suffix  # a claim tells .C from .c
            for row in self.rows.values():
                if written in row.claims and re.search(row.claims[written], decode(source.files[name])):
                    return row
            for row in self.rows.values():
                if suffix(name) in row.suffixes:
                    return row
        for row in reversed(self.rows.values()):  # a header alone, which an exercise on classes may take
            if suffix(names[0]) in row.companions:
                return row
        known = " ".join(row.suffixes[0] for row in self.rows.values())
        raise InputError("{}: not a source in a language that the judge knows ({})", names[0], known)


def _changed(row: Language | None, changes: dict[str, Any], where: str) -> Language:
    if "compile" in changes:  # it makes the whole program, unless the user also says how to link
        changes = {"link": [], "faster": [], "relay_signals": [], "debug": None, **changes}
    if changes.keys() & {"compile", "env"}:  # the resident compiler would not be the user's
        changes = {"resident": [], **changes}
    row = validated({**msgspec.to_builtins(row or {}), **changes}, Language, where)
    for pattern in row.patterns:
        try:
            re.compile(pattern)
        except re.error as error:
            raise InputError("{}: {} is not a regular expression: {}", where, repr(pattern), error) from error
    if row.compile_error and not {"file", "line", "text"} <= re.compile(row.compile_error).groupindex.keys():
        raise InputError("{}: `compile_error` needs groups named file, line and text", where)
    if row.unset_warning and not {"file", "line", "name"} <= re.compile(row.unset_warning).groupindex.keys():
        raise InputError("{}: `unset_warning` needs groups named file, line and name", where)
    return row
