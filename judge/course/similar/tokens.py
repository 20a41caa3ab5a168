"""Source text into tokens. Every pattern reads each character once, so no source can stall it."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath

from judge.model import Record

_C_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_DOUBLE = r'"(?:[^"\\\n]|\\.)*+"?'
_SINGLE = r"'(?:[^'\\\n]|\\.)*+'?"
_TRIPLE = r'"""(?:[^"\\]|\\.|"(?!""))*+(?:""")?'
_BACKTICK = r"`[^`]*+`?"
_OPERATOR = r"\+\+|--|&&|\|\||<<=?|>>=?|->|=>|::|[=!]==|<>|\.\.=?|[-+*/%&|^<>=!:]=|\S"


class Syntax(Record, frozen=True):
    family: str  # programs are compared within one
    comment: str
    string: str
    imports: str  # they are left out
    lines_end_statements: bool = False


_C = Syntax(
    "c",
    _C_COMMENT,
    f"{_DOUBLE}|{_SINGLE}",
    r"\#[ \t]*+(?:include|pragma|if|else|endif)[^\n/]*+(?:/\w[^\n/]*+)*+"
    r"|using[ \t]++namespace[ \t]++\w++|std::",
)
_JAVA = Syntax("java", _C_COMMENT, f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}", r"(?:import|package)\b[^;\n]*+|@\w++")
_PYTHON = Syntax(
    "python",
    r"\#[^\n]*+|" + _TRIPLE + "|" + _TRIPLE.replace('"', "'"),  # a triple-quoted string is mostly a docstring
    f"{_DOUBLE}|{_SINGLE}",
    r"(?:from[ \t]++[\w.]++[ \t]++)?import\b[^;\n#]*+|\\\n",
    lines_end_statements=True,
)
_PASCAL = Syntax(
    "pascal", r"//[^\n]*+|\{[^}]*+\}?|\(\*.*?(?:\*\)|\Z)", r"'[^'\n]*+'?", r"(?i:uses|program)\b[^;\n]*+"
)
_GO = Syntax(
    "go",
    _C_COMMENT,
    f"{_DOUBLE}|{_SINGLE}|{_BACKTICK}",
    r"import\s*+\([^)]*+\)?|(?:import|package)\b[^;\n]*+",
    lines_end_statements=True,
)
_RUST = Syntax(
    "rust", _C_COMMENT, _DOUBLE + r"|'(?:\\.[^'\n]{0,8}|[^'\\])'", r"use\b[^;\n]*+|\#\[[^\]\n]*+\]?"
)
_JAVASCRIPT = Syntax(
    "javascript",
    _C_COMMENT,
    f"{_DOUBLE}|{_SINGLE}|{_BACKTICK}",
    r"import\b[^;\n]*+",
    lines_end_statements=True,
)
# For a language that the teacher added.
_OTHER = Syntax("other", _C_COMMENT + r"|\#[^\n]*+", f"{_DOUBLE}|{_SINGLE}", r"import\b[^;\n]*+", True)

_SYNTAXES = {
    suffix: syntax
    for syntax, suffixes in [
        (_C, ".c .cpp .cc .cxx .c++ .h .hh .hpp .hxx"),
        (_JAVA, ".java"),
        (_PYTHON, ".py .py3 .pypy"),
        (_PASCAL, ".pas .pp"),
        (_GO, ".go"),
        (_RUST, ".rs"),
        (_JAVASCRIPT, ".js .mjs .cjs"),
    ]
    for suffix in suffixes.split()
}

# One of these is set: (what is left out, a comment, a string, a word or number, anything else).
Token = tuple[str, str, str, str, str]


def syntax_of(file: str) -> Syntax:
    return _SYNTAXES.get(PurePosixPath(file).suffix.lower(), _OTHER)


def family_of(files: Mapping[str, str]) -> str:
    """That of most of the program's text."""
    sizes: Counter[str] = Counter()
    for name, text in files.items():
        sizes[syntax_of(name).family] += len(text)
    return max(sizes, key=lambda family: (family != _OTHER.family, sizes[family]), default=_OTHER.family)


def tokens(text: str, syntax: Syntax) -> list[Token]:
    return _pattern(syntax).findall(text)


@cache
def _pattern(syntax: Syntax) -> re.Pattern[str]:
    word = r"\d++\.\d++\w*+|[\w$]++"
    kinds = syntax.imports, syntax.comment, syntax.string, word, rf"\n[ \t]*+|{_OPERATOR}|\Z"
    return re.compile(r"[^\S\n]*+(?:" + "|".join(f"({kind})" for kind in kinds) + ")", re.DOTALL)
