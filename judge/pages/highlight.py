"""Source code as lines of HTML. Colour is a courtesy: a source that would be slow to colour stays plain."""

import time
from functools import cache
from html import escape
from pathlib import PurePosixPath
from typing import Any

from markupsafe import Markup
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.lexers.c_cpp import CFamilyLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from judge.support.text import printable

SHOWN_CHARACTERS = 200_000  # of one submission
SHOWN_LINES = 5_000  # of one file
_COLOURED_CHARACTERS = 30_000
_COLOURED_LINE_LENGTH = 400
_COLOURING_SECONDS = 0.3
_LINE = '<span class="l">'

# Listed, so that a file's name cannot pick any of Pygments' hundreds of lexers, some of which are very slow.
_LEXERS = {
    "c": ".c",
    "cpp": ".cpp .cc .cxx .c++ .h .hh .hpp",
    "python": ".py .py3 .pypy",
    "java": ".java",
    "delphi": ".pas .pp",
    "go": ".go",
    "rust": ".rs",
    "javascript": ".js .mjs .cjs",
}

# The first that fits decides.
_STYLES = [
    (Comment.Preproc, "p"),
    (Comment.PreprocFile, "s"),
    (Comment, "c"),
    (Keyword.Type, "t"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (Name.Builtin, "t"),
    (String, "s"),
    (Number, "n"),
]


def listings(sources: dict[str, str]) -> list[tuple[str, Markup, bool]]:
    """For each file its name, its HTML, and whether that was cut short."""
    room = SHOWN_CHARACTERS
    lexers = {name: _lexer(PurePosixPath(name).suffix.lower()) for name in sources}
    deadline = time.process_time() + _COLOURING_SECONDS
    shown = []
    for name, source in sources.items():
        whole = source.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
        lines = whole[:room].split("\n")[:SHOWN_LINES]
        length = sum(map(len, lines)) + len(lines) - 1
        room -= length
        text = "\n".join(line if line.isprintable() else printable(line) for line in lines)
        plain = len(text) > _COLOURED_CHARACTERS or max(map(len, lines)) > _COLOURED_LINE_LENGTH
        lexer = None if plain else lexers[name]
        html = _coloured(text, lexer, deadline) if lexer else escape(text, quote=False)
        numbered = _LINE + html.replace("\n", "\n</span>" + _LINE) + "</span>"
        shown.append((name, Markup(numbered), length < len(whole)))
    return shown


def lines_of(listing: Markup) -> list[Markup]:
    return [Markup(_LINE + line) for line in str(listing).split(_LINE)[1:]]


def _coloured(text: str, lexer: Any, deadline: float) -> str:
    # C's top level looks for function headers, which we do not colour, with rules that backtrack badly.
    state = [("statement",)] if isinstance(lexer, CFamilyLexer) else []
    parts: list[str] = []
    done = 0
    not_before = time.monotonic() + deadline - time.process_time()  # the CPU's clock is slow to read
    for start, kind, token in lexer.get_tokens_unprocessed(text + "\n", *state):
        if time.monotonic() > not_before and time.process_time() > deadline:
            break
        # What is shown is always cut from the source, so a lexer's slip cannot alter it.
        if (tag := _tag(kind)) and start >= done:
            inside = escape(text[start : start + len(token)], quote=False).replace("\n", "</span>\n" + tag)
            parts += escape(text[done:start], quote=False), tag, inside, "</span>"
            done = start + len(token)
    return "".join(parts) + escape(text[done:], quote=False)


@cache
def _lexer(suffix: str) -> Lexer | None:
    names = [name for name, suffixes in _LEXERS.items() if suffix in suffixes.split()]
    return get_lexer_by_name(names[0]) if names else None


@cache
def _tag(kind: Any) -> str:
    return next((f'<span class="{style}">' for family, style in _STYLES if kind in family), "")
