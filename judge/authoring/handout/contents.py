"""The files that make a handout a problem. Each is chosen by name, so that a new kind of secret stays out."""

import re
import shlex
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace

from judge.grade.checkers import demanded
from judge.model import Harness, Problem, Test
from judge.problem.spec.handout import HandoutKeys
from judge.problem.spec.harness import Call
from judge.problem.spec.judge_yaml import FILE_NAME
from judge.problem.spec.tree import check_link, files_in, scan
from judge.program.syntax.c import headers_in
from judge.support.files import Data, read_data
from judge.support.text import decode

Files = dict[str, Data]  # by their names in the handout

STARTER = "starter"
SUPPORT = "judging"  # the teacher's code that judging needs
_HARNESS = f"{SUPPORT}/code"

_HEADING = "# Written by `judge handout`. To try a program on the samples: judge run THIS-FOLDER PROGRAM\n"


def public_tests(problem: Problem, in_statement: tuple[tuple[str, str], ...]) -> list[Test]:
    """Under names that can be files'. Where no test is a sample, those that the statement prints serve."""
    tests = [replace(test, answer=demanded(problem, test)) for test in problem.tests if test.sample]
    if not _has_test_files(problem):
        return tests
    if not tests and not problem.checker.interactive:
        tests = [problem.case(given.encode(), answer.encode()) for given, answer in in_statement]
    names = [test.name.rpartition("/")[2] for test in tests]
    are_plain = all(re.fullmatch(r"\w[\w-]{0,60}", name) and name != "case" for name in names)
    if not are_plain or len({name.lower() for name in names}) < len(names):
        names = [str(number) for number in range(1, len(tests) + 1)]
    return [replace(test, name=name) for test, name in zip(tests, names, strict=True)]


def tree(path: Path | None, name: str) -> Files:
    """A file, or a folder's files, under a new name."""
    if not path:
        return {}
    if not path.is_dir():
        return {name: path}
    folder = path.resolve()
    return {f"{name}/{file.relative_to(folder).as_posix()}": file for file in files_in(scan(folder), folder)}


def starter_files(problem: Problem) -> Files:
    path = problem.starter
    return tree(path, f"{STARTER}/{path.name}" if path and path.is_file() else STARTER)


def files_of_tests(problem: Problem, tests: list[Test]) -> Files:
    filed = tests if _has_test_files(problem) else []
    return {name: data for test in filed for name, data in _files_of_test(test).items()}


def _has_test_files(problem: Problem) -> bool:
    return not problem.harness or problem.harness.kind not in ("calls", "unit_tests")


def _files_of_test(test: Test) -> Files:
    files: Files = {f"{test.name}.in": test.input, f"{test.name}.ans": test.answer}
    if test.args:
        files[f"{test.name}.args"] = f"{shlex.join(test.args)}\n".encode()
    return files | tree(test.files, f"{test.name}.files") | tree(test.expected, f"{test.name}.expected")


def checker_files(problem: Problem) -> Files:
    """A bundled problem's checker comes with the judge."""
    files: Files = {}
    for name, program in _checkers(problem).items():
        files |= tree(program, name)
        if program.is_file():
            files |= {f"{name.rpartition('/')[0]}/{each.name}": each for each in _headers(program)}
    return files


def included_files(problem: Problem) -> Files:
    own = problem.harness.files if problem.harness else {}
    return tree(problem.include, f"{SUPPORT}/include") | {f"{_HARNESS}/{name}": own[name] for name in own}


def jar_files(problem: Problem) -> Files:
    return {f"{SUPPORT}/jars/{jar.name}": jar for jar in problem.jars}


def settings_file(problem: Problem, tests: list[Test]) -> Files:
    limits, checkers = problem.limits, _checkers(problem)
    keys = HandoutKeys(
        id=problem.id[:80],
        titles=problem.titles,
        code_kb=limits.code_kb,
        compile_s=limits.compile_s,
        checker_s=limits.checker_s,
        comparisons={test.name: test.checker_args for test in tests},
        files_only=tuple(test.name for test in tests if not test.checks_output),
        checker_kind=problem.checker.kind if checkers else "tokens",
        checkers=tuple(checkers),
        interactive=problem.checker.interactive,
        checker_withheld=problem.checker.withheld,
        include=f"{SUPPORT}/include" if problem.include else "",
        harness_files=_HARNESS if problem.harness and problem.harness.files else "",
        languages=problem.languages,
    )
    settings: dict[str, Any] = {
        "problem": problem.trusted and problem.id,
        "time_limit": limits.time_s,
        "memory_limit": limits.memory_mb,
        "output_limit": limits.output_mb,
        "input_file": problem.input_file,
        "output_file": problem.output_file,
        "writes_files": problem.writes_files,
        "packages": problem.packages,
        "jars": list(jar_files(problem)),
        "forbid": problem.forbid,
        "flags": problem.flags,
        "exit_code": problem.any_exit_code and "any",
        "check_memory": problem.check_memory,
        "starter": STARTER if starter_files(problem) else "",
        **(_harness_keys(problem.harness, tests) if problem.harness else {}),
        "handout": keys,
    }
    stated = msgspec.json.decode(
        msgspec.json.encode({key: value for key, value in settings.items() if value})
    )
    return {FILE_NAME: (_HEADING + yaml.safe_dump(stated, allow_unicode=True, sort_keys=False)).encode()}


def _harness_keys(harness: Harness, tests: list[Test]) -> dict[str, object]:
    keys: dict[str, object] = {"hand_in": harness.hand_in}
    if harness.kind == "calls":
        keys["calls"] = {
            t.name: Call(decode(read_data(t.input)), decode(read_data(t.answer)), decode(t.transcript))
            for t in tests
        }
    elif harness.kind == "driver":
        keys["driver"] = f"{_HARNESS}/{harness.entry}"
    elif harness.kind == "unit_tests":
        keys["unit_tests"] = [f"{_HARNESS}/{name}" for name in harness.test_files]
        keys["samples"] = harness.test_files
    return keys


def _checkers(problem: Problem) -> dict[str, Path]:
    """Each in a folder of its own, where its headers are beside it."""
    programs = () if problem.trusted else problem.checker.programs
    return {
        f"{SUPPORT}/checker{number or ''}" + ("" if program.is_dir() else f"/{program.name}"): program
        for number, program in enumerate(programs)
    }


def _headers(program: Path) -> list[Path]:
    """Those beside it that it includes. The others may be the solution's."""
    beside = {each.name.lower(): each for each in program.parent.glob("*.h*") if each.is_file()}
    found = [program]
    for file in found:
        for name in headers_in(decode(read_data(file))):
            if header := beside.pop(name.lower(), None):
                check_link(header, program.parent.resolve())
                found.append(header)
    return found[1:]
