"""A source's syntax tree. Parsing is bounded: it happens outside the sandbox, on anyone's text."""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from judge.support.filenames import suffix

if TYPE_CHECKING:
    from tree_sitter import Node

# C is read as C++, whose grammar takes more of what compilers do, such as a `main` without a type.
_GRAMMARS = {
    "cpp": ".c .cpp .cc .cxx .c++ .h .hh .hpp .hxx",
    "go": ".go",
    "java": ".java",
    "javascript": ".js .mjs .cjs",
    "python": ".py .py3 .pyw .pypy",
    "rust": ".rs",
}
# Recovering from an error can take memory by the square of the length, in one step that nothing can stop.
_LONGEST_UNTRIED = 8192
_MOST_INDENTS = 300  # with 384 different ones, Python's grammar can write past the end of a buffer


def grammar_of(file: str) -> str:
    """Empty for Pascal, and for a language that a user has added."""
    return next((name for name, suffixes in _GRAMMARS.items() if suffix(file) in suffixes.split()), "")


def tree_of(text: str, file: str) -> Node | None:
    """None without a grammar, or past the bounds. Its nodes' offsets count characters, not bytes."""
    return _parsed(text, grammar) if (grammar := grammar_of(file)) else None


@lru_cache(maxsize=4)
def _parsed(text: str, grammar: str) -> Node | None:
    from judge.program.syntax import parsing

    text = re.sub(r"\r(?!\n)", "\n", re.sub("[\0\x1a\ufeff]", " ", text))
    if grammar == "python" and len(set(re.findall(r"\n[\s\\]*", text))) > _MOST_INDENTS:
        return None
    if grammar == "cpp":  # it would take the "/*" in a macro's string for the start of a comment
        text = re.sub(r'(?m)^[ \t]*+#[^"\n]*+".*"', lambda line: _without_star(line[0]), text)
    data = re.sub(r"[^\0-\x7f]", "Z", text).encode()
    if len(data) > _LONGEST_UNTRIED:
        trial = [sys.executable, "-P", parsing.__file__, grammar]
        if subprocess.run(trial, input=data, capture_output=True).returncode:
            return None
    return parsing.parse(data, grammar)


def _without_star(line: str) -> str:
    return re.sub(r'"(?:[^"\\]|\\.)*+"?', lambda string: string[0].replace("/*", "/ "), line)


def walk(root: Node, closed: Container[str] = ()) -> Iterator[Node]:
    """Every node in order, but none within those of the `closed` types. A tree may be too deep to recurse."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        if node.type not in closed:
            waiting += reversed(node.children)


def text_at(node: Node | None, text: str) -> str:
    return text[node.start_byte : node.end_byte] if node else ""
