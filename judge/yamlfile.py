"""A YAML file, read into a record.

Every scalar is kept as text until the record's type asks for a number, since YAML's own guesses turn the
board 012345670 into an octal number and the language code `no` into false.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from judge.errors import InputError
from judge.text import decode, printable

T = TypeVar("T")

MAX_BYTES = 64 << 20
MAX_VALUES = 2_000_000  # with every alias written out
MAX_DEPTH = 40

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = {"", "~", "null", "Null", "NULL"}
_TYPE_WORDS = {
    "object": "keys with values",
    "array": "a list",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "null": "",
}


def read_yaml(path: Path, kind: type[T]) -> T:
    """An empty file is an empty mapping, and a key without a value is as good as absent."""
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError("{}: {}", path, error.strerror) from None
    if len(content) > MAX_BYTES:
        raise InputError("{}: larger than {} MB", path, MAX_BYTES >> 20)
    text = decode(content)
    try:
        return validated(_Builder(text).document(), kind, str(path))
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        message = f"{path}: {line}{printable(str(error.problem)[:300])}"
    except (yaml.YAMLError, UnicodeError):
        message = f"{path}: holds a control character, so it is not YAML"
    except InputError as error:
        message = str(error)
    raise InputError(message + _typing_slip(text))


def validated(data: Any, kind: type[T], where: str) -> T:
    """Makes a record of a part of a file that was read loosely. `where` starts the message of an error."""
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError("{}: {}", where, printable(_explain(str(error), data, kind)[:300])) from None


class _Builder:
    """Builds plain data from the parser's events, so that it can stop at a limit before any harm is done."""

    def __init__(self, text: str) -> None:
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # each with its number of values and of levels
        self.count = 0
        self.deepest = 0  # within the value being built

    def document(self) -> Any:
        document = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and not _is_null(event):
                if document is not None:
                    raise _fault(event, "a second document starts here")
                document = self.value(event, 0)
        return {} if document is None else document

    def value(self, event: Any, depth: int) -> Any:
        count_before, deepest_before = self.count, self.deepest
        self.count, self.deepest = self.count + 1, depth
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise _fault(event, f"*{event.anchor} names no earlier anchor; put text in quotes")
            value, size, levels = self.anchors[str(event.anchor)]
            self.count, self.deepest = self.count + size, depth + levels
        elif depth > MAX_DEPTH:
            value = None
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self.members()]
        else:
            value = self.mapping(depth + 1)
        if self.deepest > MAX_DEPTH:
            raise _fault(event, f"nested more than {MAX_DEPTH} deep")
        if self.count > MAX_VALUES:
            raise _fault(event, f"more than {MAX_VALUES:,} values")
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - count_before, self.deepest - depth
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
                raise _fault(event, "a key must be text; put braces in quotes")
            if key in mapping:
                raise _fault(event, f"the key {key} is given twice")
            following = next(self.events)
            value = self.value(following, depth)
            if not _is_null(following):
                mapping[key] = value
        merged = mapping.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise _fault(event, "only keys with values can be merged by <<")
            for key, value in other.items():
                mapping.setdefault(key, value)
        return mapping


def _is_null(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style and event.value in _NULLS


def _fault(event: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)


def _explain(complaint: str, document: Any, kind: type[Any]) -> str:
    """Puts msgspec's complaint in the file's own terms: its keys, and the value that was found."""
    fault, where = re.split(r" - at `\$(?=[\w.\[\]]*`\Z)|\Z", complaint, maxsplit=1)
    keys, value = [], document
    with suppress(LookupError, TypeError, AttributeError):  # an unknown key may itself look like a path
        for field, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", where):
            key = int(index) if index.isdigit() else field or _guilty_key(value, complaint, document, kind)
            value = value[key]
            keys.append(f"item {key + 1}" if isinstance(key, int) else key)
    if match := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", fault, re.S):
        fault = f"{'unknown' if match[1].endswith('unknown') else 'missing'} key {match[2]}"
    elif match := re.match(r"Expected `([a-z| ]+)`([^,]*)", fault):
        wanted = " or ".join(filter(None, (_TYPE_WORDS.get(word, word) for word in match[1].split(" | "))))
        found = "a list" if isinstance(value, list) else "keys" if isinstance(value, dict) else repr(value)
        fault = f"expected {wanted}{match[2]}, found {found}"
    elif fault.startswith("Invalid enum value"):
        fault = f"{value!r} is not a known value"
    return ": ".join([*keys, fault])


def _guilty_key(mapping: dict[str, Any], complaint: str, document: Any, kind: type[Any]) -> str:
    """msgspec leaves out the keys of a dict, so halve it until only the entry at fault is left."""
    while len(mapping) > 1:
        later = [mapping.popitem() for _ in range(len(mapping) // 2)]
        try:
            msgspec.convert(document, kind, strict=False)
        except msgspec.ValidationError as error:
            if str(error) == complaint:
                continue
        mapping.clear()
        mapping.update(reversed(later))
    return next(iter(mapping))


def _typing_slip(text: str) -> str:
    """Slips that are hard to see, and that the parser reports as something else."""
    slips = {
        r"^ *[\w/-]+ *：": "has a full-width colon",
        r"^```": "is a Markdown fence",
        r"^ *\t": "is indented with a tab",
        r"^ *[\xa0\u3000]": "is indented with a no-break or full-width space",
        r"^ *[a-z_]+:[\w\xa0]": "lacks a plain space after its colon",
    }
    for pattern, slip in slips.items():
        if match := re.search(pattern, text, re.M):
            line = text.count("\n", 0, match.start()) + 1
            return f" (line {line} {slip})"
    return ""
