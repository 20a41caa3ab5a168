"""Reading test data, and writing files that are whole or absent."""

import codecs
import io
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from judge.support.errors import InputError

# A test's input or answer: a file, which may be too big to hold, or bytes that were just generated.
Data = Path | bytes

MB = 2**20
_BLOCK_BYTES = 1 << 16
_NEVER_IN_TEXT = bytes([*range(7), *range(14, 26), *range(28, 32)])  # Ctrl-Z and escape do occur


def open_data(data: Data) -> io.BytesIO | io.FileIO:
    return io.BytesIO(data) if isinstance(data, bytes) else io.FileIO(data)


def cleaned_blocks(data: Data) -> Iterator[bytes]:
    """A test file as a program expects it: no byte-order mark, and LF line ends. Binary data stays."""
    with open_data(data) as stream:
        block = stream.read(_BLOCK_BYTES)
        is_text = not is_binary(block)
        block = block.removeprefix(codecs.BOM_UTF8) if is_text else block
        while block:
            if is_text and b"\r" in block:
                block = (block + stream.read(block.endswith(b"\r"))).replace(b"\r\n", b"\n")
            yield block
            block = stream.read(_BLOCK_BYTES)


def is_binary(start: bytes) -> bool:
    return len(start.translate(None, _NEVER_IN_TEXT)) < len(start)


def read_data(data: Data, limit: int = -1) -> bytes:
    with open_data(data) as stream:
        return stream.read(limit)


def read_limited(path: Path, max_bytes: int) -> bytes:
    """The whole of a file that a user gave, or an InputError that names it."""
    try:
        with path.open("rb") as stream:
            content = stream.read(max_bytes + 1)
    except OSError as error:
        raise InputError("{}: {}", path, error.strerror) from None
    if len(content) > max_bytes:
        raise InputError("{}: larger than {} MB", path, max_bytes / MB)
    return content


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yields a stream that becomes `path` only once it is completely written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.parent / f".{os.getpid()}-{threading.get_ident()}.partial"
    try:
        with partial.open("wb") as stream:
            yield stream
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


def read_tree(path: Path) -> dict[str, bytes]:
    """A folder's files by relative POSIX name, or the one file that `path` is."""
    if not path.is_dir():
        return {path.name: path.read_bytes()}
    files = (each for each in sorted(path.rglob("*")) if each.is_file() and "__pycache__" not in each.parts)
    return {each.relative_to(path).as_posix(): each.read_bytes() for each in files}
