"""What is costly to make again, kept by content. A missing, damaged or unwritable cache only costs time."""

import hashlib
import os
import shutil
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from judge.support.files import replacing, write_whole
from judge.support.messages import Message, decode_hook, to_data
from judge.support.paths import PACKAGE

T = TypeVar("T")

SIZE_LIMIT = 1 << 30


def cache_folder() -> Path:
    return Path(os.environ.get("JUDGE_CACHE_DIR") or user_cache_path("classjudge")).absolute()


def digest(*parts: object) -> str:
    """A key for the parts: plain data, records and paths."""
    return hashlib.sha256(msgspec.msgpack.encode(parts, enc_hook=_plain, order="deterministic")).hexdigest()[
        :32
    ]


def _plain(part: Path | Message) -> object:
    return to_data(part) if isinstance(part, Message) else os.fsencode(part)


@cache
def own_code() -> str:
    """A key for the judge's own code, which can change while its version does not."""
    code = hashlib.sha256()
    for folder, folders, names in os.walk(PACKAGE):  # every run does this, and pathlib is slow
        folders[:] = sorted(set(folders) - {"bundled", "__pycache__"})
        for name in sorted(names):
            if name.endswith((".py", ".yaml", ".java", ".c")):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:
                    code.update(file.read())
    return code.hexdigest()


class Cache:
    def __init__(self, size_limit: int = SIZE_LIMIT) -> None:
        self._folder = cache_folder() / "entries"
        self._size_limit = size_limit
        self._added = 0

    def get(self, key: str, kind: type[T]) -> T | None:
        with suppress(OSError, msgspec.DecodeError):
            stored = memoryview(self._used(key).read_bytes())
            if stored[:4] == self._checksum(key, stored[4:]):
                return msgspec.msgpack.decode(stored[4:], type=kind, dec_hook=decode_hook)
        return None

    def put(self, key: str, value: object) -> None:
        encoded = msgspec.msgpack.encode(value, enc_hook=to_data)
        with suppress(OSError):
            write_whole(self._writable(key), self._checksum(key, encoded) + encoded)
        self._grew(len(encoded))

    def get_file(self, key: str, target: Path) -> bool:
        """For files too big to checksum at each use: any write since `put_file` shows in their stamp."""
        with suppress(OSError):
            stored = self._used(key + "-file")
            if self.get(key, tuple[int, int]) == _stamp(stored):
                try:
                    target.hardlink_to(stored)
                except OSError:  # on another file system
                    with stored.open("rb") as original, replacing(target) as copy:
                        shutil.copyfileobj(original, copy, 1 << 20)
                return True
        return False

    def put_file(self, key: str, source: Path) -> None:
        with suppress(OSError):
            stored = self._writable(key + "-file")
            with source.open("rb") as original, replacing(stored) as copy:
                shutil.copyfileobj(original, copy, 1 << 20)
            self.put(key, _stamp(stored))
            self._grew(stored.stat().st_size)

    def trim(self) -> None:
        """Drops the entries that were used longest ago, until the rest fit."""
        if not self._added:
            return
        self._added = 0
        entries = []
        for path in self._folder.glob("*"):
            with suppress(OSError):
                facts = path.stat()
                entries.append((facts.st_atime_ns, facts.st_size, path))
        room = self._size_limit
        for _, size, path in sorted(entries, reverse=True):
            room -= size
            if room < 0:
                with suppress(OSError):
                    path.unlink()

    def _grew(self, size: int) -> None:
        self._added += size
        if self._added > self._size_limit // 10:
            self.trim()

    def _writable(self, key: str) -> Path:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)  # it holds students' programs
        return self._folder / key

    def _used(self, key: str) -> Path:
        path = self._folder / key
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
        return path

    @staticmethod
    def _checksum(key: str, encoded: bytes | memoryview) -> bytes:
        return zlib.crc32(encoded, zlib.crc32((own_code() + key).encode())).to_bytes(4, "big")


def _stamp(path: Path) -> tuple[int, int]:
    facts = path.stat()
    return facts.st_size, facts.st_mtime_ns
