import threading
import weakref
from concurrent.futures import CancelledError

import pytest

from judge.grade.job import Job
from judge.grade.scheduler import Scheduler
from tests.helpers import SUM_C, problem, source


@pytest.fixture
def scheduler():
    made = Scheduler(2)
    yield made
    made.close(interrupt=lambda: None)


def test_an_idle_worker_helps_with_another_s_steps(scheduler):
    both = threading.Barrier(2, timeout=60)
    done = []
    scheduler.submit(lambda task: task.share(lambda item: done.append(both.wait()), range(4))).future.result()
    assert sorted(done) == [0, 0, 1, 1]


def test_work_can_be_added_while_other_work_runs(scheduler):
    added = threading.Event()
    first = scheduler.submit(lambda task: added.wait(60))
    scheduler.submit(lambda task: added.set())
    assert first.future.result()


def test_a_cancelled_task_takes_no_further_step(scheduler):
    started, cancelled, taken = threading.Event(), threading.Event(), []

    def step(item):
        taken.append(item)
        started.set()
        cancelled.wait(60)

    task = scheduler.submit(lambda task: task.share(step, range(100)))
    started.wait(60)
    task.cancel()
    cancelled.set()
    with pytest.raises(CancelledError):
        task.future.result()
    assert set(taken) <= {0, 1}


def test_each_result_is_streamed(grader):
    seen = []
    assert list(grader.grade(Job(problem(), source("a.c", SUM_C)), seen.append).tests) == seen != []


def test_a_finished_task_keeps_nothing_alive_while_others_wait(scheduler):
    class Step:
        def __call__(self, item):
            pass

    finish, steps = threading.Event(), [Step()]
    seen = weakref.ref(steps[0])
    scheduler.submit(lambda task: finish.wait(60))
    queued = threading.Event()
    first = scheduler.submit(lambda task: queued.wait(60) and task.share(steps.pop(), range(3)))
    scheduler.submit(lambda task: finish.wait(60))
    queued.set()
    first.future.result()
    is_freed = seen() is None
    finish.set()
    assert is_freed
