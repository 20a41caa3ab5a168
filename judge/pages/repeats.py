"""Most of a class prints the same on a test, so what a page says of that is rendered once."""

from collections.abc import Callable

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from judge.pages.views import TestView
from judge.support.messages import Message, to_data

_MOST_KEPT = 2000


def as_bytes(value: object) -> bytes:
    """Equal only for values that read the same in every language."""
    return msgspec.msgpack.encode(value, enc_hook=_plain)


class Repeats:
    def __init__(self) -> None:
        self._rendered: dict[tuple[object, bytes], Markup] = {}

    def __call__(self, view: TestView, macro: Callable[[TestView], Markup]) -> Markup:
        """The macro gets the view without its time and memory, and all that it gets is in the key."""
        view = replace(view, result=view.result and replace(view.result, time_ms=None, memory_kb=None))
        if (html := self._rendered.get(key := (macro, as_bytes(view)))) is None:
            if len(self._rendered) >= _MOST_KEPT:
                self._rendered.clear()
            self._rendered[key] = html = macro(view)
        return html


def _plain(value: object) -> object:
    return to_data(value) if isinstance(value, Message) else str(value)
