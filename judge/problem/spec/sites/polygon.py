"""A Polygon package that holds its tests: problem.xml, and the files that it names."""

import math
import os
import re
from pathlib import Path
from typing import Annotated, Literal
from xml.etree.ElementTree import Element, ParseError, fromstring

from msgspec import Meta
from msgspec.structs import replace

from judge.model import Checker, Example, Group, Problem, Promise, Record, Test, Verdict
from judge.problem.spec.assemble import LeftOut, assemble, file_within
from judge.problem.spec.fields import Points, plain_file_name, unsupported
from judge.problem.spec.icpc.data import best_score
from judge.problem.spec.own_programs import ACCEPTED
from judge.problem.spec.testlib import EQUIVALENT_FLAGS, checker_code, testlib_checker
from judge.support.errors import InputError
from judge.support.files import MB, read_limited
from judge.support.messages import Message
from judge.support.validation import validated

FILE_NAME = "problem.xml"

_LANGUAGES = {"english": "en", "chinese": "zh", "russian": "ru"}
_OTHER_TASKS = {
    "assets/interactor": Message("a testlib interactor"),
    "files/resources/file/assets/asset[@name='solution']": Message(
        "a grader that is built with each solution"
    ),
}
_FAILURES: dict[str, set[Verdict]] = {  # by a solution's tag
    "rejected": {"WA", "TLE", "RE"},
    "wrong-answer": {"WA"},
    "presentation-error": {"WA"},
    "time-limit-exceeded": {"TLE"},
    "memory-limit-exceeded": {"RE"},
}


class _Testset(Record, frozen=True, rename="kebab"):
    time_limit: Annotated[float, Meta(gt=0, le=3_600_000)]  # ms
    memory_limit: Annotated[float, Meta(gt=0, le=1 << 40)]  # bytes
    input_path_pattern: str
    answer_path_pattern: str


class _Test(Record, frozen=True):
    group: str = ""
    points: Points = 0
    sample: bool = False


class _Group(Record, frozen=True, rename="kebab"):
    points_policy: Literal["each-test", "complete-group"] = "each-test"
    points: Points = 0


def load_polygon(folder: Path) -> Problem | LeftOut:
    file = folder / FILE_NAME
    try:
        package = fromstring(read_limited(file, 64 * MB))
    except (ParseError, LookupError, ValueError) as error:
        raise InputError("{}: not valid XML: {}", file, error) from None
    judging, testset = package.find("judging"), package.find("judging/testset[@name='tests']")
    if judging is None or testset is None or testset.find("tests/test") is None:
        raise InputError("{}: lists no tests, as a package from Polygon would", file)
    for query, feature in _OTHER_TASKS.items():
        if package.find(query) is not None:
            return LeftOut(unsupported(file, feature).message)
    if judging.get("run-count", "1") != "1":
        return LeftOut(unsupported(file, "run-count").message)
    if package.find("assets/scorer") is not None:
        raise unsupported(file, "scorer")

    stated = validated({each.tag: (each.text or "").strip() for each in testset}, _Testset, str(file))
    checker, args = _checker(package, file)
    root = _root(testset, stated, args, file)
    problem = assemble(folder, root, checker, stated.time_limit / 1000, stated.memory_limit / MB)
    name = plain_file_name(package.get("short-name", ""), file, "short-name") or folder.name
    titles = {each.get("language", ""): each.get("value", name) for each in package.iterfind("names/name")}
    return replace(
        problem,
        id=name,
        aliases=() if name == folder.name else (folder.name,),
        titles={_LANGUAGES.get(language, language): title for language, title in titles.items()}
        or {"en": name},
        input_file=_named_file(judging, "input-file", file),
        output_file=_named_file(judging, "output-file", file),
        examples=tuple(
            _example(each, file) for each in package.iterfind("assets/solutions/solution[source]")
        ),
    )


