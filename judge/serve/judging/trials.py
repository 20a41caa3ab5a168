"""Runs on the samples, or on a student's own input. They use no attempt, and are not kept."""

from collections import defaultdict, deque
from dataclasses import dataclass

from judge.grade.job import Job
from judge.model import Judgement
from judge.serve.judging.queue import Queue, Rank, Ticket
from judge.serve.served import Served

_KEPT = 2  # of each person's


@dataclass
class Trial:
    id: str
    owner: str
    job: Job
    input: str | None  # None for the samples
    judgement: Judgement | None = None


class Trials:
    def __init__(self, served: Served, queue: Queue) -> None:
        self._served, self._queue = served, queue
        self._of: defaultdict[str, deque[Trial]] = defaultdict(lambda: deque(maxlen=_KEPT))

    def add(self, trial: Trial, student: str) -> None:
        """One that newer ones have pushed out is not run."""

        def done(job: Job, judgement: Judgement, tools: str) -> None:
            trial.judgement = judgement

        self._of[trial.owner].append(trial)
        rank = Rank.EXAM if self._served.settings.exam else Rank.WAITING
        self._queue.add(
            Ticket(
                self.key_of(trial),
                student,
                rank,
                lambda: trial.job if self.find(trial.owner, trial.id) else None,
                done,
            )
        )

    def find(self, owner: str, name: str) -> Trial | None:
        return next((each for each in self._of[owner] if each.id == name), None)

    def key_of(self, trial: Trial) -> tuple[str, ...]:
        return self._served.name, "trial", trial.id
