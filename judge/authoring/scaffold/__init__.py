"""`judge new`."""

from judge.authoring.scaffold.new import new_exercise, new_problem

__all__ = ["new_exercise", "new_problem"]
