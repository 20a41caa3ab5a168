"""Finds what a problem's fixed tests miss."""

from judge.authoring.stress.probe import Failure
from judge.authoring.stress.stress import StressOptions, StressOutcome, stress

__all__ = ["Failure", "StressOptions", "StressOutcome", "stress"]
