"""From a source as it was saved to the files that a compiler is given."""

import re
from pathlib import PurePosixPath

from judge.build import java
from judge.languages import Language
from judge.model import Record, Source

_INCLUDED = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.MULTILINE)  # and so not compiled again
_LONGEST_CLASS_NAME = 60  # in characters, so that the file's name fits


class Staged(Record, frozen=True):
    files: dict[str, bytes]
    sources: tuple[str, ...]  # those of `files` that are in the language
    entry: str

    def text(self, name: str) -> str:
        return self.files[name].decode(errors="surrogateescape")


def stage(source: Source, language: Language) -> Staged:
    """Code gets LF line ends, and the file to start gets a name that every compiler takes."""
    if not language.suffixes:
        return Staged(source.files, (), "")
    own = [name for name in source.files if _suffix(name) in language.suffixes or name == source.entry]
    own = own or sorted(source.files)[:1]
    texts = {
        name: _clean(data, language)
        for name, data in source.files.items()
        if name in own or _suffix(name) in language.companions
    }
    entry = source.entry or min(own)
    included = {PurePosixPath(name).name for text in texts.values() for name in _INCLUDED.findall(text)}
    own = [name for name in own if name == entry or PurePosixPath(name).name not in included]
    names = {name: name for name in source.files}
    for name in own:
        wanted = _staged_name(name, texts[name], language, is_entry=name == entry)
        if wanted not in names.values() and not any(other.startswith(wanted + "/") for other in names):
            names[name] = wanted
    files = {
        names[name]: texts[name].encode(errors="surrogateescape") if name in texts else data
        for name, data in source.files.items()
    }
    return Staged(files, tuple(sorted(names[name] for name in own)), names[entry])


def as_argument(name: str) -> str:
    """A student's file name is never an option or a response file."""
    return name if name[:1].isalnum() else "./" + name


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _clean(data: bytes, language: Language) -> str:
    text = re.sub(r"\r\n?", "\n", data.decode(errors="surrogateescape")).rstrip(
        "\x1a"
    )  # old editors end a file with Ctrl-Z
    for pattern, replacement in language.rewrite.items():
        text = re.sub(pattern, replacement, text)
    return text


def _staged_name(name: str, text: str, language: Language, *, is_entry: bool) -> str:
    path = PurePosixPath(name)
    suffix = _suffix(name) if _suffix(name) in language.suffixes else language.suffixes[0]
    stem = "main" if is_entry else path.stem
    if language.named_after_class:
        stem = (java.public_class(text) or ("Main" if is_entry else stem))[:_LONGEST_CLASS_NAME]
    return str(path.with_name(stem + suffix))
