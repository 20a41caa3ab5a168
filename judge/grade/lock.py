"""Lets many runs go side by side, or one go alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class ReadWriteLock:
    def __init__(self) -> None:
        self._writer = threading.Lock()  # held by whoever is, or waits to be, alone
        self._changed = threading.Condition()
        self._readers = 0

    @contextmanager
    def shared(self) -> Iterator[None]:
        with self._writer, self._changed:
            self._readers += 1
        try:
            yield
        finally:
            with self._changed:
                self._readers -= 1
                self._changed.notify()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        with self._writer:
            with self._changed:
                self._changed.wait_for(lambda: not self._readers)
            yield
