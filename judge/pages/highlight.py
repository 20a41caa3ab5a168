"""Source code as lines of HTML. Colour is a courtesy: a source that would be slow to colour stays plain."""

import re
from functools import cache, lru_cache
from html import escape
from pathlib import PurePosixPath
from typing import Any

from markupsafe import Markup
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.lexers.c_cpp import CFamilyLexer
from pygments.token import Keyword, Name, Operator

from judge.program.syntax import pieces
from judge.support.text import printable

SHOWN_CHARACTERS = 200_000  # of one submission
SHOWN_LINES = 5_000  # of one file
_COLOURED_CHARACTERS = 30_000
_COLOURED_LINE_LENGTH = 400
LINE_START = '<span class="l">'
# In escaped code, where "&" begins an entity. No keyword is long, or follows a dot.
_WORD = re.compile(r"(?<![\w&.])(?:\d[\w.]*|[A-Za-z_]\w{1,20}\b)")
_WORD_OR_DIRECTIVE = re.compile(rf"(?P<directive>#.*)|{_WORD.pattern}")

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
_STYLES: list[tuple[Any, str]] = [
    (Keyword.Type, "t"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (Name.Builtin, "t"),
]


def listings(sources: dict[str, str]) -> list[tuple[str, Markup, bool]]:
    """For each file its name, its HTML, and whether that was cut short."""
    room = SHOWN_CHARACTERS
    lexers = {name: _lexer(PurePosixPath(name).suffix.lower()) for name in sources}
    shown = []
    for name, source in sources.items():
        whole = source.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
        lines = whole[:room].split("\n")[:SHOWN_LINES]
        length = sum(map(len, lines)) + len(lines) - 1
        room -= length
        text = "\n".join(line if line.isprintable() else printable(line) for line in lines)
        plain = len(text) > _COLOURED_CHARACTERS or max(map(len, lines)) > _COLOURED_LINE_LENGTH
        lexer = None if plain else lexers[name]
        html = _coloured(text, name, lexer) if lexer else escape(text, quote=False)
        numbered = LINE_START + html.replace("\n", "\n</span>" + LINE_START) + "</span>"
        shown.append((name, Markup(numbered), length < len(whole)))
    return shown


def lines_of(listing: Markup) -> list[Markup]:
    return [Markup(LINE_START + line) for line in str(listing).split(LINE_START)[1:]]


def _coloured(text: str, name: str, lexer: Lexer) -> str:
    """Pygments is asked only about each distinct word, as lexing whole sources is slow."""
    is_c = isinstance(lexer, CFamilyLexer)

    def word(seen: re.Match[str]) -> str:
        return _styled(seen[0], "p") if seen.lastgroup else _word(seen[0], lexer)

    # Without a file's name, comments and strings are found as in C, and sooner.
    return "".join(
        (_WORD_OR_DIRECTIVE if is_c else _WORD).sub(word, escape(piece, quote=False))
        if kind == "code"
        else _styled(escape(piece, quote=False), "c" if kind == "comment" else "s")
        for kind, piece in pieces(text, "" if is_c or name.endswith(".java") else name)
    )


@lru_cache(maxsize=8192)
def _word(word: str, lexer: Lexer) -> str:
    if word[0].isdigit():
        return _styled(word, "n")
    _, kind, _ = next(each for each in lexer.get_tokens_unprocessed(word + " ;") if each[2])
    return next((_styled(word, style) for family, style in _STYLES if kind in family), word)


def _styled(html: str, style: str) -> str:
    tag = f'<span class="{style}">'
    return tag + html.replace("\n", "</span>\n" + tag) + "</span>"


@cache
def _lexer(suffix: str) -> Lexer | None:
    names = [name for name, suffixes in _LEXERS.items() if suffix in suffixes.split()]
    return get_lexer_by_name(names[0]) if names else None
