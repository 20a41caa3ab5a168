"""Says whether an output is right."""

from judge.checkers.dispatch import check, needs_sandbox
from judge.checkers.looser import passing_settings

__all__ = ["check", "needs_sandbox", "passing_settings"]
