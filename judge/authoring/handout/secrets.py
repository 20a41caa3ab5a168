"""Signs that a file which students would get gives away a secret test or the solution."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from judge.authoring.handout.contents import Files
from judge.model import Problem, Test
from judge.problem.spec.judge_yaml import FILE_NAME
from judge.problem.spec.testlib import HEADER
from judge.problem.spec.tree import MAX_FILES
from judge.program.sources.loading import read_source
from judge.program.syntax import pieces
from judge.support.archives import ArchiveError, Quota, TooLarge, open_archive
from judge.support.errors import CannotJudge, InputError
from judge.support.files import MB, Data, read_data, read_tree
from judge.support.messages import Message
from judge.support.text import decode

_UNPACKED_BYTES = 256 * MB  # of one archive, with those in it
_ARCHIVE_DEPTH = 4
_TRIED_PROGRAMS = 20
_SHORT_BYTES = 2000  # a longer test is not typed into a program
_WORD = re.compile(rb"[\w\x80-\xff]+(?:\.\d+)?")
_ESCAPE = re.compile(rb"\\[nrt]")
_BOILERPLATE = re.compile(
    rb"\s*(?:#|import |from |using |typedef |package |ios|std::ios|cin\.tie|if __name__)"
)
_MAIN = re.compile(rb"\bmain\s*\(")
_DOCSTRING = ('"""', "'''")
_DATA = (".txt", ".ans", ".out", ".in", ".dat", ".json", ".csv", ".bin", ".pkl")


def refuse_secret_files(problem: Problem, files: Files) -> None:
    """Such as a `starter` that names the folder where the solution is."""
    secret: set[Data | None] = {
        problem.generator,
        problem.reference,
        *(each.path for each in problem.examples),
    }
    secret |= _data(problem.tests, sample=False) - _data(problem.tests, sample=True)
    paths = {each.resolve() for each in secret if isinstance(each, Path)}
    paths.add((problem.folder / FILE_NAME).resolve())
    for source in files.values():
        if isinstance(source, Path) and not paths.isdisjoint((source.resolve(), *source.resolve().parents)):
            raise InputError(
                "{}: is secret, but lies among the files that students would get; move it", source
            )


def copy_among(problem: Problem, files: Files) -> Message | None:
    """A secret under another name: with other spacing or comments, in another encoding, or in an archive."""
    public = {_start(data) for data in _contents(problem.tests, sample=True)}
    tests = {_start(data): test.name for test in problem.tests for data in _contents([test], sample=False)}
    texts = {}
    for name, data in files.items():
        quota = Quota(MAX_FILES, _UNPACKED_BYTES)
        try:
            for file, content in _unpacked(_shown(name, data), read_data(data), quota):
                if (start := _start(content)) and start in tests and start not in public:
                    return Message("{}: is a copy of the secret test {}", file, tests[start])
                texts[file] = "".join(decode(content[:MB]).split())
        except TooLarge:
            return Message("{}: is too large to be searched for secrets", _shown(name, data))

    def copy_of(name: str, code: bytes) -> Path | None:
        # A copy may lack the comments, and Python's docstrings are comments too.
        parts = (
            "\n" if kind == "comment" or (name.endswith(".py") and piece[:3] in _DOCSTRING) else piece
            for kind, piece in pieces(decode(code), name)
        )
        lines = "".join(parts).splitlines()
        packed = [each for line in lines if (each := "".join(line.split()))]
        return next(
            (file for file, text in texts.items() if packed and all(map(text.__contains__, packed))), None
        )

    given = problem.harness.files if problem.harness else {}
    for name in sorted({test.suite_file for test in problem.tests if not test.sample} & given.keys()):
        if copy := copy_of(name, given[name]):
            return Message("{}: is a copy of the secret test {}", copy, name)
    for path in _solutions(problem):
        copies = [copy_of(name, code) for name, code in read_tree(path).items() if code.strip()]
        if copies and all(copies):
            return Message("{}: is a copy of the solution", copies[0])
    return None


def passing_starter(problem: Problem, warn: Callable[[Message], None]) -> Message | None:
    """Starter code that passes every test is a solution, however it was edited."""
    if not (starter := problem.starter):
        return None

    from judge.grade.grader import Grader

    # A folder may be one program, or hold one for each language.
    paths = [starter, *(sorted(starter.iterdir())[:_TRIED_PROGRAMS] if starter.is_dir() else ())]
    tried = []
    try:
        with Grader([problem]) as grader:
            for path in paths:
                with suppress(InputError):  # it is no program
                    if (source := read_source(path, grader.languages.kinds)).files not in tried:
                        tried.append(source.files)
                        judgement = grader.grade(grader.job(problem, source))
                        if judgement.verdict == "AC":
                            return Message("{}: passes every test", path)
                        if judgement.verdict == "JE":
                            raise CannotJudge(judgement.message)
    except CannotJudge as error:
        warn(Message("{}: could not be run, so see that it is no solution: {}", starter, error.message))
    return None


def suspicion(problem: Problem, code: Files, public_text: str) -> Message | None:
    """About the teacher's code that judging needs. `public_text` is what students see anyway."""
    secrets = _secret_texts(problem.tests, _words(public_text.encode()))
    solutions = [set().union(*map(_lines, read_tree(path).values())) for path in _solutions(problem)]
    for name, data in code.items():
        file = _shown(name, data)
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


def _shown(name: str, data: Data) -> Path:
    return data if isinstance(data, Path) else Path(Path(name).name)


def _solutions(problem: Problem) -> list[Path]:
    right = [*problem.solutions, *(each for each in problem.examples if each.time_bound == "lower")]
    return [*dict.fromkeys(each.path for each in right), *filter(None, [problem.reference])]


def _data(tests: list[Test], *, sample: bool) -> set[Data]:
    chosen = (test for test in tests if test.sample == sample)
    return {data for test in chosen for data in (test.input, test.answer, test.files, test.expected) if data}


def _contents(tests: list[Test], *, sample: bool) -> Iterator[Data]:
    for data in _data(tests, sample=sample):
        yield from read_tree(data).values() if isinstance(data, Path) and data.is_dir() else [data]


def _start(data: Data) -> str:
    """Enough to know a file by, however it was saved."""
    return " ".join(decode(read_data(data, 16 * _SHORT_BYTES)).split())[:_SHORT_BYTES]


def _unpacked(file: Path, content: bytes, quota: Quota, depth: int = 0) -> Iterator[tuple[Path, bytes]]:
    yield file, content
    if depth == _ARCHIVE_DEPTH:
        return
    try:
        with open_archive(io.BytesIO(content), quota) as members:
            quota.spend(unpacked=sum(member.size for member in members))
            inner = [(file.joinpath(*each.parts), each.read()) for each in members if each.type == "file"]
    except TooLarge:
        raise
    except ArchiveError:  # most files are not archives
        return
    for each in inner:
        yield from _unpacked(*each, quota, depth + 1)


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
