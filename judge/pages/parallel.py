"""Writing many pages on every core."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

_LEAST_FOR_A_CORE = 20


def on_every_core(step: Callable[[T], None], items: Sequence[T]) -> None:
    """Takes the step for each item. It must only write files, and be safe to repeat."""
    cores = (
        min(len(os.sched_getaffinity(0)), len(items) // _LEAST_FOR_A_CORE) if sys.platform == "linux" else 1
    )
    if cores < 2:
        return _take(step, items)
    import multiprocessing

    def quietly(share: Sequence[T]) -> None:
        with suppress(BaseException):
            _take(step, share)
            os._exit(0)
        os._exit(1)

    step(items[0])  # so that each fork finds the templates compiled
    items = items[1:]
    # Forked, as sending the results to a new process would cost about as much as it saves.
    shares = [items[core::cores] for core in range(1, cores)]
    workers = [
        multiprocessing.get_context("fork").Process(target=quietly, args=[s], daemon=True) for s in shares
    ]
    for worker in workers:
        worker.start()
    _take(step, items[::cores])
    for worker, share in zip(workers, shares, strict=True):
        worker.join()
        if worker.exitcode:  # whatever stopped it, such as a full disk, is met here and reported
            _take(step, share)
    return None


def _take(step: Callable[[T], None], items: Sequence[T]) -> None:
    for item in items:
        step(item)
