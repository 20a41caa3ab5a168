"""Tests that depend on a private seed, so that listing the published answers earns little."""

from collections.abc import Iterator

from msgspec.structs import replace

from judge.model import Draw, Group, Problem, Test
from judge.problem.cases.maker import Case, CaseMaker
from judge.support.errors import InputError
from judge.support.files import read_data

_FOR_EACH_GROUP = 2


def fresh_tests(maker: CaseMaker, seed: str) -> dict[str, list[Test]]:
    """By the name of their group. Those of a generator are not yet answered."""
    problem = maker.problem
    groups = {group.name or "secret": group for group in _groups_with_tests(problem.root)}
    if unknown := sorted(problem.fresh.keys() - groups.keys()):
        raise InputError(
            "{}: fresh: no group of tests is called {}; there are {}",
            *(problem.folder / "judge.yaml", unknown[0], ", ".join(groups)),
        )
    used = {read_data(test.input) for test in problem.tests} if problem.fresh else set()

    def unused(name: str, draw: Draw) -> list[Case]:
        enough = len(used) + _FOR_EACH_GROUP
        for first in (_FOR_EACH_GROUP, min(4 * _FOR_EACH_GROUP, enough), enough):
            drawn = maker.first_inputs(draw, f"{seed}/{problem.id}/{name}", enough, first)
            new = list({case.input: case for case in drawn if case.input not in used}.values())
            if len(new) >= _FOR_EACH_GROUP:
                break
        used.update(case.input for case in new[:_FOR_EACH_GROUP])
        return new[:_FOR_EACH_GROUP]

    return {
        group.name: [
            Test(
                f"{group.name}/fresh-{number}".lstrip("/"), *case, checker_args=_tests(group)[-1].checker_args
            )
            for number, case in enumerate(unused(name, problem.fresh[name]), 1)
        ]
        for name, group in groups.items()
        if name in problem.fresh
    }


def with_tests(problem: Problem, added: dict[str, list[Test]]) -> Problem:
    """Each group keeps its worth, and shares it with the new tests."""

    def extended(group: Group) -> Group:
        members = [extended(member) if isinstance(member, Group) else member for member in group.members]
        worths = [test.worth for test in _tests(group) if test.worth is not None]
        new = added.get(group.name, []) if _tests(group) else []
        members += [replace(test, worth=sum(worths) / len(worths)) for test in new] if worths else new
        if new and worths and group.aggregation == "sum":
            share = len(worths) / (len(worths) + len(new))
            members = [
                replace(m, worth=m.worth * share) if isinstance(m, Test) and m.worth else m for m in members
            ]
        return replace(group, members=tuple(members))

    return replace(problem, root=extended(problem.root))


def _tests(group: Group) -> list[Test]:
    return [member for member in group.members if isinstance(member, Test)]


def _groups_with_tests(group: Group) -> Iterator[Group]:
    if not all(test.sample for test in _tests(group)):
        yield group
    for member in group.members:
        if isinstance(member, Group):
            yield from _groups_with_tests(member)
