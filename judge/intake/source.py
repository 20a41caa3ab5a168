"""One program, from a path that the user gave."""

from collections.abc import Sequence
from pathlib import Path

from judge.errors import InputError
from judge.intake import reasons
from judge.intake.code import Code, code_of, kinds_by_suffix, starters
from judge.intake.entries import MB, Allowance, read_entries
from judge.intake.names import common_length, decode_names, is_archive, safe_path, suffix
from judge.model import Source, SourceKind
from judge.text import printable

MAX_PROGRAM = 64 * MB
MAX_PROGRAM_FILES = 10_000

_TOO_LARGE = f"is larger than {MAX_PROGRAM // MB} MB"
_FLAWS = {reasons.LINK: "is a link or a special file", reasons.TOO_LARGE: _TOO_LARGE}


def read_source(path: Path, kinds: Sequence[SourceKind]) -> Source:
    """A file with the companions beside it that it names, or all of a folder or archive."""
    table = kinds_by_suffix(kinds)
    source = _read_tree(path, table) if path.is_dir() or is_archive(path.name) else _read_single(path, table)
    if not any(data.strip() for data in source.files.values()):
        raise InputError("{}: is empty", path)
    return source


def _read_single(path: Path, table: dict[str, SourceKind | None]) -> Source:
    companions = {end for end, kind in table.items() if kind is None}
    try:
        found = [_read_file(path)]
        # A link counts only if it leads to a header, so that it cannot bring in a private file.
        beside = {
            sibling.name.lower(): sibling
            for sibling in (path.parent.iterdir() if found[0].quoted_files else ())
            if suffix(sibling.name) in companions and sibling.name != path.name
            if sibling.is_file() and suffix(sibling.resolve().name) in companions
        }
        for file in found:
            found += [_read_file(beside.pop(name)) for name in sorted(file.quoted_files & beside.keys())]
    except OSError as error:
        raise InputError("{}: {}", error.filename or path, error.strerror) from None
    return Source({safe_path(file.parts): file.data for file in found}, safe_path(found[0].parts))


def _read_file(path: Path) -> Code:
    with path.open("rb") as stream:
        data = stream.read(MAX_PROGRAM + 1)
    if len(data) > MAX_PROGRAM:
        raise InputError("{}: {}", path, _TOO_LARGE)
    return Code((decode_names([path.name])[path.name],), data, None)


def _read_tree(path: Path, table: dict[str, SourceKind | None]) -> Source:
    allowance = Allowance(files=MAX_PROGRAM_FILES, kept=MAX_PROGRAM, unpacked=4 * MAX_PROGRAM)
    entries = read_entries(path, lambda _: MAX_PROGRAM, allowance, open_inner=False)
    for entry in entries:
        if entry.flaw:
            raise InputError(
                "{}: {} {}", path, printable(entry.path), _FLAWS.get(entry.flaw, "cannot be read")
            )
    files = {entry.parts: entry.data for entry in entries if entry.data is not None}
    if files and not path.is_dir():
        wrapper = common_length(min(files)[:-1], max(files)[:-1])
        files = {parts[wrapper:]: data for parts, data in files.items()}
    codes = [code for parts, data in files.items() if (code := code_of(parts, data, table))]
    return Source({safe_path(parts): data for parts, data in files.items()}, _entry_of(codes))


def _entry_of(codes: list[Code]) -> str:
    able = starters(codes)
    sources = [code for code in codes if code.kind]
    mains = [code for code in able or sources if code.stem.lower() in ("main", "__main__")]
    return next((safe_path(only[0].parts) for only in (able, mains, sources) if len(only) == 1), "")
