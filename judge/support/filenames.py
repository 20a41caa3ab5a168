"""File names: their encoding, their suffixes, and what they say a file is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal

from judge.support.text import decode, fits

Parts = tuple[str, ...]  # a path, as its folders and then its name
Flaw = Literal[
    "empty", "too large", "unreadable", "link", "twice",
    "closed archive", "broken archive", "unsafe archive", "huge archive", "no libarchive",
]  # fmt: skip

_ARCHIVE = re.compile(r"\.(zip|7z|rar|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.I)
_CLOSED_ARCHIVE = re.compile(r"\.(zipx|(tar\.)?(gz|bz2|xz|zst))$", re.I)
_IGNORED = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|node_modules|site-packages|cmake-build-.*|CMakeFiles|nbproject"
    r"|Thumbs\.db|desktop\.ini|tempCodeRunnerFile\..*",
    re.I | re.S,
)
_TEST_DATA = re.compile(r"(in|out)(put)?\d*(\.txt)?|.*\.(in|out|ans)", re.I | re.S)
_INCIDENTAL = re.compile(
    r"(readme|licen[cs]e|makefile|cmakelists|requirements)\d*(\.(md|txt|rst))?"
    r"|.*\.(log|csv|tsv|xlsx?|json|xml|ya?ml|toml|lock|mod|sum|ini|cdf"
    r"|sln|vcxproj|filters|user|iml|cbp|dev|win|layout|depend|pbxproj|plist|tlog)",
    re.I | re.S,
)
_COMPILED = re.compile(r"\.(exe|o|obj|class|pyc|pdb|ilk|idb|dll|so|dylib|gch|ppu)$", re.I)
_ENOUGH_TO_DETECT = 20  # different characters; a detector takes fewer in GBK for Korean or Russian
_ACCENTED = re.compile(rb"[A-Za-z][\x80-\xff]|[\x80-\xff][a-z]{2}")
_WORD = re.compile(r"[^\W\d_]{3,}")


def suffix(path: str) -> str:
    dot = path.rfind(".")
    return path[dot:].lower() if dot > path.rfind("/") + 1 else ""


def stem(name: str) -> str:
    archive = _ARCHIVE.search(name)
    return name[: archive.start() if archive else len(name) - len(suffix(name))] or name


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def is_closed_archive(name: str) -> bool:
    return bool(_CLOSED_ARCHIVE.search(name)) and not is_archive(name)


def is_ignored(name: str) -> bool:
    """Left by an operating system, an editor or a build tool."""
    return bool(_IGNORED.fullmatch(name))


def is_incidental(name: str) -> bool:
    """Comes with a program, and never stands in for one: a README, test data, a project file."""
    return bool(_INCIDENTAL.fullmatch(name)) or is_test_data(name)


def is_test_data(name: str) -> bool:
    return bool(_TEST_DATA.fullmatch(name))


def is_compiled(name: str) -> bool:
    return bool(_COMPILED.search(name))


def squash(text: str) -> str:
    """Letters and digits only, in one case and width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def decode_names(paths: Iterable[str]) -> dict[str, str]:
    """Maps each name in the paths, which are UTF-8 with surrogate escapes, to its text.

    A class's files come from many machines, so a name says little of those that are not near it.
    """
    texts: dict[str, str] = {}
    neighbours: defaultdict[str, set[str]] = defaultdict(set)  # those in one folder, or on one path
    for path in paths:
        names = path.split("/")
        texts.update((name, _bytes(name).decode(errors="replace")) for name in names)
        for depth, name in enumerate(names):
            if not name.isascii():
                neighbours[path].add(name)
                neighbours["/".join([*names[:depth], ""])].add(name)
    legacy = {name for name in texts if not fits(_bytes(name), "utf-8")}
    chinese = {name for name in legacy if fits(_bytes(name), "gb2312")}
    near = {name for group in neighbours.values() if not group.isdisjoint(chinese) for name in group}
    unsure = [name for name in texts if name in legacy or _is_gbk(texts[name], is_near_gbk=name in near)]
    for is_western in (True, False):
        texts |= _together([name for name in unsure if _is_western(_bytes(name)) == is_western])
    return {name: unicodedata.normalize("NFC", text) for name, text in texts.items()}


def _is_gbk(name: str, is_near_gbk: bool) -> bool:
    """A short name in GBK can be valid UTF-8 by chance, as 钱伟 is Ǯΰ. It then makes no word."""
    if name.isascii() or max(name) >= "\u0800" or not fits(name.encode(), "gb2312"):
        return False
    foreign = (a + b for a, b in pairwise(name) if min(a, b) >= "\xc0" and (a + b).isalpha())
    words = (word for word in _WORD.findall(name) if not word.isascii())
    return not all(map(_is_one_alphabet, foreign)) or (is_near_gbk and not any(map(_is_one_alphabet, words)))


def _is_one_alphabet(letters: str) -> bool:
    return len({unicodedata.name(letter, "").partition(" ")[0] for letter in letters}) == 1


def _is_western(name: bytes) -> bool:
    return bool(_ACCENTED.search(name)) and not re.search(rb"[\x80-\xff]{2}", name)


def _together(names: list[str]) -> dict[str, str]:
    """One name alone is too little to detect an encoding by."""
    data = b"".join(b"/" + _bytes(name) for name in names)
    is_short = len(set(re.findall(rb"[\x80-\xff].", data))) < _ENOUGH_TO_DETECT
    likely = "gb18030" if is_short and fits(data, "gb2312") else ""
    text = data.decode("gb18030") if fits(data, "utf-8") else decode(data, likely)
    return dict(zip(names, text.split("/")[1:], strict=True))


def _bytes(name: str) -> bytes:
    return name.encode(errors="surrogateescape")


def folders_of(path: str) -> list[str]:
    """The path of each folder around it."""
    return [path[: slash.start()] for slash in re.finditer("/", path)]


def safe_path(parts: Parts) -> str:
    """A relative path that a file system will take."""
    cleaned = (re.sub(r"[\x00-\x1f\\:]", "_", part) for part in parts)
    return "/".join(part if len(part.encode()) <= 200 else part[-50:] for part in cleaned)
