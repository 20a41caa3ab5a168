"""One program, from a path that a user or a problem names."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from judge.archives import ArchiveError, Member, open_members
from judge.errors import InputError
from judge.filenames import (
    common_length,
    decode_names,
    decode_paths,
    is_archive,
    is_ignored,
    leaves_its_archive,
    safe_path,
    suffix,
)
from judge.files import MB
from judge.model import Source, SourceKind
from judge.sources.code import Code, kinds_by_suffix
from judge.sources.entry import entry_of
from judge.text import file_name, printable

MAX_PROGRAM = 64 * MB
MAX_PROGRAM_FILES = 10_000


def read_source(path: Path, kinds: Sequence[SourceKind]) -> Source:
    """A file with the companions beside it that it names, or all of a folder or archive."""
    if path.is_dir() or is_archive(path.name):
        files = _read_tree(path)
        source = Source(files, entry_of(files, kinds))
    else:
        source = _read_single(path, kinds_by_suffix(kinds))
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
        raise _too_large(path)
    return Code((decode_names([path.name])[path.name],), data, None)


def _read_tree(path: Path) -> dict[str, bytes]:
    try:
        with open_members(path) as members:
            found = dict(_contents(path, members))
    except ArchiveError as error:
        raise InputError("{}: {}", path, error) from None
    paths = decode_paths(found, in_archive=not path.is_dir())
    files = {paths[name]: data for name, data in found.items() if paths[name]}
    wrapper = common_length(min(files)[:-1], max(files)[:-1]) if files and not path.is_dir() else 0
    return {safe_path(parts[wrapper:]): files[parts] for parts in sorted(files)}


def _contents(path: Path, members: Iterable[Member]) -> Iterator[tuple[str, bytes]]:
    size = 0
    for count, member in enumerate(members, 1):
        is_wanted = member.type != "folder" and not any(map(is_ignored, member.name.split("/")))
        size += member.size if is_wanted else member.passed
        name = file_name(member.name)
        if count > MAX_PROGRAM_FILES:
            raise InputError("{}: more than {} files", path, f"{MAX_PROGRAM_FILES:,}")
        if size > MAX_PROGRAM:
            raise _too_large(path)
        if leaves_its_archive(member.name):
            raise InputError("{}: the entry {} leads out of the archive", path, repr(name))
        if is_wanted and member.type == "link":
            raise InputError("{}: {} is a link or a special file", path, printable(name))
        if is_wanted and member.type == "unreadable":
            raise InputError("{}: {} cannot be read", path, printable(name))
        if is_wanted:
            yield member.name, member.read()


def _too_large(path: Path) -> InputError:
    return InputError("{}: is larger than {} MB", path, MAX_PROGRAM // MB)
