"""A random search for a failing input, which Hypothesis then shrinks."""

import tempfile
import time
from contextlib import suppress
from random import Random

import hypothesis
from hypothesis import strategies
from hypothesis.configuration import set_hypothesis_home_dir

from judge import cases
from judge.model import Problem
from judge.stress.probe import Failure, Probe


class _Fails(Exception):
    pass


class _Stop(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


def hunt(probe: Probe, seed: int, hunt_s: float, shrink_s: float) -> Failure | None:
    problem = probe.exercise.problem
    deadline = time.monotonic() + hunt_s
    tried: dict[str, Failure | None] = {}
    simplest: Failure | None = None

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=10**9,
        deadline=None,
        database=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(_inputs(problem))
    def holds(text: str) -> None:
        nonlocal deadline, simplest
        if time.monotonic() > deadline:
            raise _Stop
        if text not in tried:
            try:
                tried[text] = probe.failure((text, cases.solve(problem, text)))
            except Exception as error:
                raise _Stop from error
        if failure := tried[text]:
            if simplest is None:
                deadline = time.monotonic() + shrink_s
            # Hypothesis only goes on to inputs that it takes for simpler, but a shorter one always is.
            if simplest is None or len(text) <= len(simplest.input):
                simplest = failure
            raise _Fails

    with tempfile.TemporaryDirectory() as home, suppress(_Fails):
        set_hypothesis_home_dir(home)  # or it leaves a folder wherever the command was run
        try:
            holds()
        except _Stop as stop:
            if stop.__cause__:
                raise stop.__cause__ from None
        finally:
            set_hypothesis_home_dir(None)
    return simplest


def _inputs(problem: Problem) -> strategies.SearchStrategy[str]:
    with cases.calling(problem) as reference:
        if isinstance(reference, cases.Shrinkable):
            return reference.strategy()

    def drawn(seed: int) -> str:
        with cases.calling(problem) as reference:
            return next(iter(reference.generate(Random(seed), 1, "any", None, None)))[0]

    return strategies.integers(0, 2**32).map(drawn)
