"""A folder of inputs and answers, with perhaps a checker and another judge's settings file."""

import re
from pathlib import Path

from msgspec.structs import replace

from judge.errors import InputError
from judge.messages import Message
from judge.model import Checker, Group, Problem, Test
from judge.spec.assemble import assemble, room_for_answers, testlib_checker
from judge.spec.extras import FILE_NAME, Extras
from judge.spec.fields import unsupported
from judge.spec.pairs import Pair, file_names, find_pairs, name_and_role

_CHECKER = re.compile(r"(?:checker|check|chk|spj)\.(?:cpp|cc|cxx)", re.I)
_OTHER_CHECKER = re.compile(r"(?:checker|chk|spj)(?:\.(?:c|py|pas|java|exe))?", re.I)
_CONFIGS = ("config.yaml", "config.yml")
_REFUSED = {
    "problem.conf": Message("{}'s settings file", "UOJ"),
    "config.ini": Message("{}'s settings file", "Vijos"),
    "init.yml": Message("{}'s settings file", "DMOJ"),
    "problem.xml": Message("{}'s settings file", "Polygon"),
    "interactor.cpp": Message("a testlib interactor"),
    "interactor.cc": Message("a testlib interactor"),
}


def has_tests(folder: Path) -> bool:
    return any(name_and_role(name)[1] == "in" for name in file_names(folder))


def load_folder(folder: Path, extras: Extras) -> Problem:
    names = sorted(file_names(folder))
    for name in names:
        if name.lower() in _REFUSED:
            advice = Message("to grade without it, remove it and state the limits in {}", FILE_NAME)
            raise unsupported(folder / name, _REFUSED[name.lower()], advice)
    if configs := [folder / name for name in names if name.lower() in _CONFIGS]:
        return _load_configured(configs, names, extras)
    checker = _checker(folder, names)
    args = ("case_sensitive",) if checker.kind == "tokens" else ()
    tests = tuple(Test(*pair, checker_args=args) for pair in _pairs(folder))
    return assemble(folder, Group("", tests), checker)


def load_more_tests(folder: Path, problem: Problem) -> Problem:
    """The folder's tests, judged as `problem` judges its first secret test."""
    for name in file_names(folder):
        if _CHECKER.fullmatch(name) or name.lower() in (*_CONFIGS, *_REFUSED):
            raise InputError("{}: cannot be used where {} names another problem", folder / name, FILE_NAME)
    model = min(problem.tests, key=lambda test: test.sample)
    model = replace(model, sample=False, files=None, hint="", worth=None)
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


def _load_configured(configs: list[Path], names: list[str], extras: Extras) -> Problem:
    from judge.spec.hydro import load_hydro
    from judge.spec.luogu import is_luogu, load_luogu

    file, folder = configs[0], configs[0].parent
    if len(configs) > 1:
        raise InputError("{}: holds both {} and {}; keep one", folder, configs[0].name, configs[1].name)
    if is_luogu(file):
        return load_luogu(file, _pairs(folder), _checker(folder, names), extras)
    return load_hydro(file, lambda: _pairs(folder), lambda: _checker(folder, names), extras)


def _pairs(folder: Path) -> list[Pair]:
    if pairs := find_pairs(folder):
        return pairs
    inner = next(
        (f for name in sorted(file_names(folder)) if (f := folder / name).is_dir() and has_tests(f)), None
    )
    if inner:
        raise InputError("{}: holds no tests; did you mean {}?", folder, inner)
    raise InputError("{}: holds no tests; expected X.in with X.ans or X.out, or a problem.yaml", folder)


def _checker(folder: Path, names: list[str]) -> Checker:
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
