"""Ways to compile sooner. None may change what compiles, and the judge works without any of them."""

import os
import re
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from judge.model import Record
from judge.program.build.compiler import Compiler, Resident
from judge.program.build.javac import ResidentJavac
from judge.program.build.staging import Staged
from judge.program.build.symbols import defined_in_archive, symbols_of
from judge.program.languages import Language, Toolchain
from judge.program.languages.row import Header
from judge.program.syntax import pieces
from judge.program.syntax.c import includes_in
from judge.sandbox import Sandbox
from judge.support.cache import Cache, digest

T = TypeVar("T")

# Those that cannot change how a later header reads.
_STANDARD_HEADER = re.compile(
    r"<([a-z_]+|bits/stdc\+\+\.h|(?:std(?:io|lib|int)|string|math|ctype|time|limits|memory)\.h)>"
)
# C++'s own names, which a program shares with the library in the same way in any link.
_SHARED_NAMES = ("_Z", "DW.ref.")
_INPUTS = "linker-inputs"
# An index a little past a global array meets unused bytes in a plain link, and the library's own variables
# in a static one. This goes after a program's objects.
_PADDING = "__attribute__((used)) static char zeros[4096], ones[4096] = {1};\n"


class Faster(Record, frozen=True):
    """Flags that build sooner, and what it takes to tell that they are safe for a program."""

    flags: tuple[str, ...] = ()
    library_names: frozenset[str] = frozenset()  # defined by the static libraries that the flags bring in
    padding: bytes = b""

    def suits(self, objects: Sequence[bytes], language: Language) -> bool:
        """A static library would call the program's `strlen` for its own, and some functions differ."""
        symbols = symbols_of(objects) if self.flags else None
        if not symbols or symbols.optional or symbols.defined & self.library_names:
            return False
        reserved = any(name.startswith("__") for name in symbols.defined)
        return not reserved and all(re.fullmatch(language.faster_calls, name) for name in symbols.needed)

    def padded(self, objects: Sequence[bytes]) -> Sequence[bytes]:
        return [*objects, self.padding] if self.padding else objects


def opening_includes(text: str) -> set[str]:
    """The headers that a source includes before it does anything else."""
    found, at = set(), 0
    for each in includes_in(text):
        before, header = text[at : each.start()], _STANDARD_HEADER.fullmatch(each["header"])
        others = (piece.strip() for kind, piece in pieces(before) if kind != "comment")
        if not header or "\\" in before or any(others):
            break
        found.add(header[1])
        at = each.end()
    return found


class Shortcuts:
    def __init__(self, sandbox: Sandbox, cache: Cache) -> None:
        self._sandbox = sandbox
        self._cache = cache
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._remembered: dict[str, Any] = {}
        self._headers: dict[str, Path | None] = {}
        self._residents: dict[str, ResidentJavac] = {}

    def resident(self, toolchain: Toolchain) -> Resident | None:
        if not toolchain.language.resident:
            return None
        unstarted = ResidentJavac(self._sandbox, toolchain)
        return self._residents.setdefault(toolchain.fingerprint, unstarted).compile

    def faster(self, toolchain: Toolchain) -> Faster:
        """The first of the row's `faster` choices that works here."""
        language = toolchain.language
        if not language.faster:
            return Faster()
        # Installing or removing a linker changes the folder that it lies in.
        key = digest("faster", toolchain.fingerprint, Path(toolchain.tool).parent.stat().st_mtime_ns)
        working = filter(None, (self._tried(toolchain, flags) for flags in language.faster))
        return self._once(key, Faster, lambda: next(working, Faster()))

    def warm_files(self, toolchain: Toolchain) -> dict[str, bytes]:
        """The compiler's own cache, as compiling the row's sample leaves it. Each build gets a copy."""
        language = toolchain.language
        if not language.warm_folder:
            return {}

        def warmed() -> dict[str, bytes]:
            compiler = Compiler(self._sandbox, toolchain)
            compiler.build_own(language.sample)
            return compiler.box.collect([f"{language.warm_folder}/**/*"])

        return self._once(digest("warm", toolchain.fingerprint), dict[str, bytes], warmed)

    def header(
        self, toolchain: Toolchain, staged: Staged, sources: Sequence[str], standard: str
    ) -> Path | None:
        """A precompiled form of a header that each of `sources` opens by including anyway."""
        if not toolchain.language.headers:
            return None
        common = set.intersection(*(opening_includes(staged.text(name)) for name in sources))
        for header in toolchain.language.headers:
            texts = (data.decode(errors="replace") for data in staged.files.values())
            if header.name not in common or (
                header.unless and any(re.search(header.unless, t) for t in texts)
            ):
                continue
            key = digest("header", toolchain.fingerprint, standard, header)
            # While one thread makes it, the others do better to compile plainly than to wait.
            if key not in self._headers and self._locks[key].acquire(blocking=False):
                try:
                    self._fetch_header(toolchain, standard, header, key)
                finally:
                    self._locks[key].release()
            if key not in self._headers or self._headers[key]:  # else it failed to compile: try the next
                return self._headers.get(key)
        return None

    def _once(self, key: str, kind: type[T], make: Callable[[], T]) -> T:
        """From memory, else from the cache, else made by one thread while the others wait."""
        with self._locks[key]:
            if key not in self._remembered:
                value = self._cache.get(key, kind)
                if value is None:
                    self._cache.put(key, value := make())
                self._remembered[key] = value
        return cast(T, self._remembered[key])

    def _tried(self, toolchain: Toolchain, flags: tuple[str, ...]) -> Faster | None:
        language, compiler = toolchain.language, Compiler(self._sandbox, toolchain)
        listing = (f"-Wl,--dependency-file={_INPUTS}",) if language.link else ()
        built = compiler.build_own(language.faster_test, flags + listing)
        inputs = os.fsdecode(compiler.box.read(_INPUTS) or b"").split()
        if built.failure or compiler.run(toolchain.command(language.run), built.made).failure:
            return None
        if not language.link:
            return Faster(flags)
        archives = {Path(word) for word in inputs if word.endswith(".a")}
        if not archives or not all(path.is_file() for path in archives):
            return None
        names = (name for path in archives for name in defined_in_archive(path))
        padding = b"".join(compiler.compile_own(_PADDING).made.values())
        return Faster(flags, frozenset(name for name in names if not name.startswith(_SHARED_NAMES)), padding)

    def _fetch_header(self, toolchain: Toolchain, standard: str, wanted: Header, key: str) -> None:
        header = self._sandbox.shared / f"{key}.h"
        precompiled = header.with_suffix(".h.gch")
        text = wanted.text.encode()
        if key in self._headers:
            return
        if not self._cache.get_file(key, precompiled):
            # It costs three plain compiles, so it is made only for a header that is asked for twice.
            if not self._cache.get(key + "-asked", bool):
                self._cache.put(key + "-asked", True)
                return
            compiler = Compiler(self._sandbox, toolchain)
            argv = toolchain.command(
                toolchain.language.precompile, standard=standard.split(), entry=header.name
            )
            if compiler.run(argv, {header.name: text}).failure:
                self._headers[key] = None
                return
            (compiler.box.folder / "program").rename(precompiled)
            self._cache.put_file(key, precompiled)
        header.write_bytes(text)
        self._headers[key] = header
