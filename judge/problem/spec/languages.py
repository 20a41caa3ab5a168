"""The keys of judge.yaml that name languages. The table of languages is read only if one is used."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from judge.program.languages import Language, Languages
from judge.support.errors import InputError


def allowed_languages(names: tuple[str, ...], file: Path) -> tuple[str, ...]:
    for name in names:
        _language(name, file)
    return tuple(name.lower() for name in names)


def flags_by_language(stated: Mapping[str, str | tuple[str, ...]], file: Path) -> dict[str, tuple[str, ...]]:
    flags: dict[str, tuple[str, ...]] = {}
    for name, words in stated.items():
        language = _language(name, file)
        if not (language.compile and language.keep):
            raise InputError("{}: {} is not compiled, so it takes no `flags`", file, language.name)
        if words := _split(words, file):
            flags[language.key] = flags.get(language.key, ()) + words
    return flags


def _split(words: str | tuple[str, ...], file: Path) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(words)) if isinstance(words, str) else words
    except ValueError:
        raise InputError("{}: a quotation mark in `flags` is not closed", file) from None


def _language(name: str, file: Path) -> Language:
    try:
        return Languages().named(name)
    except InputError as error:
        raise InputError("{}: {}", file, error) from None
