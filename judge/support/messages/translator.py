"""Messages in the reader's language."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from judge.support.messages.matching import Matcher
from judge.support.messages.message import Message, outside

if TYPE_CHECKING:
    from babel.messages import Catalog
    from babel.messages import Message as Entry

MATCHED = "matched"  # the flag of an entry whose sentence may also come finished, without its template
_NAME = re.compile(r"(\d+-|)([^/]+?)(-\d+|)(?=/|$)")
_SLOT = re.compile(r"\{(\d+)\}")
_PUNCTUATION = {"zh": {"; ": "；", ": ": "：", ", ": "，"}}  # for templates that only join other messages


def catalogue(locale: str, *, retired: bool = False) -> dict[str, str]:
    """By English template. The `retired` ones are no longer said, but stored results hold them."""
    entries = _entries(locale)
    return {
        template: str(entry.string[0] if entry.pluralizable else entry.string)
        for entry in (entries.obsolete.values() if retired else entries)
        if entry.id and entry.string and any(entry.string) and not entry.fuzzy
        for template in _forms(entry)
    }


def _forms(entry: "Entry") -> list[str]:
    return [entry.id] if isinstance(entry.id, str) else list(entry.id)


@cache
def _entries(locale: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with Path(__file__).with_name(f"{locale}.po").open("rb") as stream:
        return read_po(stream)


class Translator:
    def __init__(self, locale: str, own: Mapping[str, str] = {}) -> None:
        """`own` has the problems' translations, for their checkers' words, hints, captions and tests."""
        self.locale = locale
        self._own = own
        self.recognise = lru_cache(maxsize=4096)(self._recognise)

    @classmethod
    def for_problems(cls, locale: str, translations: Iterable[Mapping[str, Mapping[str, str]]]) -> Self:
        return cls(
            locale, {english: own for each in translations for english, own in each.get(locale, {}).items()}
        )

    def name(self, path: str) -> str:
        """A test's or group's name, a folder at a time. A number at either end of a part stays as it is."""
        return (
            _NAME.sub(lambda part: f"{part[1]}{self._own.get(part[2], part[2])}{part[3]}", path)
            if self._own
            else path
        )

    def __call__(self, text: str) -> str:
        """Text that is no Message is taken to come from outside."""
        if self.locale == "en":
            return text
        return self._translated(outside(text))

    def _translated(self, text: str) -> str:
        if not isinstance(text, Message):
            return text
        message = self.recognise(str(text)) if text.template is None else text
        if not message.template:
            return message
        arguments = [self._translated(argument) for argument in message.arguments]
        translation = self._translations.get(message.template)
        if translation is None:
            template = message.template
            if not any(map(str.isalpha, template)) and not all(map(str.isascii, arguments)):
                for mark, own in _PUNCTUATION.get(self.locale, {}).items():
                    template = template.replace(mark, own)
            return str(Message(template, *arguments))
        # Not str.format: a problem's own translations may be faulty, or reach for attributes.
        by_place = {str(place): argument for place, argument in enumerate(arguments)}
        return _SLOT.sub(lambda slot: by_place.get(slot[1], slot[0]), translation)

    def _recognise(self, text: str) -> Message:
        return self._matcher.recognise(text)

    @cached_property
    def _translations(self) -> dict[str, str]:
        return {**catalogue(self.locale, retired=True), **catalogue(self.locale), **self._own}

    @cached_property
    def _matcher(self) -> Matcher:
        """Not of every template: "{} or {}" would fit a teacher's hint."""
        entries = _entries("zh")  # any catalogue lists the English templates
        matched = [
            entry
            for entry in entries
            if entry.id and (MATCHED in entry.flags or "{}" not in _forms(entry)[0])
        ]
        templates = [form for entry in (*matched, *entries.obsolete.values()) for form in _forms(entry)]
        return Matcher([*templates, *self._own])
