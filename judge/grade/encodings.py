"""A program and its tests meet as UTF-8. Where that took a guess, the guess never costs a point."""

import codecs
import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from judge.grade.job import Job
from judge.model import Judgement, Source, Test
from judge.problem import recoding
from judge.program.languages import Languages
from judge.support.filenames import suffix
from judge.support.messages import Message
from judge.support.text import CODE_PAGES, guess_code_page, may_be_in, unicode_form

_DECLARED = re.compile(rb"\A(?:[^\n]*\n)?[ \t]*(?:#|//|/\*)[^\n]{0,200}?coding[:=][ \t]*([-\w.]+)")
# Misread, the second byte of a comment's last character can be a backslash, which would swallow a line.
_STRAY_BACKSLASH = re.compile(r"(?<=[^\x00-\x7f])\\(?=\r?$)")


def in_utf8(source: Source, languages: Languages, code_page: str = "") -> Source:
    """Its code; data files stay as they are. A file's own declaration wins over `code_page` and the guess."""
    code_page = code_page or (guess_code_page(legacy) if (legacy := _undeclared(source, languages)) else "")
    code = {name: data for name, data in source.code(*languages.kinds).items() if not data.isascii()}
    return replace(
        source,
        files=source.files | {n: _read_as(d, _known_encoding(d) or code_page) for n, d in code.items()},
    )


def guessed_for(source: Source, languages: Languages) -> str:
    """The code page that `in_utf8` would guess, if anything but a comment depends on it."""
    return guess_code_page(_undeclared(source, languages)) if _matters(source, languages) else ""


def _matters(source: Source, languages: Languages) -> bool:
    """The tokeniser takes Python's triple quotes for a comment, but a program may print them."""
    legacy = {name: data for name, data in source.code(*languages.kinds).items() if not _known_encoding(data)}
    if not legacy:
        return False
    from judge.program.tokens import code_and_strings, syntax_of

    for name, data in legacy.items():
        text = data.removeprefix(codecs.BOM_UTF8).decode("latin-1").replace("\r", "\n")
        for kind, piece in code_and_strings(text, syntax_of(name)):
            if not piece.isascii() and (kind != "comment" or piece[0] in "\"'"):
                return True
    return False


def _read_as(code: bytes, encoding: str) -> bytes:
    text = code.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")
    if not _known_encoding(code):
        text = "\n".join(
            _STRAY_BACKSLASH.sub("", line) if "//" in line else line for line in text.split("\n")
        )
    return text.encode()


