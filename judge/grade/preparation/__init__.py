"""Readies a problem for grading: its answers, fresh tests and time limit, and the proof that it works."""
