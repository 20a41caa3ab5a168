"""Messages in the reader's language."""

import re
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path

from judge.messages.matching import Matcher
from judge.messages.message import Message, outside

_SLOT = re.compile(r"\{(\d+)\}")
_PUNCTUATION = {"zh": {"; ": "；", ": ": "：", ", ": "，"}}  # for templates that only join other messages


@cache
def catalogue(locale: str, *, retired: bool = False) -> dict[str, str]:
    """By English template. The `retired` ones are no longer said, but stored results hold them."""
    if locale == "en":
        return {}
    from babel.messages.pofile import read_po

    with Path(__file__).with_name(f"{locale}.po").open("rb") as stream:
        entries = read_po(stream)
    return {
        str(template): str(entry.string[0] if entry.pluralizable else entry.string)
        for entry in (entries.obsolete.values() if retired else entries)
        if entry.id and entry.string and any(entry.string) and not entry.fuzzy
        for template in (entry.id if entry.pluralizable else [entry.id])
    }


class Translator:
    def __init__(self, locale: str, own: Mapping[str, str] = {}) -> None:
        """`own` has the problems' translations, for their checkers' words, hints and captions."""
        self.locale = locale
        self._translations = {**catalogue(locale, retired=True), **catalogue(locale), **own}
        self.recognise = lru_cache(maxsize=4096)(self._recognise)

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
    def _matcher(self) -> Matcher:
        return Matcher(self._translations)
