"""What the kinds have in common in which the teacher's code uses the student's."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.bindings import Binding, binding_for, marks
from judge.grade.bindings.binding import first_error
from judge.grade.bindings.reaching import reaches
from judge.grade.exercises.exercise import Exercise
from judge.grade.exercises.output import assessed
from judge.grade.included import harness_for, languages_for
from judge.model import Check, RunResult, Source, Test, TestResult
from judge.program.build import Program
from judge.sandbox import streams
from judge.support.errors import CannotJudge
from judge.support.files import read_data
from judge.support.messages import Message, joined

_LONGEST_ERROR = 200
_MOST_EVENTS = 8
_SLOW_TOP_LEVEL = Message("the code outside the functions used up the time, before any of them was tested")
_PLACE = re.compile(r"\A.*(?:error: |: (?=undefined reference))")
_PRINTS = re.compile(rb"(?i)print|puts|putchar|cout|write|console\.log")
_PRINTS_MORE = Message(
    "the output has the answer, and more that the code may have printed only for debugging"
)


class Harnessed(Exercise):
    binding: Binding
    is_reaching = False  # the teacher is asked whether the code reaches for what tests it

    @abstractmethod
    def join(self, binding: Binding) -> Program:
        """Builds the student's code with the teacher's."""

    def build(self, source: Source) -> Program:
        """A header alone may be C or C++, so each is tried."""
        failures = []
        for language in languages_for(self.problem, source, self.host.languages):
            if not (harness := harness_for(self.problem, language)):
                continue
            self.binding = binding_for(harness, self.job, language, self.host)
            program = self.join(self.binding)
            if not program.artifact.failure:
                if language.key != self.language.key:
                    self.language = language
                self.questions += self.binding.questions + self.binding.doubts()
                reaching = reaches(self.binding.running_files, harness, self.problem)
                self.questions += reaching
                self.is_reaching = bool(reaching)
                return program
            failures.append(program)
        if not failures:
            raise CannotJudge("this problem does not allow {}", self.language.name)
        self.questions += self.binding.questions
        return failures[0]

    @property
    def own_files(self) -> dict[str, str]:
        return self.binding.own_files

    def doubts(self, results: Sequence[TestResult]) -> list[Message]:
        """What the student's code lacks, and no test has missed, may have come from a library."""
        if not any(result.verdict == "AC" for result in results):
            return []
        return [
            Message("the code seems not to define `{}`, so a library's may have passed in its place", name)
            for name in sorted(set(self.binding.lacking) - self.binding.missed)
        ]

    def assessed_call(self, test: Test, run: RunResult, output: BinaryIO, early_end: Message) -> TestResult:
        """`early_end` is what to say if the teacher's code did not come to its end, where it must."""
        events, stderr = marks.events_in(run.stderr, self.binding.mark)
        told, run = dict(events), replace(run, stderr=stderr)
        result = assessed(self, test, run, output)
        if result.verdict in ("AC", "WA") and early_end and marks.ENDED not in told:
            result = self.result(test, run, "RE", early_end, output=output)
        elif result.verdict == "AC" and marks.WILDCARD in told:
            why = Message(
                "an object of the class {} equals everything, which earns nothing", told[marks.WILDCARD][:80]
            )
            result = self.result(test, run, "WA", why, output=output)
        elif result.verdict == "TLE" and self.binding.runs_top_level and marks.LOADED not in told:
            result = replace(result.saying(result.cause, _SLOW_TOP_LEVEL), question=_SLOW_TOP_LEVEL)
        if result.verdict == "RE" and (why := self.binding.crash_in_teachers_code(result)):
            result = result.saying(why)
        remarks = (_passed_over(text) for kind, text in events[:_MOST_EVENTS] if kind == marks.PASSED_OVER)
        return result.saying(result.cause, *remarks)

    def opinion(self, test: Test, output: BinaryIO) -> Check:
        opinion = super().opinion(test, output)
        is_rejected = opinion.verdict == "WA" and not (opinion.question or test.expected)
        if is_rejected and any(map(_PRINTS.search, self.binding.students.values())):
            output.seek(0)
            if self._has_more(test, output.read()):
                return replace(opinion, question=_PRINTS_MORE)
        return opinion

    def _has_more(self, test: Test, output: bytes) -> bool:
        """Whether it ends as the answer does, with other words before or between. A line that says `None`
        comes from a function that printed its result and did not return it."""
        expected, printed = read_data(test.answer).split(), output.split()
        if len(printed) <= len(expected) or (b"None" in output.splitlines() and b"None" not in expected):
            return False
        rest = iter(printed)
        if expected[-1:] in ([], printed[-1:]) and all(word in rest for word in expected):
            return True
        with streams.sealed(b" ".join(printed[-len(expected) :])) as ending:  # right within a tolerance
            return self.check(test, ending).verdict == "AC"

    def explained(self, program: Program, binding: Binding) -> Program:
        """A build's failure, as the student's own if their code fails by itself too."""
        if not program.artifact.failure or program.artifact.timed_out or not binding.compiles_calls:
            return program
        if (alone := binding.with_calls({})).artifact.failure:
            return alone
        why = self.misfit(program.artifact.messages, binding)
        return replace(program, artifact=replace(program.artifact, failure=why), notes=())

    def misfit(self, messages: str, binding: Binding, *, quotes: bool = True) -> Message:
        """Why the teacher's code does not compile with the student's, which compiles by itself."""
        error = first_error(messages)
        if name := binding.missing_in(messages):
            return binding.missing(name)
        if re.search(binding.typing_mistake, error) and not self.problem.solutions:
            raise CannotJudge(
                "the teacher's own code does not compile: {}", error.strip()[: 2 * _LONGEST_ERROR]
            )
        said = _PLACE.sub("", error.partition("\n")[0])[:_LONGEST_ERROR] if quotes else ""
        return unfit(said)


def unfit(error: str) -> Message:
    """From a compiler's words about the teacher's code."""
    from judge.program.diagnosis.causes import first_cause
    from judge.program.diagnosis.compile_causes import MISFITS

    general = joined([Message("the teacher's code does not compile with this code"), error], ": ")
    return first_cause(MISFITS, error) or general


def _passed_over(event: str) -> Message:
    file, line, error = (*event[: 2 * _LONGEST_ERROR].split("\t", 2), "", "")[:3]
    if error:
        return Message("line {} of {} failed and was passed over: {}", line, file, error)
    return Message("line {} of {} asks for input and was passed over", line, file)
