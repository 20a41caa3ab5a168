"""The one rule for which file a program starts from."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from judge.model import SourceKind
from judge.program.sources.code import Code, kinds_by_suffix
from judge.support.filenames import Parts, suffix

AnyCode = TypeVar("AnyCode", bound=Code)


def entry_of(files: Mapping[str, bytes], kinds: Sequence[SourceKind]) -> str:
    """The file to start from. It is empty only if no file is a source of one of these kinds."""
    table = kinds_by_suffix(kinds)
    sources = [
        Code(tuple(name.split("/")), data, kind)
        for name, data in files.items()
        if (kind := table.get(suffix(name)))
    ]
    able = starters(sources) if len(sources) > 1 else []  # a lone file need not be read
    return "/".join(min(able or sources, key=_rank).parts) if sources else ""


def starters(files: Collection[AnyCode]) -> list[AnyCode]:
    """The files that can be started, less the tests of another, mere definitions, and imported modules."""
    able = [file for file in files if file.can_start]
    if len(able) < 2:
        return able
    stems, acting = {file.stem for file in able}, {file.stem for file in able if file.acts}
    able = [file for file in able if file.tested not in (acting if file.acts else stems)]
    imported = {(file.kind, module) for file in able for module in file.imports - {file.stem}}
    kinds = {file.kind for file in able if file.acts}
    able = [file for file in able if file.acts or file.kind not in kinds]
    return [file for file in able if (file.kind, file.stem) not in imported] or able


def _rank(file: Code) -> tuple[bool, int, Parts]:
    """The one called main comes first, and then the one nearest the top."""
    return file.stem.lower().strip("_") != "main", len(file.parts), file.parts
