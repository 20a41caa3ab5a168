"""Says whether an output is right."""

from judge.checkers.dispatch import check, needs_sandbox

__all__ = ["check", "needs_sandbox"]
