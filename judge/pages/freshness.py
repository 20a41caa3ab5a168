"""Telling whether a page on disk is still right, by a key in its head."""

import hashlib
from pathlib import Path

import msgspec

from judge.model import Results
from judge.support.files import read_data
from judge.support.paths import PACKAGE

_OUR_MARK = b'<meta name="generator" content="judge">'
_HEAD_BYTES = 400  # enough to hold that mark and the key


def common_key(results: Results) -> bytes:
    """Of what every page is made from."""
    common = hashlib.sha256(msgspec.msgpack.encode((results.title, results.problems, results.settings)))
    for path in sorted([*(PACKAGE / "pages").rglob("*"), *(PACKAGE / "support/messages").iterdir()]):
        if path.suffix in (".py", ".html", ".css", ".js", ".po"):
            common.update(path.read_bytes())
    return common.digest()


def carries(page: Path, key: str) -> bool:
    return key.encode() in _head(page)


def remove_stale(folder: Path, wanted: set[str]) -> None:
    """Only pages that the judge wrote."""
    for path in list(folder.glob("*.html")):
        if path.name not in wanted and _OUR_MARK in _head(path):
            path.unlink()


def _head(path: Path) -> bytes:
    return read_data(path, _HEAD_BYTES) if path.is_file() else b""
