"""A program and its tests meet as UTF-8. Where that took a guess, a failure is the teacher's to confirm."""

import codecs
import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from judge.grade.job import Job
from judge.model import Judgement, Source
from judge.problem import recoding
from judge.program.languages import Languages
from judge.support.filenames import suffix
from judge.support.messages import NOTHING, Message
from judge.support.text import CODE_PAGES, guess_code_page, may_be_in, unicode_form

_DECLARED = re.compile(rb"\A(?:[^\n]*\n)?[ \t]*(?:#|//|/\*)[^\n]{0,200}?coding[:=][ \t]*([-\w.]+)")
# Misread, the second byte of a comment's last character can be a backslash, which would swallow a line.
_STRAY_BACKSLASH = re.compile(r"(?m)^(?=.*//)(.*[^\x00-\x7f])\\(?=\r?$)")
_PROGRAM_IN_DOUBT = Message(
    "the program is not saved as UTF-8, so it may have been misread; give `encoding` (such as gbk) "
    "for this student in overrides.csv, or --encoding for all"
)
_TESTS_IN_DOUBT = Message(
    "a test that the program fails is not saved as UTF-8, so it may have been misread; "
    "give --encoding (such as gbk), or save the tests as UTF-8"
)


def in_utf8(source: Source, languages: Languages, stated: str = "") -> Source:
    """Its code; data files stay as they are. `stated` is the encoding that was given for every file."""
    code = {name: data for name, data in source.code(*languages.kinds).items() if not data.isascii()}
    known = {name: _known_encoding(data, source, stated) for name, data in code.items()}
    unknown = b"\n".join(data for name, data in code.items() if not known[name])
    guess = guess_code_page(unknown) if unknown else ""
    return replace(source, files=source.files | {n: _read_as(d, known[n] or guess) for n, d in code.items()})


def guessed_for(source: Source, languages: Languages, stated: str = "") -> str:
    """The code page that `in_utf8` would guess, if anything but a comment depends on it."""
    code = source.code(*languages.kinds)
    unknown = {name: data for name, data in code.items() if not _known_encoding(data, source, stated)}
    guess = guess_code_page(b"\n".join(unknown.values())) if unknown else ""
    matters = any(not _without_comments(_read_as(d, guess), n).isascii() for n, d in unknown.items())
    return guess if matters else ""


class Readings:
    """The ways in which one submission and its tests are read."""

    def __init__(self, job: Job, tests: recoding.Recoded, languages: Languages) -> None:
        self._source, self._tests, self._languages = job.source, tests, languages
        self._stated = job.problem.encoding
        self._code = job.source.code(*languages.kinds)
        self._legacy = {name: data for name, data in self._code.items() if not unicode_form(data)}
        self._data = _own_data(job.source, self._code)
        known = {} if self._legacy or tests.code_page or self._data else job.known  # may be another reading's
        source = in_utf8(job.source, languages, self._stated)
        self.first = replace(job, problem=tests.problem, source=source, known=known)

    def __iter__(self) -> Iterator[Job]:
        """Then with its own data files cleaned as a test's are, and then with everything as it was saved,
        for C that counts two bytes to a character."""
        yield self.first
        files = self.first.source.files
        if self._data:
            unknown = b"\n".join(filter(recoding.in_code_page, self._data.values()))
            code_page = (self._source.encoding or self._stated or guess_code_page(unknown)) if unknown else ""
            as_text = {name: recoding.cleaned(data, code_page) for name, data in self._data.items()}
            yield replace(self.first, source=replace(self._source, files=files | as_text))
        as_saved = {
            name: data.removeprefix(codecs.BOM_UTF8)
            for name, data in self._legacy.items()
            if not _without_comments(files[name], name).isascii()
        }
        if as_saved or self._tests.code_page:
            source = replace(self._source, files=files | as_saved)
            yield replace(self.first, problem=self._tests.as_saved, source=source)

    def questioned(self, judgement: Judgement) -> Judgement:
        """With a question, if a guess may be why it failed."""
        failed = {result.name for result in judgement.tests if result.verdict not in ("AC", None)}
        if judgement.verdict in ("AC", "JE") or not (question := self._doubt(failed)):
            return judgement
        tests = (replace(r, question=question) if r.name in failed else r for r in judgement.tests)
        return replace(judgement, tests=tuple(tests), questions=(*judgement.questions, question))

    def _doubt(self, failed: set[str]) -> Message:
        code = b"\n".join(self._code.values())
        if code.isascii() and not (self._data or self._tests.code_page):
            return NOTHING
        texts = list(recoding.texts_of(test for test in self._tests.as_saved.tests if test.name in failed))
        if not self._source.encoding and (
            guessed_for(self._source, self._languages, self._stated)
            or any(map(self._is_guessed, self._data.values()))
            or _spells_part_of(code, texts)
        ):
            return _PROGRAM_IN_DOUBT
        program = b"\n".join(self.first.source.code(*self._languages.kinds).values())
        by_chance = not self._stated and any(_spells_part_of(text, [program]) for text in texts)
        return _TESTS_IN_DOUBT if by_chance or any(map(self._is_guessed, texts)) else NOTHING

    def _is_guessed(self, data: bytes) -> bool:
        return recoding.in_code_page(data) and not may_be_in(data, self._stated)


def _known_encoding(data: bytes, source: Source, stated: str) -> str:
    """What the teacher says of this program comes first, then its `coding:` line, then what holds for all."""
    declared = _DECLARED.match(data)
    for name in source.encoding, declared[1].decode() if declared else "":
        if may_be_in(data, name):
            return name
    return unicode_form(data) or source.encoding or (stated if may_be_in(data, stated) else "")


def _read_as(code: bytes, encoding: str) -> bytes:
    text = code.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")
    return (text if unicode_form(code) else _STRAY_BACKSLASH.sub(r"\1", text)).encode()


def _without_comments(code: bytes, name: str) -> bytes:
    from judge.program.syntax import pieces

    return "".join(piece for kind, piece in pieces(code.decode(), name) if kind != "comment").encode()


def _own_data(source: Source, code: dict[str, bytes]) -> dict[str, bytes]:
    """Its other files that are not clean text, of a suffix that the code mentions."""
    names = {name: name.rpartition("/")[2].lower() for name in source.files if name not in code}
    text = b"".join(code.values()).decode(errors="replace").lower() if names else ""
    used = {name: source.files[name] for name, base in names.items() if (suffix(base) or base) in text}
    return {n: d for n, d in used.items() if recoding.in_code_page(d) or recoding.cleaned(d, "") != d}


def _spells_part_of(data: bytes, texts: Iterable[bytes]) -> bool:
    """Whether it is UTF-8 only by chance, as GBK's 女 is: in a code page, it has a letter of those texts."""
    pages = [page for page in CODE_PAGES if may_be_in(data, page)] if unicode_form(data) else []
    letters = {letter for page in pages for letter in data.decode(page, "ignore") if not letter.isascii()}
    return any(letter.encode() in text for text in texts for letter in letters)
