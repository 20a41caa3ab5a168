"""The outline of a Java source: its package, its types and their methods."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.grade.bindings.braces import Block, bare, blocks

_TYPE = re.compile(r"(?<![.\w])(?:class|interface|enum|record)\s+([\w$]+)")
_METHOD = re.compile(r"([\w$]+)\s*\((?:[^()]|\([^()]*\))*\)\s*(?:throws\s[\w$.,\s]+)?\Z")
_MOST_LEVELS = 20


class Member(NamedTuple):
    owners: tuple[tuple[str, Block], ...]  # the types around it, from the outermost
    name: str  # empty for an initialiser
    block: Block


def package_of(text: str) -> str:
    seen = re.match(r"\s*package\s([\w$.\s]{1,300});", bare(text))
    return "".join(seen[1].split()) if seen else ""


def types_in(text: str) -> dict[str, Block]:
    """Those at the top level."""
    return {seen[1]: block for block in blocks(bare(text)) if (seen := _TYPE.search(block.head))}


def members_of(text: str) -> Iterator[Member]:
    """For the teacher's files: each block of code that lies directly in a type."""
    code = bare(text)

    def within(owners: tuple[tuple[str, Block], ...], start: int, end: int) -> Iterator[Member]:
        for block in blocks(code, start, end):
            if (kind := _TYPE.search(block.head)) and len(owners) < _MOST_LEVELS:
                yield from within((*owners, (kind[1], block)), block.opening + 1, block.end - 1)
            elif owners:
                method = _METHOD.search(block.head)
                yield Member(owners, method[1] if method else "", block)

    return within((), 0, len(code))
