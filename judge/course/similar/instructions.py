"""A program as a list of plain statements, without what is free to change, such as layout and types."""

from dataclasses import dataclass, field

from judge.course.similar.keywords import plain_words
from judge.course.similar.tokens import Syntax, syntax_of, tokens

_SEPARATORS = frozenset([";", "else", "do", "then"])
_BLOCKS = {"python": ((), ()), "pascal": (("begin", "case", "record", "try"), ("end",))}
_CONTROL = ("loop", "if", "catch")
_MAY_END_A_LINE = (")", "]", "++", "--")
NAME, NUMBER, STRING = "a name", "a number", "a string"


@dataclass(slots=True)
class Instruction:
    file: int
    first_line: int
    last_line: int
    depth: int
    words: list[str]  # a call is its name and then "("; no other round bracket is kept
    shape: list[str]  # as it was written, but with NAME, NUMBER and STRING
    opens_block: bool = False
    is_initial: bool = False  # the `for (a` of `for (a; b; c)`
    function: str = ""  # that it is part of


@dataclass(slots=True)
class Parsed:
    statements: list[Instruction] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)  # the words that are neither keywords nor literals


def parse(files: dict[str, str]) -> Parsed:
    """Knows no grammar, so that a program that does not compile is read like any other."""
    parsed = Parsed()
    for number, (name, text) in enumerate(files.items()):
        _Parser(parsed, number, syntax_of(name)).read(text)
    return parsed


class _Parser:
    def __init__(self, parsed: Parsed, file: int, syntax: Syntax) -> None:
        self._parsed, self._file, self._syntax = parsed, file, syntax
        self._words: list[str] = []
        self._shape: list[str] = []
        self._first_line = self._line = 1
        self._depth = 0
        self._brackets = 0  # open within this block
        self._outer_brackets: list[int] = []
        self._in_loop_header = False  # past the first `;` of a `for`

    def read(self, text: str) -> None:
        family, words, shape, names = self._syntax.family, self._words, self._shape, self._parsed.names
        openers, closers = _BLOCKS.get(family, (("{",), ("}",)))
        divider = {"python": ":", "go": "", "pascal": ""}.get(family, ",")
        keywords = plain_words(family)
        any_case = family == "pascal"
        previous = ""
        for skipped, comment, string, word, sign in tokens(text, self._syntax):
            if not words:
                self._first_line = self._line
            token = (word.lower() if any_case else word) or sign
            if not token:
                if comment:
                    self._parsed.comments.append(comment)
                elif string:
                    # A table of single letters says nothing of its author.
                    words.append('"' + string[1:-1] if len(string) > 3 else '"')
                    shape.append(STRING)
                    previous = ")"
                self._line += (skipped or comment or string).count("\n")
                continue
            if token[0] == "\n":
                self._new_line(token, previous)
                continue
            if token in _SEPARATORS or (token == divider and not self._brackets):
                self._end(by=token)
            elif token in openers:
                self._open_block()
            elif token in closers:
                self._close_block()
            elif token in "([{":
                self._brackets += 1
                if token != "(" or previous in names:
                    words.append(token)
                if token != "(" or keywords.get(previous) not in _CONTROL:
                    shape.append(token)
            elif token in ")]}":
                self._close_bracket(token)
            elif (plain := keywords.get(token)) is not None:
                if plain:
                    words.append(plain)
                shape.append(plain if plain in ("loop", "=") else token)
            elif not word:
                words.append(token)
                shape.append(token)
            elif word[0].isdigit():
                words.append(token)
                shape.append(NUMBER)
            else:
                names.add(token)
                words.append(token)
                shape.append(NAME)
            previous = token
        self._end()

    def _new_line(self, indentation: str, previous: str) -> None:
        python = self._syntax.family == "python"
        complete = python or previous[-1:].isalnum() or previous in _MAY_END_A_LINE
        if (self._syntax.lines_end_statements and complete and not self._brackets) or self._words[:1] == [
            "#"
        ]:
            self._end()
            if python:
                self._depth = len(indentation[1:].expandtabs())
        self._line += 1

    def _open_block(self) -> None:
        self._end(by="{")
        self._depth += 1
        self._outer_brackets.append(self._brackets)
        self._brackets = 0

    def _close_block(self) -> None:
        self._end()
        self._depth -= 1
        self._brackets = self._outer_brackets.pop() if self._outer_brackets else 0

    def _close_bracket(self, token: str) -> None:
        self._brackets = max(self._brackets - 1, 0)
        if token == ")" and not self._brackets and self._syntax.family in ("c", "java", "javascript"):
            in_control = self._words and self._words[0] in _CONTROL
            if in_control or self._in_loop_header:
                self._end()
                self._in_loop_header = False
                return
        self._shape.append(token)

    def _end(self, by: str = "") -> None:
        if self._words:
            words, shape = self._words.copy(), self._shape.copy()
            in_header = self._brackets > 0 or self._syntax.family == "go"
            is_initial = by == ";" and in_header and shape[0] == "loop"
            self._in_loop_header |= is_initial
            place = self._file, self._first_line, self._line, self._depth
            self._parsed.statements.append(Instruction(*place, words, shape, by == "{", is_initial))
        self._words.clear()
        self._shape.clear()
