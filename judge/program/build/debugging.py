"""The toolchain for a second build, in which a crash tells its place, and the reading of its addresses."""

import re
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.program.build.compiler import Compiler
from judge.program.build.program import Program
from judge.program.languages import Toolchain
from judge.program.languages.row import Command, Debug
from judge.sandbox import Sandbox
from judge.support.cache import Cache, digest

_LEAKS = "judge-debug/leaks.c"
_PLACE = re.compile(r"(?:.*/box-\w+/)?(.*):(\d{1,9})(?: \(discriminator \d+\))?")


class Debugging:
    def __init__(self, sandbox: Sandbox, cache: Cache) -> None:
        self._sandbox = sandbox
        self._cache = cache
        self._toolchains: dict[tuple[str, bool], Toolchain | None] = {}
        self._lock = threading.Lock()

    def toolchain(self, plain: Toolchain, *, finds_leaks: bool = False) -> Toolchain | None:
        """None where the row's sample cannot be built so, as when the sanitizers are not installed."""
        key, debug = (plain.fingerprint, finds_leaks), plain.language.debug
        with self._lock:
            if key not in self._toolchains:
                choices = [_changed(plain, debug, more) for more in (debug.newer_flags, ())] if debug else []
                choices = [_finding_leaks(each) if finds_leaks else each for each in choices]
                self._toolchains[key] = next(filter(self._works, choices), None)
            return self._toolchains[key]

    def _works(self, toolchain: Toolchain) -> bool:
        key = digest("debugging", toolchain.fingerprint)
        if not self._cache.get(key, bool):
            if Compiler(self._sandbox, toolchain).build_own(toolchain.language.sample).failure:
                return False
            self._cache.put(key, True)
        return True


def _changed(plain: Toolchain, debug: Debug, more: Command) -> Toolchain:
    def with_flags(command: Command) -> Command:
        return (*command, *debug.flags, *more) if command else ()

    row = plain.language
    row = replace(
        row,
        compile=with_flags(row.compile),
        link=with_flags(row.link),
        precompile=with_flags(row.precompile),
        faster=(),
        compile_files=row.compile_files | debug.compile_files,
        env=row.env | debug.env,
        shadow_gb=debug.shadow_gb,
    )
    return replace(plain, language=row, fingerprint=digest(plain.fingerprint, row))


def _finding_leaks(debugging: Toolchain) -> Toolchain:
    row = debugging.language
    row = replace(
        row,
        link=(*row.link, "-Wl,--wrap=main", "-x", "c", _LEAKS, "-x", "none"),
        compile_files=row.compile_files | {_LEAKS: Path(__file__).with_name("leaks.c").read_text("utf-8")},
    )
    return replace(debugging, language=row, fingerprint=digest(debugging.fingerprint, row))


def locate(
    sandbox: Sandbox, plain: Toolchain, program: Program, addresses: Sequence[str]
) -> list[tuple[str, str]]:
    """Each address's file and line. A student made the program, so it is read only in the sandbox."""
    tool = shutil.which("addr2line", path=plain.environment()["PATH"])
    if not tool:
        return []
    files = {"program": program.artifact.files.get("program", b"")}
    said = Compiler(sandbox, plain).run((tool, "-e", "program", *addresses), files).messages
    return [
        (seen[1], seen[2]) if (seen := _PLACE.fullmatch(line)) else ("", "0") for line in said.split("\n")
    ]
