"""The steps that the layouts share on the way to a Problem."""

import math
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from judge.model import Checker, Group, Limits, Problem, Record, Test
from judge.model.problem import tests_of
from judge.problem.spec.fields import unsupported
from judge.problem.spec.judge_yaml import FILE_NAME
from judge.support.errors import InputError
from judge.support.messages import Message

DEFAULT_LIMITS = Limits(time_s=1, memory_mb=256)


class LeftOut(Record, frozen=True):
    """A kind of task that the judge cannot grade. The other tasks of its contest still can be."""

    why: Message


def assemble(
    folder: Path, root: Group, checker: Checker, time_s: float | None = None, memory_mb: float | None = None
) -> Problem:
    """A problem that is named after its folder."""
    if not root.max_score:
        raise InputError("{}: no test is worth any points", folder)
    limits = Limits(
        time_s or DEFAULT_LIMITS.time_s,
        memory_mb or DEFAULT_LIMITS.memory_mb,
        room_for_answers(tests_of(root), DEFAULT_LIMITS.output_mb),
    )
    return Problem(folder.name, folder, {"en": folder.name}, limits, root, checker)


def room_for_answers(tests: Iterable[Test], least_mb: float) -> float:
    """An output limit that no right program can run into."""
    largest = 0
    for test in tests:
        if isinstance(test.answer, Path):
            status = os.stat(test.answer)
            if not stat.S_ISREG(status.st_mode):
                raise InputError("{}: not a file", test.answer)
            largest = max(largest, status.st_size)
        else:
            largest = max(largest, len(test.answer))
    return max(least_mb, math.ceil(2 * largest / (1 << 20)))


def one_limit(values: Iterable[float], override: float | None, file: Path, key: str) -> float | None:
    """The limit that all tests share, unless the user has given one."""
    distinct = set(values)
    if not override and len(distinct) > 1:
        option = key.replace("_", "-")
        advice = Message("give one for all with --{}, or with {} in {}", option, key, FILE_NAME)
        raise unsupported(file, Message("a {} that differs between tests", key), advice)
    return override or next(iter(distinct), None)


def file_within(folder: Path, name: str, config: Path) -> Path:
    """A file that a settings file names."""
    path = folder / name.replace("\\", "/")
    if not os.path.isfile(path) or not path.resolve().is_relative_to(folder.resolve()):
        raise InputError("{}: there is no file {} in {}", config, repr(name), folder)
    return path
