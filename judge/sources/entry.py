"""The one rule for which file a program starts from."""

from collections.abc import Collection, Mapping, Sequence

from judge.model import SourceKind
from judge.sources.code import Code, code_of, kinds_by_suffix, starters


def can_start(name: str, data: bytes, kind: SourceKind) -> bool:
    """Whether the file has a `main`, or is in a language that needs none. Its suffix is not looked at."""
    return Code(tuple(name.split("/")), data, kind).can_start


def entry_of(files: Mapping[str, bytes], kinds: Sequence[SourceKind]) -> str:
    """The file to start from. It is empty only if no file is a source of one of these kinds."""
    table = kinds_by_suffix(kinds)
    codes = (code_of(tuple(name.split("/")), data, table) for name, data in files.items())
    sources = [code for code in codes if code and code.kind]
    return "/".join(likeliest(starters(sources) or sources).parts) if sources else ""


def likeliest(files: Collection[Code]) -> Code:
    """The one called main, else the one nearest the top, else the first by name."""
    return min(files, key=lambda file: (file.stem.lower().strip("_") != "main", len(file.parts), file.parts))
