"""What can be told of a source file without knowing its language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from judge.model import SourceKind
from judge.program.syntax import bare
from judge.program.syntax.names import defines_main
from judge.support.filenames import Parts, stem
from judge.support.text import decode

# Repeats are bounded or never retried, so that no text takes more than linear time.
_QUOTED_FILE = re.compile(r"""(?:["'</\\]|\$(?i:i|include) )([^"'<>/\\\n]{1,100}\.\w{1,5})(?=["'>}])""")
IMPORT = re.compile(
    r"(?:^|;)[ \t]{0,80}(?:from ([\w. ]{1,200}) )?import\b[ \t]{0,9}(\([\w,\s]{1,999}|[\w., ]{0,200})"
    r"""|\b(?:require ?\(|from|import) ?["'](\.[^"'\n]{1,200})""",
    re.M,
)
_DEFINITION = re.compile(
    r"\b(?:def|class|struct|interface|enum|record|type|fn|func|function)\s{1,9}(\w+)"
    r"|\b(\w{1,80})\s{0,9}\([^(){};]{0,300}\)[\w\s,]{0,80}\{"
)
_DOCSTRING = re.compile(r'''""".*?(?:"""|\Z)''' r"""|'''.*?(?:'''|\Z)""", re.S)
# An unindented statement that is no definition, and calls something or opens a block.
_ACTION = re.compile(
    r"(?:^|^[^\s;][^\n;]{0,200}; ?)(?!(?:def|class|async|function|export|from)\b|[\s#@/])"
    r".{0,200}(?:\(|:$)",
    re.M,
)
_PYCHARM_SAMPLE = "defprint_hi(name):print(f'Hi,{name}')if__name__=='__main__':print_hi('PyCharm')"
_TEST = re.compile(r"(?i:test_(.+)|(.+)_test)|(.+)Test")

Kinds = dict[str, SourceKind | None]  # by suffix; None for a companion's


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
    def bare(self) -> str:
        return bare(self.text, self.name)

    @cached_property
    def is_sample(self) -> bool:
        """The main.py that PyCharm puts in a new project, untouched. Its comments vary."""
        return b"print_hi" in self.data and re.sub(r"#.*|\s", "", self.text) == _PYCHARM_SAMPLE

    @cached_property
    def is_written(self) -> bool:
        return not (self.is_blank or self.is_sample)

    @cached_property
    def can_start(self) -> bool:
        if self.kind is None or not self.is_written or self.stem == "__init__":
            return False
        return not self.kind.main or has_main(self.text, self.kind)

    @cached_property
    def acts(self) -> bool:
        """Whether starting it would do something. A module may only define things."""
        needs_main = bool(self.kind and self.kind.main)
        return self.can_start and (needs_main or bool(_ACTION.search(_DOCSTRING.sub("", self.text))))

    @cached_property
    def tested(self) -> str:
        """For test_sum.py, sum, if it mentions that."""
        match = _TEST.fullmatch(self.stem)
        stem = match[match.lastindex or 0] if match else ""
        return stem if stem in self.text else ""

    @cached_property
    def quoted_files(self) -> frozenset[str]:
        """As in `#include "board.h"`, in lower case."""
        return frozenset(name.lower() for name in _QUOTED_FILE.findall(self.text))

    @cached_property
    def imports(self) -> frozenset[str]:
        """The modules that it names, in a language where any file can be started."""
        if self.kind is None or self.kind.main:
            return frozenset()
        named = " ".join(" ".join(groups) for groups in IMPORT.findall(self.text))
        return frozenset(re.findall(r"[\w-]+", re.sub(r"\bas \w+", "", named)))


def has_main(text: str, kind: SourceKind) -> bool:
    if kind.main == "true":
        return defines_main(text, "a" + kind.suffixes[0])
    return bool(re.search(kind.main, bare(text), re.M))


def definitions_in(text: str) -> set[str]:
    """The types and functions that it seems to define."""
    names = {keyed or function for keyed, function in _DEFINITION.findall(text)}
    return names - {"main", "if", "for", "while", "switch", "catch"}


def kinds_by_suffix(kinds: Sequence[SourceKind]) -> Kinds:
    """Where two languages share a suffix, the first has it."""
    table: Kinds = {end: None for kind in kinds for end in kind.companions}
    table.update((end, kind) for kind in reversed(kinds) for end in kind.suffixes)
    return table
