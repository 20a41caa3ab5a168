"""Imports a reference and calls it, with plain data in and out. docs/problems.md lists its functions.

In the sandbox this runs as a script of its own, so it imports nothing of the judge.
"""

import importlib
import importlib.util
import json
import os
import site
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, Literal

Reply = tuple[Literal["returned", "refused", "failed"], Any]
Fails = Callable[[str], bool | None]  # whether the program under test fails an input; None ends the search

_PACKAGE = "_judge_reference"  # the name `reference` belongs to whatever else is installed
_serials = count()


class _Failing(Exception):
    pass


class _Stop(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


class Module:
    """`call` is the way in, and `load` must be called first."""

    _path = ""

    def call(self, method: str, arguments: list[Any], fails: Fails) -> Reply:
        try:
            return "returned", getattr(self, method)(*arguments, *([fails] if method == "search" else []))
        except (Exception, SystemExit) as error:
            if isinstance(error, ValueError) and method != "load":
                return "refused", str(error)
            lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == self._path]
            return "failed", (f"{type(error).__name__}: {error}", lines[-1] if lines else None)

    def load(self, path: str, source: str, bundled: bool) -> list[str]:
        """Returns the names of its functions. `source` is the file's bytes, in hexadecimal."""
        self._path = path
        if bundled:
            if _PACKAGE not in sys.modules:
                spec = importlib.util.spec_from_file_location(_PACKAGE, Path(path).with_name("__init__.py"))
                assert spec is not None
                sys.modules[_PACKAGE] = importlib.util.module_from_spec(spec)
            self._module = importlib.import_module(f"{_PACKAGE}.{Path(path).stem}")
        else:
            # Compiled here, so that no __pycache__ is left in the problem's folder.
            self._module = module = ModuleType(f"{_PACKAGE}_{next(_serials)}")
            module.__file__ = path
            sys.modules[module.__name__] = module  # dataclasses look their module up
            exec(compile(bytes.fromhex(source), path, "exec"), vars(module))
        return [name for name, value in vars(self._module).items() if callable(value)]

    def solve(self, text: str) -> Any:
        return self._module.solve(text)

    def generate(
        self, seed: int | str, count: int, kind: str, depth: list[int] | None, queries: int | None, first: int
    ) -> Any:
        drawn = self._module.generate(Random(seed), count, kind, tuple(depth) if depth else None, queries)
        return list(islice(drawn, first))

    def case_count(self) -> int:
        return len(self._every_case)

    def cases(self, start: int, stop: int) -> Any:
        return [self._every_case[index] for index in range(start, stop)]

    def join(self, inputs: list[str]) -> Any:
        return self._module.join(inputs)

    def pictures(self, text: str, output: str | None, most: int | None) -> Any:
        return list(islice(self._module.pictures(text, output), most))

    def search(self, seed: int, count: int, fails: Fails) -> None:
        """Tries `count` inputs of the strategy, and shrinks the first that fails."""
        import hypothesis
        from hypothesis.configuration import set_hypothesis_home_dir

        def holds(text: str) -> None:
            if (failed := fails(text)) is None:
                raise _Stop
            if failed:
                raise _Failing

        settings = hypothesis.settings(
            max_examples=count,
            deadline=None,
            database=None,
            derandomize=False,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            suppress_health_check=list(hypothesis.HealthCheck),
            report_multiple_bugs=False,
            verbosity=hypothesis.Verbosity.quiet,
        )
        with tempfile.TemporaryDirectory() as home, suppress(_Failing, _Stop):
            set_hypothesis_home_dir(home)  # or it leaves a folder wherever the command was run
            try:
                given: Any = hypothesis.given(self._strategy)
                hypothesis.seed(seed)(settings(given(holds)))()
            finally:
                set_hypothesis_home_dir(None)

    @cached_property
    def _every_case(self) -> Any:
        return self._module.every_case()

    @cached_property
    def _strategy(self) -> Any:
        return self._module.strategy()


def main() -> None:
    """Each message is a line of JSON. The arguments are the folders of installed packages."""
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    # What the reference reads or prints stays out of the conversation.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    del sys.path[0]
    for folder in sys.argv[1:]:
        site.addsitedir(folder)
    module = Module()

    def send(message: object) -> None:
        replies.write(json.dumps(message, default=lambda value: {}).encode() + b"\n")
        replies.flush()

    def serve() -> Any:
        """Takes calls until the judge answers a question, since it may need some to do that."""
        for method, arguments in map(json.loads, requests):
            if method == "answer":
                return arguments
            send(module.call(method, arguments, ask))
        return None

    def ask(text: str) -> Any:
        send(("asks", text))
        return serve()

    serve()


if __name__ == "__main__":
    main()
