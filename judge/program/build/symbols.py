"""The names that object files and static libraries define and need, read from their own tables."""

import struct
from collections.abc import Iterable
from pathlib import Path

from judge.model import Record

_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_SECTION = struct.Struct("<4xI16xQQI20x")  # type, offset, size, linked section
_SYMBOL = struct.Struct("<IBxH16x")  # name, binding and type, section
_SYMBOL_TABLE = 2
_LOCAL, _WEAK = 0, 2
_ARCHIVE_WITH_INDEX = b"!<arch>\n/ "


class Symbols(Record, frozen=True):
    defined: frozenset[str]
    needed: frozenset[str]  # used, and left to a library or another object
    optional: frozenset[str]  # those of `needed` that are null if nothing brings them in


def symbols_of(objects: Iterable[bytes]) -> Symbols | None:
    """Of the objects taken together. None if one is in a format that is not read here."""
    defined, used, optional = set(), set(), set()
    for data in objects:
        if not data.startswith(_ELF_64_LITTLE_ENDIAN):
            return None
        start, count = struct.unpack_from("<Q12xH", data, 40)
        if not count:  # more sections than the field holds
            return None
        sections = [_SECTION.unpack_from(data, start + index * _SECTION.size) for index in range(count)]
        for kind, offset, size, linked in sections:
            if kind != _SYMBOL_TABLE:
                continue
            names = sections[linked][1]
            for at, info, section in _SYMBOL.iter_unpack(data[offset : offset + size]):
                if info >> 4 == _LOCAL:
                    continue
                name = data[names + at : data.index(0, names + at)].decode("latin-1")
                if section:
                    defined.add(name)
                else:
                    used.add(name)
                    if info >> 4 == _WEAK:
                        optional.add(name)
    return Symbols(frozenset(defined), frozenset(used - defined), frozenset(optional - defined))


def defined_in_archive(path: Path) -> list[str]:
    """Empty for a linker script that is named like an archive, as libm.a is."""
    with path.open("rb") as file:
        header = file.read(68)
        if not header.startswith(_ARCHIVE_WITH_INDEX):
            return []
        index = file.read(int(header[56:66]))
    count = int.from_bytes(index[:4], "big")
    return index[4 + 4 * count :].decode("latin-1").split("\0")[:count]