class Readings:
    """The ways in which one submission and its tests can be read."""

    def __init__(self, job: Job, tests: recoding.Recoded, languages: Languages) -> None:
        self._job = job
        self._tests = tests
        self._languages = languages
        self._legacy = _undeclared(job.source, languages)
        self._data = self._data_as_text()
        # They may be another reading's.
        known = {} if self._legacy or tests.code_page or self._data else job.known
        source = in_utf8(job.source, languages, job.problem.encoding)
        self.first = replace(job, problem=tests.problem, source=source, known=known)

    def best(self, first: Judgement, judge: Callable[[Job], Judgement]) -> Judgement | Message:
        """Given the `first` reading's judgement: the one that stands, or the question for the teacher."""
        for data in self._data:
            if first.verdict not in ("AC", "CE", "JE"):
                source = replace(self.first.source, files=self.first.source.files | data)
                other = judge(replace(self.first, source=source))
                first = max(first, other, key=lambda each: (_merit(each), each.verdict != "RE"))
        failed = {result.name for result in first.tests if result.verdict not in ("AC", None)}
        foreign = [test for test in self._tests.as_saved.tests if test.name in failed and _is_foreign(test)]
        if first.verdict in ("AC", "JE") or not (foreign or _matters(self._job.source, self._languages)):
            return first
        as_saved = replace(self.first, known={}, problem=self._tests.as_saved, source=self._source_as_saved())
        best = first
        if (as_saved.problem, as_saved.source) != (self.first.problem, self.first.source):
            best = max(first, judge(as_saved), key=_merit)
        if best.verdict == "AC" or self._job.problem.encoding:
            return best
        for code_page, source in self._other_sources(by_text=bool(foreign)):
            other = judge(replace(self.first, known={}, source=source))
            if other.verdict == "AC":
                return other
            if _merit(other) > _merit(best):
                return _question(code_page)
        for code_page, job in self._other_tests(first, foreign):
            if _passes(judge(job)) > max(_passes(best), _passes(first)):
                return _question(code_page)
        return best

    def _data_as_text(self) -> list[dict[str, bytes]]:
        """Each way to clean its own data files as a test is: those of a suffix that the code mentions."""
        source, encoding = self._job.source, self._job.problem.encoding
        code = source.code(*self._languages.kinds)
        others = source.files.keys() - code.keys()
        text = b"".join(code.values()).decode(errors="replace").lower() if others else ""
        names = {name: name.rpartition("/")[2].lower() for name in others}
        saved = {name: source.files[name] for name, base in names.items() if (suffix(base) or base) in text}
        readings = [saved]
        for code_page in [encoding] if encoding else [self._tests.code_page or CODE_PAGES[0], *CODE_PAGES]:
            reading = {
                name: recoding.cleaned(data, code_page if recoding.in_code_page(data) else "")
                for name, data in saved.items()
            }
            if reading not in readings:
                readings.append(reading)
        return readings[1:]

    def _source_as_saved(self) -> Source:
        """For C that counts two bytes to a character. No compiler takes UTF-16 or a stray byte-order mark."""
        saved = self._job.source.code(*self._languages.kinds)
        legacy = {
            n: data.removeprefix(codecs.BOM_UTF8) for n, data in saved.items() if not unicode_form(data)
        }
        return replace(self.first.source, files=self.first.source.files | legacy)

    def _other_sources(self, by_text: bool) -> Iterator[tuple[str, Source]]:
        """Against tests in plain ASCII, readings differ only in how many characters they see."""

        def key(source: Source) -> str:
            text = b"".join(source.code(*self._languages.kinds).values()).decode(errors="replace")
            return text if by_text else re.sub(r"[^\x00-\x7f]", "?", text)

        seen, code = {key(self.first.source)}, self._job.source.code(*self._languages.kinds)
        for code_page in dict.fromkeys([self._tests.code_page or CODE_PAGES[0], *CODE_PAGES]):
            files = {
                name: _read_as(data, code_page) for name, data in code.items() if may_be_in(data, code_page)
            }
            source = replace(self.first.source, files=self.first.source.files | files)
            if key(source) not in seen:
                seen.add(key(source))
                yield code_page, source

    def _other_tests(self, first: Judgement, failed: list[Test]) -> Iterator[tuple[str, Job]]:
        """Only the failed tests are run again."""
        names = {test.name for test in failed}
        known = {result.name: result for result in first.tests if result.verdict and result.name not in names}
        files = [data for test in failed for data in recoding.texts_of(test) if isinstance(data, bytes)]
        for code_page in CODE_PAGES:
            if code_page != self._tests.code_page and any(may_be_in(data, code_page) for data in files):
                problem = recoding.recoded(self._tests.as_saved, code_page).problem
                yield code_page, replace(self.first, problem=problem, known=known)


def _known_encoding(data: bytes) -> str:
    declared = _DECLARED.match(data)
    name = declared[1].decode() if declared else ""
    return name if name and may_be_in(data, name) else unicode_form(data)


def _undeclared(source: Source, languages: Languages) -> bytes:
    """All of the code whose encoding is not known."""
    files = source.code(*languages.kinds).values()
    return b"\n".join(data.removeprefix(codecs.BOM_UTF8) for data in files if not _known_encoding(data))


def _is_foreign(test: Test) -> bool:
    """Once tidied, a file that is still on disk is plain ASCII."""
    return any(isinstance(data, bytes) and not data.isascii() for data in recoding.texts_of(test))


def _passes(judgement: Judgement) -> int:
    return sum(result.verdict == "AC" for result in judgement.tests)


def _merit(judgement: Judgement) -> tuple[float, int]:
    return judgement.score or 0, _passes(judgement)


def _question(code_page: str) -> Message:
    return Message(
        "the program or its tests are not saved as UTF-8, and it does better if they are read as {}; "
        "say which encoding they are in with --encoding",
        code_page,
    )
