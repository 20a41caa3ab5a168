"""An online-judge grader and test harness. The Python interface is `judge.api`."""

__version__ = "0.3.0"
