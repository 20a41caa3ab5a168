"""A folder of inputs and answers, with perhaps a checker and another judge's settings file."""

import re
from pathlib import Path

from msgspec.structs import replace

from judge.model import Checker, Group, Problem, Test
from judge.problem.spec.assemble import LeftOut, assemble, room_for_answers
from judge.problem.spec.fields import unsupported
from judge.problem.spec.harness import tests_of_calls
from judge.problem.spec.judge_yaml import FILE_NAME, JudgeYaml
from judge.problem.spec.pairs import FilePair, file_names, find_pairs, name_and_role, numbered_tests
from judge.problem.spec.sites.hydro import load_hydro
from judge.problem.spec.sites.luogu import is_luogu, load_luogu
from judge.problem.spec.sites.refused import SETTINGS_FILES, refuse_other_sites
from judge.problem.spec.testlib import testlib_checker
from judge.support.errors import InputError
from judge.support.messages import Message

_CHECKER = re.compile(r"(?:checker|check|chk|spj)\.(?:cpp|cc|cxx)", re.I)
_OTHER_CHECKER = re.compile(r"(?:checker|chk|spj)(?:\.(?:c|py|pas|java|exe))?", re.I)
_CONFIGS = ("config.yaml", "config.yml")


def has_tests(folder: Path) -> bool:
    names = file_names(folder)
    return any(name_and_role(name)[1] == "in" for name in names) or bool(numbered_tests(names))


def load_folder(folder: Path, judge_yaml: JudgeYaml, *, is_hydros: bool = False) -> Problem | LeftOut:
    names = sorted(file_names(folder))
    refuse_other_sites(folder, names)
    configs = [folder / name for name in names if name.lower() in _CONFIGS]
    if len(configs) > 1:
        raise InputError("{}: holds both {} and {}; keep one", folder, configs[0].name, configs[1].name)
    if configs and is_luogu(configs[0]):
        return load_luogu(configs[0], _pairs(folder), _checker(folder, names, judge_yaml), judge_yaml)
    if configs or is_hydros:
        file = configs[0] if configs else folder / _CONFIGS[0]
        return load_hydro(
            file, lambda: _pairs(folder), lambda: _checker(folder, names, judge_yaml), judge_yaml
        )
    checker = _checker(folder, names, judge_yaml)
    args = ("case_sensitive",) if checker.kind == "tokens" else ()
    if not (judge_yaml.calls or judge_yaml.unit_tests):
        tests = tuple(Test(*pair, checker_args=args) for pair in _pairs(folder))
    elif has_tests(folder):
        raise InputError("{}: holds input files, which `calls` and `unit_tests` do not use", folder)
    else:
        tests = tests_of_calls(judge_yaml.calls, args)
    return assemble(folder, Group("", tests), checker)


def load_more_tests(folder: Path, problem: Problem) -> Problem:
    """The folder's tests, judged as `problem` judges its first secret test."""
    for name in file_names(folder):
        if _CHECKER.fullmatch(name) or name.lower() in (*_CONFIGS, *SETTINGS_FILES):
            raise InputError("{}: cannot be used where {} names another problem", folder / name, FILE_NAME)
    refuse_other_sites(folder, file_names(folder))
    model = min(problem.tests, key=lambda test: test.sample)
    model = replace(model, sample=False, files=None, expected=None, checks_output=True, hint="", worth=None)
    tests = [replace(model, name=name, input=input, answer=answer) for name, input, answer in _pairs(folder)]
    timed = tuple(replace(e, promises=()) for e in problem.examples if e.time_bound == "lower")
    return replace(
        problem,
        folder=folder,
        root=Group("", tuple(tests)),
        limits=replace(problem.limits, output_mb=room_for_answers(tests, problem.limits.output_mb)),
        examples=timed if problem.derive_time_limit else (),
        # An ICPC validator's points are on the scale of groups that this folder does not have.
        partial_credit="none" if problem.checker.kind == "kattis" else problem.partial_credit,
    )


def _pairs(folder: Path) -> list[FilePair]:
    if pairs := find_pairs(folder):
        return pairs
    names = sorted(file_names(folder))
    if {"input", "output"} <= set(names):
        raise InputError("{}: holds no tests; move the files of input/ and output/ up into it", folder)
    inner = next((f for name in names if (f := folder / name).is_dir() and has_tests(f)), None)
    if inner and any(map(_CHECKER.fullmatch, names)):
        raise InputError("{}: holds a checker but no tests; move the files of {} up into it", folder, inner)
    if inner:
        raise InputError("{}: holds no tests; did you mean {}?", folder, inner)
    raise InputError("{}: holds no tests; expected X.in with X.ans or X.out, or a problem.yaml", folder)


def _checker(folder: Path, names: list[str], judge_yaml: JudgeYaml) -> Checker:
    if judge_yaml.checker:
        return Checker("kattis")  # its program comes with the rest of judge.yaml
    sources = list(filter(_CHECKER.fullmatch, names))
    if len(sources) > 1:
        raise InputError(
            "{}: either of {} and {} could be the checker; keep one", folder, sources[0], sources[1]
        )
    if sources:
        return testlib_checker(folder / sources[0])
    if other := next(filter(_OTHER_CHECKER.fullmatch, names), None):
        raise unsupported(
            folder / other, Message("this kind of checker"), Message("give a testlib checker as checker.cpp")
        )
    return Checker()
