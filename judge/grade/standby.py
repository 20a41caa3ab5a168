"""Keeps graders between calls of the API, so that a loop does not pay for a new sandbox each time."""

import atexit
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from judge.grade.grader import Grader
from judge.model import Problem
from judge.program.languages import user_file

_MOST_KEPT = 3

_idle: list[tuple[object, Grader]] = []
_lock = threading.Lock()


@contextmanager
def grader_for(problem: Problem, jobs: int | None = None) -> Iterator[Grader]:
    """The caller has it alone. One that was left by an exception is not used again."""
    languages = user_file().read_bytes() if user_file().is_file() else None
    surroundings = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    key = problem.folder.absolute(), problem.limits.memory_mb, jobs, languages, surroundings
    with _lock:
        place = next((place for place, (its_key, _) in enumerate(_idle) if its_key == key), None)
        kept = None if place is None else _idle.pop(place)[1]
    grader = kept or Grader([problem], jobs=jobs)
    try:
        yield grader
    except BaseException:
        grader.close()
        raise
    grader.forget_problems()
    with _lock:
        _idle.append((key, grader))
    _close_idle(keep=_MOST_KEPT)


@atexit.register
def _close_idle(keep: int = 0) -> None:
    with _lock:
        surplus = [_idle.pop(0)[1] for _ in range(len(_idle) - keep)]
    for grader in surplus:
        grader.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # their threads and boxes are the parent's
