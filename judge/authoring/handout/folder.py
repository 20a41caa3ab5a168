"""The handout's folder. Only what an earlier handout wrote there, and nobody has changed, is replaced."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from judge.problem.spec.tree import is_clutter
from judge.support.errors import InputError
from judge.support.files import Data, read_data, write_whole

_RECORD = ".handout.json"  # each file's checksum


def write_folder(out: Path, files: dict[str, Data]) -> None:
    if out.exists() and not out.is_dir():
        raise InputError("{}: already exists and is not an empty folder", out)
    sums = {name: _checksum(data) for name, data in files.items()}
    earlier, present = _earlier(out), list(_names(out))
    for name in present:
        path = out / name
        if (
            path.is_symlink()
            or not path.is_file()
            or _checksum(path) not in (earlier.get(name), sums.get(name))
        ):
            raise InputError(
                "{}: holds {}, which this command would not write; use an empty folder", out, name
            )
    for name in present:
        (out / name).unlink()
        with suppress(OSError):  # the folders that are left empty
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()
    write_whole(out / _RECORD, msgspec.json.encode({ascii(name): each for name, each in sums.items()}))
    for name, data in files.items():
        write_whole(out / name, read_data(data))
        if isinstance(data, Path) and os.access(data, os.X_OK):
            (out / name).chmod(0o755)


def _earlier(out: Path) -> dict[str, str]:
    try:
        sums = msgspec.json.decode((out / _RECORD).read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        return {}
    return {name: sums[ascii(name)] for name in _names(out) if ascii(name) in sums}


def _names(folder: Path, prefix: str = "") -> Iterator[str]:
    """Without what file managers and version control leave."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if is_clutter(path.name):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _names(path, f"{prefix}{path.name}/")
        else:
            yield prefix + path.name


def _checksum(data: Data) -> str:
    return hashlib.sha256(read_data(data)).hexdigest()
