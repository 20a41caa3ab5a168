"""Java's rules about names: of a class's file, of the class to start, and of the files that it uses."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

from judge.program.build.class_file import ClassFile
from judge.program.syntax import bare
from judge.program.syntax.java import package_of, types_in

MODULE_FILE = "module-info.java"  # programs run on the class path, where it means nothing
_CLASSES = "classes/"
_STATIC = 0x8


def public_class(text: str) -> str | None:
    return next((name for name, each in types_in(text).items() if "public" in each.modifiers), None)


def used_from(entry: str, texts: Mapping[str, str]) -> list[str]:
    """The entry, the files whose types it names, the files whose types those name, and so on."""
    homes = defaultdict(list)
    for name, text in texts.items():
        for declared in types_in(text):
            homes[declared].append(name)
    used, waiting = {entry}, [entry]
    while waiting:
        for word in re.findall(r"[\w$]+", bare(texts[waiting.pop()], "A.java")):
            new = set(homes.pop(word, ())) - used
            used |= new
            waiting += new
    return sorted(used)


def resources(data: Mapping[str, bytes], entry: str, text: str) -> dict[str, bytes]:
    """Data files among the sources or in Maven's folder, where `getResource` looks for them."""
    root = posixpath.dirname(entry) + "/"
    if package := package_of(text):
        root = root.removesuffix(package.replace(".", "/") + "/")
    root = root.lstrip("/")
    return {
        _CLASSES + name.removeprefix(folder): content
        for folder in (root, posixpath.normpath(root + "../resources") + "/")
        for name, content in data.items()
        if name.startswith(folder) and not name.endswith(".class")
    }


def main_class(classes: Mapping[str, bytes], entry: str) -> str | None:
    """The class to start, of those under `classes/`. Where several have a `main`, the entry file's own."""
    startable, own = [], PurePosixPath(entry).with_suffix("")
    for path, data in classes.items():
        if path.endswith(".class") and (rank := _main_rank(data)) is not None:
            name = PurePosixPath(path).relative_to(_CLASSES).with_suffix("")
            elsewhere = own.parts[-len(name.parts) :] != name.parts
            startable.append((rank, name.name != own.name, name.name != "Main", elsewhere, str(name)))
    return min(startable)[-1].replace("/", ".") if startable else None


def _main_rank(data: bytes) -> int | None:
    """0 for the classic `static main(String[])`, 1 for the forms that Java 25 added, None for no `main`."""
    ranks = (
        0 if each.flags & _STATIC and each.descriptor != "()V" else 1
        for each in ClassFile(data).declared
        if each.name == "main" and each.descriptor in ("([Ljava/lang/String;)V", "()V")
    )
    return min(ranks, default=None)
