"""Gathers the sources of the program that starts at one file: its headers, modules and helpers."""

from collections.abc import Iterable, Sequence

from judge.course.intake.programs.source_file import SourceFile
from judge.model import File
from judge.support.text import common_length


def nearness(file: SourceFile | File, other: SourceFile) -> int:
    return common_length(file.parts[:-1], other.parts[:-1])


def are_built_together(file: SourceFile, main: SourceFile) -> bool:
    """Languages that share headers, as C and C++ do, can be linked."""
    if file.kind is None or main.kind is None:
        return True
    return file.kind == main.kind or not set(file.kind.companions).isdisjoint(main.kind.companions)


class Gathering:
    """Each file is looked at once, when it joins the program."""

    def __init__(self, main: SourceFile, sources: Sequence[SourceFile]) -> None:
        self.main = main
        self.files = [main]
        self.guessed: list[SourceFile] = []  # those of `files` that nothing was seen to need
        self.alternatives: list[SourceFile] = []  # other versions of some of `files`, which might do better
        self._related = [file for file in sources if file is not main and are_built_together(file, main)]
        self._defined = set(main.definitions)
        self._leads = self._possible_helpers()
        self._definers: dict[str, list[SourceFile]] = {}
        for file in self._leads:
            for name in file.provides:
                self._definers.setdefault(name, []).append(file)
        for file in self.files:
            self._add_named_by(file)
            self._add_used_by(file)
            if file is self.files[-1]:
                self._add_neighbour()
        self._find_drafts()

    def _possible_helpers(self) -> dict[SourceFile, int]:
        """Each with how much nearer it lies to this program than to any other; the nearest come first."""
        main = self.main
        others = {
            file.parts[:-1]: file for file in self._related if file.can_start and file.data != main.data
        }
        leads = {
            file: nearness(file, main) - max((nearness(file, other) for other in others.values()), default=-1)
            for file in self._related
            if file.kind and file.kind.main and not file.is_blank
            if not (file.problems and main.problems and file.problems.isdisjoint(main.problems))
        }
        order = sorted(leads, key=lambda file: (-leads[file], len(file.file.path)))
        return {file: leads[file] for file in order if leads[file] >= 0}

    def _add(self, file: SourceFile) -> None:
        if all(file.parts != other.parts for other in self.files):  # a.ipynb becomes a second a.py
            self.files.append(file)
            self._defined |= file.definitions

    def _add_named_by(self, file: SourceFile) -> None:
        namesakes: dict[str, list[SourceFile]] = {}
        for other in filter(file.names, self._related):
            namesakes.setdefault(other.name.lower(), []).append(other)
        for group in namesakes.values():
            for other in self._meant(file, group):
                self._add(other)
                if other.kind is None:
                    self._add_first(
                        f for f in self._leads if f.stem.lower() == other.stem.lower() and not f.can_start
                    )

    def _meant(self, file: SourceFile, namesakes: list[SourceFile]) -> list[SourceFile]:
        """The one beside the file and those in a folder that it names; failing those, the nearest."""
        folders = file.strings | {name.lower() for name in file.imports}
        meant = [
            other
            for other in namesakes
            if other.parts[:-1] == file.parts[:-1] or "".join(other.parts[-2:-1]).lower() in folders
        ]
        if not meant:
            meant = [max(namesakes, key=lambda other: (nearness(other, file), -len(other.parts)))]
            self.alternatives += _versions_of(meant[0], namesakes, file)
        return meant

    def _add_used_by(self, file: SourceFile) -> None:
        # A file named for what it defines is the surest, and shows others to be drafts of it.
        wanted = {name: self._definers[name] for name in file.words & self._definers.keys()}
        for name in sorted(wanted, key=lambda name: (all(f.stem != name for f in wanted[name]), name)):
            if name not in self._defined:
                named = [other for other in wanted[name] if other.stem == name]
                self._add_first(named or (f for f in wanted[name] if not _repeats(f, self._defined)))

    def _add_first(self, files: Iterable[SourceFile]) -> None:
        if first := next(iter(files), None):
            self._add(first)

    def _add_neighbour(self) -> None:
        """One may be needed for a variable, say. A class, a test or a draft that nothing names is not."""
        names = {file.name for file in self.files}
        for file, lead in self._leads.items():
            is_apart = file.can_start or file.tested or file.stem in file.definitions
            if lead > 0 and not (is_apart or file.name in names or _repeats(file, self._defined)):
                self.guessed.append(file)
                self._add(file)
                break

    def _find_drafts(self) -> None:
        left = [file for file in self._leads if file not in self.files and not file.can_start]
        for helper in self.files[1:]:
            drafts = [
                file
                for file in left
                if file.name == helper.name
                or (file.stem not in file.definitions and _repeats(file, helper.definitions))
            ]
            self.alternatives += _versions_of(helper, drafts, self.main)


def _repeats(file: SourceFile, defined: set[str] | frozenset[str]) -> bool:
    """A draft defines the same things again, and would break the build."""
    return len(file.definitions & defined) * 2 > len(file.definitions)


def _versions_of(taken: SourceFile, others: list[SourceFile], user: SourceFile) -> list[SourceFile]:
    return [f for f in others if f.data != taken.data and nearness(f, user) >= nearness(taken, user)]
