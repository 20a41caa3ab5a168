"""Compiles a source under each standard in turn, and remembers what came of it."""

import re
import threading
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from judge.build import java
from judge.build.compiler import Compiled, compile_own, compiler_box, run_compiler
from judge.build.notes import notes_on
from judge.build.program import Artifact, Program
from judge.build.shortcuts import Shortcuts
from judge.build.staging import Staged, as_argument, stage
from judge.cache import Cache, digest
from judge.errors import CannotJudge
from judge.languages import Language, Languages, Toolchain, find_toolchain
from judge.messages import Message
from judge.model import Source
from judge.sandbox import Sandbox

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
_ERROR_LINE = re.compile(r"^.*(?:error|Error|Fatal|undefined reference|\.go:\d).*", re.MULTILINE)
_MACHINE_TROUBLE = re.compile(
    "quota exceeded|Cannot allocate memory|temporarily unavailable|Too many open files"
)
_LONGEST_ERROR = 200


class Builder:
    def __init__(self, sandbox: Sandbox, languages: Languages, cache: Cache) -> None:
        self.languages = languages
        self._sandbox = sandbox
        self._cache = cache
        self._shortcuts = Shortcuts(sandbox, cache)
        self._toolchains: dict[str, Toolchain] = {}
        self._working: set[str] = set()
        self._lock = threading.Lock()

    def toolchain(self, language: Language) -> Toolchain:
        with self._lock:
            if language.key not in self._toolchains:
                self._toolchains[language.key] = find_toolchain(language)
        return self._toolchains[language.key]

    def build(self, source: Source, language: Language, time_s: float, standard: str = "") -> Program:
        """A compile error is `artifact.failure`. `standard` pins one, in the languages that have it."""
        toolchain = self.toolchain(language)
        staged = stage(source, language)
        known = language.standards | language.other_standards
        standards = {standard: known[standard]} if standard in known else language.standards or {"": ""}
        key = digest("program", toolchain.fingerprint, staged, standards, time_s)
        artifact = self._cache.get(key, Artifact)
        if artifact is None:
            artifact = self._first_that_compiles(toolchain, staged, standards, time_s)
            if artifact.failure:
                if _MACHINE_TROUBLE.search(artifact.messages):
                    self._working.discard(toolchain.fingerprint)
                self._require_working(toolchain)
            else:
                self._cache.put(key, artifact)
        return Program(key, toolchain, artifact, notes_on(staged, language, artifact.messages))

    def language_of_tool(self, source: Source) -> Language:
        """For a problem's own program, which may bring `build` and `run` scripts."""
        return _SCRIPTS if source.files.keys() & {"build", "run"} else self.languages.of(source)

    def _first_that_compiles(
        self, toolchain: Toolchain, staged: Staged, standards: Mapping[str, str], time_s: float
    ) -> Artifact:
        language = toolchain.language
        entry = as_argument(staged.entry)
        if not language.compile:
            return Artifact(staged.files, entry)
        failures: list[Artifact] = []
        for name, standard in standards.items():
            # Few programs need a later standard, so those are not worth a precompiled header of their own.
            header = None if failures else self._shortcuts.header(toolchain, staged, standard)
            compiled = self._compile(toolchain, staged, standard, header, time_s)
            if not compiled.failure:
                made = compiler_box(self._sandbox, toolchain).collect(language.keep)
                artifact = Artifact(made if language.keep else staged.files, entry, name, compiled.messages)
                return _startable(artifact, language)
            failures.append(
                Artifact(
                    {}, entry, name, compiled.messages, _first_error(compiled), timed_out=compiled.timed_out
                )
            )
            if compiled.over_limit:
                break
        return failures[0]

    def _compile(
        self, toolchain: Toolchain, staged: Staged, standard: str, header: Path | None, time_s: float
    ) -> Compiled:
        files = self._shortcuts.warm_files(toolchain) | staged.files
        faster = self._shortcuts.faster_flags(toolchain)

        def attempt(faster: tuple[str, ...], header: tuple[str, ...]) -> Compiled:
            argv = toolchain.command(
                toolchain.language.compile,
                standard=standard.split(),
                faster=faster,
                header=header,
                sources=[as_argument(name) for name in staged.sources],
                entry=as_argument(staged.entry),
            )
            return run_compiler(compiler_box(self._sandbox, toolchain), toolchain, argv, files, time_s)

        compiled = attempt(faster, ("-include", str(header)) if header else ())
        # A shortcut must never be why a program fails: if one may have had a part in it, do without.
        suspect = header or (faster and "collect2" in compiled.messages)
        if compiled.failure and not compiled.over_limit and suspect:
            return attempt((), ())
        return compiled

    def _require_working(self, toolchain: Toolchain) -> None:
        """A broken toolchain rejects everything, and that is no student's compile error."""
        if toolchain.language.sample and toolchain.fingerprint not in self._working:
            compiled = compile_own(self._sandbox, toolchain, toolchain.language.sample)
            if compiled.failure:
                why = compiled.messages.strip()[:_LONGEST_ERROR] or compiled.failure
                raise CannotJudge("{} cannot compile even a trivial program here: {}", toolchain.tool, why)
            self._working.add(toolchain.fingerprint)


def _first_error(compiled: Compiled) -> Message:
    line = None if compiled.over_limit else _ERROR_LINE.search(compiled.messages)
    return Message("{}: {}", compiled.failure, line[0].strip()[:_LONGEST_ERROR]) if line else compiled.failure


def _startable(artifact: Artifact, language: Language) -> Artifact:
    if language.named_after_class:
        if main := java.main_class(artifact.files, artifact.entry):
            return replace(artifact, main_class=main)
        return replace(
            artifact, files={}, failure=Message("no class has a `public static void main(String[] args)`")
        )
    return (
        artifact
        if artifact.files
        else replace(artifact, failure=Message("it compiles, but is not a program"))
    )
