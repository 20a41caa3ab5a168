"""Plain data into a record; where it does not fit, says so in the file's own keys."""

from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Struct, ValidationError, convert
from msgspec.structs import fields

from judge.support.errors import InputError
from judge.support.messages import NOTHING, Message, joined, outside
from judge.support.text import printable

T = TypeVar("T")

_WORDS = {
    dict: Message("keys with values"),
    list: Message("a list"),
    str: Message("text"),
    int: Message("a whole number"),
    float: Message("a number"),
    bool: Message("true or false"),
}
_BOUNDS = {"gt": ">", "ge": ">=", "lt": "<", "le": "<="}


def validated(data: Any, kind: type[T], where: str) -> T:
    """Text becomes a number where `kind` wants one. `where` starts the message of an error."""
    try:
        return convert(data, kind, strict=False)
    except ValidationError:
        raise InputError("{}: {}", where, _fault(data, kind)) from None


def _fault(data: Any, kind: Any) -> Message:
    options = [
        each
        for each in (get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind])
        if each is not NoneType
    ]
    found = _WORDS[type(data)] if isinstance(data, dict | list) else _short(repr(data))
    for option in options:
        plain = get_args(option)[0] if get_origin(option) is Annotated else option
        if get_origin(plain) is Literal:
            return Message(
                "{} is not a known value; the values are {}", found, ", ".join(map(str, get_args(plain)))
            )
        if option is not plain and _shape(plain) in (int, float) and not _complaint(data, plain):
            meta = get_args(option)[1]
            bounds = [
                f"{sign} {value}"
                for key, sign in _BOUNDS.items()
                if (value := getattr(meta, key)) is not None
            ]
            return Message("expected {} {}, found {}", _WORDS[plain], ", ".join(bounds), found)
        if isinstance(data, dict | list) and _shape(plain) is type(data):
            return next(_faults_within(data, plain), _complaint(data, option))
    wanted, *others = (_WORDS[_shape(option)] for option in options)
    for other in others:
        wanted = Message("{} or {}", wanted, other)
    return Message("expected {}, found {}", wanted, found)


def _faults_within(data: Any, kind: Any) -> Iterator[Message]:
    if isinstance(data, list):
        parts = [(Message("item {}", n), item, get_args(kind)[0]) for n, item in enumerate(data, 1)]
    elif get_origin(kind) is dict:
        parts = [(key, value, get_args(kind)[1]) for key, value in data.items()]
    else:
        known = {field.encode_name: field for field in fields(kind)}
        for key in data:
            if key not in known and kind.__struct_config__.forbid_unknown_fields:
                yield Message("unknown key {}; the keys are {}", _short(key), ", ".join(sorted(known)))
        yield from (
            Message("missing key {}", key) for key in known if known[key].required and key not in data
        )
        parts = [(key, value, known[key].type) for key, value in data.items() if key in known]
    for key, value, inner in parts:
        if _complaint(value, inner):
            yield joined([key if isinstance(key, Message) else _short(key), _fault(value, inner)], ": ")


def _complaint(data: Any, kind: Any) -> Message:
    """In msgspec's own words; empty if the data fits."""
    try:
        convert(data, kind, strict=False)
    except ValidationError as error:
        return outside(_short(str(error)))
    return NOTHING


def _shape(kind: Any) -> type:
    """Which key of _WORDS a file writes for this type."""
    if get_origin(kind) is Annotated:
        return _shape(get_args(kind)[0])
    origin = get_origin(kind) or kind
    if isinstance(origin, type) and issubclass(origin, Struct):
        return dict
    return list if origin in (tuple, set, frozenset) else origin if origin in _WORDS else str


def _short(text: str) -> str:
    return printable(text[:200])
