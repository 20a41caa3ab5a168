"""Luogu's config.yml: limits and a score for each input file."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from judge.errors import InputError
from judge.messages import Message
from judge.model import Checker, Group, Problem, Test
from judge.spec.assemble import assemble, one_limit
from judge.spec.extras import Extras
from judge.spec.fields import Keys, Points, unsupported
from judge.spec.pairs import Pair, name_and_role
from judge.yamlfile import read_yaml


class _Case(Keys, frozen=True, rename="camel"):
    time_limit: Annotated[float, Meta(gt=0, le=3_600_000)] | None = None  # ms
    memory_limit: Annotated[float, Meta(gt=0, le=1 << 30)] | None = None  # KB
    score: Points | None = None
    subtask_id: int = 0


def is_luogu(file: Path) -> bool:
    return any(name_and_role(key)[1] for key in read_yaml(file, dict[str, Any]))


def load_luogu(file: Path, pairs: list[Pair], checker: Checker, extras: Extras) -> Problem:
    stated = read_yaml(file, dict[str, _Case])
    cases = [stated.pop(pair.input.name, _Case()) for pair in pairs]
    if stated:
        raise InputError("{}: {} is not the input of a test", file, repr(next(iter(stated))))
    if len({case.subtask_id for case in cases}) > 1:
        raise unsupported(file, "subtaskId", Message("the file does not say how a subtask is scored"))
    if len({case.score is None for case in cases}) > 1:
        raise InputError("{}: gives a score to some tests but not to all", file)
    args = ("case_sensitive", "trimmed_lines") if checker.kind == "tokens" else ()
    worths = [100 / len(cases) if case.score is None else case.score for case in cases]
    tests = [Test(*pair, checker_args=args, worth=worth) for pair, worth in zip(pairs, worths, strict=True)]
    seconds = (case.time_limit and case.time_limit / 1000 for case in cases)
    megabytes = (case.memory_limit and case.memory_limit / 1024 for case in cases)
    return assemble(
        file.parent,
        Group("", tuple(tests), sum(worths)),
        checker,
        one_limit(seconds, extras.time_limit, file, "time_limit"),
        one_limit(megabytes, extras.memory_limit, file, "memory_limit"),
    )
