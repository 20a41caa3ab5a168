"""judge.yaml: what a problem says to this judge alone."""

from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from judge.model import Comparison, Draw, Limits, Problem
from judge.model.comparison import Margin, Mode, Tolerance
from judge.problem.spec.fields import Keys, Megabytes, Points, Seconds, plain_file_name
from judge.problem.spec.handout import HandoutKeys, as_handed_out
from judge.problem.spec.harness import Call, harness_of, with_samples
from judge.problem.spec.homework import listed, with_comparison, with_test_files
from judge.problem.spec.languages import allowed_languages, flags_by_language
from judge.problem.spec.own_programs import (
    named_checker,
    named_jars,
    own_path,
    require_answers,
    with_programs,
)
from judge.problem.spec.weights import weighted_root
from judge.support.errors import InputError
from judge.support.yamlfile import read_yaml

FILE_NAME = "judge.yaml"


class JudgeYaml(Keys, frozen=True):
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
    tolerance: Margin | Tolerance | None = None
    ignore_case: bool | None = None
    prompts: Literal["free"] | None = None
    writes_files: bool = False
    packages: str | tuple[str, ...] = ()
    forbid: str | tuple[str, ...] = ()
    languages: str | tuple[str, ...] = ()
    flags: dict[str, str | tuple[str, ...]] = {}
    exit_code: Literal["any"] | None = None
    check_memory: bool = False
    hand_in: str | tuple[str, ...] = ()
    calls: dict[str, str | Call] = {}
    driver: str = ""
    unit_tests: str | tuple[str, ...] = ()
    jars: str | tuple[str, ...] = ()
    samples: str | tuple[str, ...] = ()
    handout: HandoutKeys | None = None

    def limits_over(self, limits: Limits) -> Limits:
        return replace(
            limits,
            time_s=self.time_limit or limits.time_s,
            memory_mb=self.memory_limit or limits.memory_mb,
            output_mb=self.output_limit or limits.output_mb,
        )


def read_judge_yaml(folder: Path) -> JudgeYaml:
    if (folder / FILE_NAME).exists():
        return read_yaml(folder / FILE_NAME, JudgeYaml)
    for name in ("judge.yml", "Judge.yaml", "JUDGE.YAML", "judge.yaml.txt"):
        if (folder / name).exists():
            raise InputError("{}: rename this file to {}", folder / name, FILE_NAME)
    return JudgeYaml()


def with_judge_yaml(problem: Problem, judge_yaml: JudgeYaml) -> Problem:
    """Whatever judge.yaml states takes the place of what the layout gave."""
    file = problem.folder / FILE_NAME
    problem = with_programs(problem, file, judge_yaml.reference, judge_yaml.solution, judge_yaml.generator)
    problem = _with_harness(
        replace(problem, packages=listed(judge_yaml.packages) or problem.packages), judge_yaml
    )
    problem = with_test_files(problem)
    require_answers(problem, file)
    if judge_yaml.checker:
        checker = named_checker(judge_yaml.checker, file, problem.checker.interactive)
        problem = replace(problem, checker=checker, trusted=False)
    if judge_yaml.handout:
        problem = as_handed_out(problem, judge_yaml.handout, file)
    problem = with_comparison(
        problem,
        Comparison(judge_yaml.compare, judge_yaml.tolerance, judge_yaml.ignore_case, judge_yaml.prompts),
        file,
    )
    return replace(
        problem,
        limits=judge_yaml.limits_over(problem.limits),
        root=weighted_root(problem, judge_yaml.groups, file)
        if judge_yaml.groups and problem.tests
        else problem.root,
        derive_time_limit=problem.derive_time_limit and not judge_yaml.time_limit,
        aliases=problem.aliases + judge_yaml.aliases,
        trusted=problem.trusted and not (judge_yaml.problem and judge_yaml.reference),
        starter=own_path(judge_yaml.starter, file, "starter") if judge_yaml.starter else problem.starter,
        writes_files=problem.writes_files or judge_yaml.writes_files,
        jars=named_jars(listed(judge_yaml.jars), file) or problem.jars,
        forbid=listed(judge_yaml.forbid) or problem.forbid,
        languages=allowed_languages(listed(judge_yaml.languages), file) or problem.languages,
        flags=problem.flags | flags_by_language(judge_yaml.flags, file),
        any_exit_code=problem.any_exit_code or judge_yaml.exit_code == "any",
        check_memory=problem.check_memory or judge_yaml.check_memory,
        recipe=judge_yaml.recipe,
        fresh=judge_yaml.fresh,
        translations=problem.translations | judge_yaml.translations,
        input_file=plain_file_name(judge_yaml.input_file, file, "input_file") or problem.input_file,
        output_file=plain_file_name(judge_yaml.output_file, file, "output_file") or problem.output_file,
    )


def _with_harness(problem: Problem, judge_yaml: JudgeYaml) -> Problem:
    file = problem.folder / FILE_NAME
    hand_in, samples = (
        listed(v) if isinstance(v, str) else v for v in (judge_yaml.hand_in, judge_yaml.samples)
    )
    unit_tests = listed(judge_yaml.unit_tests)
    home = problem.folder / (judge_yaml.handout.harness_files if judge_yaml.handout else "")
    harness = harness_of(problem, file, hand_in, bool(judge_yaml.calls), judge_yaml.driver, unit_tests, home)
    if harness and harness.kind != "program" and judge_yaml.exit_code:
        raise InputError("{}: `exit_code` is for whole programs, and here students write functions", file)
    if harness and unit_tests:
        harness = replace(harness, samples=samples, weights=judge_yaml.groups)
    elif samples and problem.tests:
        problem = with_samples(problem, samples, file)
        harness = harness and replace(harness, samples=samples)
    return replace(problem, harness=harness)
