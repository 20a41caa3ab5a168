"""File names: their encoding, their suffixes, and what they say a file is."""

import re
import unicodedata
from collections.abc import Iterable

from judge.model import Parts
from judge.text import decode, fits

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
_BINARY = re.compile(r"\.(exe|o|obj|class|pyc|pdb|ilk|idb|dll|so|dylib|gch|ppu)$", re.I)
_ENOUGH_TO_DETECT = 20  # different characters; a detector takes fewer in GBK for Korean or Russian


def suffix(name: str) -> str:
    dot = name.rfind(".")
    return name[dot:].lower() if dot > 0 else ""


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


def is_binary(name: str) -> bool:
    return bool(_BINARY.search(name))


def squash(text: str) -> str:
    """Letters and digits only, in one case and width."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def decode_names(names: Iterable[str]) -> dict[str, str]:
    """Maps each name, given as UTF-8 with surrogate escapes, to its text.

    They are decoded together, since a short GBK name alone can be valid UTF-8. Names that read as
    Chinese already are left out, since a class's files come from many machines.
    """
    texts = {name: name for name in names}
    unsure = [name for name in texts if not name.isascii() and not _is_chinese(name)]
    together = b"".join(b"/" + name.encode(errors="surrogateescape") for name in unsure)
    is_short = len(set(re.findall(rb"[\x80-\xff].", together))) < _ENOUGH_TO_DETECT
    likely = "gb18030" if is_short and fits(together, "gb2312") else ""
    texts.update(zip(unsure, decode(together, likely).split("/")[1:], strict=True))
    return {name: unicodedata.normalize("NFC", text) for name, text in texts.items()}


def _is_chinese(name: str) -> bool:
    return name.isprintable() and any("\u4e00" <= letter <= "\u9fff" for letter in name)


def common_length(first: Parts, second: Parts) -> int:
    """How many leading folders two paths share."""
    unlike = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unlike, min(len(first), len(second)))


def safe_path(parts: Parts) -> str:
    """A relative path that a file system will take."""
    cleaned = (re.sub(r"[\x00-\x1f\\:]", "_", part) for part in parts)
    return "/".join(part if len(part.encode()) <= 200 else part[-50:] for part in cleaned)
