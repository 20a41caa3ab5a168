"""A class for each kind of exercise. It knows how a submission is built, and how one test is run."""

from judge.grade.exercises.exercise import Attempt, Exercise, Start
from judge.grade.exercises.kinds import exercise_for

__all__ = ["Attempt", "Exercise", "Start", "exercise_for"]
