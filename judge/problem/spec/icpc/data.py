"""The folders and test cases under data/, as both versions lay them out."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.model import UNANSWERED, Group, Test
from judge.problem.spec.fields import words
from judge.problem.spec.tree import Tree, subtree
from judge.support.errors import InputError
from judge.support.files import read_data
from judge.support.text import decode

Words = str | tuple[str, ...]


class Folder(NamedTuple):
    path: Path
    name: str  # "secret/limits"; empty for data/ itself
    tree: Tree

    def child(self, name: str) -> "Folder":
        return Folder(self.path / name, f"{self.name}/{name}".lstrip("/"), subtree(self.tree, name))

    def members(self) -> Iterator["Folder | str"]:
        """The subfolders and the stems of the test cases, in the order in which they are judged."""
        if not self.name:
            yield from (self.child(name) for name in ("sample", "secret") if self.tree.get(name))
            return
        found: list[tuple[str, Folder | str]] = []
        for name, inner in self.tree.items():
            if inner is not None:
                if not name.endswith((".files", ".expected")):
                    found.append((name, self.child(name)))
            elif name.endswith(".in"):
                found.append((name[:-3], name[:-3]))
            elif name.endswith(".ans") and name[:-4] + ".in" not in self.tree:
                raise InputError("{}: has no .in file beside it", self.path / name)
        yield from (member for _, member in sorted(found, key=lambda pair: pair[0]))

    def test(self, stem: str, checker_args: Words, validator_args: Words | dict[str, Words]) -> Test:
        by_name = validator_args if isinstance(validator_args, dict) else {}
        has_hint = f"{stem}.hint" in self.tree
        return Test(
            f"{self.name}/{stem}",
            self.path / f"{stem}.in",
            self.path / f"{stem}.ans" if f"{stem}.ans" in self.tree else UNANSWERED,
            sample=self.name.partition("/")[0] == "sample",
            checker_args=words(checker_args),
            validator_args=() if isinstance(validator_args, dict) else words(validator_args),
            named_validator_args=tuple((name, words(args)) for name, args in by_name.items()),
            files=self.path / f"{stem}.files" if self.tree.get(f"{stem}.files") else None,
            hint=decode(read_data(self.path / f"{stem}.hint", 1 << 16)).strip() if has_hint else "",
        )


def equal_shares(group: Group) -> Group:
    """The same tree, scoring the share of its secret tests that are passed."""
    members = tuple(
        equal_shares(m) if isinstance(m, Group) else replace(m, worth=0 if m.sample else 1)
        for m in group.members
    )
    return Group(group.name, members, sum(map(best_score, members)))


def best_score(member: Group | Test) -> float:
    return member.max_score if isinstance(member, Group) else member.worth or 0
