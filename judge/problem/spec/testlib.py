"""Checkers written with testlib, which most sites supply themselves and so leave out of their packages."""

import os
import shutil
from pathlib import Path

from judge.model import Checker
from judge.problem.spec.fields import unsupported
from judge.problem.spec.tree import private_folder
from judge.program.syntax.c import headers_in, with_headers
from judge.support.errors import InputError
from judge.support.files import MB, read_limited
from judge.support.messages import Message

HEADER = "testlib.h"
# testlib's standard checkers that decide as the judge's own comparison does with these flags.
EQUIVALENT_FLAGS = {
    "wcmp": ("case_sensitive",),
    "ncmp": ("case_sensitive",),
    "lcmp": ("case_sensitive", "line_break_sensitive"),
    "nyesno": (),
}

_SOURCE = "https://github.com/MikeMirzayanov/testlib"


def checker_code(source: Path) -> bytes:
    return read_limited(source, 64 * MB)


def testlib_checker(source: Path) -> Checker:
    """Checked here, as a checker of another kind might exit with 0 whatever it is shown."""
    if not source.is_file() or b"testlib" not in checker_code(source):
        raise unsupported(source, Message("a checker that does not use testlib"))
    if source.suffix.lower() in (".pas", ".dpr", ".java"):
        raise unsupported(source, Message("a testlib checker that is not in C++"))
    return Checker("testlib", (with_header(source),))


def includes_header(source: Path) -> bool:
    return any(map(_is_testlib, headers_in(checker_code(source).decode(errors="replace"))))


def _is_testlib(header: str) -> bool:
    return header.rpartition("/")[2] == HEADER


def with_header(source: Path) -> Path:
    """The source itself if it lacks nothing, else a copy that has testlib.h beside it."""
    code, own = checker_code(source).decode(errors="surrogateescape"), source.with_name(HEADER)
    plain = with_headers(code, lambda header: f'"{HEADER}"' if _is_testlib(header[1:-1]) else header)
    if HEADER not in headers_in(plain) or (own.is_file() and plain == code):
        return source
    headers = {
        each.name: each for each in source.parent.glob("*.h*") if each.is_file() and not each.is_symlink()
    }
    headers[HEADER] = headers.get(HEADER) or from_testlib(HEADER, source)
    home = private_folder()
    for name, header in headers.items():
        shutil.copyfile(header, home / name)
    (home / source.name).write_bytes(plain.encode(errors="surrogateescape"))
    return home / source.name


def from_testlib(name: str, needed_by: Path) -> Path:
    """A file of the user's own copy of testlib."""
    from platformdirs import user_config_path

    folder = Path(os.environ.get("JUDGE_TESTLIB") or user_config_path("classjudge") / "testlib")
    file = (folder.parent if folder.is_file() else folder) / name
    if not os.path.isfile(file):
        raise InputError(
            "{}: needs a copy of {}. Get it from {} and save it as {}, where every problem will find it; "
            "or set JUDGE_TESTLIB to a folder that holds it",
            needed_by,
            name,
            _SOURCE,
            file,
        )
    return file
