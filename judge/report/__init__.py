"""Results become pages and sheets. Nothing here runs a program or knows a puzzle."""

from judge.report.writing import render, upload_advice

__all__ = ["render", "upload_advice"]
