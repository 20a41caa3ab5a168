"""What every check of one problem works with."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from judge.grade.grader import Grader
from judge.model import Problem, Record
from judge.support.messages import Message

T = TypeVar("T")
R = TypeVar("R")

# Shows one stage's progress: given its label and its number of steps, yields what to call after each.
Steps = Callable[[Message, int], AbstractContextManager[Callable[[object], None]]]


class Session(Record, frozen=True):
    problem: Problem
    grader: Grader
    steps: Steps

    @property
    def is_set_here(self) -> bool:
        """Such a problem is held to this judge's advice. A published one was made to other rules."""
        return bool(self.problem.reference or self.problem.recipe)

    def map(self, label: Message, function: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """On every core."""
        with self.steps(label, len(items)) as on_step:

            def step(item: T) -> R:
                on_step(result := function(item))
                return result

            return list(self.grader.scheduler.pool.map(step, items))
