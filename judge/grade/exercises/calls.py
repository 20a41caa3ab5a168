"""Each test is a statement that uses the student's code and prints. What it should print stays outside."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from msgspec.structs import replace

from judge.grade.bindings import Binding, marks
from judge.grade.bindings.binding import CALL, first_error
from judge.grade.exercises.exercise import Start, Try
from judge.grade.exercises.marked import Marked
from judge.model import RunRequest, Test, TestResult
from judge.problem.spec.secret_files import files_for_calls
from judge.program.build import Note, Program
from judge.program.sources.wanted import words_in
from judge.program.syntax import bare
from judge.support.cache import digest
from judge.support.errors import CannotJudge
from judge.support.files import read_data
from judge.support.messages import NOTHING, Message

_MENTION = re.compile(rf"{CALL}(\d+)")
_SHOWN_MESSAGES = 2000
_WHATEVER_THE_VALUES = re.compile(r"too (?:few|many) arguments|void value|and .void.\)$")
_EARLY_END = Message("the program ended before the call had finished; a function must return, not exit")


class Calls(Marked):
    """The calls are built together. One that keeps the others from compiling is built by itself."""

    def join(self, binding: Binding) -> Program:
        self._misfits: dict[int, str] = {}
        calls = dict(enumerate(dict.fromkeys(map(_call, self.problem.tests))))
        self._numbers = {call: number for number, call in calls.items()}
        # A name that the code has in some other form is left to the language, and then to the teacher.
        absent = sorted(binding.lacking - words_in(binding.students.values()))
        self._missing = {n: name for name in absent for n, call in calls.items() if _uses_freely(call, name)}
        calls = {number: call for number, call in calls.items() if number not in self._missing}
        while (program := binding.with_calls(calls)).artifact.failure and calls:
            # If no call is to blame, the student's code is tried alone, and then each call by itself.
            blamed = self._blamed(program.artifact.messages, calls) or set(calls)
            calls = {number: call for number, call in calls.items() if number not in blamed}
        self._together = set(calls)
        if not calls:
            return program
        # The compiler's words may quote any call.
        notes = tuple(note for note in program.notes if self._quotes_only_the_student(note))
        return replace(program.with_messages(""), notes=notes)

    def start_of(self, test: Test, *, alone: bool = False) -> Start | TestResult:
        number, program = self._numbers.setdefault(call := _call(test), len(self._numbers)), self.program
        if number in self._missing:
            return TestResult(test.name, "RE", None, None, self.binding.missing(self._missing[number]))
        if number in self._misfits:
            why = self.misfit(self._misfits[number], self.binding)
            return TestResult(
                test.name, "RE", None, None, why, stderr=_MENTION.sub("call", self._misfits[number])
            )
        if alone or (self.binding.compiles_calls and number not in self._together):
            try:
                program = self.binding.with_calls({number: call})
            except CannotJudge as error:
                return TestResult(test.name, "JE", None, None, error.message)
            if program.artifact.failure:
                return self._not_compiled(test, program)
        program, arguments = self.binding.start_of_call(program, number)
        if alone and (secret := self._secret_from(test)):
            program = _without(program, secret)
        return Start(program, replace(test, args=arguments))

    def may_tell_of_others(self, test: Test, result: TestResult) -> bool:
        """A run could print the other calls and their files, wherever it says more than the right answer."""
        holds_others = self.binding.holds_every_call and len(self._together) > 1
        holds_others = holds_others and self._numbers[_call(test)] in self._together
        if result.verdict in ("JE", None) or not (holds_others or self._secret_from(test)):
            return False
        return result.verdict != "AC" or _says_more(test, result)

    def retold(self, test: Test, graded: TestResult, alone: TestResult) -> TestResult:
        """The student's code may need a file that the call does not name."""
        is_changed = alone.verdict != graded.verdict and self._secret_from(test)
        return replace(graded, is_concealed=True) if is_changed else alone

    def _secret_from(self, test: Test) -> set[str]:
        """The teacher's files that only other hidden calls name."""
        harness, tests = self.binding.harness, self.problem.tests
        if not harness.files:
            return set()
        shown = [test, *(each for each in tests if each.sample)]
        return harness.files.keys() - files_for_calls(harness, shown, tests).keys()

    def attempt(self, start: Start, request: RunRequest) -> Try:
        early_end = NOTHING if re.search(r"\bexit\s*\(", bare(_call(start.test))) else _EARLY_END
        result, run = self.assessed_apart(start, request, early_end)
        return Try(replace(result, stderr=_MENTION.sub("call", result.stderr)), run)

    def printing_code(self, test: Test, given: Sequence[marks.Piece]) -> str:
        return _call(test)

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
            # Only that line, since the others may quote any call.
            error = first_error(said[number]).partition("\n")[0]
            if re.search(self.binding.wrong_parameters, error):
                # The messages are cut short, so calls that differ only in their values are settled too.
                is_general = _WHATEVER_THE_VALUES.search(error)
                alike = [n for n in calls if is_general and _shape(calls[n]) == _shape(calls[number])]
                self._misfits |= dict.fromkeys([number, *alike], error[:_SHOWN_MESSAGES])
            name = self.binding.missing_in(said[number])
            if name and re.search(rf"\b{name}\b", bare(calls[number])):
                self._missing[number] = name
                if _uses_freely(calls[number], name):  # the compiler may say so only once
                    self._missing |= {n: name for n, call in calls.items() if _uses_freely(call, name)}
        return blamed | ((self._missing.keys() | self._misfits.keys()) & calls.keys())

    def _quotes_only_the_student(self, note: Note) -> bool:
        code = b"\n".join(self.binding.students.values())
        lines = code.count(b"\n") + 1
        return all(
            v.encode() in code or (v.isdecimal() and len(v) < 9 and int(v) <= lines) for v in note.quoted
        )


def _without(program: Program, secret: set[str]) -> Program:
    """Nor with the classes that Java made of them."""
    stems = {PurePosixPath(name).stem for name in secret if name.endswith(".java")}
    files = {
        name: data
        for name, data in program.artifact.files.items()
        if name not in secret
        and not (name.endswith(".class") and PurePosixPath(name).stem.partition("$")[0] in stems)
    }
    return replace(
        program, key=digest(program.key, sorted(secret)), artifact=replace(program.artifact, files=files)
    )


def _call(test: Test) -> str:
    return read_data(test.input).decode(errors="replace").rstrip()


@lru_cache(maxsize=1024)
def _shape(call: str) -> str:
    """Without its numbers' values. A list of them in braces may have any length."""
    return re.sub(r"\{0(?:,0)*\}", "{0}", re.sub(r"-?\b[1-9]\d{0,8}\b", "0", "".join(call.split(" "))))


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
