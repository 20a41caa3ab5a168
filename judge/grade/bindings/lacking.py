"""What the solution defines and a student's code does not, so that a library's `abs` cannot pass for it."""

import builtins
import re
import unicodedata
from collections.abc import Iterable, Mapping

from judge.model import Problem
from judge.program.sources.wanted import calls_of, defined_in
from judge.program.syntax.names import running_code, top_level_names
from judge.support.files import read_tree
from judge.support.text import decode

_DEFINED_OTHERWISE = re.compile(
    r"\b(?:define|as|using|auto)\s++(\w+)|\b(\w++)\s*+=\s*+(?:lambda\b|\[[=&]?\]\s*+\()"
    rf"|^(?!(?:{'|'.join(dir(builtins))})\b)(\w++) *+=",  # `sum = 0` is no function
    re.M,
)


def lacking(problem: Problem, teachers: Mapping[str, bytes], students: Mapping[str, bytes]) -> set[str]:
    """Only names that the teacher's files or calls use without saying whose they are."""
    models = models_of(problem)
    names = _top_level(models) - {"main"}
    if not (names and (names := names - _top_level(students) - _defined("\n".join(_code(students))))):
        return set()
    calls = {"calls-" + min(models): b"\n".join(calls_of(problem))}
    code = "\n".join(_code({**teachers, **calls}))
    names -= _defined(code)
    return {name for name in names if re.search(rf"(?<![\w.:])(?<!->){re.escape(name)}\s*[(<]", code)}


def asked_for(problem: Problem) -> set[str]:
    """The functions, classes and macros that the solution defines."""
    models = models_of(problem)
    return _top_level(models) | _defined("\n".join(_code(models)))


def may_exit(problem: Problem, teachers: Mapping[str, bytes]) -> bool:
    """Whether the solution or these files end the program as a success, so that a student's code may too."""
    code = "\n".join([*_code(models_of(problem)), *_code(teachers)])
    code = re.sub(r"(?m)^if __name__\b.*(?:\n(?:[ \t].*)?$)*", "", code)
    return bool(re.search(r"\b(?:exit|quit)\s*\(\s*(?:0|EXIT_SUCCESS)?\s*\)", code))


def unasked(problem: Problem, teachers: Mapping[str, bytes], types: set[str]) -> set[str]:
    """Those of a student's Java types that the teacher's code names, and neither it nor the solution has."""
    sources = {name: data for name, data in teachers.items() if name.endswith(".java")}
    code = "\n".join(_code(sources | {"calls.java": b"\n".join(calls_of(problem))}))
    named = types.intersection(re.findall(r"(?<![\w.])[A-Z]\w*|\b(?:org|java)\b", code))
    return named and named - _defined("\n".join([code, *_code(models_of(problem))]))


def models_of(problem: Problem) -> dict[str, bytes]:
    return {name: data for each in problem.solutions[:1] for name, data in read_tree(each.path).items()}


def _code(files: Mapping[str, bytes]) -> Iterable[str]:
    return (unicodedata.normalize("NFKC", running_code(decode(data), name)) for name, data in files.items())


def _defined(code: str) -> set[str]:
    return defined_in(code.encode(errors="replace")) | set(map("".join, _DEFINED_OTHERWISE.findall(code)))


def _top_level(files: Mapping[str, bytes]) -> set[str]:
    return {name for file, data in files.items() for name in top_level_names(decode(data), file)}
