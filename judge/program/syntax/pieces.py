"""Which parts of a source are comments, which are strings, and which are code."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from judge.program.syntax.trees import grammar_of, tree_of, walk
from judge.support.filenames import suffix

Kind = Literal["code", "comment", "string"]

PASCAL = (".pas", ".pp", ".inc")
COMMENTS = {"comment", "line_comment", "block_comment", "html_comment", "hash_bang_line"}
_STRINGS = {
    *("string", "string_literal", "raw_string_literal", "interpreted_string_literal", "template_string"),
    *("char_literal", "character_literal", "rune_literal", "regex"),
}
MACRO_BODY = "preproc_arg"  # the grammar does not look into it
_WHOLE = {*COMMENTS, *_STRINGS, MACRO_BODY}

# Where there is no tree. What is left open runs to its line's or the file's end, so nothing is read twice.
_SLASHES = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_QUOTES = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.){0,200}+'"""
_LIKE_C = rf'(?s)({_SLASHES})|"""[ \t\r]*\n.*?(?:"""|\Z)|{_QUOTES}'
_LIKE_PASCAL = r"(?s)(//[^\n]*|\{[^}]*\}?|\(\*.*?(?:\*\)|\Z))|'[^'\n]*'?"
_LIKE_ANY = rf"(?s)({_SLASHES}|#[^\n]*)|{_QUOTES}"


def pieces(text: str, file: str = "") -> Iterator[tuple[Kind, str]]:
    """All of the text. Characters, docstrings and JavaScript's /patterns/ are strings too.

    The file's name gives the language. Without one, the text is taken for a few lines of something like C.
    """
    done = 0
    for kind, start, end in _spans(text, file):
        yield "code", text[done:start]
        yield kind, text[start:end]
        done = end
    yield "code", text[done:]


def bare(text: str, file: str = "") -> str:
    """With spaces for its comments and strings, so that all else stays where it was."""
    return "".join(piece if kind == "code" else blanked(piece) for kind, piece in pieces(text, file))


def replaced(text: str, pattern: re.Pattern[str], new: str, file: str) -> str:
    """Like `pattern.sub`, but never in a comment or a string."""
    for seen in reversed(list(pattern.finditer(bare(text, file)))):
        text = text[: seen.start()] + seen.expand(new) + text[seen.end() :]
    return text


def without(text: str, start: int, end: int) -> str:
    return text[:start] + blanked(text[start:end]) + text[end:]


def blanked(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


@lru_cache(maxsize=16)
def _spans(text: str, file: str) -> list[tuple[Kind, int, int]]:
    if not (tree := tree_of(text, file)):
        other = _LIKE_ANY if suffix(file) and grammar_of(file) in ("", "python") else _LIKE_C
        return _matched(_LIKE_PASCAL if suffix(file) in PASCAL else other, text, 0, len(text))
    found: list[tuple[Kind, int, int]] = []
    for node in walk(tree, _WHOLE):
        if node.type == MACRO_BODY:
            found += _matched(_LIKE_C, text, *node.byte_range)
        elif node.type in _WHOLE:
            found.append(("comment" if node.type in COMMENTS else "string", *node.byte_range))
    return found


def _matched(pattern: str, text: str, start: int, end: int) -> list[tuple[Kind, int, int]]:
    found = re.compile(pattern).finditer(text, start, end)
    return [("comment" if seen[1] else "string", *seen.span()) for seen in found]
