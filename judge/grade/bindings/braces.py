"""Finds and removes blocks, in the languages that write them as C does. Every line stays where it was."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.program.sources.tokens import COMMENT_OR_LITERAL


class Block(NamedTuple):
    head: str  # the code before it, back to the last statement or block
    start: int  # of the head
    opening: int
    end: int  # just after the closing brace


def blanked(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def bare(text: str) -> str:
    """With spaces for its comments and literals."""
    return COMMENT_OR_LITERAL.sub(lambda seen: blanked(seen[0]), text)


def blocks(code: str, start: int = 0, end: int | None = None) -> Iterator[Block]:
    """The outermost ones of bare code. Braces within parentheses, as in an annotation, make none."""
    depth = parentheses = opening = 0
    for mark in re.compile(r"[{}();]").finditer(code, start, len(code) if end is None else end):
        if not depth and mark[0] in "()":
            parentheses += 1 if mark[0] == "(" else -1
        elif not parentheses:
            if mark[0] == "{" and not depth:
                opening = mark.start()
            depth += (mark[0] == "{") - (mark[0] == "}")
            if mark[0] == "}" and not depth:
                yield Block(code[start:opening], start, opening, mark.end())
            if mark[0] in "};" and not depth:
                start = mark.end()


def without(text: str, start: int, end: int) -> str:
    return text[:start] + blanked(text[start:end]) + text[end:]
