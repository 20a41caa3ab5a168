"""Finds a language's compiler or runtime on this machine, and which files it needs."""

import glob
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from judge.model import Record
from judge.program.languages.row import Language
from judge.support.cache import digest
from judge.support.errors import CannotJudge, InputError

# Never the toolchain's whole prefix, which may be a home folder or ~/.local.
_PROGRAM_FOLDERS = ("{home}/bin", "{home}/lib", "{home}/lib64", "{home}/libexec", "{tool}")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PROBE_TIMEOUT_S = 60


class Toolchain(Record, frozen=True):
    language: Language
    tool: str
    home: str
    version: str
    reads: tuple[Path, ...]
    hides: tuple[Path, ...]
    fingerprint: str  # changes with the compiler and with the language's row

    def command(self, template: Iterable[str], **values: str | int | Sequence[str]) -> tuple[str, ...]:
        return expand(template, {"tool": self.tool, "home": self.home, **values})

    def environment(self, **values: str | int) -> dict[str, str]:
        own = dict(zip(self.language.env, self.command(self.language.env.values(), **values), strict=True))
        return {"PATH": f"{self.home}/bin:/usr/bin:/bin", "LANG": "C.UTF-8", "ONLINE_JUDGE": "1", **own}


def expand(template: Iterable[str], values: Mapping[str, str | int | Sequence[str]]) -> tuple[str, ...]:
    """Fills in `{name}`. A word that is only the name of a list becomes that list's words."""
    words: list[str] = []
    for word in template:
        whole = values.get(word[1:-1]) if _PLACEHOLDER.fullmatch(word) else None
        if isinstance(whole, list | tuple):
            words += whole
        else:
            words.append(_PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), word))
    return tuple(words)


def find_toolchain(language: Language) -> Toolchain:
    tool = next(filter(None, map(shutil.which, language.tools)), None)
    if not tool:
        raise CannotJudge(
            "{} needs {}, which is not installed: {}", language.name, language.tools[0], language.install
        )
    # Asking the tool where it lives sees through shims such as pyenv's and rustup's.
    said = _output(language, [tool, *language.probe])
    located = re.search(language.locate, said, re.MULTILINE)
    where = located.groupdict() if located else {}
    tool = _real_tool(shutil.which(where.get("tool", tool)) or tool)
    places = {"tool": tool, "home": where.get("home") or str(Path(tool).resolve().parent.parent)}
    if language.version_probe:
        said = _output(language, expand(language.version_probe, places))
    version = re.search(language.version, said, re.MULTILINE)
    if not version:
        raise InputError(
            "the languages file: `version` of {} matches nothing that {} prints", language.key, tool
        )
    stamp = os.stat(tool)
    return Toolchain(
        language,
        tool,
        places["home"],
        version[version.lastindex or 0],
        reads=_paths((*_PROGRAM_FOLDERS, *language.reads), places),
        hides=_paths(language.hides, places),
        fingerprint=digest(language, places, version[0], stamp.st_size, stamp.st_mtime_ns),
    )


def _real_tool(tool: str) -> str:
    """Follows links, but keeps a link beside its target: clang++ acts on the name that it is called by."""
    real = Path(tool).resolve()
    beside = real.with_name(Path(tool).name)
    return str(beside if beside.resolve() == real else real)


def _output(language: Language, command: Sequence[str]) -> str:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "C"},
            errors="replace",
            timeout=_PROBE_TIMEOUT_S,
            check=True,
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        said = getattr(error, "stdout", None) or error
        raise CannotJudge("{}: {} does not work: {}", language.name, command[0], str(said).strip()) from error


def _paths(patterns: Iterable[str], places: Mapping[str, str]) -> tuple[Path, ...]:
    literal = {name: glob.escape(place) for name, place in places.items()}
    return tuple(Path(found) for pattern in expand(patterns, literal) for found in sorted(glob.glob(pattern)))
