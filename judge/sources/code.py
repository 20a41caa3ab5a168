"""What can be told of a source file without knowing its language."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from judge.filenames import stem, suffix
from judge.model import Parts, SourceKind
from judge.text import decode

# Repeats are bounded or never retried, so that no text takes more than linear time.
_WORD = re.compile(r"\w+")
_QUOTED_FILE = re.compile(r"""(?:["'</\\]|\$(?i:i|include) )([^"'<>/\\\n]{1,100}\.\w{1,5})(?=["'>}])""")
_USES = re.compile(r"(?:^|;)[ \t]{0,80}uses\s([\w,\s]{1,300});", re.I | re.M)
_COMMENT_OR_STRING = re.compile(r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|'\\?"'|"(?:\\.|[^"\\\n])*"?""")
_IMPORT = re.compile(
    r"(?:^|;)[ \t]{0,80}(?:from ([\w. ]{1,200}) )?import\b[ \t]{0,9}(\([\w,\s]{1,999}|[\w., ]{0,200})"
    r"""|\b(?:require ?\(|from|import) ?["'](\.[^"'\n]{1,200})""",
    re.M,
)
_DEFINITION = re.compile(
    r"\b(?:class|struct|enum|interface|record|type|func|fn) (\w+)"
    r"|\b(?!(?:if|for|while|switch|catch|main)\b)(\w{1,80}) ?\([^(){};]{0,200}\)[\w\s]{0,40}\{"
)


@dataclass(eq=False)
class Code:
    parts: Parts
    data: bytes
    kind: SourceKind | None  # None for a companion, such as a header

    @property
    def name(self) -> str:
        return self.parts[-1]

    @cached_property
    def stem(self) -> str:
        return stem(self.name)

    @cached_property
    def text(self) -> str:
        return decode(self.data).replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @cached_property
    def can_start(self) -> bool:
        if self.kind is None or self.is_blank or self.stem == "__init__":
            return False
        # A helper's comment may well mention main().
        return not self.kind.main or bool(
            re.search(self.kind.main, _COMMENT_OR_STRING.sub(" ", self.text), re.M)
        )

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.text))

    @cached_property
    def quoted_files(self) -> frozenset[str]:
        """As in `#include "board.h"`, in lower case."""
        return frozenset(name.lower() for name in _QUOTED_FILE.findall(self.text))

    @cached_property
    def units(self) -> frozenset[str]:
        """As in Pascal's `uses Board;`, in lower case."""
        return frozenset(_WORD.findall(" ".join(_USES.findall(self.text)).lower()))

    @cached_property
    def imports(self) -> frozenset[str]:
        """The modules that it names, in a language where any file can be started."""
        if self.kind is None or self.kind.main:
            return frozenset()
        named = " ".join(" ".join(groups) for groups in _IMPORT.findall(self.text))
        return frozenset(re.findall(r"[\w-]+", re.sub(r"\bas \w+", "", named)))

    @cached_property
    def definitions(self) -> frozenset[str]:
        """The types and functions that it seems to define."""
        return frozenset(kind or function for kind, function in _DEFINITION.findall(self.text))


def kinds_by_suffix(kinds: Sequence[SourceKind]) -> dict[str, SourceKind | None]:
    """A companion's suffix gives None. Where two languages share a suffix, the first has it."""
    table: dict[str, SourceKind | None] = {end: None for kind in kinds for end in kind.companions}
    table.update((end, kind) for kind in reversed(kinds) for end in kind.suffixes)
    return table


def code_of(parts: Parts, data: bytes | None, table: dict[str, SourceKind | None]) -> Code | None:
    end = suffix(parts[-1])
    return Code(parts, data, table[end]) if data is not None and end in table else None


def starters(files: Collection[Code]) -> list[Code]:
    """The files that can be started, less the modules that another of them imports."""
    able = [file for file in files if file.can_start]
    if len(able) < 2:
        return able
    imported = {(file.kind, module) for file in able for module in file.imports - {file.stem}}
    return [file for file in able if (file.kind, file.stem) not in imported] or able
