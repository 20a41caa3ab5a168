"""Builds in two steps, so that the objects' symbols can say what is linked, and how."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from judge.program.build.compiler import Compiled, Compiler
from judge.program.build.shortcuts import Shortcuts
from judge.program.build.staging import Staged
from judge.program.build.symbols import symbols_of
from judge.support.filenames import suffix


@dataclass
class LinkedBuild:
    """One program under one standard. Every step draws on the same limit of time."""

    compiler: Compiler
    guest: Compiler | None
    shortcuts: Shortcuts
    staged: Staged
    standard: str
    precompiled: bool
    _compiled: dict[tuple[str, bool], Compiled] = field(default_factory=dict)

    def run(self) -> Compiled:
        """C beside C++ is compiled as C, as an IDE does, or else as C++, as `g++ *` does."""
        failures = []
        for as_guest in (True, False) if self.guest else (False,):
            outcome = self._build(as_guest)
            if not outcome.failure or outcome.over_limit:
                return outcome
            failures.append(outcome)
        return failures[0]

    def _build(self, as_guest: bool) -> Compiled:
        staged = self.staged
        objects: dict[str, Compiled] = {}
        for name in staged.sources:
            objects[name] = compiled = self._object(name, as_guest)
            if compiled.failure:
                return compiled
        unusable = self._add_needed(objects, staged.guests, as_guest)
        linked = self._link(objects.values())
        if linked.failure and not linked.over_limit:
            count = len(objects)
            self._add_needed(objects, staged.spares + staged.guests, as_guest)
            if len(objects) > count:
                linked = self._link(objects.values())
        # A source that did not compile is the likely reason why a function is missing.
        steps = [*objects.values(), *(unusable if linked.failure else ()), linked]
        return replace(linked, messages="".join(step.messages for step in steps))

    def _add_needed(
        self, objects: dict[str, Compiled], names: Iterable[str], as_guest: bool
    ) -> list[Compiled]:
        """Takes those that define what `objects` lack, as from a library. Returns those that fail."""
        offered = {name: self._object(name, as_guest) for name in names if name not in objects}
        offers = {name: symbols_of(each.made.values()) for name, each in offered.items() if not each.failure}
        while offers and (have := symbols_of(_contents(objects.values()))):
            useful = [name for name, offer in offers.items() if offer and offer.defined & have.needed]
            if not useful:
                break
            # Of two that would do, one that is a program of its own is the worse.
            name = min(
                useful, key=lambda name: bool((offer := offers[name]) and offer.defined & have.defined)
            )
            objects[name] = offered[name]
            del offers[name]
        return [each for each in offered.values() if each.failure]

    def _object(self, name: str, as_guest: bool) -> Compiled:
        guest = self.guest
        as_guest = bool(as_guest and guest and suffix(name) in guest.toolchain.language.suffixes)
        if (name, as_guest) not in self._compiled:
            compiler, standard = self.compiler, self.standard
            header: Path | None = None
            if guest and as_guest:
                compiler, standard = guest, guest.toolchain.language.first_standard
            elif self.precompiled:
                header = self.shortcuts.header(compiler.toolchain, self.staged, [name], standard)
            self._compiled[name, as_guest] = compiler.compile(
                self.staged.files, [name], name, standard, header
            )
        return self._compiled[name, as_guest]

    def _link(self, compiled: Iterable[Compiled]) -> Compiled:
        objects = _contents(compiled)
        faster = self.shortcuts.faster(self.compiler.toolchain)
        if faster.suits(objects, self.compiler.toolchain.language):
            linked = self.compiler.link(faster.padded(objects), faster.flags)
            if not linked.failure:
                return linked
        return self.compiler.link(objects)


def _contents(compiled: Iterable[Compiled]) -> list[bytes]:
    return [data for each in compiled for data in each.made.values()]
