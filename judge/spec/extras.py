"""judge.yaml: what a problem says to this judge alone."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from judge.errors import InputError
from judge.model import Comparison, Draw, Limits, Problem
from judge.model.comparison import Mode
from judge.spec.fields import Keys, Megabytes, Points, Seconds, plain_file_name
from judge.spec.handout import HandoutKeys, as_handed_out
from judge.spec.harness import Call, harness_of, with_samples
from judge.spec.homework import listed, with_comparison, with_test_files
from judge.spec.own_programs import named_checker, own_path, require_answers, with_programs
from judge.spec.weights import weighted_root
from judge.yamlfile import read_yaml

FILE_NAME = "judge.yaml"


class Extras(Keys, frozen=True):
    problem: str = ""
    aliases: tuple[str, ...] = ()
    reference: str = ""
    solution: str = ""
    generator: str = ""
    checker: str = ""
    starter: str = ""
    groups: dict[str, Points] = {}
    recipe: dict[str, Draw] = {}
    fresh: dict[str, Draw] = {}
    translations: dict[str, dict[str, str]] = {}
    time_limit: Seconds | None = None
    memory_limit: Megabytes | None = None
    output_limit: Megabytes | None = None
    input_file: str = ""
    output_file: str = ""
    compare: Mode | None = None
    tolerance: Annotated[float, Meta(ge=0, le=1e15)] | None = None
    ignore_case: bool | None = None
    writes_files: bool = False
    packages: str | tuple[str, ...] = ()
    forbid: str | tuple[str, ...] = ()
    hand_in: str | tuple[str, ...] = ()
    calls: dict[str, str | Call] = {}
    driver: str = ""
    unit_tests: str = ""
    samples: str | tuple[str, ...] = ()
    handout: HandoutKeys | None = None

    def limits_over(self, limits: Limits) -> Limits:
        return replace(
            limits,
            time_s=self.time_limit or limits.time_s,
            memory_mb=self.memory_limit or limits.memory_mb,
            output_mb=self.output_limit or limits.output_mb,
        )


def read_extras(folder: Path) -> Extras:
    if (folder / FILE_NAME).exists():
        return read_yaml(folder / FILE_NAME, Extras)
    for name in ("judge.yml", "Judge.yaml", "JUDGE.YAML", "judge.yaml.txt"):
        if (folder / name).exists():
            raise InputError("{}: rename this file to {}", folder / name, FILE_NAME)
    return Extras()


def with_extras(problem: Problem, extras: Extras) -> Problem:
    """Whatever judge.yaml states takes the place of what the layout gave."""
    file = problem.folder / FILE_NAME
    problem = with_programs(problem, file, extras.reference, extras.solution, extras.generator)
    problem = _with_harness(replace(problem, packages=listed(extras.packages) or problem.packages), extras)
    problem = with_test_files(problem)
    require_answers(problem, file)
    if extras.checker:
        checker = named_checker(extras.checker, file, problem.checker.interactive)
        problem = replace(problem, checker=checker, trusted=False)
    if extras.handout:
        problem = as_handed_out(problem, extras.handout, file)
    problem = with_comparison(problem, Comparison(extras.compare, extras.tolerance, extras.ignore_case), file)
    return replace(
        problem,
        limits=extras.limits_over(problem.limits),
        root=weighted_root(problem, extras.groups, file) if extras.groups and problem.tests else problem.root,
        derive_time_limit=problem.derive_time_limit and not extras.time_limit,
        aliases=problem.aliases + extras.aliases,
        trusted=problem.trusted and not (extras.problem and extras.reference),
        starter=own_path(extras.starter, file, "starter") if extras.starter else problem.starter,
        writes_files=problem.writes_files or extras.writes_files,
        forbid=listed(extras.forbid) or problem.forbid,
        recipe=extras.recipe,
        fresh=extras.fresh,
        translations=problem.translations | extras.translations,
        input_file=plain_file_name(extras.input_file, file, "input_file") or problem.input_file,
        output_file=plain_file_name(extras.output_file, file, "output_file") or problem.output_file,
    )


def _with_harness(problem: Problem, extras: Extras) -> Problem:
    file = problem.folder / FILE_NAME
    hand_in, samples = (listed(v) if isinstance(v, str) else v for v in (extras.hand_in, extras.samples))
    harness = harness_of(problem, file, hand_in, bool(extras.calls), extras.driver, extras.unit_tests)
    if harness and extras.unit_tests:
        harness = replace(harness, samples=samples, weights=extras.groups)
    elif samples and problem.tests:
        problem = with_samples(problem, samples, file)
        harness = harness and replace(harness, samples=samples)
    return replace(problem, harness=harness)
