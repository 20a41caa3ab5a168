"""Runs inside the sandbox: says which two values a test found unequal, and where they differ."""

import ast
import functools
import itertools
import operator
import traceback

import judge_trouble

compared = []  # the two values of the last comparison that failed, and any message of the teacher's
_LONGEST, _SHORT = 120, 24  # a value that is short needs no place
_NOTHING = object()


def described(error, texts, parameters):
    """The fields that judge/grade/exercises/unit_failures.py reads, or none. `texts` are by path."""
    try:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        file, line = next(place for place in reversed(places) if place[0] in texts)
        node, *codes = next(each for each in _comparisons(texts[file]) if _holds(each[0], line))
        *values, said = compared
        if isinstance(node, ast.Assert) and node.msg:
            said = str(error)
        sides = [("" if _is_given(c, parameters) else ast.unparse(c), v) for c, v in zip(codes, values)]  # noqa: B905
        (code, value), (other_code, other) = sorted(sides, key=lambda side: not side[0])
        shown = _shown(value), _shown(other)
        place = _place(value, other) if max(map(len, shown)) > _SHORT else ("", "", "")
        fields = (
            _cut(code),
            shown[0],
            _cut(other_code),
            shown[1],
            *place,
            _cut(str(said or "").split("\n")[0]),
        )
        return [field.replace("\x1d", " ") for field in fields] if code else []
    except (Exception, judge_trouble.MissingName):  # a student's `==` or `repr` may do anything
        return []


@functools.cache
def _comparisons(text):
    found = []
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
            if [type(each) for each in node.test.ops] == [ast.Eq]:
                found.append((node, node.test.left, node.test.comparators[0]))
        elif isinstance(node, ast.Call) and len(node.args) > 1:
            is_plain = ast.Starred not in map(type, node.args)
            if is_plain and getattr(node.func, "attr", "").endswith("Equal"):
                found.append((node, *node.args[:2]))
    return found


def _holds(node, line):
    return node.lineno <= line <= node.end_lineno


def _is_given(node, parameters):
    """Whether it is surely the teacher's value."""
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return getattr(node, "id", None) in parameters
    return True


def _cut(text):
    return text[:_LONGEST] + "…" * (len(text) > _LONGEST)


def _shown(value):
    return "" if value is _NOTHING else _cut(repr(value).replace("\n", " "))


def _place(one, other, path=""):
    """The subscripts that lead to the first difference, and what each has there."""
    if _are(str, one, other) and max(len(one), len(other)) > _SHORT:
        at = sum(itertools.takewhile(bool, map(operator.eq, one, other)))
        return f"{path}[{at}:]", _shown(one[at : at + _SHORT]), _shown(other[at : at + _SHORT])
    if _are((set, frozenset), one, other):
        return "", min(map(_shown, one ^ other)), ""
    if _are(list, one, other) or _are(tuple, one, other):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if _are(dict, one, other):
        for key in (*other, *one):
            pair = one.get(key, _NOTHING), other.get(key, _NOTHING)
            if pair[0] != pair[1]:
                return _place(*pair, _cut(f"{path}[{key!r}]"))
    return (path, _shown(one), _shown(other)) if path else ("", "", "")


def _are(kind, *values):
    return all(isinstance(value, kind) for value in values)
