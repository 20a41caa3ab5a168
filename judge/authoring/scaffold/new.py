"""Starts a new problem from the one in template/, or an exercise from one in kinds/."""

import re
import uuid
from pathlib import Path

from msgspec.structs import replace

from judge.problem.cases import CaseMaker, write_recipe
from judge.problem.spec import load_recipe
from judge.program.languages import Languages
from judge.support.errors import InputError
from judge.support.files import read_tree, write_whole

_TEMPLATE = Path(__file__).with_name("template")
_KINDS = Path(__file__).with_name("kinds")  # a folder for each language, beside the files that they share


def new_problem(folder: Path) -> None:
    files = read_tree(_TEMPLATE)
    files["problem.yaml"] = re.sub(rb"(?m)^uuid: .*", f"uuid: {uuid.uuid4()}".encode(), files["problem.yaml"])
    _write(files, folder)
    problem = replace(load_recipe(str(folder.absolute())), trusts_reference=True)  # it is the judge's own
    write_recipe(CaseMaker(problem), folder / "data")


def new_exercise(folder: Path, kind: str, language: str) -> None:
    key, templates = Languages().named(language).key, _KINDS / kind
    offered = sorted(each.name for each in templates.iterdir() if each.is_dir())
    if key not in offered:
        raise InputError("--kind {} has no example in {}; choose from {}", kind, language, ", ".join(offered))
    shared = {name: content for name, content in read_tree(templates).items() if "/" not in name}
    _write(shared | read_tree(templates / key), folder)


def _write(files: dict[str, bytes], folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("{}: already exists and is not an empty folder", folder)
    for name, content in files.items():
        write_whole(folder / name, content)
