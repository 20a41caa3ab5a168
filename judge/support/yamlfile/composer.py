"""Plain data from the parser's events. PyYAML's own loaders cannot be stopped at a limit."""

from collections.abc import Collection, Iterator
from typing import Any

import yaml

from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.text import printable

MAX_VALUES = 2_000_000  # with every alias written out
MAX_DEPTH = 40

_NULLS = {"", "~", "null", "Null", "NULL"}


class Composer:
    def __init__(self, text: str, where: str, only: Collection[str]) -> None:
        self.events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self.where, self.only = where, only
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # each with its number of values and of levels
        self.count = 0
        self.deepest = 0  # within the value being built

    def document(self) -> Any:
        document = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and not _is_null(event):
                if document is not None:
                    raise self.fault(event, Message("a second document starts here"))
                document = self.value(event, 0)
        return {} if document is None else document

    def value(self, event: Any, depth: int, wanted: bool = True) -> Any:
        count_before, deepest_before = self.count, self.deepest
        self.count, self.deepest = self.count + 1, depth
        value: Any = None
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fault(
                    event, Message("*{} names no earlier anchor; put text in quotes", event.anchor)
                )
            value, size, levels = self.anchors[str(event.anchor)]
            self.count, self.deepest = self.count + size, depth + levels
        elif depth > MAX_DEPTH:
            pass
        elif not (wanted or event.anchor):  # an anchor may be used where it is wanted
            for member in self.members():
                self.value(member, depth + 1, wanted=False)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self.members()]
        else:
            value = self.mapping(depth + 1)
        if self.deepest > MAX_DEPTH:
            raise self.fault(event, Message("nested more than {} deep", MAX_DEPTH))
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - count_before, self.deepest - depth
        if not (wanted or (event.anchor and not isinstance(event, yaml.AliasEvent))):
            self.count = count_before
        if self.count > MAX_VALUES:
            raise self.fault(event, Message("more than {} values", f"{MAX_VALUES:,}"))
        self.deepest = max(self.deepest, deepest_before)
        return value

    def members(self) -> Iterator[Any]:
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self.members():
            key = self.value(event, depth)
            if not isinstance(key, str):
                raise self.fault(event, Message("a key must be text; put braces in quotes"))
            if key in mapping:
                raise self.fault(event, Message("the key {} is given twice", printable(key[:200])))
            wanted = not self.only or depth == 1 or key in self.only
            following = next(self.events)
            value = self.value(following, depth, wanted)
            if wanted and not _is_null(following):
                mapping[key] = value
        merged = mapping.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise self.fault(event, Message("only keys with values can be merged by <<"))
            for key, value in other.items():
                mapping.setdefault(key, value)
        return mapping

    def fault(self, event: Any, what: Message) -> InputError:
        return InputError("{}: line {}: {}", self.where, event.start_mark.line + 1, what)


def _is_null(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style and event.value in _NULLS
