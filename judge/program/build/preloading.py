"""Which modules a warm Python has imported before a program is forked from it."""

import re
import sys
from functools import lru_cache

# What students import most and Python is slow to. Of these, only `random` keeps state that must be fresh.
COMMON = (
    "bisect", "collections", "copy", "functools", "heapq", "itertools", "math", "os", "random", "re",
    "string", "typing",
)  # fmt: skip
# These make each fork dearer, so they have an interpreter of their own.
FURTHER = (
    "array", "calendar", "cmath", "csv", "dataclasses", "datetime", "decimal", "fractions", "json", "numbers",
    "pathlib", "pprint", "queue", "statistics", "struct", "textwrap", "threading", "traceback", "unicodedata",
)  # fmt: skip

_IMPORT = re.compile(rb"\bfrom[ \t]+(\w+)[\w.]*[ \t]+import\b|\bimport[ \t]+([\w., \t]+)")
_STEERS_IMPORTS = re.compile(rb"sys\.path|meta_path|sys\.modules")


@lru_cache(maxsize=64)
def preloaded_for(files: tuple[tuple[str, bytes], ...]) -> tuple[str, ...]:
    """Where the warm modules are not what Python would find, they are imported again. `decimal` would then
    keep to the first `numbers`, so the further ones are only for programs that leave imports alone."""
    sources = {name: data for name, data in files if name.endswith((".py", ".py3", ".pyw"))}
    own = {part.partition(".")[0] for name in sources for part in name.split("/")}
    imported = {
        word.decode()
        for data in sources.values()
        for package, listed in _IMPORT.findall(data)
        for word in re.findall(rb"(?:^|,)\s*(\w+)", package or listed)
    }
    is_plain = own.isdisjoint(sys.stdlib_module_names) and imported - own <= sys.stdlib_module_names
    if (
        is_plain
        and not imported.isdisjoint(FURTHER)
        and not any(map(_STEERS_IMPORTS.search, sources.values()))
    ):
        return COMMON + FURTHER
    return COMMON
