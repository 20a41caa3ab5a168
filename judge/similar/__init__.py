"""Finding similar programs: tokens, statements, their essence, fingerprints, and how rare those are."""

from judge.similar.comparison import Comparison, Pair

__all__ = ["Comparison", "Pair"]
