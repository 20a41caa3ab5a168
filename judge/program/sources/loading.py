"""One program, from a path that a user or a problem names."""

from collections.abc import Sequence
from pathlib import Path

from judge.model import Source, SourceKind
from judge.program.sources.code import Code, Kinds, kinds_by_suffix
from judge.program.sources.entry import entry_of
from judge.program.sources.unwrapping import unwrapped
from judge.support.errors import InputError
from judge.support.filenames import (
    decode_names,
    is_archive,
    safe_path,
    suffix,
)
from judge.support.files import MB, read_limited
from judge.support.text import common_length, printable

MAX_PROGRAM = 64 * MB
MAX_PROGRAM_FILES = 50_000


def read_source(path: Path, kinds: Sequence[SourceKind]) -> Source:
    """A file with the companions beside it that it names, or all of a folder or archive."""
    table = kinds_by_suffix(kinds)
    if path.is_dir() or is_archive(path.name):
        files = _read_tree(path)
        if not entry_of(files, kinds):
            files = dict(unwrapped(name, data, table) or (name, data) for name, data in files.items())
        source = Source(files, entry_of(files, kinds))
    else:
        source = _read_single(path, table)
    if not any(data.strip() for data in source.files.values()):
        raise InputError("{}: is empty", path)
    return source


def _read_single(path: Path, table: Kinds) -> Source:
    companions = {end for end, kind in table.items() if kind is None}
    try:
        found = [_read_file(path, table)]
        # A link counts only if it leads to a header, so that it cannot bring in a private file.
        beside = {
            sibling.name.lower(): sibling
            for sibling in (path.parent.iterdir() if found[0].quoted_files else ())
            if suffix(sibling.name) in companions and sibling.name != path.name
            if sibling.is_file() and suffix(sibling.resolve().name) in companions
        }
        for file in found:
            found += [
                _read_file(beside.pop(name), table) for name in sorted(file.quoted_files & beside.keys())
            ]
    except OSError as error:
        raise InputError("{}: {}", error.filename or path, error.strerror) from None
    return Source({safe_path(file.parts): file.data for file in found}, safe_path(found[0].parts))


def _read_file(path: Path, table: Kinds) -> Code:
    data = read_limited(path, MAX_PROGRAM)
    name = decode_names([path.name])[path.name]
    name, data = unwrapped(name, data, table) or (name, data)
    return Code((name,), data, None)


def _read_tree(path: Path) -> dict[str, bytes]:
    from judge.support.archives import Quota, open_path, without_clutter

    with open_path(path, Quota(MAX_PROGRAM_FILES, unpacked=4 * MAX_PROGRAM)) as members:
        members = [member for member in without_clutter(members)[0] if member.type != "folder"]
        for member in members:
            name = printable("/".join(member.parts))
            if member.type == "link":
                raise InputError("{}: {} is a link or a special file", path, name)
            if member.type == "unreadable":
                raise InputError("{}: {} cannot be read", path, name)
        if sum(member.size for member in members) > MAX_PROGRAM:
            raise InputError("{}: is larger than {} MB", path, MAX_PROGRAM // MB)
        files: dict[tuple[str, ...], bytes] = {}
        for member in members:
            if member.parts in files:
                raise InputError("{}: the entry {} appears twice", path, repr("/".join(member.parts)))
            files[member.parts] = member.read()
    wrapper = common_length(min(files)[:-1], max(files)[:-1]) if files and not path.is_dir() else 0
    return {safe_path(parts[wrapper:]): files[parts] for parts in sorted(files)}
