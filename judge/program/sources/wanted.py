"""The files and names that a teacher's code asks for, and those that a student's code defines."""

import re
import sys
from collections.abc import Collection, Iterable

from judge.model import Problem
from judge.program.sources.code import IMPORT, definitions_in
from judge.program.syntax.c import includes_in
from judge.support.text import decode

_ALWAYS_THERE = sys.stdlib_module_names | {"pytest", "_pytest", "gradescope_utils"}


def wanted_by(name: str, code: bytes, packages: Collection[str] = ()) -> list[str]:
    """The modules outside the standard library that it imports, or the files that it includes in quotes."""
    text = decode(code)
    if not name.endswith(".py"):
        headers = (each["header"] for each in includes_in(text))
        return list(dict.fromkeys(header[1:-1] for header in headers if header[0] == '"'))
    imports = IMPORT.findall(re.sub(r"#.*", "", text))
    listed = (each.split() for one, several, _ in imports for each in (one or several).split(","))
    modules = [words[0].strip(".") for words in listed if words]
    there = _ALWAYS_THERE.union(packages, [""])
    own = [module for module in modules if module.partition(".")[0] not in there]
    return [module.replace(".", "/") + ".py" for module in dict.fromkeys(own)]


def used_by(problem: Problem) -> set[str]:
    """The words of the teacher's calls, driver or unit tests."""
    return words_in([*(problem.harness.files.values() if problem.harness else ()), *calls_of(problem)])


def calls_of(problem: Problem) -> list[bytes]:
    tests = problem.tests if problem.harness and problem.harness.kind == "calls" else ()
    return [test.input for test in tests if isinstance(test.input, bytes)]


def words_in(texts: Iterable[bytes]) -> set[str]:
    return {word for text in texts for word in re.findall(r"\w+", text.decode(errors="replace"))}


def defined_in(code: bytes) -> set[str]:
    return definitions_in(code.decode(errors="replace"))
