"""YAML, read into a record.

Every scalar is kept as text until the record's type asks for a number, since YAML's own guesses turn the
board 012345670 into an octal number and the language code `no` into false.
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, TypeVar

import yaml

from judge.errors import InputError
from judge.files import read_limited
from judge.messages import Message, outside
from judge.text import decode, printable
from judge.validation import validated

T = TypeVar("T")

MAX_BYTES = 64 << 20
MAX_VALUES = 2_000_000  # with every alias written out
MAX_DEPTH = 40

_NULLS = {"", "~", "null", "Null", "NULL"}
# Slips that are hard to see, and that the parser reports as something else.
_SLIPS = {
    r"^ *[\w/-]+ *：": Message("has a full-width colon"),
    r"^```": Message("is a Markdown fence"),
    r"^ *\t": Message("is indented with a tab"),
    r"^ *[\xa0\u3000]": Message("is indented with a no-break or full-width space"),
    r"^ *[a-z_]+:[\w\xa0]": Message("lacks a plain space after its colon"),
}


def read_yaml(path: Path, kind: type[T]) -> T:
    return parse_yaml(read_limited(path, MAX_BYTES), kind, str(path))


def parse_yaml(content: bytes, kind: type[T], where: str, *, only: Collection[str] = ()) -> T:
    """An empty file is an empty mapping, and a key without a value is as good as absent.

    `where` starts the message of an error. With `only`, every other key below the top level is passed over
    unbuilt, for a large file of which little matters.
    """
    text = decode(content)
    try:
        return validated(_Builder(text, where, only).document(), kind, where)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fault = Message("{}: line {}: {}", where, line, outside(printable(str(error.problem)[:300])))
    except (yaml.YAMLError, UnicodeError):
        fault = Message("{}: holds a control character, so it is not YAML", where)
    except InputError as error:
        fault = error.message
    for pattern, slip in _SLIPS.items():
        if match := re.search(pattern, text, re.M):
            raise InputError("{} (line {} {})", fault, text.count("\n", 0, match.start()) + 1, slip)
    raise InputError(fault)


class _Builder:
    """Builds plain data from the parser's events. PyYAML's own loaders cannot be stopped at a limit."""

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
