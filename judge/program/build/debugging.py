"""The toolchain for a second build, in which a program tells its place, and the reading of its addresses."""

import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from judge.program.build.compiler import Compiler
from judge.program.build.program import Program
from judge.program.languages import Toolchain
from judge.program.languages.row import Command, Debug
from judge.sandbox import Sandbox
from judge.support.cache import Cache, digest

Purpose = Literal["crash", "leaks", "watch"]

WATCHERS = Path(__file__).with_name("watchers")
# Nearly as fast as the graded build, but every loop and call stays as it was written.
_WATCH = Debug(("-Og", "-gdwarf-4", "-g1", "-w", "-no-pie", "-fgnu89-inline"))
_PLACE = re.compile(r"^(?:.*/box-\w+/)?(.{1,300}):(\d{1,9})(?: \(discriminator \d+\))?$", re.M)
_LONGEST_PLACES = 1 << 20


class Debugging:
    def __init__(self, sandbox: Sandbox, cache: Cache) -> None:
        self._sandbox = sandbox
        self._cache = cache
        self._toolchains: dict[tuple[str, Purpose], Toolchain | None] = {}
        self._lock = threading.Lock()

    def toolchain(self, plain: Toolchain, purpose: Purpose) -> Toolchain | None:
        """None where the row's sample cannot be built so, as when the sanitizers are not installed."""
        key, debug = (plain.fingerprint, purpose), plain.language.debug
        with self._lock:
            if key not in self._toolchains:
                choices = [_changed(plain, debug, more) for more in (debug.newer_flags, ())] if debug else []
                if purpose == "leaks":
                    leaks = Path(__file__).with_name("leaks.c")
                    choices = [_linked_with(each, leaks, "-Wl,--wrap=main") for each in choices]
                elif purpose == "watch":
                    # Too few programs time out to repay a precompiled header of their own.
                    plain = replace(plain, language=replace(plain.language, headers=()))
                    choices = [_linked_with(_changed(plain, _WATCH, ()), WATCHERS / "watch.c")]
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


def _linked_with(toolchain: Toolchain, file: Path, *flags: str) -> Toolchain:
    row, name = toolchain.language, f"judge-debug/{file.name}"
    row = replace(
        row,
        link=(*row.link, *flags, "-x", "c", name, "-x", "none"),
        compile_files=row.compile_files | {name: file.read_text("utf-8")},
    )
    return replace(toolchain, language=row, fingerprint=digest(toolchain.fingerprint, row))


def locate(
    sandbox: Sandbox, plain: Toolchain, program: Program, addresses: Sequence[str]
) -> dict[str, list[tuple[str, str]]]:
    """Each address's file and line, and then those at which that code was inlined.

    A student made the program, so it is read only in the sandbox.
    """
    compiler, files = Compiler(sandbox, plain), {"program": program.artifact.files.get("program", b"")}
    compiler.run(("/bin/sh", "-c", 'exec addr2line -aie program "$@" >places', "sh", *addresses), files)
    said = (compiler.box.read("places", _LONGEST_PLACES) or b"").decode(errors="replace")
    blocks = re.split(r"(?m)^0x[0-9a-f]+\n", said)[1:]
    return {address: _PLACE.findall(block) for address, block in zip(addresses, blocks, strict=False)}
