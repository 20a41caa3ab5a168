"""From a project as it was saved to the files that a compiler is given."""

import posixpath
import re
import sys
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from msgspec.structs import replace

from judge.model import Record, Source
from judge.program.build import java
from judge.program.build.includes import Includes
from judge.program.languages import Language
from judge.program.sources.code import has_main
from judge.program.syntax.c import includes_in
from judge.support.filenames import folders_of, is_test_data, suffix
from judge.support.text import printable

_LONGEST_CLASS_NAME = 60  # in characters, so that the file's name fits
_QUOTED_PATH = re.compile(r"""["']([^"'\x00-\x1f]{1,200}\.\w{1,9})(?=["'])""")
_PATH_UPWARDS = re.compile(r'"((?:\.\./){1,9})([^"\n]{1,200})"')
_MOST_SPELLINGS = 20  # each is a copy of a data file


class Staged(Record, frozen=True):
    files: dict[str, bytes]
    entry: str = ""
    sources: tuple[str, ...] = ()  # those of `files` that are always compiled
    guests: tuple[str, ...] = ()  # sources in the language that this one links with
    spares: tuple[str, ...] = ()  # sources that another includes, or that have a `main` of their own
    data: dict[str, bytes] = {}  # what the program finds in its working folder
    renamed: dict[str, str] = {}  # the student's name for each of `files` that has another here

    def text(self, name: str) -> str:
        return _text(self.files[name])

    def with_own_names(self, said: str) -> str:
        """What a compiler or a runtime said, with the files called as the student called them."""
        names = {posixpath.basename(name): posixpath.basename(own) for name, own in self.renamed.items()}
        names = {name: own for name, own in names.items() if name not in self.files} | self.renamed
        if not names:
            return said
        place = rf"""(?<![\w./-])(?:\./)?({"|".join(map(re.escape, names))})(?=[:(,]|", line )"""
        return re.sub(place, lambda seen: printable(names[seen[1]]), said)


def stage(source: Source, language: Language, guest: Language | None = None) -> Staged:
    """Code gets LF line ends and includes that resolve. The entry gets a name that every compiler takes."""
    if not language.suffixes:
        return Staged(source.files)
    source = replace(source, entry=source.entry or min(source.files))  # none, if no suffix is a known one
    entry = source.entry
    own = [name for name in source.files if suffix(name) in language.suffixes]
    guests = [name for name in source.files if guest and own and suffix(name) in guest.suffixes]
    if entry not in own + guests:
        own.append(entry)
    texts = {
        name: _clean(data, language)
        for name, data in source.files.items()
        if name in own or name in guests or suffix(name) in language.companions
    }
    names = _staged_names(source, {name: texts[name] for name in own}, language)
    includes = Includes(names, language.stand_ins)
    if language.preprocessed:
        data = source.files.keys() - texts.keys()
        texts = {name: includes.resolved(name, _from_top(text, data)) for name, text in texts.items()}
    spares = includes.included & {*own, *guests}
    if language.link and language.main:
        spares |= {name for name in own + guests if name != entry and has_main(texts[name], language.kind)}
    if language.named_after_class:
        spares |= {name for name in own if PurePosixPath(name).name == java.MODULE_FILE}
    spares -= {entry}
    code = {name: bytes_of(text) for name, text in texts.items()}
    return Staged(
        includes.added | {names[name]: data for name, data in (source.files | code).items()},
        names[entry],
        sources=tuple(sorted(names[name] for name in {*own, entry} - spares)),
        guests=tuple(sorted(names[name] for name in guests if name not in spares)),
        spares=tuple(sorted(names[name] for name in spares)),
        data=_data(source, texts, language),
        renamed={staged: name for name, staged in names.items() if staged != name},
    )


def as_argument(name: str) -> str:
    """A student's file name is never an option or a response file."""
    return name if name[:1].isalnum() else "./" + name


def overlaid(below: Mapping[str, bytes], above: Mapping[str, bytes]) -> dict[str, bytes]:
    """Both in one folder. What is `above` wins, also where one has a file and the other a folder."""
    folders = {folder for name in above for folder in folders_of(name)}
    kept = (name for name in below if name not in folders and above.keys().isdisjoint(folders_of(name)))
    return {**{name: below[name] for name in kept}, **above}


