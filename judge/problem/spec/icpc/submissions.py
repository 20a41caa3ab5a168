"""The example solutions, and what their folders and submissions.yaml promise of them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from judge.model import Example, Group, Promise, Verdict
from judge.problem.spec.fields import Keys
from judge.problem.spec.tree import Tree, is_note
from judge.support.errors import InputError
from judge.support.validation import validated
from judge.support.yamlfile import read_yaml

_FormatVerdict = Literal["AC", "WA", "TLE", "RTE"]
_OURS: dict[str, Verdict] = {"AC": "AC", "WA": "WA", "TLE": "TLE", "RTE": "RE"}

_Rules = dict[str, dict[str, Any]]  # by glob, as submissions.yaml has them
_MODERN: _Rules = {
    "accepted": {"permitted": ["AC"]},
    "rejected": {"required": ["RTE", "TLE", "WA"]},
    "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"]},
    "time_limit_exceeded": {"permitted": ["AC", "TLE"], "required": ["TLE"]},
    "run_time_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
    "brute_force": {"permitted": ["AC", "RTE", "TLE"], "required": ["RTE", "TLE"]},
}
_LEGACY: _Rules = {
    "accepted": {"permitted": ["AC"]},
    "partially_accepted": {},
    "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"], "use_for_time_limit": "false"},
    "time_limit_exceeded": {"permitted": ["AC", "WA", "TLE"], "required": ["TLE"]},
    "run_time_error": {"required": ["RTE"]},
}
_BELOW_FULL_SCORE = Promise(score=(0, 99.99))


class _Rule(Keys, frozen=True):
    permitted: frozenset[_FormatVerdict] = frozenset()
    required: frozenset[_FormatVerdict] = frozenset()
    score: float | tuple[float, float] | None = None
    message: str = ""
    use_for_time_limit: Literal["true", "false", "True", "False", "lower", "upper"] = "true"
    language: str = ""
    entrypoint: str = ""
    authors: Any = None
    model_solution: Any = None


def read_examples(folder: Path, tree: Tree, root: Group, is_legacy: bool) -> tuple[Example, ...]:
    file = folder / "submissions.yaml"
    stated = read_yaml(file, _Rules) if file.name in tree else {}
    defaults = _LEGACY if is_legacy else _MODERN
    rules = [
        (_glob(pattern, file), rule, scope)
        for pattern in defaults | stated
        for rule, scope in _scoped(defaults.get(pattern, {}) | stated.get(pattern, {}), root, file, pattern)
    ]
    names = [
        f"{kind}/{name}"
        for kind, programs in tree.items()
        if kind in defaults or not is_legacy
        for name in programs or ()
        if not is_note(name)
    ]
    return tuple(
        _example(name, folder, [(rule, scope) for glob, rule, scope in rules if glob.match(name)], root)
        for name in names
    )


def _example(name: str, folder: Path, rules: list[tuple[_Rule, frozenset[str]]], root: Group) -> Example:
    promises = [_promise(rule, scope, 100 / root.max_score) for rule, scope in rules]
    if name.startswith("partially_accepted/"):
        promises.append(_BELOW_FULL_SCORE)
    return Example(
        name,
        folder / name,
        tuple(promises),
        time_bound=next((bound for rule, scope in rules if not scope and (bound := _time_bound(rule))), ""),
        language=next((rule.language for rule, _ in reversed(rules) if rule.language), ""),
        entry=next((rule.entrypoint for rule, _ in reversed(rules) if rule.entrypoint), ""),
    )


def _promise(rule: _Rule, scope: frozenset[str], scale: float) -> Promise:
    score = (rule.score, rule.score) if isinstance(rule.score, float) else rule.score
    return Promise(
        frozenset(_OURS[verdict] for verdict in rule.permitted),
        frozenset(_OURS[verdict] for verdict in rule.required),
        (score[0] * scale, score[1] * scale) if score else None,
        rule.message,
        scope,
    )


def _time_bound(rule: _Rule) -> Literal["", "lower", "upper"]:
    use = rule.use_for_time_limit.lower()
    if use == "lower" or (use == "true" and rule.permitted and "TLE" not in rule.permitted):
        return "lower"
    return "upper" if use == "upper" or (use == "true" and rule.required == {"TLE"}) else ""


def _scoped(
    keys: dict[str, Any], root: Group, file: Path, pattern: str
) -> Iterator[tuple[_Rule, frozenset[str]]]:
    """The rule for all tests, then those for the tests that some glob matches, each with their names."""
    inner = {k: v for k, v in keys.items() if k not in _Rule.__struct_fields__ and isinstance(v, dict)}
    own = {key: value for key, value in keys.items() if key not in inner}
    yield validated(own, _Rule, f"{file}: {pattern}"), frozenset()
    for tests, rule in inner.items():
        scope = frozenset(filter(_glob(tests, file).match, _names(root)))
        if not scope:
            raise InputError("{}: {}: {} matches no test or group", file, pattern, repr(tests))
        yield validated(rule, _Rule, f"{file}: {pattern}: {tests}"), scope


def _names(group: Group) -> Iterator[str]:
    for member in group.members:
        yield member.name
        if isinstance(member, Group):
            yield from _names(member)


def _glob(pattern: str, file: Path) -> re.Pattern[str]:
    """Matches a path, or any folder above it. It knows * and {a,b}."""
    pattern = re.sub(r"\*+", "*", pattern.rstrip("/"))
    if pattern.count("*") > 4 or pattern.count("{") > 3 or len(pattern) > 300:
        raise InputError("{}: {} is past 4 stars, 3 braces or 300 characters", file, repr(pattern[:80]))
    depth, parts = 0, []
    for character in pattern:
        depth += (character == "{") - (character == "}")
        special = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|" if depth else ","}
        parts.append(special.get(character) or re.escape(character))
    try:
        return re.compile("".join(parts) + r"(?:/|\Z)")
    except re.error:
        raise InputError("{}: the braces in {} do not match", file, repr(pattern)) from None
