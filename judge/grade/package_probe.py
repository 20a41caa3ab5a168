"""Says which files make up some installed packages, and all that they need.

It runs as a script under the teacher's `python3`, which may be older than the judge's, and prints JSON.
"""

from __future__ import annotations

import json
import os
import re
import sys
from importlib import metadata
from importlib.util import find_spec


def plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def modules_of(package: metadata.Distribution) -> list[str]:
    stated = (package.read_text("top_level.txt") or "").split()
    found = [file.parts[0].partition(".")[0] for file in package.files or () if file.suffix in (".py", ".so")]
    return sorted(name for name in set(stated or found) if name.isidentifier())


def files_of(package: metadata.Distribution) -> list[tuple[str, str]]:
    """Each as its name among the packages, and its path. Debian's packages list none, so are searched."""
    if package.read_text("RECORD"):
        return [(str(file), str(file.locate())) for file in package.files or () if file.parts[0] != ".."]
    files = []
    for spec in filter(None, map(find_spec, modules_of(package))):
        for root in spec.submodule_search_locations or ():
            paths = (os.path.join(folder, name) for folder, _, names in os.walk(root) for name in names)
            files += [(os.path.relpath(path, os.path.dirname(root)), path) for path in paths]
        if spec.origin and not spec.submodule_search_locations:
            files.append((os.path.basename(spec.origin), spec.origin))
    return files


def main(names: list[str]) -> None:
    installed: dict[str, metadata.Distribution] = {}
    for package in metadata.distributions():
        installed.setdefault(plain(package.metadata["Name"] or ""), package)

    def providers(name: str) -> list[str]:
        """A teacher may write the name that is imported, such as `sklearn`."""
        if plain(name) in installed:
            return [plain(name)]
        return [key for key, package in installed.items() if name in modules_of(package)]

    wanted = {name: providers(name) for name in names}
    needed = [key for keys in wanted.values() for key in keys]
    modules = []
    for name, keys in wanted.items():
        offered = [module for key in keys for module in modules_of(installed[key])]
        modules += [module for module in offered if plain(module) == plain(name) or len(offered) == 1]
    for key in needed:  # which grows meanwhile
        for requirement in installed[key].requires or ():
            other = plain(re.split(r"[^\w.-]", requirement)[0])
            if other in installed and other not in needed and not re.search(r";.*\bextra\b", requirement):
                needed.append(other)
    standard = getattr(sys, "stdlib_module_names", ())
    found = {
        "missing": [name for name, keys in wanted.items() if not keys and name not in standard],
        "versions": sorted({f"{key} {installed[key].version}" for key in needed}),
        "modules": modules,
        "files": {name: path for key in needed for name, path in files_of(installed[key])},
    }
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1:])