def text_of(data: bytes) -> str:
    """A source with LF line ends. Bytes that are not UTF-8 come back unchanged from `bytes_of`."""
    return re.sub(r"\r\n?", "\n", _text(data)).rstrip("\x1a")  # old editors end a file with Ctrl-Z


def bytes_of(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _text(data: bytes) -> str:
    """Bytes that are not UTF-8 come back unchanged when it is encoded again."""
    return data.decode(errors="surrogateescape")


def _clean(data: bytes, language: Language) -> str:
    text = text_of(data)
    for pattern, replacement in language.rewrite.items():
        text = re.sub(pattern, replacement, text)
    return text


def _data(source: Source, code: Mapping[str, str], language: Language) -> dict[str, bytes]:
    """Each file that is not code, both as seen from the project's root and from beside the entry."""
    data = {name: content for name, content in source.files.items() if name not in code}
    home = posixpath.dirname(source.entry) + "/"
    beside = {name.removeprefix(home): content for name, content in data.items() if name.startswith(home)}
    # A module may import the entry by the name that it had, unless that would hide a standard one.
    if (
        not language.keep
        and len(code) > 1
        and PurePosixPath(source.entry).stem not in sys.stdlib_module_names
    ):
        data[source.entry] = bytes_of(code[source.entry])
    if language.named_after_class:
        beside |= java.resources(data, source.entry, code[source.entry])
    return _also_as_spelled(overlaid(beside, data), code, source.entry)


def _also_as_spelled(data: dict[str, bytes], code: Mapping[str, str], entry: str) -> dict[str, bytes]:
    """Code may name a file as Windows takes it, or from any folder above the entry, given or not."""
    known = {
        name.removeprefix(folder + "/").lower(): content
        for folder in ("", *folders_of(entry))
        for name, content in data.items()
    }
    quoted = (path for text in code.values() for path in _QUOTED_PATH.findall(text)) if data else ()
    spellings = {}
    for path in dict.fromkeys(each for raw in quoted for each in (raw.replace("\\\\", "\\"), raw)):
        name, parts = posixpath.normpath(path), re.split(r"[/\\]+", path.lower())
        if name in data or name.startswith(("/", "../")) or len(name.encode(errors="replace")) > 200:
            continue
        endings = ("/".join(parts[start:]) for start in range(len(parts)))
        if (meant := next(filter(known.__contains__, endings), "")) and not is_test_data(parts[-1]):
            spellings[name] = known[meant]
    for name in list(spellings)[:_MOST_SPELLINGS]:
        data = overlaid({name: spellings[name]}, data)
    return data


def _from_top(text: str, data: Collection[str]) -> str:
    """CLion runs a program in a build folder, so it says "../a.txt". Here that is ".//a.txt", as long."""
    headers = {each.start("header") for each in includes_in(text)} if data else set()

    def mended(seen: re.Match[str]) -> str:
        is_own = (
            seen[2] in data and seen.start() not in headers and not is_test_data(posixpath.basename(seen[2]))
        )
        return f'"{seen[1].replace("../", ".//")}{seen[2]}"' if is_own else seen[0]

    return _PATH_UPWARDS.sub(mended, text) if data else text


def _staged_names(source: Source, own: Mapping[str, str], language: Language) -> dict[str, str]:
    # Nothing handed in may lie where the compiler writes, or be taken for its work.
    outputs = {pattern.split("/")[0] for pattern in language.keep} if language.compile else set()
    taken = {*source.files, *(folder for name in source.files for folder in folders_of(name))}
    names = {name: name for name in source.files}
    for name in names:
        if (top := name.split("/")[0]) in outputs:
            while top in taken:
                top += "_"
            names[name] = "/".join([top, *name.split("/")[1:]])
    for name, text in own.items():
        wanted = _staged_name(names[name], text, language, is_entry=name == source.entry)
        if wanted not in taken:
            taken.add(wanted)
            names[name] = wanted
    return names


def _staged_name(name: str, text: str, language: Language, *, is_entry: bool) -> str:
    path = PurePosixPath(name)
    ending = suffix(name) if suffix(name) in language.suffixes else language.suffixes[0]
    stem = "main" if is_entry else path.stem
    if language.named_after_class:
        stem = (java.public_class(text) or ("Main" if is_entry else stem))[:_LONGEST_CLASS_NAME]
    return str(path.with_name(stem + ending))
