"""Compiles a source under each standard in turn, and remembers what came of it."""

import re
import threading
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.model import Source
from judge.program.build import java
from judge.program.build.compiler import Compiled, Compiler, TimeLimit
from judge.program.build.debugging import Debugging, Purpose
from judge.program.build.flags import NO_FLAGS, Flags, with_flags
from judge.program.build.linking import LinkedBuild
from judge.program.build.notes import notes_on, unset_uses
from judge.program.build.program import Artifact, Program
from judge.program.build.shortcuts import Shortcuts
from judge.program.build.staging import Staged, as_argument, overlaid, stage
from judge.program.languages import Language, Languages, Toolchain, find_toolchain
from judge.sandbox import Sandbox
from judge.support.cache import Cache, digest
from judge.support.errors import CannotJudge
from judge.support.filenames import suffix
from judge.support.messages import Message

# Not for submissions: how a package's validator is built when it brings its own scripts.
_SCRIPTS = Language(
    key="scripts",
    name="build and run scripts",
    suffixes=(),
    tools=("sh",),
    probe=("-c", "echo sh"),
    reads=("/usr/include", "/etc/java*", "/etc/fpc*.cfg"),
    compile=("{tool}", "-c", "[ ! -f build ] || ./build"),
    keep=("**/*",),
    run=("{tool}", "-c", './run "$@"', "run"),
)
_ERROR_LINE = re.compile(
    r"^.*(?:error|Error|Fatal|undefined reference|multiple definition|\.go:\d).*", re.MULTILINE
)
_LONGEST_ERROR = 200