def _checker(package: Element, file: Path) -> tuple[Checker, tuple[str, ...]]:
    checker = package.find("assets/checker")
    if checker is None:
        raise InputError("{}: names no checker", file)
    standard = re.fullmatch(r"std::(\w+)\.cpp", checker.get("name", ""))
    if standard and standard[1] in EQUIVALENT_FLAGS:
        return Checker(), EQUIVALENT_FLAGS[standard[1]]
    source = file_within(file.parent, _source(checker), file)
    if re.search(rb"\b(?:quitpi?|_pc)\s*\(|\(\s*_points\b", checker_code(source)):
        advice = Message("the package does not say on what scale they count")
        raise unsupported(source, Message("a checker that gives points"), advice)
    return testlib_checker(source), ()


def _root(testset: Element, stated: _Testset, args: tuple[str, ...], file: Path) -> Group:
    listed = [validated(each.attrib, _Test, str(file)) for each in testset.iterfind("tests/test")]
    rules = {each.get("name", ""): each for each in testset.iterfind("groups/group")}
    for name, rule in rules.items():
        listed = _with_points_of(name, validated(rule.attrib, _Group, str(file)), listed, file)
    if not any(test.points for test in listed):
        only_samples = all(test.sample for test in listed)
        listed = [_Test("", int(only_samples or not test.sample), test.sample) for test in listed]
    groups: dict[str, list[Test]] = {}
    for number, test in enumerate(listed, 1):
        given = _test_file(stated.input_path_pattern, number, file)
        answer = _test_file(stated.answer_path_pattern, number, file)
        name = f"group-{test.group}/{number:02}" if test.group else f"{number:02}"
        groups.setdefault(test.group, []).append(
            Test(name, given, answer, test.sample, args, worth=test.points)
        )
    members: dict[str, Group | Test] = {test.name: test for test in groups.pop("", [])}
    for name, tests in groups.items():
        group = _group(f"group-{name}", tests, rules.get(name, Element("group")), file)
        if not members.keys() >= set(group.requires):
            raise InputError("{}: {} depends on a subtask that does not come before it", file, group.name)
        members[group.name] = group
    return Group("", tuple(members.values()), sum(map(best_score, members.values())))


def _with_points_of(name: str, group: _Group, listed: list[_Test], file: Path) -> list[_Test]:
    """A group's points are the sum of its tests'. One that is scored as a whole may state them alone."""
    own = [test.points for test in listed if test.group == name]
    if not group.points or math.isclose(group.points, sum(own), rel_tol=1e-3):
        return listed
    if any(own) or not own or group.points_policy != "complete-group":
        raise InputError(
            "{}: the group {} is worth {} points, but its tests {}; make them agree",
            *(file, repr(name), float(group.points), float(sum(own))),
        )
    return [replace(test, points=group.points / len(own)) if test.group == name else test for test in listed]


def _group(name: str, tests: list[Test], rule: Element, file: Path) -> Group:
    is_whole = validated(rule.attrib, _Group, str(file)).points_policy == "complete-group"
    requires = tuple(f"group-{each.get('group')}" for each in rule.iterfind("dependencies/dependency"))
    return Group(
        name, tuple(tests), sum(map(best_score, tests)), "pass-fail" if is_whole else "sum", requires
    )


def _test_file(pattern: str, number: int, file: Path) -> Path:
    name = re.sub(r"%(\d{0,2})d", lambda slot: str(number).zfill(int(slot[1] or 0)), pattern)
    if not os.path.isfile(file.parent / name):
        raise InputError(
            "{}: the package lacks {}; download the full package from Polygon, Linux or Windows, "
            "since the standard one leaves out generated tests and all answers",
            file.parent,
            repr(name),
        )
    return file_within(file.parent, name, file)


def _named_file(judging: Element, key: str, file: Path) -> str:
    name = judging.get(key, "")
    return "" if name in ("stdin", "stdout") else plain_file_name(name, file, key)


def _example(solution: Element, file: Path) -> Example:
    name, tag = _source(solution), solution.get("tag", "")
    path = file_within(file.parent, name, file)
    if tag in ("main", "accepted"):
        return Example(name, path, (ACCEPTED,), "lower")
    return Example(name, path, (Promise(required=frozenset(_FAILURES.get(tag, ()))),))


def _source(program: Element) -> str:
    return next((source.get("path", "") for source in program.iterfind("source")), "")
