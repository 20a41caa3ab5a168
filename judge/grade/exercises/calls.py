"""Each test is a statement that uses the student's code and prints. What it should print stays outside."""

import re
from contextlib import ExitStack
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.bindings import Binding
from judge.grade.bindings.binding import CALL, FINISHED, first_error
from judge.grade.bindings.braces import bare
from judge.grade.exercises.harnessed import Harnessed
from judge.model import RunRequest, RunResult, Test, TestResult
from judge.program.build import Note, Program
from judge.program.sources.wanted import words_in
from judge.support.errors import CannotJudge
from judge.support.files import read_data
from judge.support.messages import Message

_MENTION = re.compile(rf"{CALL}(\d+)")
_SHOWN_MESSAGES = 2000


class Calls(Harnessed):
    """The calls are built together. One that keeps the others from compiling is built by itself."""

    binding: Binding

    def join(self, binding: Binding) -> Program:
        calls = dict(enumerate(dict.fromkeys(map(_call, self.problem.tests))))
        self._numbers = {call: number for number, call in calls.items()}
        # A name that the code has in some other form is left to the language, and then to the teacher.
        absent = sorted(binding.lacking - words_in(binding.students.values()))
        self._missing = {n: name for name in absent for n, call in calls.items() if _uses_freely(call, name)}
        calls = {number: call for number, call in calls.items() if number not in self._missing}
        self._running: dict[str, Program] = {}
        while (program := binding.with_calls(calls)).artifact.failure and calls:
            # If no call is to blame, the student's code is tried alone, and then each call by itself.
            blamed = self._blamed(program.artifact.messages, calls) or set(calls)
            calls = {number: call for number, call in calls.items() if number not in blamed}
        self._together = set(calls)
        if not calls:
            return program
        # The compiler's words may quote any call.
        notes = tuple(note for note in program.notes if self._quotes_only_the_student(note))
        return replace(program, artifact=replace(program.artifact, messages=""), notes=notes)

    def run(self, test: Test, *, draw: bool = False) -> TestResult:
        number = self._numbers.setdefault(_call(test), len(self._numbers))
        if number in self._missing:
            return TestResult(test.name, "RE", None, None, self.binding.missing(self._missing[number]))
        return self._run_call(test, is_alone=self.binding.compiles_calls and number not in self._together)

    def program_for(self, test: Test) -> Program:
        return self._running[test.name]

    def fit_to_show(self, results: tuple[TestResult, ...]) -> tuple[TestResult, ...]:
        """A program that holds every call could print them. So whatever a student may be shown of a run,
        beyond the right answer, comes from another run that holds only its own call."""
        results = super().fit_to_show(results)
        if not self.binding.holds_every_call or len(self._together) < 2:
            return results
        shown, has_failure = [], False
        for test, result in zip(self.problem.tests, results, strict=True):
            is_failure = result.verdict not in ("AC", "JE", None)
            is_shown = test.sample or (is_failure and not has_failure)
            if (
                is_shown
                and (is_failure or _says_more(test, result))
                and self._numbers[_call(test)] in self._together
            ):
                self.crashes.pop(test.name, None)  # nor may that program be run to explain a crash
                result = self._run_call(test, is_alone=True)
            has_failure |= not test.sample and result.verdict not in ("AC", "JE", None)
            shown.append(result)
        return tuple(shown)

    def _run_call(self, test: Test, *, is_alone: bool) -> TestResult:
        number, program = self._numbers[call := _call(test)], self.program
        if is_alone:
            try:
                program = self.binding.with_calls({number: call})
                if program.artifact.failure:
                    return self._not_compiled(test, program)
            except CannotJudge as error:
                return TestResult(test.name, "JE", None, None, error.message)
        self._running[test.name], arguments = self.binding.start_of_call(program, number)
        result = super().run(replace(test, args=arguments))
        del self._running[test.name]
        return replace(result, stderr=_MENTION.sub("call", result.stderr)) if result.stderr else result

    def _assess(self, test: Test, run: RunResult, output: BinaryIO) -> TestResult:
        """A function that prints the answer and exits has not returned it."""
        if run.exit_code == FINISHED:
            return super()._assess(test, replace(run, exit_code=0), output)
        result = super()._assess(test, run, output)
        if result.verdict in ("AC", "WA") and not re.search(r"\bexit\s*\(", bare(_call(test))):
            why = Message("the program ended before the call had finished; a function must return, not exit")
            return self.result(test, run, "RE", why, output=output)
        return result

    def _passing_settings(
        self, test: Test, request: RunRequest, run: RunResult, output: BinaryIO, stack: ExitStack
    ) -> tuple[str, ...]:
        if run.exit_code != FINISHED:
            return ()
        return super()._passing_settings(test, request, replace(run, exit_code=0), output, stack)

    def _not_compiled(self, test: Test, program: Program) -> TestResult:
        artifact = program.artifact
        why = self.misfit(artifact.messages, self.binding) if artifact.messages else artifact.failure
        messages = _MENTION.sub("call", artifact.messages)[:_SHOWN_MESSAGES]
        return TestResult(test.name, "RE", None, None, why, stderr=messages)

    def _blamed(self, messages: str, calls: dict[int, str]) -> set[int]:
        """The calls that the compiler's errors lie in. Those that use a missing name are noted too."""
        said: dict[int, str] = {}
        number = None
        for line in messages.splitlines(keepends=True):
            number = int(seen[1]) if (seen := _MENTION.search(line)) else number
            if number is not None and number in calls:
                said[number] = said.get(number, "") + line
        blamed = {number for number, text in said.items() if first_error(text)}
        for number in sorted(blamed):
            name = self.binding.missing_in(said[number])
            if name and re.search(rf"\b{name}\b", bare(calls[number])):
                self._missing[number] = name
                if _uses_freely(calls[number], name):  # the compiler may say so only once
                    self._missing |= {n: name for n, call in calls.items() if _uses_freely(call, name)}
        return blamed | (self._missing.keys() & calls.keys())

    def _quotes_only_the_student(self, note: Note) -> bool:
        code = b"\n".join(self.binding.students.values())
        lines = code.count(b"\n") + 1
        return all(
            v.encode() in code or (v.isdecimal() and len(v) < 9 and int(v) <= lines) for v in note.quoted
        )


def _call(test: Test) -> str:
    return read_data(test.input).decode(errors="replace").rstrip()


def _uses_freely(call: str, name: str) -> bool:
    """Whether it first uses the name as a free function or template, and so does not declare it."""
    before, *after = re.split(rf"\b{name}\b", bare(call), maxsplit=1)
    return bool(
        after and after[0].lstrip().startswith(("(", "<")) and not re.search(r"[\w.>:*&]\s*\Z", before)
    )


def _says_more(test: Test, result: TestResult) -> bool:
    """A loose comparison accepts an output with other words in it."""
    answer = read_data(test.answer, _SHOWN_MESSAGES).decode(errors="replace")
    return result.output.removesuffix("…").strip() not in answer
