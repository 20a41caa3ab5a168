"""`judge new`."""

from judge.scaffold.new import new_problem

__all__ = ["new_problem"]
