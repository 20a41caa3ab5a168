"""`groups` in judge.yaml: all-or-nothing groups for a problem whose layout gives no scores."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from judge.model import Group, Problem, Test
from judge.problem.spec.icpc.data import equal_shares
from judge.support.errors import InputError


def weighted_root(problem: Problem, weights: dict[str, float], file: Path) -> Group:
    """`weights` is by the start of a test's name."""
    where = f"{file}: groups"
    if _has_own_scores(problem):
        raise InputError("{}: the problem already gives its tests scores; keep only one of the two", where)
    if not all(prefix.rstrip("/") for prefix in weights):
        raise InputError("{}: a group needs a name, which the names of its tests begin with", where)
    if not any(weights.values()):
        raise InputError("{}: no group has a weight above 0", where)
    tests = [replace(test, worth=None) for test in problem.tests]
    secret = [test for test in tests if not test.sample]
    if not secret:
        raise InputError("{}: every test is a sample, and samples belong to no group", where)
    for prefix in weights:
        if not any(prefix in groups_of(test.name, weights) for test in secret):
            raise InputError(
                "{}: no secret test's name begins with {}; the first is {}",
                where,
                repr(prefix),
                secret[0].name,
            )
    members: dict[str, list[Test]] = {}
    for test in secret:
        members.setdefault(_prefix_of(test, weights, where), []).append(test)
    groups = [Group(p.rstrip("/"), tuple(its), weights[p], "pass-fail") for p, its in members.items()]
    if samples := tuple(test for test in tests if test.sample):
        groups.insert(0, Group("sample", samples, 0))
    return Group("", tuple(groups), sum(weights.values()))


def _has_own_scores(problem: Problem) -> bool:
    unweighted = Group("", tuple(replace(test, worth=None) for test in problem.tests))
    return problem.root not in (unweighted, equal_shares(problem.root))


def groups_of(name: str, prefixes: Collection[str]) -> list[str]:
    """Those that a test's name begins with. A unit test's file may be left out."""
    found = [prefix for prefix in prefixes if name.startswith(prefix)]
    return found or [prefix for prefix in prefixes if name.partition("::")[2].startswith(prefix)]


def _prefix_of(test: Test, weights: dict[str, float], where: str) -> str:
    found = groups_of(test.name, weights)
    if not found:
        raise InputError("{}: the test {} lies in no group", where, test.name)
    if len(found) > 1:
        raise InputError(
            "{}: the test {} lies in both {} and {}; lengthen the shorter, for example with its / or -",
            where,
            test.name,
            repr(found[0]),
            repr(found[1]),
        )
    return found[0]
