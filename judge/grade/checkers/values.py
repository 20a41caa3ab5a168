"""Compares the values that a Python call prints, as bindings/runners/judge_values.py writes them."""

import json
import math
from itertools import repeat
from typing import Any

from judge.grade.checkers.tokens import Rules

_UNORDERED = ("set", "dict", "dict_keys", "dict_values", "dict_items")
_BASES = {"frozenset": "set", "Counter": "dict", "defaultdict": "dict", "OrderedDict": "dict"}
_ATOMS = {str: "text", bool: "bool", int: "number", float: "number", type(None): "None"}
_FEW = 8

Value = tuple[str, Any]  # a kind, and what it holds; of one kind, these can be sorted


def are_equal(expected: bytes, given: bytes, rules: Rules, *, is_exact: bool) -> bool:
    """With `is_exact`, order and type count, so that only the tolerance is left to forgive."""
    keeps_order = is_exact or all(each.startswith(b'["OrderedDict"') for each in (expected, given))

    def value(item: Any) -> Value:
        if type(item) is not list:
            if type(item) is float and math.isnan(item):
                return "nan", 0
            kind = "float" if is_exact and type(item) is float else _ATOMS[type(item)]
            return kind, item.casefold() if kind == "text" and not rules.case_sensitive else item
        kind, items = str(item[0]), values(item[1:])
        if is_exact:
            return f"[{kind}]", items
        kind = _BASES.get(kind, kind)
        return f"[{kind}]", sorted(items) if kind in _UNORDERED and not (
            keeps_order and item is top
        ) else items

    def values(items: list[Any]) -> list[Value]:
        """Long lists are mostly of whole numbers, which need no call each."""
        is_plain = len(items) > _FEW and {int}.issuperset(map(type, items))
        return list(zip(repeat("number"), items) if is_plain else map(value, items))

    try:
        right, own = json.loads(expected), json.loads(given)
        if type(right) is type(own) is list and len(right) != len(own):
            return False
        return _agree(value(top := right), value(top := own), rules.tolerance)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return False


def is_text(value: bytes) -> bool:
    return value.startswith(b'"')


def is_object(value: bytes) -> bool:
    """One whose text is all that is known of it."""
    return value.startswith(b'["object"')


def _agree(right: Value, given: Value, tolerance: tuple[float, float] | None) -> bool:
    if right == given:
        return True
    if right[0] != given[0]:
        return False
    if isinstance(right[1], list):
        pairs = zip(right[1], given[1], strict=False)
        return len(right[1]) == len(given[1]) and all(_agree(*pair, tolerance) for pair in pairs)
    if not tolerance or right[0] not in ("number", "float"):
        return False
    error = abs(given[1] - right[1])
    return bool(error <= tolerance[0] or error <= tolerance[1] * abs(right[1]) < math.inf)
