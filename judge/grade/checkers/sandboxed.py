"""Runs a problem's own programs, its checkers and input validators, in the sandbox."""

import os
import shutil
import signal
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from judge.grade.checkers import replies
from judge.model import Check, Limits, Problem, RunRequest, RunResult, Test
from judge.program.build import Program
from judge.sandbox import COMPILE, Box, Sandbox, streams
from judge.support.files import cleaned_blocks, read_data
from judge.support.messages import NOTHING, Message, outside
from judge.support.text import excerpt

_MEMORY_MB = 2048
_OUTPUT_MB = 64
_FEEDBACK = "feedback/"
_FEEDBACK_FILES = (
    "teammessage.txt",
    "judgemessage.txt",
    "judgeerror.txt",
    "score.txt",
    "score_multiplier.txt",
)
_PASSED = {
    "threads": Message("the checker passed its threads limit"),
    "memory": Message("the checker passed its memory limit"),
    "output": Message("the checker passed its output limit"),
}
_INPUT, _ANSWER, _OUTPUT = (f"/proc/self/fd/{number}" for number in (3, 4, 5))


class _Sandboxed:
    def __init__(self, program: Program, path: Path, problem: Problem, sandbox: Sandbox) -> None:
        self._program = program
        self._path = path
        self._sandbox = sandbox
        self._kind = problem.checker.kind
        self._limits = Limits(problem.limits.checker_s, _MEMORY_MB, _OUTPUT_MB)

    def box(self) -> Box:
        """Holds the program and an empty feedback folder."""
        box = self._program.box(self._sandbox, "check", COMPILE)
        shutil.rmtree(box.folder / _FEEDBACK, ignore_errors=True)
        files = self._program.artifact.files
        untouched = set(os.listdir(box.folder)) == {name.partition("/")[0] for name in files}
        if not (untouched and box.holds(self._program.key)):
            box.fill(files, self._program.key)
        (box.folder / _FEEDBACK).mkdir()
        return box


class InputValidator(_Sandboxed):
    def validate(self, test: Test) -> Message:
        """Why the test's input is not valid; empty if it is."""
        request = self._program.request(self._limits, test.args_for(self._path), writes=True)
        with streams.sealed(read_data(test.input)) as stdin, streams.blank() as stdout:
            result = self.box().run(request, stdin, stdout)
            said = streams.start_of(stdout, replies.MESSAGE_BYTES) + result.stderr[-replies.MESSAGE_BYTES :]
        if result.exit_code == replies.ACCEPTED and not result.stopped_by:
            return NOTHING
        return outside(excerpt(said.strip(), 2 * replies.MESSAGE_BYTES)) or Message(
            "exit code {}", result.exit_code
        )


class SandboxedChecker(_Sandboxed):
    """An output validator, which in an interactive problem is also the program's partner."""

    def check(self, test: Test, output: BinaryIO) -> Check:
        output.seek(0)
        box, request = self.box(), self.request(test)
        with ExitStack() as stack:
            files = sealed_files(test, stack)
            result = box.run(request, output, stack.enter_context(streams.blank()), [*files, output])
        return self.opinion(box, test, result)

    def request(self, test: Test) -> RunRequest:
        """The input, the answer and the output are to be its descriptors 3, 4 and 5."""
        args: Sequence[str] = {
            "kattis": (_INPUT, _ANSWER, _FEEDBACK, *test.checker_args),
            "testlib": (_INPUT, _OUTPUT, _ANSWER),
            "hydro": (_INPUT, _OUTPUT, _ANSWER),
            "lemon": (
                _INPUT,
                _OUTPUT,
                _ANSWER,
                str(_full_score(test)),
                _FEEDBACK + "score",
                _FEEDBACK + "message",
            ),
        }[self._kind]
        return self._program.request(self._limits, args, writes=True)

    def opinion(self, box: Box, test: Test, result: RunResult) -> Check:
        def feedback(name: str) -> bytes | None:
            return box.read(_FEEDBACK + name, replies.MESSAGE_BYTES + 1)

        if result.stopped_by:
            return Check("JE", _PASSED.get(result.stopped_by, Message("the checker passed its time limit")))
        if result.exit_code < 0:
            return Check(
                "JE", Message("the checker crashed: {}", outside(signal.strsignal(-result.exit_code) or ""))
            )
        if self._kind == "testlib":
            return replies.testlib(result.exit_code, result.stderr)
        if self._kind == "hydro":
            return replies.hydro(result.exit_code, result.stderr)
        if self._kind == "lemon":
            return replies.lemon(result.exit_code, feedback("score"), _full_score(test), feedback("message"))
        return replies.kattis(
            result.exit_code, result.stderr, {name: feedback(name) for name in _FEEDBACK_FILES}
        )


def _full_score(test: Test) -> int:
    """A Lemon checker is told the test's worth as a whole number, and answers on that scale."""
    return max(1, round(test.worth or 100))


def sealed_files(test: Test, stack: ExitStack) -> list[BinaryIO]:
    """A checker's descriptors 3 and 4."""
    return [stack.enter_context(streams.sealed(cleaned_blocks(data))) for data in (test.input, test.answer)]
