"""Grades on a Dask cluster. Dask schedules; this decides who may grade, and who has the last word."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from msgspec.structs import asdict, replace

from judge.grade.cluster import worker
from judge.grade.cluster.connection import connect
from judge.grade.cluster.pool import WorkerPool
from judge.grade.job import Job
from judge.grade.preparation.completion import Completion, is_complete
from judge.model import Judgement, Problem, Record, Source
from judge.program.languages import Languages
from judge.support.cache import digest
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import Message

if TYPE_CHECKING:
    from distributed import Future

_QUEUED_A_THREAD = 4
_LOOK_S = 1.0  # how often the workers are counted
_PATIENCE_S = 30  # for a worker to come back when none is left
_ATTEMPTS = 4


class _Task(Record, frozen=True):
    index: int
    first: Judgement | None = None  # what another worker found, where this is for the referee
    attempt: int = 1
    workers: tuple[str, ...] = ()  # those that it was offered to


class Cluster:
    def __init__(self, address: str, languages: Iterable[str], warn: Callable[[Message], None]) -> None:
        """The workers must agree on these `languages`."""
        self._languages = Languages()
        self._address = address
        self._client = connect(address)
        self._pool = WorkerPool(self._client, languages, warn)
        self._lock = threading.Lock()  # a server prepares problems while it grades

    def __enter__(self) -> Self:
        try:
            self._pool.refresh()
            if not self._pool.members:
                raise CannotJudge("--cluster {}: no worker can grade", self._address)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError):
            if self._client.status == "running":
                self._pool.dismiss()
        self._client.close()

    @property
    def threads(self) -> int:
        return self._pool.threads

    def toolchain_key(self, source: Source) -> str:
        language, standard = self._languages.of(source), self._pool.standard
        if not (standard and standard.compilers[language.key]):
            raise CannotJudge("no worker has {}", language.name)
        return digest(standard.compilers[language.key], language)

    def completed(self, problem: Problem, seed: str = "") -> Problem:
        """As Grader's, by the referee, since this machine may have no sandbox."""
        if is_complete(problem, seed):
            return problem
        with self._lock:
            self._count_workers()
            key, referee = self._pool.share(problem), self._pool.referee
        made: Completion | Exception = self._pool.call([referee], worker.complete, key, seed)[referee]
        if isinstance(made, Exception):
            raise made if isinstance(made, InputError) else CannotJudge("{}", made)
        return made.applied(problem)

    def grade_all(self, jobs: Sequence[Job]) -> Iterator[tuple[int, Judgement]]:
        """As Grader's. If the referee dies, the jobs that it ruled on are yielded again by the next."""
        from distributed import wait

        pool = self._pool
        problems = {id(job.problem): job.problem for job in jobs}
        with self._lock:
            keys = {name: pool.share(problem) for name, problem in problems.items()}
        waiting = deque(_Task(index) for index in range(len(jobs)))
        running: dict[Future[tuple[str, Judgement]], _Task] = {}
        ruled: list[_Task] = []
        looked = 0.0
        while waiting or running:
            if time.monotonic() - looked > _LOOK_S:
                referee = pool.referee
                with self._lock:
                    self._count_workers()
                # Dask moves a dead worker's tasks by itself, unless none that they may go to is left.
                stranded = [f for f, task in running.items() if pool.members.keys().isdisjoint(task.workers)]
                self._client.cancel(stranded)
                waiting.extendleft(running.pop(future) for future in stranded)
                if pool.referee != referee:
                    waiting.extend(ruled)
                    ruled.clear()
                looked = time.monotonic()
            while waiting and len(running) < _QUEUED_A_THREAD * pool.threads:
                task = waiting.popleft()
                task = replace(task, workers=(pool.referee,) if task.first else tuple(pool.members))
                running[self._submit(task, jobs[task.index], keys)] = task
            with suppress(TimeoutError), self._client.as_current():
                wait(list(running), timeout=_LOOK_S, return_when="FIRST_COMPLETED")
            for future in [future for future in running if future.done()]:
                task = running.pop(future)
                try:
                    address, judgement = future.result(timeout=_PATIENCE_S)
                except Exception as error:
                    if task.attempt == _ATTEMPTS:
                        raise CannotJudge(
                            "--cluster {}: a task keeps failing: {}", self._address, repr(error)
                        ) from error
                    waiting.append(replace(task, attempt=task.attempt + 1))
                    continue
                if task.first and task.first.machine != judgement.machine:
                    both = Message("{}; time-outs on {}", task.first.machine, judgement.machine)
                    judgement = replace(judgement, machine=both)
                if task.first or _timed_out(judgement):
                    again = _Task(task.index, task.first or judgement)
                    if address != pool.referee:
                        waiting.appendleft(again)
                        continue
                    ruled.append(again)
                yield task.index, judgement

    def _count_workers(self) -> None:
        deadline = time.monotonic() + _PATIENCE_S
        while True:
            if self._client.status != "running":
                raise CannotJudge(
                    "--cluster {}: the scheduler is gone; what was graded is saved", self._address
                )
            self._pool.refresh()
            if self._pool.members:
                return
            if time.monotonic() > deadline:
                raise CannotJudge("--cluster {}: no worker is left; what was graded is saved", self._address)
            time.sleep(_LOOK_S)

    def _submit(self, task: _Task, job: Job, keys: dict[int, str]) -> "Future[tuple[str, Judgement]]":
        known = job.known
        if task.first:
            known = {test.name: test for test in task.first.tests if test.verdict not in ("TLE", "JE", None)}
        fields = asdict(replace(job, known=known))
        del fields["problem"]
        future: Future[tuple[str, Judgement]] = self._client.submit(
            worker.grade,
            *(self._pool.session, keys[id(job.problem)], fields),
            workers=list(task.workers),
            priority=int(bool(task.first)),
            pure=False,
        )
        return future


def _timed_out(judgement: Judgement) -> bool:
    return judgement.compile_timed_out or any(test.verdict == "TLE" for test in judgement.tests)
