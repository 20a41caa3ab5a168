"""The files that a teacher's code asks for by name."""

import re
import sys
from collections.abc import Collection

from judge.text import decode

_IMPORT = re.compile(r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import|import[ \t]+([\w., \t]+))")
_INCLUDE = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"')
_ALWAYS_THERE = sys.stdlib_module_names | {"pytest", "_pytest"}


def wanted_by(name: str, code: bytes, packages: Collection[str] = ()) -> list[str]:
    """The modules outside the standard library that it imports, or the files that it includes in quotes."""
    text = decode(code)
    if not name.endswith(".py"):
        return list(dict.fromkeys(_INCLUDE.findall(text)))
    listed = (each.split() for one, several in _IMPORT.findall(text) for each in (one or several).split(","))
    modules = [words[0].strip(".") for words in listed if words]
    there = _ALWAYS_THERE.union(packages, [""])
    own = [module for module in modules if module.partition(".")[0] not in there]
    return [module.replace(".", "/") + ".py" for module in dict.fromkeys(own)]
