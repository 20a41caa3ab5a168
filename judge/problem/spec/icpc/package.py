"""Puts a package's parts together."""

import re
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from judge.model import Checker, Group, Problem
from judge.model.problem import tests_of
from judge.problem.spec.assemble import room_for_answers
from judge.problem.spec.fields import Seconds, unsupported, words
from judge.problem.spec.icpc.constants import with_constants
from judge.problem.spec.icpc.data import Folder
from judge.problem.spec.icpc.groups import modern_root
from judge.problem.spec.icpc.legacy_groups import has_legacy_settings, legacy_root
from judge.problem.spec.icpc.metadata import Metadata, read_metadata
from judge.problem.spec.icpc.submissions import read_examples
from judge.problem.spec.tree import Tree, is_note, scan, subtree
from judge.support.errors import InputError
from judge.support.files import read_data
from judge.support.messages import Message
from judge.support.text import decode
from judge.support.validation import validated

_INPUT_VALIDATORS = ("input_validators", "input_format_validators")


def is_package(folder: Path) -> bool:
    return (folder / "problem.yaml").is_file() or (folder / "data" / "secret").is_dir()


def without_tests(folder: Path) -> Problem:
    """What its solutions need to answer tests that are not written yet."""
    tree, metadata, root = scan(folder), read_metadata(folder), Group("", ())
    accepted: Tree = {"accepted": subtree(tree, "submissions", "accepted")}
    problem = Problem(
        *(folder.name, folder, {}, metadata.as_limits(), root, _checker(metadata, folder, tree)),
        include=folder / "include" if subtree(tree, "include") else None,
        examples=read_examples(folder / "submissions", accepted, root, metadata.is_legacy),
        writes_files=metadata.allow_file_writing,
    )
    return with_constants(problem, metadata.constants, tree) if metadata.constants else problem


def load_package(folder: Path) -> Problem:
    tree = scan(folder)
    metadata = read_metadata(folder)
    if subtree(tree, "static_validator"):
        raise unsupported(folder / "static_validator", Message("a static validator"))
    checker = _checker(metadata, folder, tree)

    data = Folder(folder / "data", "", subtree(tree, "data"))
    is_scored = "scoring" in metadata.traits
    credit: Literal["bounded", "open", "none"]
    if metadata.is_legacy or has_legacy_settings(data):
        credit = "open" if is_scored and "score" in metadata.traits else "none"
        root = legacy_root(data, words(metadata.validator_flags), is_scored, credit == "open")
    else:
        credit = "bounded" if is_scored else "none"
        root = modern_root(data, words(metadata.validator_flags), is_scored)
    tests = tests_of(root)
    if all(test.sample for test in tests):
        raise InputError("{}: holds no tests", data.path / "secret")
    if not root.max_score:
        raise InputError("{}: no test is worth any points", data.path)

    limits = metadata.as_limits()
    time_limit = metadata.limits.time_limit or _time_limit_beside(folder)
    output_limit = metadata.limits.output or room_for_answers(tests, limits.output_mb)
    problem = Problem(
        folder.name,
        folder,
        metadata.titles(folder.name),
        replace(limits, time_s=time_limit or limits.time_s, output_mb=output_limit),
        root,
        checker,
        derive_time_limit=not time_limit,
        include=folder / "include" if subtree(tree, "include") else None,
        input_validators=tuple(path for name in _INPUT_VALIDATORS for path in _programs(folder, tree, name)),
        examples=read_examples(
            folder / "submissions", subtree(tree, "submissions"), root, metadata.is_legacy
        ),
        timing=metadata.timing(),
        languages=tuple(language for language in words(metadata.languages) if language != "all"),
        partial_credit=credit,
        writes_files=metadata.allow_file_writing,
    )
    return with_constants(problem, metadata.constants, tree) if metadata.constants else problem


def _programs(folder: Path, tree: Tree, name: str) -> list[Path]:
    return [folder / name / program for program in subtree(tree, name) if not is_note(program)]


def _checker(metadata: Metadata, folder: Path, tree: Tree) -> Checker:
    programs = _programs(folder, tree, "output_validator")
    # The folder is itself the program, but drafts of the format kept the program in a folder within it.
    if programs and not (len(programs) == 1 and programs[0].is_dir()):
        programs = [folder / "output_validator"]
    programs = programs or _programs(folder, tree, "output_validators")
    traits, file = metadata.traits, folder / "problem.yaml"
    if not programs and traits & {"custom", "interactive"}:
        raise InputError("{}: asks for an output validator, but the package has none", file)
    if programs and metadata.is_legacy and "custom" not in traits:
        raise InputError("{}: the package has an output validator, so say `validation: custom`", file)
    if len(programs) > 1 and "interactive" in traits:
        raise InputError("{}: an interactive problem has one output validator, not {}", file, len(programs))
    return Checker("kattis", tuple(programs), "interactive" in traits) if programs else Checker()


def _time_limit_beside(folder: Path) -> float | None:
    """The legacy format has no key for it, so DOMjudge and BAPCtools keep it in files of their own."""
    patterns = {".timelimit": r"\A\s*(\S+)", "domjudge-problem.ini": r"""^ *timelimit *= *['"]?([^'"\s]+)"""}
    for name, pattern in patterns.items():
        file = folder / name
        if file.is_file() and (match := re.search(pattern, decode(read_data(file, 1 << 16)), re.M)):
            return float(validated(match[1], Seconds, str(file)))
    return None
