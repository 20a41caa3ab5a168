"""Results become pages and sheets. Nothing here runs a program or knows a puzzle."""

from judge.pages.looser import looser_comparisons
from judge.pages.writing import render, upload_advice, upload_clicks

__all__ = ["looser_comparisons", "render", "upload_advice", "upload_clicks"]
