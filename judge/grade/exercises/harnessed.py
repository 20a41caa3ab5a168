"""What the kinds have in common in which the teacher's code uses the student's."""

import re
from abc import abstractmethod
from collections.abc import Sequence

from msgspec.structs import replace

from judge.grade.bindings import Binding, binding_for
from judge.grade.bindings.binding import first_error
from judge.grade.exercises.exercise import Exercise
from judge.grade.included import harness_for, languages_for
from judge.model import Source, TestResult
from judge.program.build import Program
from judge.support.errors import CannotJudge
from judge.support.messages import Message, joined

_LONGEST_ERROR = 200
_PLACE = re.compile(r"\A.*(?:error: |: (?=undefined reference))")


class Harnessed(Exercise):
    binding: Binding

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
                return program
            failures.append(program)
        if not failures:
            raise CannotJudge("this problem does not allow {}", self.language.name)
        self.questions += self.binding.questions
        return failures[0]

    def doubts(self, results: Sequence[TestResult]) -> list[Message]:
        """What the student's code lacks, and no test has missed, may have come from a library."""
        if not any(result.verdict == "AC" for result in results):
            return []
        return [
            Message("the code seems not to define `{}`, so a library's may have passed in its place", name)
            for name in sorted(set(self.binding.lacking) - self.binding.missed)
        ]

    def explained(self, program: Program, binding: Binding, *, is_secret: bool) -> Program:
        """A build's failure, as the student's own if their code fails by itself too."""
        if not program.artifact.failure or program.artifact.timed_out or not binding.compiles_calls:
            return program
        if (alone := binding.with_calls({})).artifact.failure:
            return alone
        messages = program.artifact.messages
        why = self.misfit(messages, binding, quotes=not is_secret)
        shown = "" if is_secret and self.problem.harness and self.problem.harness.ready else messages
        return replace(program, artifact=replace(program.artifact, failure=why, messages=shown), notes=())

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
        return joined([Message("the teacher's code does not compile with this code"), said], ": ")
