"""A folder of generated tests, which can be graded against like any problem."""

import json
import os
from pathlib import Path

from judge.model import Draw, Problem
from judge.problem.cases.maker import CaseMaker
from judge.support.errors import InputError
from judge.support.paths import bundled

MAX_COUNT = 500_000
MAX_QUERIES = 500_000  # in one file
MAX_TOTAL_QUERIES = 2_000_000


def generate_folder(maker: CaseMaker, out: Path, count: int, draw: Draw) -> None:
    """Writes nothing unless all that `out` already holds is what would be written anyway."""
    _check_size(count, draw.queries)
    files = {"judge.yaml": f"problem: {_name_of(maker.problem)}\n".encode()}
    for number, case in enumerate(maker.cases(draw, count), 1):
        stem = str(number).zfill(len(str(count)))
        files[f"{stem}.in"], files[f"{stem}.ans"] = case
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name in _already_written(out, files):
            del files[name]
        for name, content in files.items():
            with open(os.path.join(out, name), "wb") as stream:  # a Path for each file costs as much again
                stream.write(content)
    except OSError as error:
        cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError("{}: cannot write the tests: {}", out, cause) from error


def _check_size(count: int, queries: int | None) -> None:
    if not 1 <= count <= MAX_COUNT:
        raise InputError("the count must be from 1 to {}, not {}", f"{MAX_COUNT:,}", f"{count:,}")
    if queries is None:
        return
    if not 1 <= queries <= MAX_QUERIES:
        raise InputError("a file must have from 1 to {} queries, not {}", f"{MAX_QUERIES:,}", f"{queries:,}")
    if count * queries > MAX_TOTAL_QUERIES:
        raise InputError(
            "{} queries in all is past the limit of {}", f"{count * queries:,}", f"{MAX_TOTAL_QUERIES:,}"
        )


def _name_of(problem: Problem) -> str:
    folder = problem.folder.resolve()
    if folder.parent == bundled("problems"):
        return problem.id
    return json.dumps(str(folder), ensure_ascii=False)  # a JSON string is a YAML string


def _already_written(out: Path, files: dict[str, bytes]) -> list[str]:
    written = []
    for name in sorted(os.listdir(out)):
        if name.startswith("."):  # left by a file manager or version control, and never read as a test
            continue
        path = out / name
        plain = name in files and path.is_file() and not path.is_symlink()
        if plain and path.stat().st_size == 0:  # an interrupted run
            continue
        if not (plain and path.stat().st_size == len(files[name]) and path.read_bytes() == files[name]):
            raise InputError(
                "{}: holds {}, which this command would not write; use an empty folder", out, name
            )
        written.append(name)
    return written
