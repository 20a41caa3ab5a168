"""Runs inside the sandbox: notes an object that passes a comparison because it equals everything."""

import _ast as ast  # `ast` itself is slow to import
import builtins
import collections

import judge_trouble

__unittest = __tracebackhide__ = True  # keeps these frames out of a test's traceback

noted = []  # each as an event's kind and text
_PLAIN = {int, float, complex, bool, str, bytes, range, type(None)}
_COLLECTIONS = (list, tuple, set, frozenset, collections.deque, type({}.values()), type({}.items()))
teachers = set()  # the names of the modules and classes whose objects may equal anything


def _inside(value):
    """The values that comparing it compares."""
    for kind in _COLLECTIONS:
        if isinstance(value, kind):
            return kind.__iter__(value)
    if isinstance(value, dict):
        return dict.values(value)
    if fields := getattr(type(value), "__dataclass_fields__", None):
        return [getattr(value, name, None) for name, field in fields.items() if field.compare]
    # Any other object may lead to far more than its `==` looks at.
    own = vars(value).values() if type(value).__dictoffset__ else ()
    return [each for each in own if type(each) not in _PLAIN and _equals_anything(each)]


def _equals_anything(value):
    kind = type(value)
    if kind.__module__.rpartition(".")[2] in teachers or kind.__name__ in teachers:
        return False
    try:
        return bool(value == object())
    except (Exception, judge_trouble.MissingName):
        return False


def check(*values):
    """For values that were found equal, so that this costs about as much as comparing them did."""
    waiting, seen = list(values), {}
    for value in waiting:
        kind = type(value)
        if kind in _PLAIN or kind.__eq__ is object.__eq__ or id(value) in seen:
            continue
        seen[id(value)] = value
        if _equals_anything(value):
            noted.append(("wildcard", kind.__name__))
            return
        try:
            inner = list(_inside(value))
        except (Exception, judge_trouble.MissingName):  # a class may have its own `__dict__`
            continue
        if not _PLAIN.issuperset(map(type, inner)):
            waiting += inner


def _equal(left, right):
    result = left == right
    if result is not False and not (type(left) in _PLAIN and type(right) in _PLAIN):
        check(left, right)
    return result


def _unequal(left, right):
    result = left != right
    if result is not True and not (type(left) in _PLAIN and type(right) in _PLAIN):
        check(left, right)
    return result


def within(member, container):
    if result := member in container:
        is_list = type(container) in (list, tuple)
        check(member, container[container.index(member)] if is_list else None)
    return result


# No source can spell these names.
_COMPARISONS = {
    ast.Eq: ("@equal", _equal),
    ast.NotEq: ("@unequal", _unequal),
    ast.In: ("@within", within),
    ast.NotIn: ("@outside", lambda member, container: not within(member, container)),
}


def guarded(node):
    """The tree with a call in place of each comparison. Only pytest's own nodes lack a place."""
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            value[:] = [each if type(each) in _LEAVES else guarded(each) for each in value]
        elif type(value) not in _LEAVES and isinstance(value, ast.AST):
            setattr(node, field, guarded(value))
    if type(node) is ast.Compare and len(node.ops) == 1 and type(node.ops[0]) in _COMPARISONS:
        at = {field: getattr(node, field) for field in node._attributes}
        name = ast.Name(_COMPARISONS[type(node.ops[0])][0], ast.Load(), **at)
        return ast.Call(name, [node.left, *node.comparators], [], **at)
    return node


_LEAVES = {ast.Name, ast.Constant, ast.Load, ast.Store, str, type(None)}


vars(builtins).update(_COMPARISONS.values())
