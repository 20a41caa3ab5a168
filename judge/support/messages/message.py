"""A message: a template, and the arguments that fill it."""

from collections.abc import Iterable
from operator import add
from typing import Any, Self


class Message(str):
    """Reads as its English sentence, and remembers what that was made of, so that it can be translated.

    Each `{}` of the template takes one argument. One that is a Message is translated in its turn; any
    other is quoted as it stands. Write the template as a literal, so that `make messages` finds it.

    >>> Message("it used more than {} s of CPU time", 1.0)
    'it used more than 1 s of CPU time'
    """

    template: str | None  # None for text from outside the judge
    arguments: tuple[str, ...]

    def __new__(cls, template: str, *arguments: object) -> Self:
        texts = tuple(map(_text, arguments))
        first, *rest = template.split("{}", len(texts))
        message = super().__new__(cls, first + "".join(map(add, texts, rest)))
        message.template, message.arguments = template, texts
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return from_data, (to_data(self),)


def _text(argument: object) -> str:
    if isinstance(argument, BaseException) and len(argument.args) == 1:
        argument = argument.args[0]
    if isinstance(argument, str):
        return argument
    return f"{argument:g}" if isinstance(argument, float) else str(argument)


NOTHING = Message("")


def outside(text: str) -> Message:
    """Words that come without a template, such as a checker's. They are translated by matching."""
    if isinstance(text, Message):
        return text
    if not text:
        return NOTHING
    message = Message(text)
    message.template = None
    return message


def counted(one: str, several: str, count: int, *arguments: object) -> Message:
    """The count fills the first `{}`."""
    return Message(one if count == 1 else several, f"{count:,}", *arguments)


def joined(parts: Iterable[str], separator: str = "; ") -> Message:
    """Those of the parts that say something, as one message."""
    said = [part for part in parts if part]
    if len(said) == 1 and isinstance(said[0], Message):
        return said[0]
    return Message(separator.join(["{}"] * len(said)), *said) if said else NOTHING


def to_data(message: Message) -> str | list[Any]:
    """As it is stored: the template and then the arguments, or just the text if it came from outside."""
    if message.template is None:
        return str(message)
    return [message.template, *map(_argument_to_data, message.arguments)]


def decode_hook(kind: type, data: Any) -> Message:
    """For msgspec, which also reports the TypeError as a fault in the file."""
    if kind is not Message or not isinstance(data, str | list):
        raise TypeError(f"Expected `str`, got `{type(data).__name__}`")
    return from_data(data)


def from_data(data: str | list[Any]) -> Message:
    if isinstance(data, str):
        return outside(data)
    template, *arguments = data
    return Message(template, *map(_argument_from_data, arguments)) if template else NOTHING


def _argument_to_data(argument: str) -> str | list[Any]:
    if not isinstance(argument, Message):
        return argument
    return [None, str(argument)] if argument.template is None else to_data(argument)


def _argument_from_data(data: str | list[Any]) -> str:
    if isinstance(data, str):
        return data
    return outside(data[1]) if data[0] is None else from_data(data)
