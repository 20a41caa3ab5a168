"""Test groups in the legacy version: every folder is one, and testdata.yaml is inherited downwards."""

import math
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from judge.model import Group, Test
from judge.model.problem import Aggregation, aggregate
from judge.problem.spec.fields import Keys, Points, unsupported, words
from judge.problem.spec.icpc.data import Folder, Words, best_score, equal_shares
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.yamlfile import read_yaml

_FILE_NAME = "testdata.yaml"
_AGGREGATIONS: dict[str, Aggregation] = {"sum": "sum", "avg": "avg", "min": "min", "max": "max"}
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")


class _Settings(Keys, frozen=True):
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: str = ""
    input_validator_flags: str | dict[str, Words] = ""
    output_validator_flags: str = ""
    accept_score: Points = 1
    reject_score: float = 0
    range: str = "-inf inf"


def has_legacy_settings(folder: Folder) -> bool:
    """Packages in the 2023-07 drafts often kept them."""
    if _FILE_NAME in folder.tree and _stated_keys(folder) & set(_Settings.__struct_fields__):
        return True
    return any(has_legacy_settings(folder.child(name)) for name, inner in folder.tree.items() if inner)


def legacy_root(data: Folder, checker_args: tuple[str, ...], is_scored: bool, checker_scores: bool) -> Group:
    def read(folder: Folder, outer: _Settings) -> Group:
        settings = _settings(folder, outer)
        members: list[Group | Test] = []
        for member in folder.members():
            if isinstance(member, str):
                args = checker_args + words(settings.output_validator_flags)
                test = folder.test(member, args, _validator_args(settings))
                members.append(replace(test, worth=settings.accept_score))
            elif (group := read(member, settings)).members:
                members.append(group)
        group = Group(folder.name, tuple(members))
        return _scored(group, settings, folder.path / _FILE_NAME, checker_scores) if is_scored else group

    root = read(data, _Settings())
    if root.max_score == math.inf:
        raise unsupported(
            data.path / _FILE_NAME, Message("an unbounded score"), Message("state a range with an upper end")
        )
    return root if is_scored else equal_shares(root)


def _stated_keys(folder: Folder) -> set[str]:
    return set(read_yaml(folder.path / _FILE_NAME, dict[str, Any]))


def _settings(folder: Folder, outer: _Settings) -> _Settings:
    if "test_group.yaml" in folder.tree:
        raise InputError(
            "{}: needs problem_format_version: 2025-09 throughout", folder.path / "test_group.yaml"
        )
    if _FILE_NAME not in folder.tree:
        return outer
    file = folder.path / _FILE_NAME
    own = read_yaml(file, _Settings)
    if own.grading == "custom":
        raise unsupported(file, Message("a custom grader"))
    if own.reject_score:
        raise unsupported(file, Message("a reject_score other than 0"))
    return replace(outer, **{key: getattr(own, key) for key in _stated_keys(folder)})


def _validator_args(settings: _Settings) -> Words | dict[str, Words]:
    flags = settings.input_validator_flags
    if isinstance(flags, dict) and set(flags) == {"name", "flags"}:
        return {str(flags["name"]): flags["flags"]}
    return flags


def _scored(group: Group, settings: _Settings, file: Path, checker_scores: bool) -> Group:
    flags = words(settings.grader_flags)
    if unknown := set(flags) - {*_AGGREGATIONS, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted"}:
        raise InputError("{}: grader_flags: unknown flag {}", file, repr(min(unknown)))
    # Of flags that conflict, the last counts.
    aggregation = _AGGREGATIONS[next((flag for flag in reversed(flags) if flag in _AGGREGATIONS), "sum")]
    is_lenient = next((flag for flag in reversed(flags) if flag in _VERDICT_MODES), "") == "always_accept"
    stops = settings.on_reject == "break"
    if "ignore_sample" in flags and not group.name:
        group, aggregation = _without_sample(group, stops), "sum"
        stops, is_lenient = False, True
    scores = [math.inf if checker_scores and isinstance(m, Test) else best_score(m) for m in group.members]
    attainable, upper_end = aggregate(aggregation, scores), _upper_end(settings.range, file)
    if not checker_scores and attainable > upper_end + 1e-6:
        raise InputError("{}: the tests are worth {}, above the range {}", file, attainable, settings.range)
    return replace(
        group,
        max_score=min(attainable, upper_end),
        aggregation=aggregation,
        accepts="always" if is_lenient else "any" if "accept_if_any_accepted" in flags else "all",
        stops_at_rejection=stops,
    )


def _without_sample(root: Group, stops: bool) -> Group:
    """The samples earn nothing, though failing one still ends the judging where on_reject says so."""
    groups = {member.name: member for member in root.members if isinstance(member, Group)}
    if groups.keys() != {"sample", "secret"}:
        return root
    secret = replace(groups["secret"], requires=("sample",) if stops else ())
    return replace(root, members=(equal_shares(groups["sample"]), secret))


def _upper_end(text: str, file: Path) -> float:
    try:
        low, high = map(float, text.split())
    except ValueError:
        low, high = math.nan, math.nan
    if not (low <= high and high >= 0):
        raise InputError("{}: range: expected the lowest and the highest score, found {}", file, repr(text))
    return high
