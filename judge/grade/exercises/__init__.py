"""A class for each kind of exercise. It knows how a submission is built, and how one test is run."""

from judge.grade.exercises.exercise import Exercise, Start, Try
from judge.grade.exercises.kinds import exercise_for

__all__ = ["Exercise", "Start", "Try", "exercise_for"]
