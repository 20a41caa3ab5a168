"""A student's source file, and what it says of the files around it."""

import re
from dataclasses import dataclass
from functools import cached_property

from judge.course.intake.programs.pasted import pasted_source
from judge.model import File
from judge.program.sources.code import Code, Kinds, definitions_in
from judge.program.sources.unwrapping import needs_jupyter, unwrapped
from judge.program.syntax import pieces
from judge.support.filenames import suffix

# Repeats are bounded or never retried, so that no text takes more than linear time.
_WORD = re.compile(r"\w+")
_USES = re.compile(r"(?:^|;)[ \t]{0,80}uses\s([\w,\s]{1,300});", re.I | re.M)


@dataclass(eq=False)
class SourceFile(Code):
    file: File
    problems: set[str]  # those that its path names

    @property
    def is_unwrapped(self) -> bool:
        return self.name != self.file.parts[-1]

    @property
    def is_altered(self) -> bool:
        """Whether taking the code out of its file may have changed what it does."""
        return self.is_unwrapped and (self.file.is_pasted or needs_jupyter(self.text))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.bare))

    @cached_property
    def definitions(self) -> frozenset[str]:
        """The types and functions that it seems to define, in a language whose files are built together."""
        return frozenset(definitions_in(self.bare) if self.kind and self.kind.main else ())

    @cached_property
    def provides(self) -> frozenset[str]:
        """The definitions for which another file might use it. A program lends only its own class."""
        return self.definitions & {self.stem} if self.can_start else self.definitions

    @cached_property
    def units(self) -> frozenset[str]:
        """As in Pascal's `uses Board;`, in lower case."""
        return frozenset(_WORD.findall(" ".join(_USES.findall(self.text)).lower()))

    @cached_property
    def strings(self) -> frozenset[str]:
        """What it has in quotes, in lower case and cut at slashes: any of them may name a file or folder."""
        quoted = "/".join(piece for kind, piece in pieces(self.text, self.name) if kind == "string")
        return self.quoted_files.union(re.split(r"""[/\\"'`]""", quoted.lower()))

    def names(self, other: "SourceFile") -> bool:
        """Whether it includes or imports the other file."""
        if other.stem == "__init__":
            return not self.imports.isdisjoint(other.parts[-2:-1])
        is_included = other.name.lower() in self.quoted_files or other.stem.lower() in self.units
        return (is_included and not other.can_start) or (
            other.kind == self.kind and other.stem in self.imports
        )

    def uses(self, other: "SourceFile") -> bool:
        """Whether it names the other file, or something that only the other defines."""
        return self.names(other) or not (other.provides & self.words) <= self.definitions


def source_file(file: File, problems: set[str], kinds: Kinds) -> SourceFile | None:
    if file.data is None:
        return None
    name, data = file.parts[-1], file.data
    name, data = (pasted_source if file.is_pasted else unwrapped)(name, data, kinds) or (name, data)
    if suffix(name) not in kinds:
        return None
    return SourceFile((*file.parts[:-1], name), data, kinds[suffix(name)], file, problems)
