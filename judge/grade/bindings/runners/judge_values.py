"""Runs inside the sandbox: the `print` of a call, which marks its text and adds each argument's value.

A value is JSON: an atom, or a list of a type's name and the items. Importing `json` would slow every test.
"""

import sys

_KINDS = {
    *("list", "tuple", "set", "frozenset", "dict", "dict_keys", "dict_values", "dict_items"),
    *("deque", "Counter", "defaultdict", "OrderedDict"),
}
_CONSTANTS = {"True": "true", "False": "false", "None": "null"}
_CONSTANTS |= {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(32), 34, 92)}
_DEEPEST = 100


def _plain_type(kind):
    """The library's own type that it prints as, if any."""
    for base in kind.__mro__:
        if base.__module__ in ("builtins", "collections"):
            return base
        if ("__repr__" in vars(base) or "__str__" in vars(base)) and "_fields" not in vars(base):
            return object
    return object


def _encoded(value, depth):
    kind = _plain_type(type(value))
    if kind is str:
        return f'"{str.translate(value, _ESCAPES)}"'
    if not depth and isinstance(value, str):  # as numpy's strings are
        return f'"{str(value).translate(_ESCAPES)}"'
    if kind in (int, float, bool, type(None)):
        return _CONSTANTS.get(text := kind.__repr__(value), text)
    if kind.__name__ not in _KINDS:
        return f'["object",{_encoded(repr(value), 0)}]' if depth else '["object"]'
    if depth > _DEEPEST:
        raise RecursionError
    items = list(kind.items(value) if issubclass(kind, dict) else kind.__iter__(value))
    if {int}.issuperset(map(type, items)):
        return f'["{kind.__name__}"{"," * bool(items)}{repr(items)[1:-1]}]'
    return f'["{kind.__name__}",{",".join([_encoded(item, depth + 1) for item in items])}]'


def _value(value):
    try:
        return _encoded(value, 0)
    except RecursionError:
        return '["object"]'


def _is_real(stream):
    """A call that catches the output must find no marks there."""
    try:
        return stream.fileno() == 1
    except (AttributeError, OSError, ValueError):
        return False


def printer(mark, room=float("inf")):
    """Past `room` characters it marks no more, since marks cost time."""
    plain_print = __builtins__["print"]

    def print(*values, sep=" ", end="\n", file=None, flush=False):
        nonlocal room
        if room < 0 or not _is_real(stdout := sys.stdout if file is None else file):
            return plain_print(*values, sep=sep, end=end, file=file, flush=flush)
        texts, between = list(map(str, values)), ""
        if (room := room - sum(map(len, texts)) - 10 * len(texts) - 10) < 0:
            return plain_print(*texts, sep=sep, end=end, file=file, flush=flush)
        for value, text in zip(values, texts):  # noqa: B905 (older Pythons lack `strict`)
            stdout.write(f"{between}{mark}<{text}{mark}={_value(value)}{mark}>")
            between = f"{mark}<{' ' if sep is None else sep}"
        end = "\n" if end is None else end
        return plain_print(f"{mark}<{end}{mark}>", end="", file=stdout, flush=flush)

    return print
