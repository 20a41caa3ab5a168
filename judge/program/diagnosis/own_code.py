"""The student's own files within a program, and the lines in them that a tool's words lead to."""

import difflib
import posixpath
import re
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import islice, starmap
from typing import NamedTuple

from judge.program.build import Program
from judge.program.syntax import pieces
from judge.support.messages import Message
from judge.support.text import printable

_FUNCTION = re.compile(r"\b(\w{1,80})\s{0,80}\([^(){};]{0,200}\)\s{0,80}\{")
_BEFORE_A_CALL = re.compile(r"(?:[^\w\s*&>]|->|&&|\breturn|\belse|\bnew)[\s*&]*\Z|\s[*&>]\s+\Z")
_MOST_LOOKED_AT = 2000


class Line(NamedTuple):
    file: str  # as the student named it
    number: int


class OwnCode:
    def __init__(self, program: Program, handed_in: Container[str]) -> None:
        """Any other file is the problem's or the judge's, and is never pointed to."""
        staged, language = program.staged, program.toolchain.language
        self._renamed = staged.renamed
        self._texts = {
            own: staged.text(name)
            for name in staged.files
            if (own := staged.renamed.get(name, name)) in handed_in
            and name.lower().endswith(language.suffixes + language.companions)
        }

    def line(self, file: str, number: str) -> Line | None:
        """The line that a tool names, if it is the student's."""
        file = posixpath.normpath(file)
        file = self._renamed.get(file, file)
        if file not in self._texts:  # some tools leave the folder out
            file = next((name for name in self._texts if posixpath.basename(name) == file), "")
        return Line(file, int(number)) if file and 0 < int(number) <= len(self._lines[file]) else None

    def headed(self, line: Line, cause: str) -> Message:
        if len(self._texts) > 1:
            return Message("line {} of {}: {}", line.number, printable(line.file), cause)
        return Message("line {}: {}", line.number, cause)

    def text_of(self, line: Line) -> str:
        return self._lines[line.file][line.number - 1]

    def code_of(self, line: Line) -> str:
        return self._code[line.file].split("\n")[line.number - 1]

    def code_above(self, line: Line) -> Line | None:
        """The nearest line above that holds more than a comment or a directive."""
        above = self._code[line.file].split("\n")[: line.number - 1]
        numbers = [number for number, text in enumerate(above, 1) if text.strip()[:1] not in ("", "#")]
        return Line(line.file, numbers[-1]) if numbers else None

    def use_of(self, name: str) -> Line | None:
        """Where a function is first called, or else where the name first appears."""
        found = list(self.find(re.compile(rf"(?<!\w){re.escape(name)}\b")))
        calls = (
            (file, seen)
            for file, seen in found
            if _BEFORE_A_CALL.search(seen.string[max(0, seen.start() - 80) : seen.start()])
        )
        return line_of(*next(calls, found[0])) if found else None

    def definitions_of(self, function: str) -> list[Line]:
        return [line_of(file, seen) for file, seen in self.find(_FUNCTION) if seen[1] == function]

    def misspelling_of(self, function: str) -> str:
        names = {seen[1].lower(): seen[1] for _, seen in self.find(_FUNCTION) if seen[1] != function}
        close = difflib.get_close_matches(function.lower(), names, 1, 0.7)
        return names[close[0]] if close else ""

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {file: text.split("\n") for file, text in self._texts.items()}

    @cached_property
    def _code(self) -> dict[str, str]:
        """Without comments and the insides of literals, and with every line where it was."""

        def shown(kind: str, piece: str) -> str:
            return (
                piece if kind == "code" else (" " if kind == "comment" else '""') + "\n" * piece.count("\n")
            )

        return {file: "".join(starmap(shown, pieces(text, file))) for file, text in self._texts.items()}

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, re.Match[str]]]:
        found = ((file, seen) for file, code in self._code.items() for seen in pattern.finditer(code))
        return islice(found, _MOST_LOOKED_AT)


def line_of(file: str, seen: re.Match[str]) -> Line:
    return Line(file, seen.string.count("\n", 0, seen.start()) + 1)
