"""A random search for a failing input, on every core, and then for a smaller one."""

import threading
import time
from collections.abc import Callable
from math import inf

from judge.authoring.stress.probe import Failure, Probe
from judge.authoring.stress.supplies import Supply, supplies
from judge.grade.scheduler import Scheduler
from judge.model import Draw, Test
from judge.problem.cases import Case, Reference
from judge.support.files import read_data


class Hunt:
    def __init__(self, probe: Probe, scheduler: Scheduler, seed: int, args: str) -> None:
        self.failure: Failure | None = None  # the smallest so far
        self.repeats = 0  # of inputs that were tried before
        self._probe = probe
        self._scheduler = scheduler
        self._seed = seed
        self._origins: dict[int, int] = {}
        self._supplies = supplies(probe.maker, probe.exercise.problem.tests, seed, args, self._origins)
        self._tried: dict[int, Failure | None] = {}  # by the input's hash
        self._lock = threading.Lock()

    @property
    def inputs(self) -> int:
        return len(self._tried)

    def find(self, seconds: float, on_progress: Callable[[int, int], None]) -> None:
        started = time.monotonic()

        def goes_on() -> bool:
            on_progress(int(spent_s := time.monotonic() - started), int(seconds))
            return not self.failure and (spent_s < seconds or not self._tried)

        self._on_every_core(goes_on)

    def find_smaller(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        self._on_every_core(lambda: time.monotonic() < deadline)

    def shrink(self, reference: Reference, seconds: float) -> None:
        """Hypothesis shrinks only what it drew, so it repeats the draw that failed, or else hunts anew."""
        assert self.failure
        deadline = time.monotonic() + seconds

        def fails(text: str) -> bool | None:
            if time.monotonic() > deadline:
                return None
            # Hypothesis only goes on to inputs that it takes for simpler, so a tie is its to break.
            failure = self._try(Case(text.encode()))
            if failure and self.failure and _size(failure.case.input) <= _size(self.failure.case.input):
                self.failure = failure
            return bool(failure)

        reference.search(self._origins.get(hash(self.failure.case.input), self._seed), 10**9, fails)

    def _on_every_core(self, goes_on: Callable[[], bool]) -> None:
        broken = threading.Event()

        def work(worker: int) -> None:
            try:
                while goes_on() and not broken.is_set():
                    self._step()
            except BaseException:
                broken.set()
                raise

        try:
            list(self._scheduler.pool.map(work, range(self._scheduler.workers)))
        finally:
            broken.set()

    def _step(self) -> None:
        with self._lock:
            supply = min(self._supplies, key=lambda each: each.spent_s / each.share)
            # Charged in advance, or every worker would take a costly input from the same supply.
            supply.spent_s += (deposit_s := supply.last_s)
        started = time.monotonic()
        case = self._next(supply)
        if case and not (self.failure and _size(read_data(case.input)) >= _size(self.failure.case.input)):
            failure = self._try(case)
            with self._lock:
                found = filter(None, (self.failure, failure))
                self.failure = min(found, key=lambda each: _size(each.case.input), default=None)
        with self._lock:
            supply.last_s = time.monotonic() - started
            supply.spent_s += supply.last_s - deposit_s if case else inf

    def _next(self, supply: Supply) -> Case | Test | None:
        taken = supply.take()
        return self._probe.maker.input(taken) if isinstance(taken, Draw) else taken

    def _try(self, case: Case | Test) -> Failure | None:
        if (key := hash(read_data(case.input))) in self._tried:
            self.repeats += 1
        else:
            self._tried[key] = self._probe.failure(case)
        return self._tried[key]


def _size(input: bytes) -> tuple[int, int]:
    return len(input.split()), len(input)
