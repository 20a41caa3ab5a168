"""The rows by name. Each yields its lines as it measures them."""

from collections.abc import Callable, Iterator

from benchmarks.bench import Bench
from benchmarks.rows import (
    classes,
    cluster,
    commands,
    functions,
    large,
    load,
    marking,
    overheads,
    per_test,
    quick,
    repeatability,
    similar,
)
from benchmarks.table import Line

ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "per-test": per_test.beside_peers,
    "cpp-class": classes.cpp_class,
    "python-class": classes.python_class,
    "python-imports": classes.python_imports,
    "java-class": classes.java_class,
    "java-loop": classes.java_loop,
    "calls": functions.calls,
    "pytest-class": functions.pytest_class,
    "real-class": classes.real_class,
    "idle-cores": overheads.idle_cores,
    "explaining": overheads.explaining,
    "api": overheads.api_loop,
    "regrade": classes.regrade,
    "run": quick.edit_and_run,
    "startup": quick.startup,
    "solve": quick.solve,
    "gen-magic": quick.gen_magic,
    "gen-sliding": quick.gen_sliding,
    "languages": per_test.languages,
    "commands": commands.commands,
    "exhaustive": commands.exhaustive,
    "school": large.school,
    "many-tests": large.many_tests,
    "big-test": large.big_test,
    "cluster": cluster.task_cost,
    "load": load.busy_machine,
    "marking": marking.next_program,
    "repeatability": repeatability.repeatability,
    "similar": similar.quality,
    "similar-speed": similar.speed,
}
