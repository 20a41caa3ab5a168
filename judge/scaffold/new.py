"""Starts a new problem from the one in template/."""

import re
import uuid
from pathlib import Path

from msgspec.structs import replace

from judge.cases import CaseMaker, write_recipe
from judge.errors import InputError
from judge.files import read_tree, write_whole
from judge.spec import load_recipe

_TEMPLATE = Path(__file__).with_name("template")


def new_problem(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("{}: already exists and is not an empty folder", folder)
    files = read_tree(_TEMPLATE)
    files["problem.yaml"] = re.sub(rb"(?m)^uuid: .*", f"uuid: {uuid.uuid4()}".encode(), files["problem.yaml"])
    for name, content in files.items():
        write_whole(folder / name, content)
    problem = replace(load_recipe(str(folder.absolute())), trusts_reference=True)  # it is the judge's own
    write_recipe(CaseMaker(problem), folder / "data")
