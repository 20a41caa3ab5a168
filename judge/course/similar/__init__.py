"""Finding similar programs: tokens, statements, their essence, fingerprints, and how rare those are."""

from judge.course.similar.survey import Pair, Survey

__all__ = ["Pair", "Survey"]
