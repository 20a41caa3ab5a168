"""Makes sure that a time-out is the program's own doing."""

from collections.abc import Callable

from judge.grade.lock import ReadWriteLock
from judge.model import TestResult

# Neighbours that share a core or its cache raise a program's CPU time, but not by these factors.
_RUN_ON = 2.0
_RUN_ON_ONCE_TOO_SLOW = 1.5


class Timeouts:
    """One program's. A run may go on past its limit, until no contention could explain that. One that
    ends in between is repeated with nothing beside it, which is rare, so other cores seldom wait."""

    def __init__(self, limit_s: float, cores: ReadWriteLock) -> None:
        self._limit_s = limit_s
        self._cores = cores
        self._run_on = _RUN_ON

    def confirmed(self, attempt: Callable[[float], TestResult]) -> TestResult:
        """`attempt` is given the CPU time at which to stop the program."""
        stop_s = self._limit_s * self._run_on
        with self._cores.shared():
            result = attempt(stop_s)
        if self._limit_s < (result.time_ms or 0) / 1000 < stop_s:
            with self._cores.exclusive():
                result = attempt(self._limit_s)
        if result.verdict == "TLE":
            self._run_on = _RUN_ON_ONCE_TOO_SLOW
        return result
