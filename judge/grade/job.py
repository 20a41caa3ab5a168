"""A submission to grade, and the rules that a problem sets for one."""

from msgspec.structs import replace

from judge.files import read_tree
from judge.languages import Language
from judge.model import Problem, Record, Source, TestResult
from judge.sources.code import Code


class Job(Record, frozen=True):
    problem: Problem
    source: Source
    standard: str = ""
    known: dict[str, TestResult] = {}  # results that still hold, by test name
    pictures: int = 0  # how many of the failing tests to draw
    skips: bool = True  # the rest of a group that a time-out has lost


def refusal(problem: Problem, source: Source, language: Language) -> str:
    """Why the problem does not take this source; empty if it does."""
    if problem.languages and language.names.isdisjoint(problem.languages):
        return f"this problem does not allow {language.name}"
    if sum(map(len, source.files.values())) > problem.limits.code_kb * 1024:
        return f"the source is larger than {problem.limits.code_kb} KB"
    return ""


def with_included(problem: Problem, source: Source, language: Language) -> Source:
    """A package's own files for the language join the submission, and win where names meet."""
    folders = (
        [problem.include / name for name in (*sorted(language.names), "default")] if problem.include else []
    )
    folder = next((folder for folder in folders if folder.is_dir()), None)
    if not folder:
        return source
    included = read_tree(folder)
    drivers = [name for name, data in included.items() if _is_driver(name, data, language)]
    return replace(source, files=source.files | included, entry=drivers[0] if drivers else source.entry)


def _is_driver(name: str, data: bytes, language: Language) -> bool:
    code = Code(tuple(name.split("/")), data, language.kind)
    is_source = name.lower().endswith(language.suffixes)
    return is_source and code.can_start and bool(language.main or code.stem.lower().strip("_") == "main")
