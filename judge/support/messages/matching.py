"""Finds the templates of text that came without any: an outside checker's, and that of early results."""

import re
from collections.abc import Iterable

from judge.support.messages.message import Message, outside

_SEPARATOR = re.compile(r"(; |\n)")
_WORD = re.compile(r"[A-Za-z]+")
_NESTING = 3  # "query {}: {}" holds a message, which may hold another


class Matcher:
    """The text quotes programs' output, so matching uses only `str.find`, which cannot backtrack."""

    def __init__(self, templates: Iterable[str]) -> None:
        # By the number of separators inside, the most first; then by the amount of fixed text.
        def rank(template: str) -> tuple[int, int]:
            return len(_SEPARATOR.findall(template)), len(template.replace("{}", ""))

        self._templates = [(rank(t)[0], t, t.split("{}")) for t in sorted(templates, key=rank, reverse=True)]
        # What stands inside a message may be a program's own words, which a short template fits by chance.
        self._inner_templates = [each for each in self._templates if len(_WORD.findall(each[1])) > 1]

    def recognise(self, text: str) -> Message:
        found = self._sentences(text, _NESTING)
        return found if isinstance(found, Message) else outside(text)

    def _sentences(self, text: str, depth: int) -> str:
        pieces = _SEPARATOR.split(text)  # sentences at even places, their separators between
        sentences, template, at = [], "", 0
        while depth and at < len(pieces):
            sentence, span = self._longest(pieces, at, depth)
            at += 2 * span + 2
            sentences.append(sentence)
            template += "{}" + (pieces[at - 1] if at < len(pieces) else "")
        if not any(isinstance(sentence, Message) for sentence in sentences):
            return text
        return sentences[0] if len(sentences) == 1 else Message(template, *sentences)

    def _longest(self, pieces: list[str], at: int, depth: int) -> tuple[str, int]:
        for span, template, fixed in self._templates if depth == _NESTING else self._inner_templates:
            if (values := _between(fixed, "".join(pieces[at : at + 2 * span + 1]))) is not None:
                return Message(template, *(self._sentences(value, depth - 1) for value in values)), span
        return pieces[at], 0


def _between(fixed: list[str], text: str) -> list[str] | None:
    """What stands between a template's fixed parts, or None if the text has another shape."""
    if len(fixed) == 1:
        return [] if text == fixed[0] else None
    at, end = len(fixed[0]), len(text) - len(fixed[-1])
    if at > end or not text.startswith(fixed[0]) or not text.endswith(fixed[-1]):
        return None
    values = []
    for part in fixed[1:-1]:
        found = text.find(part, at, end)
        if found < 0:
            return None
        values.append(text[at:found])
        at = found + len(part)
    return [*values, text[at:end]]
