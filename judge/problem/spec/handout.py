"""The `handout` key of judge.yaml: what a bare folder of samples needs to be judged as its problem is."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from judge.model import Checker, Problem
from judge.problem.spec.fields import Keys, Seconds, plain_file_name
from judge.problem.spec.own_programs import own_path
from judge.support.files import read_tree


class HandoutKeys(Keys, frozen=True, kw_only=True):
    id: str
    titles: dict[str, str]
    code_kb: Annotated[int, Meta(gt=0)]
    compile_s: Seconds
    checker_s: Seconds
    comparisons: dict[str, tuple[str, ...]] = {}  # each test's flags for the checker
    files_only: tuple[str, ...] = ()  # the tests whose printed output does not count
    checker_kind: Literal["tokens", "kattis", "testlib", "hydro", "lemon"] = "tokens"
    checkers: tuple[str, ...] = ()
    interactive: bool = False
    checker_withheld: bool = False
    include: str = ""
    harness_files: str = ""  # a folder of all that goes with the calls, the driver or the unit tests
    languages: tuple[str, ...] = ()


def as_handed_out(problem: Problem, keys: HandoutKeys, file: Path) -> Problem:
    """Every test is a sample. A checker's points do not count, since their groups are absent."""
    usual = next(iter(keys.comparisons.values()), ())  # for a test that the student adds
    problem = problem.with_each_test(
        lambda test: replace(
            test,
            sample=True,
            checker_args=keys.comparisons.get(test.name, usual),
            checks_output=test.name not in keys.files_only,
        )
    )
    if problem.harness:
        folder = own_path(keys.harness_files, file, "harness_files") if keys.harness_files else None
        files, is_proved = read_tree(folder) if folder else {}, problem.harness.kind == "calls"
        harness = replace(problem.harness, files=files, ready=problem.harness.ready or is_proved)
        problem = replace(problem, harness=harness)
    programs = tuple(own_path(name, file, "checkers") for name in keys.checkers)
    checker = Checker(keys.checker_kind, programs, keys.interactive) if programs else problem.checker
    return replace(
        problem,
        id=plain_file_name(keys.id, file, "id") or problem.id,
        titles=keys.titles or problem.titles,
        limits=replace(
            problem.limits, code_kb=keys.code_kb, compile_s=keys.compile_s, checker_s=keys.checker_s
        ),
        checker=replace(checker, withheld=keys.checker_withheld),
        trusted=problem.trusted and not programs,
        include=own_path(keys.include, file, "include") if keys.include else None,
        languages=keys.languages,
        partial_credit="none",
    )
