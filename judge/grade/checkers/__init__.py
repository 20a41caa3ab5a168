"""Says whether an output is right."""

from judge.grade.checkers.dispatch import check, needs_sandbox
from judge.grade.checkers.looser import passing_settings
from judge.grade.checkers.plain import demanded, surplus

__all__ = ["check", "demanded", "needs_sandbox", "passing_settings", "surplus"]
