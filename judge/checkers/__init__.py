"""Says whether an output is right."""

from judge.checkers.dispatch import check, needs_sandbox
from judge.checkers.looser import passing_settings
from judge.checkers.plain import demanded, surplus

__all__ = ["check", "demanded", "needs_sandbox", "passing_settings", "surplus"]
