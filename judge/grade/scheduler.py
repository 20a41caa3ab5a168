"""The worker threads, and the queue of what they have to do."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Task(Generic[R]):
    """A piece of work in the queue. A worker runs it, and those who have nothing else to do may help."""

    def __init__(self, scheduler: "Scheduler", work: "Callable[[Task[R]], R]") -> None:
        self._scheduler = scheduler
        self._cancelled = threading.Event()
        self.future: Future[R] = scheduler.pool.submit(work, self)

    def cancel(self) -> None:
        """No further step of it starts, and its future raises CancelledError."""
        self._cancelled.set()
        self.future.cancel()

    def share(self, step: Callable[[T], None], items: Iterable[T]) -> None:
        """Takes a step for each item, in order, and returns once all are done."""
        # An offer that nobody took stays queued to the end, so `work` must hold on to nothing that is done.
        queue, cancelled = deque(partial(step, item) for item in items), self._cancelled

        def work() -> None:
            while queue:
                if cancelled.is_set():
                    raise CancelledError
                try:
                    next_step = queue.popleft()
                except IndexError:
                    return
                next_step()

        # These queue behind every waiting task, so only a worker that would otherwise idle takes one.
        offers = [
            self._scheduler.pool.submit(work) for _ in range(min(self._scheduler.workers, len(queue)) - 1)
        ]
        try:
            work()
        finally:
            queue.clear()
            for offer in offers:
                if not offer.cancel():
                    with suppress(CancelledError):
                        offer.result()


class Scheduler:
    """Threads suffice as workers, since they wait on the sandbox's launchers nearly all the time."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.pool = ThreadPoolExecutor(workers, thread_name_prefix="grader")

    def submit(self, work: Callable[[Task[R]], R]) -> Task[R]:
        """Any thread may call this, at any time."""
        return Task(self, work)

    def close(self, interrupt: Callable[[], None]) -> None:
        """`interrupt` must end whatever the workers are waiting for."""
        self.pool.shutdown(wait=False, cancel_futures=True)
        interrupt()
        self.pool.shutdown()
