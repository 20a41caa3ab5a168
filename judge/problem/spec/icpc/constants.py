"""Puts the values of problem.yaml's constants in place of {{name}} in a package's programs."""

import re
import shutil
from pathlib import Path

from msgspec.structs import replace

from judge.model import Problem
from judge.problem.spec.fields import unsupported
from judge.problem.spec.tree import Tree, files_in, private_folder, subtree
from judge.support.errors import InputError
from judge.support.files import read_data
from judge.support.messages import Message

MAX_BYTES = 16 << 20  # of a file that is searched for constants


def with_constants(problem: Problem, constants: dict[str, str | dict[str, str]], tree: Tree) -> Problem:
    """Programs that use a constant are copied, and the copies take their place."""
    values = {}
    for name, constant in constants.items():
        variants = constant if isinstance(constant, dict) else {"value": constant}
        if "value" not in variants:
            raise InputError("{}: constants: {}: missing key value", problem.folder / "problem.yaml", name)
        values[f"{{{{{name}}}}}".encode()] = variants["value"].encode()
        values |= {f"{{{{{name}.{key}}}}}".encode(): value.encode() for key, value in variants.items()}
    use = re.compile(b"|".join(map(re.escape, values)))

    for file in files_in(subtree(tree, "data"), problem.folder / "data"):
        if file.suffix == ".yaml" and use.search(read_data(file, MAX_BYTES)):
            raise unsupported(
                file, Message("a constant in the settings of tests"), Message("write its value")
            )

    def substituted(program: Path) -> Path:
        parts = program.relative_to(problem.folder).parts
        files = files_in(subtree(tree, *parts), program) if program.is_dir() else [program]
        if not any(use.search(read_data(file, MAX_BYTES)) for file in files):
            return program
        home = private_folder()
        for file in files:
            copy = home / file.relative_to(program.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(use.sub(lambda match: values[match[0]], read_data(file)))
            shutil.copymode(file, copy)
        return home / program.name

    return replace(
        problem,
        checker=replace(problem.checker, programs=tuple(map(substituted, problem.checker.programs))),
        input_validators=tuple(map(substituted, problem.input_validators)),
        include=problem.include and substituted(problem.include),
        examples=tuple(replace(example, path=substituted(example.path)) for example in problem.examples),
    )
