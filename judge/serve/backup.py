"""`judge backup`: one archive of a folder, which may be being served."""

import os
import sqlite3
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from judge.course.course import COURSE
from judge.course.record.database import ACCOUNTS, RECORD, failure
from judge.support.errors import InputError
from judge.support.files import replacing

_PASSING = (".partial", "-journal", "lock")


def back_up(folder: Path, archive: Path) -> None:
    if not any((folder / name).exists() for name in (COURSE, RECORD)):
        raise InputError("{}: is neither a course nor an assignment", folder)
    if not archive.name.lower().endswith((".zip", ".tar", ".tar.gz", ".tgz")):
        raise InputError("{}: the name must end in .zip, .tar.gz or .tar", archive)
    files = [
        each for each in sorted(folder.rglob("*")) if each.is_file() and each.resolve() != archive.resolve()
    ]
    files = [each for each in files if not each.name.endswith(_PASSING) or "editions" in each.parts]
    with replacing(archive) as stream, _adder(stream, archive.name.lower()) as add:
        os.chmod(stream.name, 0o600)
        for file in files:
            with _at_rest(file) as whole:
                add(whole, file.relative_to(folder).as_posix())


@contextmanager
def _adder(stream: BinaryIO, name: str) -> Iterator[Callable[[Path, str], None]]:
    if name.endswith(".zip"):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            yield zipped.write
    else:
        with tarfile.open(
            fileobj=stream, mode="w" if name.endswith(".tar") else "w:gz", dereference=True
        ) as tar:
            yield tar.add


@contextmanager
def _at_rest(file: Path) -> Iterator[Path]:
    if file.name not in (RECORD, ACCOUNTS):
        yield file
        return
    with tempfile.NamedTemporaryFile() as copied:
        try:
            with (
                closing(sqlite3.connect(file, timeout=30)) as live,
                closing(sqlite3.connect(copied.name)) as copy,
            ):
                live.backup(copy)
        except sqlite3.Error as error:
            raise failure(error, file) from None
        yield Path(copied.name)
