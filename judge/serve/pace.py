"""How often one student may do a thing."""

import time
from collections import defaultdict, deque

from judge.serve.refusal import Refusal
from judge.support.messages import Message

A_MINUTE = 30


class Pace:
    def __init__(self) -> None:
        self._times: defaultdict[tuple[str, str], deque[float]] = defaultdict(lambda: deque(maxlen=A_MINUTE))

    def count(self, person: str, deed: str) -> None:
        times, now = self._times[person, deed], time.monotonic()
        if len(times) == A_MINUTE and now - times[0] < 60:
            wait = int(times[0] + 60 - now) + 1
            raise Refusal(
                429, Message("You may send {} of these a minute. Try again in {} s.", A_MINUTE, wait)
            )
        times.append(now)
