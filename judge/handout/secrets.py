"""Signs that a file which students would get gives away a secret test or the solution."""

import re
from collections import Counter
from pathlib import Path

from judge.errors import InputError
from judge.files import MB, read_data, read_tree
from judge.handout.contents import Files
from judge.messages import Message
from judge.model import Data, Problem, Test
from judge.spec.extras import FILE_NAME
from judge.spec.testlib import HEADER

_SHORT_BYTES = 2000  # a longer test is not typed into a program
_WORD = re.compile(rb"[\w\x80-\xff]+(?:\.\d+)?")
_ESCAPE = re.compile(rb"\\[nrt]")
_BOILERPLATE = re.compile(
    rb"\s*(?:#|import |from |using |typedef |package |ios|std::ios|cin\.tie|if __name__)"
)
_MAIN = re.compile(rb"\bmain\s*\(")
_DATA = (".txt", ".ans", ".out", ".in", ".dat", ".json", ".csv", ".bin", ".pkl")


def refuse_secret_files(problem: Problem, files: Files) -> None:
    """Such as a `starter` that names the folder where the solution is."""
    secret: set[Data | None] = {
        problem.generator,
        problem.reference,
        *(each.path for each in problem.examples),
    }
    for test in problem.tests:
        if not test.sample:
            secret |= {test.input, test.answer, test.files, test.expected}
    for test in problem.tests:
        if test.sample:
            secret -= {test.input, test.answer, test.files, test.expected}
    paths = {each.resolve() for each in secret if isinstance(each, Path)}
    paths.add((problem.folder / FILE_NAME).resolve())
    sources = [data for data in files.values() if isinstance(data, Path)]
    for source in sources:
        if not paths.isdisjoint((source.resolve(), *source.resolve().parents)):
            raise InputError(
                "{}: is secret, but lies among the files that students would get; move it", source
            )
    contents = {read_data(source, MB).strip(): source for source in sources}
    harness = problem.harness
    if harness and harness.kind == "unit_tests" and not all(test.sample for test in problem.tests):
        whole = harness.files[harness.entry].strip()
        if whole in contents:
            raise InputError(
                "{}: is secret, but lies among the files that students would get; move it", contents[whole]
            )
    for solution in problem.solutions:
        copies = [contents.get(content.strip()) for content in read_tree(solution.path).values()]
        if copies and all(copies):
            raise InputError("{}: is a copy of the solution, and students would get it; remove it", copies[0])


def suspicion(problem: Problem, code: Files, public_text: str) -> Message | None:
    """About the teacher's code that judging needs. `public_text` is what students see anyway."""
    secrets = _secret_texts(problem.tests, _words(public_text.encode()))
    programs = [each.path for each in problem.solutions] + ([problem.reference] if problem.reference else [])
    solutions = [set().union(*map(_lines, read_tree(path).values())) for path in programs]
    for name, data in code.items():
        file = data if isinstance(data, Path) else Path(Path(name).name)
        if file.name == HEADER or file.name.lower().startswith("readme"):
            continue
        if file.suffix.lower() in _DATA:
            return Message("{}: is a data file, and may hold answers", file)
        content = read_data(data, MB)
        words = _words(content)
        held = [text for text in secrets if text in words]
        if len(held) > 1 or any(len(text) > 9 for text in held):
            return Message("{}: seems to hold a part of the secret test {}", file, secrets[held[0]])
        lines = _lines(content)
        if any(len(lines & each) >= max(1, min(6, 0.6 * len(each))) for each in solutions):
            return Message("{}: seems to hold a part of the solution", file)
    return None


def _secret_texts(tests: list[Test], public: bytes) -> dict[bytes, str]:
    """Short inputs and answers, with their tests' names. One that tests share, such as YES, tells nothing."""
    texts = [
        (_words(content), test)
        for test in tests
        for data in (test.input, test.answer)
        if len(content := read_data(data, _SHORT_BYTES + 1)) <= _SHORT_BYTES
    ]
    counts = Counter(text for text, _ in texts)
    return {
        text: test.name
        for text, test in texts
        if not test.sample and counts[text] == 1 and len(text.strip().rstrip(b"0")) > 2 and text not in public
    }


def _words(content: bytes) -> bytes:
    """So that `20 22` is found in `(20, 22)`."""
    return b" %s " % b" ".join(_WORD.findall(_ESCAPE.sub(b" ", content)))


def _lines(code: bytes) -> set[bytes]:
    """Those that two programs would not share by chance."""
    lines = (line for line in code.splitlines() if not (_BOILERPLATE.match(line) or _MAIN.search(line)))
    return {packed for line in lines if len(packed := b"".join(line.split())) >= 20}
