"""Luogu's config.yml: limits and a score for each test, under the name of its input or its answer."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from judge.model import Checker, Group, Problem, Test
from judge.problem.spec.assemble import DEFAULT_LIMITS, assemble, one_limit
from judge.problem.spec.fields import Keys, Points, unsupported
from judge.problem.spec.judge_yaml import FILE_NAME, JudgeYaml
from judge.problem.spec.pairs import FilePair, name_and_role
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.yamlfile import read_yaml


class _Case(Keys, frozen=True, rename="camel"):
    time_limit: Annotated[float, Meta(gt=0, le=3_600_000)] = DEFAULT_LIMITS.time_s * 1000  # ms
    memory_limit: Annotated[float, Meta(gt=0, le=1 << 30)] = DEFAULT_LIMITS.memory_mb * 1024  # KB
    score: Points | None = None
    subtask_id: int = 0
    is_pretest: Any = None  # only decides what is run while a contest lasts


def is_luogu(file: Path) -> bool:
    return any(name_and_role(key)[1] for key in read_yaml(file, dict[str, Any]))


def load_luogu(file: Path, pairs: list[FilePair], checker: Checker, judge_yaml: JudgeYaml) -> Problem:
    cases = _cases(file, pairs)
    args = ("case_sensitive", "trimmed_lines") if checker.kind == "tokens" else ()
    subtasks = sorted({case.subtask_id for case in cases})
    worths = [100 / len(cases) if case.score is None else case.score for case in cases]
    if len(subtasks) == 1:
        tests = [
            Test(*pair, checker_args=args, worth=worth) for pair, worth in zip(pairs, worths, strict=True)
        ]
        root = Group("", tuple(tests), sum(worths))
    elif judge_yaml.groups:
        names = [f"subtask{case.subtask_id}/{pair.name}" for pair, case in zip(pairs, cases, strict=True)]
        tests = [Test(name, *pair[1:], checker_args=args) for name, pair in zip(names, pairs, strict=True)]
        root = Group("", tuple(tests))
    else:
        points = dict.fromkeys(subtasks, 0.0)
        for case, worth in zip(cases, worths, strict=True):
            points[case.subtask_id] += worth
        advice = Message(
            "the file does not say how a subtask is scored. To add up the tests' scores, remove each "
            "subtaskId. To make each subtask all or nothing, give its points in {}, like this: {}",
            FILE_NAME,
            "groups: {" + ", ".join(f"subtask{number}/: {points[number]:g}" for number in subtasks) + "}",
        )
        raise unsupported(file, "subtaskId", advice)
    return assemble(
        file.parent,
        root,
        checker,
        one_limit((case.time_limit / 1000 for case in cases), judge_yaml.time_limit, file, "time_limit"),
        one_limit(
            (case.memory_limit / 1024 for case in cases), judge_yaml.memory_limit, file, "memory_limit"
        ),
    )


def _cases(file: Path, pairs: list[FilePair]) -> list[_Case]:
    stated, cases = read_yaml(file, dict[str, _Case]), []
    for _, given, data in pairs:
        answer = data if isinstance(data, Path) else given
        own = {stated.pop(each.name) for each in (given, answer) if each.name in stated}
        if len(own) > 1:
            raise InputError(
                "{}: {} and {} are one test, but their settings differ", file, given.name, answer.name
            )
        cases.append(own.pop() if own else _Case())
    if stated:
        raise InputError("{}: {} is not the input or the answer of a test", file, repr(next(iter(stated))))
    return cases
