"""Grades a class: from its download to results.json, pages and sheets."""

from judge.batch.grading import Outcome, Plan, grade_class, plan_for, render_again
from judge.batch.moves import TOTAL

__all__ = ["TOTAL", "Outcome", "Plan", "grade_class", "plan_for", "render_again"]
