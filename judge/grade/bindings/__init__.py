"""Joins a student's functions and classes to the teacher's code, with a module for each language."""

from judge.grade.bindings.binding import Binding
from judge.grade.bindings.choice import binding_for

__all__ = ["Binding", "binding_for"]
