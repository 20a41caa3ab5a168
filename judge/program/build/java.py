"""Java's rules about names: of a class's file, of the class to start, and of the files that it uses."""

import posixpath
import re
import struct
from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

from judge.program.syntax import bare
from judge.program.syntax.java import package_of, types_in

MODULE_FILE = "module-info.java"  # programs run on the class path, where it means nothing
_CLASSES = "classes/"
_CONSTANT_SIZES = {
    3: 4,
    4: 4,
    5: 8,
    6: 8,
    7: 2,
    8: 2,
    9: 4,
    10: 4,
    11: 4,
    12: 4,
    15: 3,
    16: 2,
    17: 4,
    18: 4,
    19: 2,
    20: 2,
}
_UTF8, _LONG, _DOUBLE = 1, 5, 6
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
    at = 8

    def take(layout: str) -> tuple[int, ...]:
        nonlocal at
        values = struct.unpack_from(">" + layout, data, at)
        at += struct.calcsize(">" + layout)
        return values

    texts, index, (count,) = {}, 1, take("H")
    while index < count:
        (tag,) = take("B")
        size = take("H")[0] if tag == _UTF8 else _CONSTANT_SIZES[tag]
        texts[index] = data[at : at + size]
        at += size
        index += 2 if tag in (_LONG, _DOUBLE) else 1
    take(f"{take('6xH')[0]}H")  # the interfaces
    ranks = []
    for _fields_then_methods in range(2):
        for _ in range(take("H")[0]):
            flags, name, descriptor, attributes = take("4H")
            for _ in range(attributes):
                take(f"{take('2xI')[0]}x")
            if texts[name] == b"main" and texts[descriptor] in (b"([Ljava/lang/String;)V", b"()V"):
                ranks.append(0 if flags & _STATIC and texts[descriptor] != b"()V" else 1)
    return min(ranks, default=None)
