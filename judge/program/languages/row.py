"""A row of the languages file. docs/languages.md explains each key."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from judge.model import Limits, Record, SourceKind, Verdict
from judge.support.messages import Message, joined
from judge.support.text import printable

Command = tuple[str, ...]
_GROUP = re.compile(r"\\(\d+)|\\g<(\w+)>")


def said(say: str, seen: re.Match[str]) -> Message:
    """A row's `say`, with the groups that it names as its arguments."""
    return Message(_GROUP.sub("{}", say), *quoted(say, seen))


def quoted(say: str, seen: re.Match[str]) -> tuple[str, ...]:
    groups = [seen[int(name) if name.isdigit() else name] for name in map("".join, _GROUP.findall(say))]
    return tuple(printable(text or "") for text in groups)


class Allowance(Record, frozen=True, forbid_unknown_fields=True):
    """What a runtime gets on top of a problem's limits."""

    time_factor: Annotated[float, Meta(gt=0)] = 1
    extra_s: Annotated[float, Meta(ge=0)] = 0
    extra_mb: Annotated[float, Meta(ge=0)] = 0
    runtime_mb: float = 0  # the part of the memory that is not for the heap

    def applied(self, limits: Limits) -> Limits:
        time_s = limits.time_s * self.time_factor + self.extra_s
        return replace(limits, time_s=time_s, memory_mb=limits.memory_mb + self.extra_mb)

    @property
    def description(self) -> Message:
        time = [f"×{self.time_factor:g}"] if self.time_factor != 1 else []
        time += [f"+ {self.extra_s:g} s"] if self.extra_s else []
        parts = [Message("time {}", " ".join(time))] if time else []
        parts += [Message("memory + {} MB", self.extra_mb)] if self.extra_mb else []
        return joined(parts)


class Crash(Record, frozen=True, forbid_unknown_fields=True):
    stderr: str
    say: str


class Hint(Record, frozen=True, forbid_unknown_fields=True):
    say: str
    source: str = ""
    compiler: str = ""
    verdicts: tuple[Verdict, ...] = ("WA", "TLE", "MLE", "OLE", "RE", "CE")


class Header(Record, frozen=True, forbid_unknown_fields=True):
    """One that is worth precompiling."""

    name: str
    guards: tuple[str, ...] = ()  # macros that leave parts of it out
    unless: str = ""  # matches any source that could tell that they are missing

    @property
    def text(self) -> str:
        return "".join(f"#define {guard} 1\n" for guard in self.guards) + f"#include <{self.name}>\n"


class Debug(Record, frozen=True, forbid_unknown_fields=True):
    """What is added to a row for the second build, which finds the line of a crash."""

    flags: Command
    newer_flags: Command = ()  # left out where the compiler does not know them
    compile_files: dict[str, str] = {}
    env: dict[str, str] = {}
    reads: tuple[str, ...] = ()
    shadow_gb: int = 0


class Language(Record, frozen=True, forbid_unknown_fields=True):
    name: str
    suffixes: Annotated[tuple[str, ...], Meta(min_length=1)]
    tools: Annotated[tuple[str, ...], Meta(min_length=1)]
    run: Annotated[Command, Meta(min_length=1)]
    key: str = ""  # the row's own, filled in on loading

    # Recognising a source
    other_names: tuple[str, ...] = ()
    claims: dict[str, str] = {}
    companions: tuple[str, ...] = ()
    main: str = ""

    # Finding the toolchain
    probe: Command = ("--version",)
    locate: str = ""
    version_probe: Command = ()
    version: str = r"(\S.*)"
    install: str = ""
    reads: tuple[str, ...] = ()
    hides: tuple[str, ...] = ()

    # Building
    rewrite: dict[str, str] = {}
    named_after_class: bool = False
    preprocessed: bool = False
    stand_ins: dict[str, str] = {}
    standards: dict[str, str] = {}
    other_standards: dict[str, str] = {}
    tried_after: dict[str, str] = {}
    compile: Command = ()
    link: Command = ()
    links_with: str = ""
    relay_signals: Command = ()
    compile_time_factor: float = 1
    keep: tuple[str, ...] = ("program",)
    faster: tuple[Command, ...] = ()
    faster_test: str = ""
    faster_calls: str = ""
    headers: tuple[Header, ...] = ()
    precompile: Command = ()
    warm_folder: str = ""
    compile_files: dict[str, str] = {}
    resident: Command = ()

    # Running and explaining
    env: dict[str, str] = {}
    warm_start: bool = False
    allowance: Allowance = Allowance()
    out_of_memory: str = ""
    thread_crash: str = ""
    uncaught: str = ""
    crashes: tuple[Crash, ...] = ()
    shadow_gb: int = 0
    judge_frames: str = ""
    compile_error: str = ""
    debug: Debug | None = None
    unset_warning: str = ""
    inert: str = ""
    hints: tuple[Hint, ...] = ()
    sample: str = ""  # reads two numbers and prints their sum

    @property
    def names(self) -> frozenset[str]:
        return frozenset({self.key, self.name.lower(), *self.other_names})

    @property
    def first_standard(self) -> str:
        """The flags of the one that is tried first."""
        return next(iter(self.standards.values()), "")

    @property
    def kind(self) -> SourceKind:
        return SourceKind(self.suffixes, self.companions, self.main)

    @property
    def templates(self) -> list[str]:
        """Of every message that the row can give."""
        sentences = [crash.say for crash in self.crashes] + [hint.say for hint in self.hints]
        return [_GROUP.sub("{}", say) for say in sentences]

    @property
    def patterns(self) -> list[str]:
        """Every regular expression in the row."""
        return [
            *(self.main, self.locate, self.version, self.out_of_memory, self.thread_crash, self.inert),
            *(self.faster_calls, self.judge_frames, self.compile_error, self.uncaught, self.unset_warning),
            *self.claims.values(),
            *self.rewrite,
            *(header.unless for header in self.headers),
            *(crash.stderr for crash in self.crashes),
            *(hint.source or hint.compiler for hint in self.hints),
        ]
