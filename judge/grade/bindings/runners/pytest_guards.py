"""Runs inside the sandbox: notes what would pass a test without being an answer.

That is an object which equals everything, and a missing name whose error a test takes for the one it expects.
"""

import ast
import builtins
import collections
import functools
import sys
import unittest

import _pytest.assertion.rewrite
import judge_trouble
import pytest
import pytest_differences

__unittest = __tracebackhide__ = True  # keeps these frames out of a test's traceback

noted = []  # each as an event's kind and text
_PLAIN = {int, float, complex, bool, str, bytes, range, type(None)}
_COLLECTIONS = (list, tuple, set, frozenset, collections.deque, type({}.values()), type({}.items()))
_ASSERTIONS = ("", "Almost", "Count", "Dict", "List", "Sequence", "Set", "Tuple")
_students, _teachers = set(), set()  # the names of modules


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
    if kind.__module__.rpartition(".")[2] in _teachers or kind.__name__ in _teachers:
        return False
    try:
        return bool(value == object())
    except (Exception, judge_trouble.MissingName):
        return False


def _check(*values):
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
        _check(left, right)
    return result


def _unequal(left, right):
    result = left != right
    if result is not True and not (type(left) in _PLAIN and type(right) in _PLAIN):
        _check(left, right)
    return result


def _within(member, container):
    if result := member in container:
        is_list = type(container) in (list, tuple)
        _check(member, container[container.index(member)] if is_list else None)
    return result


# No source can spell these names.
_COMPARISONS = {
    ast.Eq: ("@equal", _equal),
    ast.NotEq: ("@unequal", _unequal),
    ast.In: ("@within", _within),
    ast.NotIn: ("@outside", lambda member, container: not _within(member, container)),
}


def _guarded(node):
    """The tree with a call in place of each comparison. Only pytest's own nodes lack a place."""
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            value[:] = [each if type(each) in _LEAVES else _guarded(each) for each in value]
        elif type(value) not in _LEAVES and isinstance(value, ast.AST):
            setattr(node, field, _guarded(value))
    if type(node) is ast.Compare and len(node.ops) == 1 and type(node.ops[0]) in _COMPARISONS:
        name = ast.copy_location(ast.Name(_COMPARISONS[type(node.ops[0])][0], ast.Load()), node)
        return ast.copy_location(ast.Call(name, [node.left, *node.comparators], []), node)
    return node


_LEAVES = {ast.Name, ast.Constant, ast.Load, ast.Store, str, type(None)}


def _rewriting(rewrite):
    def rewrite_and_guard(tree, *arguments):
        rewrite(tree, *arguments)  # first, so that its messages stay as they are
        _guarded(tree)

    return rewrite_and_guard


def _checking(assertion, check):
    @functools.wraps(assertion)
    def checked(self, *arguments, **keywords):
        try:
            assertion(self, *arguments, **keywords)
        except AssertionError:
            if assertion.__name__ not in ("assertAlmostEqual", "assertCountEqual", "assertIn"):
                pytest_differences.compared[:] = (
                    *arguments[:2],
                    keywords.get("msg", [*arguments, "", "", ""][2]),
                )
            raise
        if len(arguments) > 1:
            check(*arguments[:2])

    return checked


def _checking_member(member, container):
    if type(container) in (list, tuple):
        _within(member, container)


def _watching(leave, *attributes):
    """A test may mean that an object hides or lacks an attribute, but then it says AttributeError."""

    def watched(self, kind, error, trace):
        if error and (name := judge_trouble.missing_name(error, _students)):
            expected = next(getattr(self, each) for each in attributes if hasattr(self, each))
            is_meant = name[0] == "_" or kind in (expected if isinstance(expected, tuple) else [expected])
            if not is_meant or isinstance(getattr(error, "obj", sys), type(sys)):
                noted.append(("missing", name))
        return leave(self, kind, error, trace)

    return watched


def expect(students, teachers):
    """`teachers` are the modules and classes whose objects may equal anything."""
    _students.update(students)
    _teachers.update(teachers)


vars(builtins).update(_COMPARISONS.values())
_pytest.assertion.rewrite.rewrite_asserts = _rewriting(_pytest.assertion.rewrite.rewrite_asserts)
for _name in (f"assert{kind}Equal" for kind in _ASSERTIONS):
    setattr(unittest.TestCase, _name, _checking(getattr(unittest.TestCase, _name), _check))
unittest.TestCase.assertIn = _checking(unittest.TestCase.assertIn, _checking_member)
for _context in type(pytest.raises(Exception)), type(unittest.TestCase().assertRaises(Exception)):
    _context.__exit__ = _watching(_context.__exit__, "expected_exceptions", "expected_exception", "expected")
