"""The teacher's code around a submission, without what only the secret tests need."""

import re
from pathlib import PurePosixPath

from msgspec.structs import replace

from judge.authoring.handout import java_tests, python_tests
from judge.model import Harness, Problem
from judge.support.files import read_data
from judge.support.text import decode


def public_harness(problem: Problem) -> tuple[Harness | None, list[str]]:
    """Also the names of the tables in it that secret unit tests use too."""
    harness, tests = problem.harness, problem.tests
    if not harness or harness.kind not in ("calls", "unit_tests") or all(test.sample for test in tests):
        return harness, []
    if not any(test.sample for test in tests):
        return replace(harness, files={}), []
    if harness.kind == "calls":
        whole = b"".join(read_data(test.input) for test in tests)
        public = b"".join(read_data(test.input) for test in tests if test.sample)
        return replace(harness, files=_without_secret_files(harness.files, public, whole)), []

    is_java = harness.entry.endswith(".java")
    texts = {
        name: decode(code).replace("\r\n", "\n")
        for name, code in harness.files.items()
        if name in (harness.entry, "conftest.py") or (name.endswith(".java") and b"org.junit" in code)
    }
    if is_java:
        cut, tables = java_tests.only_samples(texts, tests)
    else:
        cut, tables = python_tests.only_samples(texts, tests, problem.folder / harness.entry)
    others = {name: data for name, data in harness.files.items() if name not in texts}
    others = _without_secret_files(others, "".join(cut.values()).encode(), "".join(texts.values()).encode())
    return replace(harness, files={name: text.encode() for name, text in cut.items()} | others), tables


def _without_secret_files(files: dict[str, bytes], public: bytes, whole: bytes) -> dict[str, bytes]:
    """A file that no test names may be one that the students' code uses, so it stays."""
    secret = _named_by(whole, files) - _named_by(public, files)
    return {name: data for name, data in files.items() if name not in secret}


def _named_by(code: bytes, files: dict[str, bytes]) -> set[str]:
    named: set[str] = set()
    texts = [code]
    for text in texts:
        for name in files.keys() - named:
            path = PurePosixPath(name)
            word = path.stem if path.suffix in (".py", ".java", ".c", ".cc", ".cpp", ".cxx") else path.name
            if re.search(rb"(?<!\w)%s(?!\w)" % re.escape(word.encode(errors="replace")), text):
                named.add(name)
                texts.append(files[name])
    return named
