"""Every valid input in order of simplicity, on all cores, until one fails."""

import threading
import time
from collections.abc import Callable
from math import inf

from judge.authoring.stress.probe import Failure, Probe
from judge.grade.grader import Grader
from judge.problem.cases import Case, load_reference

_LARGEST_BATCH = 100  # queries in one file
_BATCH_TIME = 0.2  # of the time limit


class Sweep:
    def __init__(self, probe: Probe, on_progress: Callable[[int, int], None]) -> None:
        self._probe = probe
        self._on_progress = on_progress
        self._reference = load_reference(probe.exercise.problem)
        self._count = self._reference.case_count()
        self._joins = "join" in self._reference.functions
        self._lock = threading.Lock()
        self._next = self._done = 0
        self._failures: dict[int, Failure] = {}

    def run(self, grader: Grader, seconds: float = inf) -> Failure | None:
        """The simplest failure, if there is one before the time is up."""
        deadline = time.monotonic() + seconds
        for worker in [
            grader.scheduler.pool.submit(self._work, deadline) for _ in range(grader.scheduler.workers)
        ]:
            worker.result()
        return self._failures[min(self._failures)] if self._failures else None

    def _work(self, deadline: float) -> None:
        size = 1
        while time.monotonic() < deadline:
            # Inputs are handed out in order, so all that are simpler than a failure are already taken.
            with self._lock:
                start, self._next = self._next, min(self._next + size, self._count)
                indices = range(start, self._next)
            if not indices or (self._failures and start > min(self._failures)):
                return
            size = self._try(indices)
            with self._lock:
                self._done += len(indices)
                self._on_progress(self._done, self._count)

    def _try(self, indices: range) -> int:
        """Returns how many inputs to take next."""
        batch = list(map(Case.of, self._reference.cases(indices)))
        together = self._probe.result(self._joined(batch))
        if together.verdict == "AC":
            share = (together.time_ms or 0) / 1000 / self._probe.exercise.limits.time_s
            fitting = int(len(batch) * _BATCH_TIME / max(share, 1e-6))
            return max(1, min(fitting, 2 * len(batch), _LARGEST_BATCH)) if self._joins else 1
        for index, case in zip(indices, batch, strict=True):
            if failure := self._probe.failure(case):
                self._failures[index] = failure
                return 1
        # Running out of time or memory on so many queries is the batch's fault. A wrong answer is not.
        if together.verdict in ("WA", "RE"):
            self._failures[indices[-1]] = self._fewest(batch, Failure(self._joined(batch), together))
        return 1

    def _fewest(self, batch: list[Case], failure: Failure) -> Failure:
        """Drops every query that the failure does not need."""
        for dropped in reversed(range(len(batch))):
            rest = batch[:dropped] + batch[dropped + 1 :]
            if rest and (still := self._probe.failure(self._joined(rest))) and still.result.verdict != "TLE":
                batch, failure = rest, still
        return failure

    def _joined(self, batch: list[Case]) -> Case:
        if len(batch) == 1:
            return batch[0]
        joined = self._reference.join([case.input.decode() for case in batch])
        return Case(joined.encode(), b"".join(case.answer for case in batch))
