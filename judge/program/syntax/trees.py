"""Parsing, within bounds: it happens outside the sandbox, on text that anyone may have written."""

from __future__ import annotations

import importlib
import re
import time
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
_MOST_STEPS = 4000  # of 100 operations each, enough for about 10,000 lines
_MOST_CPU_S = 1  # for the few texts on which single steps are slow
_MOST_INDENTS = 300  # with 384 different ones, Python's grammar can write past the end of a buffer
_CHUNK = 1024


def grammar_of(file: str) -> str:
    """Empty for Pascal, and for a language that a user has added."""
    return next((name for name, suffixes in _GRAMMARS.items() if suffix(file) in suffixes.split()), "")


def tree_of(text: str, file: str) -> Node | None:
    """None without a grammar, or past the bounds. Its nodes' offsets count characters, not bytes."""
    return _parsed(text, grammar) if (grammar := grammar_of(file)) else None


@lru_cache(maxsize=4)
def _parsed(text: str, grammar: str) -> Node | None:
    from tree_sitter import Language, Parser

    text = re.sub(r"\r(?!\n)", "\n", re.sub("[\0\x1a\ufeff]", " ", text))
    if grammar == "python" and len(set(re.findall(r"\n[\s\\]*", text))) > _MOST_INDENTS:
        return None
    data = re.sub(r"[^\0-\x7f]", "Z", text).encode()
    steps, deadline = 0, time.thread_time() + _MOST_CPU_S

    def is_spent() -> bool:
        return steps > _MOST_STEPS or time.thread_time() > deadline

    def step(_offset: int, _has_error: bool) -> bool:
        nonlocal steps
        steps += 1
        return is_spent()

    parser = Parser(Language(importlib.import_module(f"tree_sitter_{grammar}").language()))
    try:
        tree = parser.parse(
            lambda at, _: b"" if is_spent() else data[at : at + _CHUNK], progress_callback=step
        )
    except ValueError:  # it was stopped
        return None
    return None if is_spent() else tree.root_node


def walk(root: Node, closed: Container[str] = ()) -> Iterator[Node]:
    """Every node in order, but none within those of the `closed` types. A tree may be too deep to recurse."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        if node.type not in closed:
            waiting += reversed(node.children)


def text_at(node: Node | None, text: str) -> str:
    return text[node.start_byte : node.end_byte] if node else ""
