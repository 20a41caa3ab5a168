"""Grades a class: from its download to results.json, pages and sheets."""

from judge.batch.moves import TOTAL
from judge.batch.run import Outcome, Plan, grade_class, plan_for, render_again

__all__ = ["TOTAL", "Outcome", "Plan", "grade_class", "plan_for", "render_again"]