class Builder:
    def __init__(self, sandbox: Sandbox, languages: Languages, cache: Cache) -> None:
        self.languages = languages
        self._sandbox = sandbox
        self._cache = cache
        self._shortcuts = Shortcuts(sandbox, cache)
        self._debugging = Debugging(sandbox, cache)
        self._toolchains: dict[str, Toolchain] = {}
        self._working: set[str] = set()
        self._lock = threading.Lock()

    def toolchain(self, language: Language) -> Toolchain:
        with self._lock:
            if language.key not in self._toolchains:
                self._toolchains[language.key] = find_toolchain(language)
        return self._toolchains[language.key]

    def build(
        self, source: Source, language: Language, time_s: float, standard: str = "", flags: Flags = NO_FLAGS
    ) -> Program:
        """A compile error is `artifact.failure`. `standard` pins one, in the languages that have it."""
        program = self._build(source, language, time_s, standard, flags)
        if program.artifact.failure and not program.artifact.timed_out:
            for host in self.languages.rows.values():  # a `main` in C, whose functions are in C++
                if host.links_with == language.key and _has_sources(source, host):
                    hosted = self._build(source, host, time_s, standard, flags)
                    if not hosted.artifact.failure:
                        return hosted
        return program

    def build_for_debugging(
        self, program: Program, time_s: float, purpose: Purpose = "crash"
    ) -> Program | None:
        """The same program, built so that it tells its place. None where that cannot be done."""
        language, standard = program.toolchain.language, program.artifact.standard
        variant = partial(self._debugging.toolchain, purpose=purpose)
        if not language.debug or not variant(self.toolchain(language)):
            return None
        built = self._build(program.source, language, time_s, standard, program.flags, variant)
        if built.artifact.failure:
            return None
        reads = (*built.toolchain.reads, *map(Path, language.debug.reads))
        return replace(built, toolchain=replace(built.toolchain, reads=reads))

    def can_find_leaks(self, language: Language) -> bool:
        return bool(self._debugging.toolchain(self.toolchain(language), "leaks"))

    def language_of_tool(self, source: Source) -> Language:
        """For a problem's own program, which may bring `build` and `run` scripts."""
        return _SCRIPTS if source.files.keys() & {"build", "run"} else self.languages.of(source)

    def _build(
        self,
        source: Source,
        language: Language,
        time_s: float,
        standard: str,
        flags: Flags,
        variant: Callable[[Toolchain], Toolchain | None] = lambda plain: None,
    ) -> Program:
        def toolchain_of(language: Language) -> Toolchain:
            plain = self.toolchain(language)
            return with_flags(variant(plain) or plain, flags)

        toolchain = toolchain_of(language)
        other = self.languages.rows.get(language.links_with)
        mixed = other and other.link and language.link and _has_sources(source, other, language)
        guest = toolchain_of(other) if other and mixed else None
        staged = stage(source, language, guest.language if guest else None)
        known = toolchain.language.standards | toolchain.language.other_standards
        standards = {standard: known[standard]} if standard in known else known or {"": ""}
        content = replace(staged, renamed={})  # the same program under another name is built only once
        key = digest(
            "program", toolchain.fingerprint, guest and guest.fingerprint, content, standards, time_s
        )
        artifact = self._cache.get(key, Artifact)
        if artifact is None:
            artifact = self._first_that_compiles(toolchain, guest, staged, standards, time_s)
            if artifact.failure:
                self._require_working(toolchain)
            else:
                self._cache.put(key, artifact)
        notes = notes_on(staged, language, artifact.messages)
        artifact = replace(artifact, messages=staged.with_own_names(artifact.messages))
        unset = unset_uses(language, artifact.messages)
        return Program(key, toolchain, artifact, notes, source, staged, flags, unset)

    def _first_that_compiles(
        self,
        toolchain: Toolchain,
        guest: Toolchain | None,
        staged: Staged,
        standards: Mapping[str, str],
        time_s: float,
    ) -> Artifact:
        language = toolchain.language
        entry = as_argument(staged.entry)
        if not language.compile:
            return Artifact(overlaid(staged.data, staged.files), entry)
        failures: list[Artifact] = []
        for name, standard in standards.items():
            if failures and name in language.other_standards:
                sign = language.tried_after.get(name)
                if not (sign and re.search(sign, failures[0].messages)):
                    continue
            limit = TimeLimit(time_s * language.compile_time_factor)
            compiler = Compiler(self._sandbox, toolchain, limit, self._shortcuts.resident(toolchain))
            # Few programs need a later standard, so those are not worth a precompiled header of their own.
            first = not failures
            if language.link:
                guest_compiler = Compiler(self._sandbox, guest, limit) if guest else None
                compiled = LinkedBuild(
                    compiler, guest_compiler, self._shortcuts, staged, standard, first
                ).run()
            else:
                compiled = self._in_one_step(compiler, staged, standard, first)
            if not compiled.failure:
                made = compiled.made if language.keep else staged.files
                return _startable(Artifact(made, entry, name, compiled.messages), language, staged)
            failure = _headline(compiled, staged)
            failed = Artifact({}, entry, name, compiled.messages, failure, compiled.timed_out)
            failures.append(replace(failed, over_limit=compiled.over_limit))
            if compiled.suspect:
                self._working.discard(toolchain.fingerprint)
            if compiled.over_limit:
                break
        return failures[0]

    def _in_one_step(self, compiler: Compiler, staged: Staged, standard: str, first: bool) -> Compiled:
        toolchain, sources = compiler.toolchain, staged.sources
        files = self._shortcuts.warm_files(toolchain) | staged.files
        faster = self._shortcuts.faster(toolchain).flags
        header = self._shortcuts.header(toolchain, staged, sources, standard) if first else None
        compiled = compiler.compile(files, sources, staged.entry, standard, header, faster)
        if compiled.failure and not compiled.over_limit and toolchain.language.named_after_class:
            # A class that the program never uses, such as a JUnit test, need not compile.
            used = java.used_from(staged.entry, {name: staged.text(name) for name in sources})
            if len(used) < len(sources):
                return compiler.compile(files, used, staged.entry, standard)
        return compiled

    def _require_working(self, toolchain: Toolchain) -> None:
        """A broken toolchain rejects everything, and that is no student's compile error."""
        if toolchain.language.sample and toolchain.fingerprint not in self._working:
            compiled = Compiler(self._sandbox, toolchain).build_own(toolchain.language.sample)
            if compiled.failure:
                why = compiled.messages.strip()[:_LONGEST_ERROR] or compiled.failure
                raise CannotJudge("{} cannot compile even a trivial program here: {}", toolchain.tool, why)
            self._working.add(toolchain.fingerprint)


def _has_sources(source: Source, *languages: Language) -> bool:
    endings = set(map(suffix, source.files))
    return all(endings.intersection(language.suffixes) for language in languages)


def _headline(compiled: Compiled, staged: Staged) -> Message:
    line = None if compiled.over_limit else _ERROR_LINE.search(staged.with_own_names(compiled.messages))
    return Message("{}: {}", compiled.failure, line[0].strip()[:_LONGEST_ERROR]) if line else compiled.failure


def _startable(artifact: Artifact, language: Language, staged: Staged) -> Artifact:
    if language.named_after_class:
        main = java.main_class(artifact.files, artifact.entry)
        if not main:
            why = Message("no class has a `public static void main(String[] args)`")
            return replace(artifact, files={}, failure=why)
        artifact = replace(artifact, main_class=main)
    if not artifact.files:
        return replace(artifact, failure=Message("it compiles, but is not a program"))
    return replace(artifact, files=overlaid(staged.data, artifact.files))
