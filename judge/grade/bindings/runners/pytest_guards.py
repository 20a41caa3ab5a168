"""Runs inside the sandbox: notes what would pass a test without being an answer.

That is an object which equals everything, and a missing name whose error a test takes for the one it expects.
"""

import functools
import sys
import unittest

import _pytest.assertion.rewrite
import judge_trouble
import pytest
import pytest_differences
from judge_equality import check, guarded, noted, teachers, within

__unittest = __tracebackhide__ = True  # keeps these frames out of a test's traceback

_ASSERTIONS = ("", "Almost", "Count", "Dict", "List", "Sequence", "Set", "Tuple")
_students = set()  # the names of modules


def _rewriting(rewrite):
    def rewrite_and_guard(tree, *arguments):
        rewrite(tree, *arguments)  # first, so that its messages stay as they are
        guarded(tree)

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
        within(member, container)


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


def expect(students, lenient):
    """`lenient` are the modules and classes whose objects may equal anything."""
    _students.update(students)
    teachers.update(lenient)


_pytest.assertion.rewrite.rewrite_asserts = _rewriting(_pytest.assertion.rewrite.rewrite_asserts)
for _name in (f"assert{kind}Equal" for kind in _ASSERTIONS):
    setattr(unittest.TestCase, _name, _checking(getattr(unittest.TestCase, _name), check))
unittest.TestCase.assertIn = _checking(unittest.TestCase.assertIn, _checking_member)
for _context in type(pytest.raises(Exception)), type(unittest.TestCase().assertRaises(Exception)):
    _context.__exit__ = _watching(_context.__exit__, "expected_exceptions", "expected_exception", "expected")
