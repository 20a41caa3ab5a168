"""The one thread that reads and writes the databases. Each step on it is a transaction."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

_SLICE_S = 0.005
log = logging.getLogger("judge")


class Desk:
    def __init__(self, commit: Callable[[], None], roll_back: Callable[[], None]) -> None:
        self._commit, self._roll_back = commit, roll_back
        self._thread = ThreadPoolExecutor(1, "desk")
        self._listeners: dict[object, list[Future[None]]] = {}

    def call(self, step: Callable[[], T]) -> Future[T]:
        """Its result comes only once all that it wrote is on disk."""
        return self._thread.submit(self._take, step)

    def post(self, step: Callable[[], object]) -> None:
        """For a step that nobody waits for. Any thread may call this, even after the desk has closed."""
        with suppress(RuntimeError):
            self.call(step).add_done_callback(_report)

    def in_slices(self, chore: Iterator[object]) -> None:
        """Takes a long chore's steps between the requests."""

        def take_some() -> None:
            end = time.monotonic() + _SLICE_S
            for _ in chore:
                if time.monotonic() > end:
                    return self.post(take_some)
            return None

        self.post(take_some)

    def listen(self, topic: object) -> Future[None]:
        listeners = [each for each in self._listeners.get(topic, ()) if not each.done()]
        self._listeners[topic] = [*listeners, bell := Future[None]()]
        return bell

    def ring(self, topic: object) -> None:
        for bell in self._listeners.pop(topic, ()):
            if bell.set_running_or_notify_cancel():
                bell.set_result(None)

    def stop_listening(self) -> None:
        """So that no waiting page holds up the server's end."""
        for topic in list(self._listeners):
            self.ring(topic)

    def close(self) -> None:
        self._thread.shutdown()

    def _take(self, step: Callable[[], T]) -> T:
        try:
            result = step()
            self._commit()
        except BaseException:
            self._roll_back()
            raise
        return result


def _report(future: Future[Any]) -> None:
    if error := future.exception():
        log.error("%s", error, exc_info=error)
