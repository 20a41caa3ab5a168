"""The student's own files within a program, and the lines in them that a tool's words lead to."""

import difflib
import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice, starmap
from typing import NamedTuple

from judge.program.build import Program
from judge.program.syntax import pieces
from judge.program.syntax.trees import tree_of, walk
from judge.support.messages import Message
from judge.support.text import printable

_FUNCTION = re.compile(r"\b(\w{1,80})\s{0,80}\([^(){};]{0,200}\)\s{0,80}\{")
_BEFORE_A_CALL = re.compile(r"(?:[^\w\s*&>]|->|&&|\breturn|\belse|\bnew)[\s*&]*\Z|\s[*&>]\s+\Z")
_MOST_LOOKED_AT, _MOST_LOOPS = 2000, 300
_LOOPS = {"for_statement", "while_statement", "do_statement", "for_range_loop", "enhanced_for_statement"}


class Line(NamedTuple):
    file: str  # as the student named it
    number: int


class OwnCode:
    def __init__(self, program: Program, handed_in: Mapping[str, str]) -> None:
        """`handed_in` has the student's names, by those in the program's source. Any other file is the
        problem's or the judge's, and is never pointed to."""
        staged, language = program.staged, program.toolchain.language
        self._names = {
            name: handed_in[given]
            for name in staged.files
            if (given := staged.renamed.get(name, name)) in handed_in
            and name.lower().endswith(language.suffixes + language.companions)
        }
        self._texts = {own: staged.text(name) for name, own in self._names.items()}
        self._names = {**handed_in} | self._names  # a compiler's messages already have the source's names

    def line(self, file: str, number: str) -> Line | None:
        """The line that a tool names, if it is the student's."""
        file = posixpath.normpath(file)
        if file not in self._names:  # some tools leave the folder out
            file = next((name for name in self._names if posixpath.basename(name) == file), "")
        file = own if (own := self._names.get(file)) in self._texts else ""
        return Line(file, int(number)) if file and 0 < int(number) <= len(self._lines[file]) else None

    def headed(self, line: Line, cause: str) -> Message:
        if len(self._texts) > 1:
            return Message("line {} of {}: {}", line.number, printable(line.file), cause)
        return Message("line {}: {}", line.number, cause)

    def place(self, line: Line) -> Message:
        if len(self._texts) > 1:
            return Message("line {} of {}", line.number, printable(line.file))
        return Message("line {}", line.number)

    def loops_around(self, lines: list[Line]) -> list[Line]:
        """The first lines of the loops that hold these, the innermost first."""
        found = (
            Line(file, first)
            for file, number in dict.fromkeys(lines)
            for first, last in reversed(self._loops[file])
            if first <= number <= last
        )
        return list(dict.fromkeys(found))

    @cached_property
    def _loops(self) -> dict[str, list[tuple[int, int]]]:
        def spans(text: str, file: str) -> Iterator[tuple[int, int]]:
            for node in walk(tree) if (tree := tree_of(text, file)) else ():
                if node.type in _LOOPS:
                    yield text.count("\n", 0, node.start_byte) + 1, text.count("\n", 0, node.end_byte - 1) + 1

        return {file: list(islice(spans(text, file), _MOST_LOOPS)) for file, text in self._texts.items()}

    def text_of(self, line: Line) -> str:
        return self._lines[line.file][line.number - 1]

    def code_of(self, line: Line) -> str:
        return self._code[line.file].split("\n")[line.number - 1]

    def code_above(self, line: Line) -> Line | None:
        """The nearest line above that holds more than a comment or a directive."""
        above = self._code[line.file].split("\n")[: line.number - 1]
        numbers = [number for number, text in enumerate(above, 1) if text.strip()[:1] not in ("", "#")]
        return Line(line.file, numbers[-1]) if numbers else None

    def unclosed_brace(self, file: str) -> tuple[Line, Line] | None:
        """If a `}` is missing: the first block whose indentation ends without one, and where it does."""
        code, opened, above = self._code[file], list[tuple[int, int]](), 0
        indented = set[int]()
        for number, text in enumerate(code.split("\n") if code.count("{") > code.count("}") else (), 1):
            if not (words := text.strip()) or re.match(r"#|case\b|\w+\s*:", words):
                continue
            depth = len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())
            if opened:
                start, outer = opened[-1]
                if start == above and depth > outer:
                    indented.add(start)
                if start in indented and depth + words.startswith("}") <= outer:
                    return Line(file, start), Line(file, number)
            for brace in re.findall("[{}]", words):
                if brace == "{":
                    opened.append((number, depth))
                elif opened:
                    opened.pop()
            above = number
        return None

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
