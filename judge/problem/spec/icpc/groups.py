"""Test groups in version 2025-09: test_group.yaml, and a YAML file for any test case."""

import math
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from judge.model import Group, Test
from judge.model.problem import aggregate
from judge.problem.spec.fields import Keys, unsupported, words
from judge.problem.spec.icpc.data import Folder, Words, best_score, equal_shares
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.yamlfile import read_yaml

_Aggregation = Literal["pass-fail", "sum", "min"]


class _Inherited(Keys, frozen=True):
    args: Words | None = None
    input_validator_args: Words | dict[str, Words] | None = None
    output_validator_args: Words | None = None
    # These have no bearing on a grade.
    input_visualizer_args: Any = None
    output_visualizer_args: Any = None
    full_feedback: Any = None

    def under(self, outer: "_Inherited") -> "_Inherited":
        stated = {key: getattr(self, key) for key in _Inherited.__struct_fields__}
        return replace(outer, **{key: value for key, value in stated.items() if value is not None})


class _CaseSettings(_Inherited, frozen=True):
    hint: str = ""
    description: Any = None


class _DraftScoring(Keys, frozen=True):
    score: str = ""
    aggregation: _Aggregation | None = None
    require_pass: Words = ()


class _GroupSettings(_Inherited, frozen=True):
    max_score: str = ""
    score_aggregation: _Aggregation | None = None
    require_pass: Words = ()
    static_validation_score: Any = None
    static_validator_args: Any = None
    scoring: _DraftScoring | None = None


def modern_root(data: Folder, checker_args: tuple[str, ...], is_scored: bool) -> Group:
    inherited = _settings(data).under(_Inherited(output_validator_args=checker_args))
    reader = _Reader(is_scored)
    members = tuple(reader.group(m, inherited) for m in data.members() if isinstance(m, Folder))
    root = Group("", members, sum(map(best_score, members)))
    return root if is_scored else equal_shares(root)


class _Reader:
    def __init__(self, is_scored: bool) -> None:
        self.is_scored = is_scored
        self.finished: set[str] = set()  # the groups that a later one may require

    def group(self, folder: Folder, outer: _Inherited) -> Group:
        settings = _settings(folder)
        group = Group(folder.name, tuple(self.members(folder, settings.under(outer))), 0)
        if not self.is_scored and (settings.max_score or settings.score_aggregation or settings.require_pass):
            raise InputError("{}: gives scores, so problem.yaml must say `type: scoring`", _file(folder))
        if self.is_scored and folder.name != "sample" and group.members:
            group = self.scored(group, settings, _file(folder) or folder.path)
        self.finished.add(group.name)
        return group

    def members(self, folder: Folder, inherited: _Inherited) -> list[Group | Test]:
        members: list[Group | Test] = []
        for member in folder.members():
            if isinstance(member, str):
                members.append(_test(folder, member, inherited))
            elif not _file(member):
                members += self.members(member, inherited)
            elif folder.name != "secret":
                raise InputError("{}: a test group must lie directly in data/secret", _file(member))
            elif (group := self.group(member, inherited)).members:
                members.append(group)
            else:
                raise InputError("{}: a test group that holds no tests", member.path)
        return members

    def scored(self, group: Group, settings: _GroupSettings, file: Path) -> Group:
        is_secret = group.name == "secret"
        aggregation = settings.score_aggregation or ("sum" if is_secret else "pass-fail")
        most = _max_score(settings.max_score or ("100" if is_secret else "unbounded"), file)
        inner = [member for member in group.members if isinstance(member, Group)]
        if inner and len(inner) < len(group.members):
            raise InputError("{}: data/secret holds both test groups and tests outside any group", file)
        if inner and aggregation != "pass-fail":
            attainable = aggregate(aggregation, [member.max_score for member in inner])
            if attainable > most + 1e-9:
                raise InputError("{}: the groups are worth {}, above max_score {}", file, attainable, most)
            most = attainable
        if most == math.inf:
            raise unsupported(file, Message("an unbounded score"), Message("state max_score"))
        # Without samples, there are none to fail.
        requires = tuple(n for n in words(settings.require_pass) if n != "sample" or n in self.finished)
        if unknown := set(requires) - self.finished:
            raise InputError("{}: require_pass: {} is not an earlier group", file, repr(min(unknown)))
        return Group(group.name, group.members, most, aggregation, requires)


def _file(folder: Folder) -> Path | None:
    names = ("test_group.yaml", "testdata.yaml")  # the second is the drafts' name for it
    return next((folder.path / name for name in names if name in folder.tree), None)


def _settings(folder: Folder) -> _GroupSettings:
    file = _file(folder)
    if file is None:
        return _GroupSettings()
    settings = read_yaml(file, _GroupSettings)
    if settings.static_validation_score is not None:
        raise unsupported(file, "static_validation_score")
    if draft := settings.scoring:
        # The drafts disagree on whether this is the score of each test or of the group.
        if draft.score and draft.aggregation not in ("min", "pass-fail"):
            raise unsupported(
                file, Message("scoring.score for a sum"), Message("use max_score and score_aggregation")
            )
        return replace(
            settings,
            max_score=draft.score,
            score_aggregation=draft.aggregation,
            require_pass=draft.require_pass,
        )
    return settings


def _max_score(text: str, file: Path) -> float:
    if text == "unbounded":
        return math.inf
    if not (len(text) < 16 and text.replace(".", "", 1).isdecimal()):
        raise InputError("{}: max_score: expected a number or unbounded, found {}", file, repr(text))
    return float(text)


def _test(folder: Folder, stem: str, settings: _Inherited) -> Test:
    hint = ""
    if f"{stem}.yaml" in folder.tree:
        own = read_yaml(folder.path / f"{stem}.yaml", _CaseSettings)
        settings, hint = own.under(settings), own.hint.strip()
    test = folder.test(stem, settings.output_validator_args or (), settings.input_validator_args or ())
    return replace(test, args=words(settings.args or ()), hint=hint or test.hint)
