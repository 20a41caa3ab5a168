"""A problem packed to travel to a machine that shares no disk with this one."""

import io
import pickle
from pathlib import Path

from msgspec.structs import replace

from judge.model import Problem, Record
from judge.problem.keys import with_headers
from judge.support.files import read_tree, write_whole
from judge.support.paths import bundled


class PackedProblem(Record, frozen=True):
    problem: bytes  # pickled, with each path as text
    paths: frozenset[Path]  # what the problem needs of this machine's disk


def pack(problem: Problem) -> PackedProblem:
    programs = [*problem.checker.programs, *(each.path for each in problem.solutions), problem.generator]
    paths = set(with_headers(list(filter(None, programs))))

    class Packer(pickle.Pickler):
        def persistent_id(self, value: object) -> tuple[str, str] | None:
            if not isinstance(value, Path):
                return None
            if value.parent == bundled("reference"):
                return "reference", value.name
            if value is not problem.folder:
                paths.add(value)
            return "file", _inside(value)

    examples = problem.examples if problem.derive_time_limit else ()
    packed = io.BytesIO()
    Packer(packed).dump(replace(problem, examples=examples, input_validators=(), recipe={}))
    return PackedProblem(packed.getvalue(), frozenset(paths))


def files_of(path: Path) -> dict[str, bytes]:
    folder = _inside(path if path.is_dir() else path.parent)
    return {f"{folder}/{name}": content for name, content in read_tree(path).items()}


def store_files(files: dict[str, bytes], root: Path) -> None:
    for name, content in files.items():
        write_whole(root / name, content)


def unpack(problem: bytes, root: Path) -> Problem:
    class Unpacker(pickle.Unpickler):
        def persistent_load(self, value: tuple[str, str]) -> Path:
            return (bundled("reference") if value[0] == "reference" else root) / value[1]

    unpacked: Problem = Unpacker(io.BytesIO(problem)).load()
    return unpacked


def _inside(path: Path) -> str:
    """A relative name that keeps neighbours together and cannot climb."""
    return "/".join("up" if part == ".." else part for part in path.absolute().parts[1:])
