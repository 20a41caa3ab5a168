"""Hydro's config.yaml: limits, a checker, named files and subtasks."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import field
from msgspec.structs import replace

from judge.errors import InputError
from judge.messages import Message
from judge.model import Checker, Group, Problem, Test
from judge.spec.assemble import assemble, file_within, one_limit, testlib_checker
from judge.spec.extras import Extras
from judge.spec.fields import Keys, Points, plain_file_name, unsupported
from judge.spec.pairs import Pair, name_and_role
from judge.yamlfile import read_yaml

_SECONDS = {"": 1e-3, "ms": 1e-3, "s": 1}
_MEGABYTES = {"": 1, "k": 1 / 1024, "kb": 1 / 1024, "m": 1, "mb": 1, "g": 1024, "gb": 1024}


class _Limited(Keys, frozen=True, kw_only=True):
    time: str = ""
    memory: str = ""
    score: Points = 0


class _Case(_Limited, frozen=True):
    input: str
    output: str


class _Subtask(_Limited, frozen=True):
    id: int = 0
    type: Literal["min", "max", "sum"] = "min"
    needs: tuple[int, ...] = field(default=(), name="if")
    cases: tuple[_Case, ...] = ()


class _Config(_Limited, frozen=True):
    type: str = "default"
    checker_type: str = "default"
    checker: str = ""
    filename: str = ""
    cases: tuple[_Case, ...] = ()
    subtasks: tuple[_Subtask, ...] = ()
    detail: Any = None  # only decides what students are shown


def load_hydro(
    file: Path, pairs: Callable[[], list[Pair]], found_checker: Callable[[], Checker], extras: Extras
) -> Problem:
    """The folder's own pairs and checker are asked for only where the file names none."""
    config = read_yaml(file, _Config)
    if config.type != "default":
        raise unsupported(file, f"type: {config.type}")
    if config.checker_type == "testlib" and config.checker:
        checker = testlib_checker(file_within(file.parent, config.checker, file))
    elif config.checker_type == "default" and not config.checker:
        checker = found_checker()
    else:
        raise unsupported(
            file, f"checker_type: {config.checker_type} with checker: {config.checker or 'none'}"
        )
    args = ("case_sensitive", "nonblank_lines") if checker.kind == "tokens" else ()

    subtasks = config.subtasks
    if not subtasks:
        subtasks = (_Subtask(type="sum", cases=config.cases),) if config.cases else _by_file_name(pairs())
    groups: list[Group] = []
    for number, (subtask, score) in enumerate(zip(subtasks, _shares(100, subtasks), strict=True), 1):
        groups.append(_group(subtask, f"subtask{subtask.id or number}", score, args, file))
        earlier = [group.name for group in groups[:-1]]
        if groups[-1].name in earlier or not set(groups[-1].requires) <= set(earlier):
            raise InputError(
                "{}: {} needs its own id, and `if` may name only earlier ones", file, groups[-1].name
            )

    cases = [(subtask, case) for subtask in subtasks for case in subtask.cases]
    seconds = (_amount(c.time or s.time or config.time or "1s", _SECONDS, file) for s, c in cases)
    megabytes = (_amount(c.memory or s.memory or config.memory or "256m", _MEGABYTES, file) for s, c in cases)
    problem = assemble(
        file.parent,
        Group("", tuple(groups), sum(group.max_score for group in groups)),
        checker,
        one_limit(seconds, extras.time_limit, file, "time_limit"),
        one_limit(megabytes, extras.memory_limit, file, "memory_limit"),
    )
    if stem := plain_file_name(config.filename, file, "filename"):
        return replace(problem, input_file=f"{stem}.in", output_file=f"{stem}.out")
    return problem


def _by_file_name(pairs: list[Pair]) -> tuple[_Subtask, ...]:
    """sum2-3.in is a case of subtask 2, which is scored by its worst case."""
    cases: dict[int | None, list[_Case]] = {}
    for pair in pairs:
        match = re.search(r"([0-9]+)[-_][0-9]+$", pair.name)
        cases.setdefault(int(match[1]) if match else None, []).append(
            _Case(pair.input.name, pair.answer.name)
        )
    return tuple(_Subtask(type="sum" if key is None else "min", cases=tuple(c)) for key, c in cases.items())


def _group(subtask: _Subtask, name: str, score: float, args: tuple[str, ...], file: Path) -> Group:
    if not subtask.cases:
        raise unsupported(file, Message("{}, which lists no cases,", name))
    is_sum = subtask.type == "sum"
    worths = _shares(score, subtask.cases) if is_sum else [case.score or score for case in subtask.cases]
    tests = {
        case.input: Test(
            f"{name}/{name_and_role(case.input)[0]}",
            file_within(file.parent, case.input, file),
            file_within(file.parent, case.output, file),
            checker_args=args,
            worth=worth,
        )
        for case, worth in zip(subtask.cases, worths, strict=True)
    }
    if len({test.name for test in tests.values()}) < len(worths):
        raise InputError("{}: {} lists a case twice", file, name)
    best = sum(worths) if is_sum else min(worths) if subtask.type == "min" else max(worths)
    return Group(name, tuple(tests.values()), best, subtask.type, tuple(f"subtask{n}" for n in subtask.needs))


def _shares(total: float, parts: Sequence[_Limited]) -> list[float]:
    """Parts without a score share what the others leave."""
    left = max(total - sum(part.score for part in parts), 0)
    sharing = sum(not part.score for part in parts)
    return [part.score or left / sharing for part in parts]


def _amount(text: str, units: dict[str, float], file: Path) -> float:
    match = re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]+)?) ?([a-z]*)", text.lower())
    if not match or match[2] not in units or not float(match[1]):
        raise InputError("{}: {} is not an amount in {}", file, repr(text), ", ".join(filter(None, units)))
    return float(match[1]) * units[match[2]]
