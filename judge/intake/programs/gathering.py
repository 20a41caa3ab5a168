"""Gathers a program from among a student's files: its main file, headers and helpers."""

import re
from collections.abc import Iterator, Mapping

from judge.filenames import common_length, safe_path
from judge.model import Parts, Source
from judge.sources.code import Code

_TEST = re.compile(r"(?i:test_(.+)|(.+)_test)|(.+)Test")


def is_test_of_another(file: Code, files: Mapping[Code, object]) -> bool:
    """As test_sum.py is, beside sum.py. It can be started, but is not the program."""
    match = _TEST.fullmatch(file.stem)
    tested = match and match[match.lastindex or 0]
    return tested in file.words and any(other.stem == tested for other in files) if tested else False


def gather(main: Code, labels: Mapping[Code, set[str]]) -> list[Code]:
    """The files of the program that starts at `main`. `labels` has the problems that each file names."""
    related = [file for file in labels if file.kind in (None, main.kind)]
    rivals = {file.parts[:-1] for file in related if file.can_start and file.data != main.data}
    # Where sources are built together, one may be needed though nothing names it.
    leads = {
        file: lead
        for file in related
        if file is not main and file.kind and file.kind.main and not file.is_blank
        if not (labels[file] and labels[main] and labels[file].isdisjoint(labels[main]))
        if not file.can_start or file.stem in file.definitions
        if (lead := _lead(file, main, rivals)) >= 0
    }
    program = [main]
    for file in program:
        program += [other for other in _named_by(file, related) if other not in program]
        if leads and file is program[-1]:
            program += _next_helper(program, leads)
    return program


def _next_helper(program: list[Code], leads: dict[Code, int]) -> list[Code]:
    """One at a time, since taking one can show another to be its draft."""
    defined = {name for file in program if file.kind for name in file.definitions}
    open_words = set().union(*(file.words for file in program)) - defined
    headers = {file.name.lower() for file in program if file.kind is None}
    taken = {file.name for file in program}
    fits = [
        file
        for file, lead in leads.items()
        if file.name not in taken and _helps(file, open_words, defined, headers, is_near=lead > 0)
    ]
    return sorted(fits, key=lambda file: (file.stem not in open_words, -leads[file]))[:1]


def _nearness(file: Code, other: Code) -> int:
    return common_length(file.parts[:-1], other.parts[:-1])


def _lead(file: Code, main: Code, rivals: set[Parts]) -> int:
    """How much nearer the file lies to `main` than to any folder with another program."""
    return _nearness(file, main) - max(
        (common_length(file.parts[:-1], rival) for rival in rivals), default=-1
    )


def _named_by(file: Code, others: list[Code]) -> Iterator[Code]:
    """What the file includes or imports. Of several with one name, it means the nearest."""
    namesakes: dict[str, list[Code]] = {}
    for other in others:
        is_package = other.stem == "__init__" and set(other.parts[-2:-1]) & file.imports
        is_included = not other.can_start and (
            other.name.lower() in file.quoted_files or other.stem.lower() in file.units
        )
        if is_package or is_included or (other.kind and other.stem in file.imports):
            namesakes.setdefault("/".join(other.parts) if is_package else other.name, []).append(other)
    for group in namesakes.values():
        yield max(group, key=lambda other: (_nearness(other, file), -len(other.parts)))


def _helps(file: Code, open_words: set[str], defined: set[str], headers: set[str], is_near: bool) -> bool:
    if file.can_start:
        return file.stem in open_words  # a class with a main of its own, for trying it
    if any(header.rpartition(".")[0] == file.stem.lower() for header in headers):
        return True
    if file.definitions & open_words and file.stem in open_words:
        return True
    # A draft that defines the same things again would break the build.
    is_draft = len(file.definitions & defined) * 2 > len(file.definitions)
    return not is_draft and (is_near or bool(file.definitions & open_words or file.quoted_files & headers))


def source_of(program: list[Code]) -> Source:
    """Names are taken from the folder that the files share. The first file is the main one."""
    shared = min(_nearness(file, program[0]) for file in program)
    files: dict[str, bytes] = {}
    for file in program:
        name = safe_path(file.parts[shared:])
        if not any(f"{name}/".startswith(f"{old}/") or old.startswith(f"{name}/") for old in files):
            files[name] = file.data
    return Source(files, next(iter(files)))
