"""Starts a new problem from the one in template/."""

import re
import uuid
from pathlib import Path

from judge.cases import write_recipe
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
    write_recipe(load_recipe(str(folder.absolute())), folder / "data")
