"""Finds what a problem's fixed tests miss."""

from judge.stress.probe import Failure
from judge.stress.run import Options, Outcome, stress

__all__ = ["Failure", "Options", "Outcome", "stress"]
