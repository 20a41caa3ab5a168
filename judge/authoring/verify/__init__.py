"""Proves a problem sound: its inputs, answers, checker and example solutions."""

from judge.authoring.verify.finding import Finding
from judge.authoring.verify.solutions import ExampleResult
from judge.authoring.verify.verify import Verification, verify

__all__ = ["ExampleResult", "Finding", "Verification", "verify"]
