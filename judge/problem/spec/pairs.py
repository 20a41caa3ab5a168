"""Pairs the inputs in a folder with their answers, by their names."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from judge.model import UNANSWERED
from judge.problem.spec.tree import MAX_FILES, is_clutter
from judge.support.errors import InputError
from judge.support.files import Data

# Each way of naming a test. What is not the role, in or out, is the test's name.
_NAMINGS = [
    re.compile(r"(?P<stem>.+)\.(?P<role>in|out|ans)(?:\.txt)?", re.I),  # sum1.in
    re.compile(r"(?P<stem>.*?)(?P<role>in|out)put(?P<number>[-_]?\d+)\.txt", re.I),  # input1.txt
    re.compile(r"(?P<stem>.+)\.(?P<role>in|out?)(?P<number>\d+)", re.I),  # sum.in1
]
_DIGITS = re.compile(r"([0-9]+)")


class FilePair(NamedTuple):
    name: str
    input: Path
    answer: Data


def file_names(folder: Path) -> list[str]:
    names = [name for name in os.listdir(folder) if not is_clutter(name)]
    if len(names) > MAX_FILES:
        raise InputError("{}: more than {} files", folder, f"{MAX_FILES:,}")
    return names


def name_and_role(file_name: str) -> tuple[str, str]:
    """("sum1", "in") for sum1.in. The role is empty for a file that is no part of a test."""
    for naming in _NAMINGS:
        if match := naming.fullmatch(file_name):
            number = match["number"] if match.lastgroup == "number" else ""
            return match["stem"] + number, match["role"].lower()
    return file_name, ""


def find_pairs(folder: Path) -> list[FilePair]:
    """In natural order: 2 comes before 10."""
    inputs: dict[str, tuple[str, str]] = {}
    answers: dict[str, list[str]] = {}
    for file in sorted(file_names(folder)):
        name, role = name_and_role(file)
        key = name.lower().replace("output", "input")
        if role == "in":
            if key in inputs:
                raise InputError("{}: {} and {} are inputs of the same test", folder, inputs[key][1], file)
            inputs[key] = name, file
        elif role:
            answers.setdefault(key, []).append(file)
    if not inputs:
        for name in numbered_tests(file_names(folder)):
            inputs[name] = name, name
            answers[name] = [f"{name}.a"] if os.path.exists(folder / f"{name}.a") else []
    for _, file in inputs.values():
        if not os.path.isfile(os.path.join(folder, file)):
            raise InputError("{}: not a file", folder / file)
    # A stray X.out is no sign of a lost test: compilers and trial runs leave them.
    for key in sorted(answers.keys() - inputs.keys()):
        if name_and_role(answers[key][0])[1] == "ans":
            raise InputError("{}: has no .in file beside it", folder / answers[key][0])
    return [
        FilePair(inputs[key][0], folder / inputs[key][1], _answer(folder, answers.get(key, [])))
        for key in sorted(inputs, key=natural_order)
    ]


def numbered_tests(names: list[str]) -> list[str]:
    """The inputs among files named as Polygon does: 01, with the answer 01.a."""
    numbers = [name for name in names if name.isdecimal()]
    return numbers if {f"{name}.a" for name in numbers}.intersection(names) else []


def natural_order(name: str) -> list[str | int]:
    return [int(part) if index % 2 else part for index, part in enumerate(_DIGITS.split(name))]


def _answer(folder: Path, candidates: list[str]) -> Data:
    if not candidates:
        return UNANSWERED
    # Where there are both, X.out is what some program printed, and X.ans is what it should have.
    return folder / min(candidates, key=lambda file: name_and_role(file)[1] != "ans")
