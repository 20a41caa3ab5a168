"""File names: their encoding, their suffixes, and what they say a file is."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from judge.support.text import fits, guess_code_page, may_be_in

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

    A short name in a code page can be UTF-8 by chance, as GBK's 钱伟 is, so it goes with the majority.
    """
    names = {name: name.encode(errors="surrogateescape") for path in paths for name in path.split("/")}
    legacy = [data for data in names.values() if not fits(data, "utf-8")]
    code_page = guess_code_page(b"/".join(legacy)) if legacy else ""
    is_usual = 2 * len(legacy) > sum(not data.isascii() for data in names.values())

    def text(data: bytes) -> str:
        is_legacy = not fits(data, "utf-8") or (is_usual and may_be_in(data, code_page))
        return unicodedata.normalize("NFC", data.decode(code_page if is_legacy else "utf-8", "replace"))

    return {name: text(data) for name, data in names.items()}


def folders_of(path: str) -> list[str]:
    """The path of each folder around it."""
    return [path[: slash.start()] for slash in re.finditer("/", path)]


def safe_path(parts: Parts) -> str:
    """A relative path that a file system will take."""
    cleaned = (re.sub(r"[\x00-\x1f\\:]", "_", part) for part in parts)
    return "/".join(part if len(part.encode()) <= 200 else part[-50:] for part in cleaned)
