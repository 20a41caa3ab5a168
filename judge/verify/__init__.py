"""Proves a problem sound: its inputs, answers, checker and example solutions."""

from judge.verify.finding import Finding
from judge.verify.run import Verification, verify
from judge.verify.solutions import Row

__all__ = ["Finding", "Row", "Verification", "verify"]
