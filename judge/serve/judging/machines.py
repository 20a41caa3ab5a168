"""Where jobs run. Nothing is started before it is needed, so that marking needs no sandbox."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path

from judge.batch.regrade import Graders
from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.model import Judgement, Problem
from judge.program.languages import Languages
from judge.support.messages import Message


class Machines:
    def __init__(self, root: Path, jobs: int | None, cluster: str, warn: Callable[[Message], None]) -> None:
        self.is_cluster = bool(cluster)
        self.capacity = 0  # how many jobs they take at once
        self.is_closing = False
        self._root, self._jobs, self._address, self._warn = root, jobs, cluster, warn
        self._graders: Graders | None = None
        self._stack = ExitStack()
        self._lock = threading.Lock()

    def graders(self, problems: Sequence[Problem] = (), hidden: Sequence[Path] = ()) -> Graders:
        with self._lock:
            self._graders = self._graders or (
                self._cluster() if self.is_cluster else self._own(problems, hidden)
            )
            return self._graders

    def submit(self, job: Job) -> Future[Judgement]:
        if isinstance(self._graders, Grader):
            return self._graders.submit(job).future
        future = Future[Judgement]()
        threading.Thread(target=self._on_cluster, args=[job, future], daemon=True).start()
        return future

    def close(self) -> None:
        self.is_closing = True
        self._stack.close()

    def _own(self, problems: Sequence[Problem], hidden: Sequence[Path]) -> Graders:
        grader = self._stack.enter_context(Grader(problems, jobs=self._jobs, hidden=[self._root, *hidden]))
        self.capacity = grader.scheduler.workers
        return grader

    def _cluster(self) -> Graders:
        from judge.grade.cluster import Cluster

        cluster = self._stack.enter_context(Cluster(self._address, Languages().rows, self._warn))
        self.capacity = self._jobs or 2 * cluster.threads
        return cluster

    def _on_cluster(self, job: Job, future: Future[Judgement]) -> None:
        try:
            future.set_result(dict(self.graders().grade_all([job]))[0])
        except Exception as error:
            future.set_exception(error)
