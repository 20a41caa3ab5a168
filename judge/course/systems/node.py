"""A download as a tree."""

import re
from dataclasses import dataclass
from functools import cached_property

from judge.model import File
from judge.support.filenames import is_archive, stem

_SAVED_AS_TEXT = re.compile(r"\.[a-z+]{1,4}\.txt$", re.I)


@dataclass(eq=False)
class Node:
    """A folder, an archive that was opened, or a file."""

    name: str
    files: list[File]  # their parts start with the name

    @property
    def is_file(self) -> bool:
        return len(self.files) == 1 and self.files[0].is_loose

    @cached_property
    def label(self) -> str:
        """The name without a file's or an archive's suffix, or both of those in sum.py.txt."""
        if not (self.is_file or is_archive(self.name)):
            return self.name
        return stem(stem(self.name) if _SAVED_AS_TEXT.search(self.name) else self.name)

    @cached_property
    def content(self) -> list[File]:
        """What a folder holds, without the folder's name. A file's content is itself."""
        return [file if file.is_loose else file.inner() for file in self.files]

    @cached_property
    def children(self) -> list["Node"]:
        groups: dict[str, list[File]] = {}
        for file in () if self.is_file else self.content:
            if file.parts:
                groups.setdefault(file.parts[0], []).append(file)
        return [Node(name, files) for name, files in groups.items()]

    def child(self, name: str) -> "Node | None":
        return next((child for child in self.children if child.name == name), None)

    def renamed(self, *parts: str) -> list[File]:
        return [file.at(*parts, *file.parts[1:]) for file in self.files]
