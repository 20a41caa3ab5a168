"""Students take turns, and each has one job running at most. It is rebuilt from the records at a start."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from judge.batch.regrade import made_with
from judge.grade.job import Job
from judge.model import Judgement
from judge.serve.desk import Desk, log
from judge.serve.judging.machines import Machines

_RETRY_S = 5


class Rank(IntEnum):
    EXAM = 0
    WAITING = 1  # a student waits for it
    AGAIN = 2


@dataclass
class Ticket:
    key: tuple[str, ...]  # the assignment's name comes first
    student: str
    rank: Rank
    job: Callable[[], Job | None]  # made when its turn comes; None if it is no longer needed
    done: Callable[[Job, Judgement, str], None]  # also takes the key of the judge and the compiler
    is_running: bool = False


class Queue:
    def __init__(self, desk: Desk, machines: Machines) -> None:
        self.machines = machines
        self.tickets: dict[tuple[str, ...], Ticket] = {}
        self._desk = desk
        self._lines: list[dict[str, deque[Ticket]]] = [{} for _ in Rank]  # by student, the next in turn first
        self._running: set[str] = set()
        self._waited_for: Counter[str] = Counter()

    def add(self, ticket: Ticket) -> None:
        if ticket.key not in self.tickets:
            self.tickets[ticket.key] = ticket
            self._waited_for[ticket.student] += ticket.rank != Rank.AGAIN
            self._line_up(ticket)

    def waited_for_by(self, student: str) -> int:
        return self._waited_for[student]

    def _line_up(self, ticket: Ticket) -> None:
        self._lines[ticket.rank].setdefault(ticket.student, deque()).append(ticket)
        self._start_more()

    def _start_more(self) -> None:
        while len(self._running) < self.machines.capacity and not self.machines.is_closing:
            turns = ((line, student) for line in self._lines for student in line)
            line, student = next((turn for turn in turns if turn[1] not in self._running), ({}, ""))
            if not line:
                return
            ticket = line[student].popleft()
            if not line[student]:
                del line[student]
            try:
                job = ticket.job()
                future = job and self.machines.submit(job)
            except Exception as error:
                self._retry(ticket, error)
                continue
            if job and future:
                ticket.is_running = True
                self._running.add(student)
                future.add_done_callback(partial(self._ended, ticket, job))
            else:
                self._remove(ticket)

    def _ended(self, ticket: Ticket, job: Job, future: Future[Judgement]) -> None:
        """On a worker's thread. A run that the server's own end cut short says nothing of the program."""
        if not self.machines.is_closing:
            tools = ""
            with suppress(Exception):  # it only serves a remark about upgrades
                tools = made_with(job.source, self.machines.graders())
            self._desk.post(partial(self._finish, ticket, job, future, tools))

    def _finish(self, ticket: Ticket, job: Job, future: Future[Judgement], tools: str) -> None:
        ticket.is_running = False
        self._running.discard(ticket.student)
        for line in self._lines:
            if ticket.student in line:
                line[ticket.student] = line.pop(ticket.student)
        self._start_more()
        try:
            ticket.done(job, future.result(), tools)
        except Exception as error:  # such as a full disk, or a cluster that is gone
            self._retry(ticket, error)
        else:
            self._remove(ticket)

    def _remove(self, ticket: Ticket) -> None:
        del self.tickets[ticket.key]
        self._waited_for[ticket.student] -= ticket.rank != Rank.AGAIN
        self._desk.ring(ticket.key)

    def _retry(self, ticket: Ticket, error: Exception) -> None:
        log.error("%s", error)
        timer = threading.Timer(_RETRY_S, self._desk.post, [partial(self._line_up, ticket)])
        timer.daemon = True
        timer.start()
