"""What joining a submission to the teacher's code means in any language."""

import difflib
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from judge.grade.bindings.hand_in import arranged
from judge.grade.bindings.lacking import lacking
from judge.grade.bindings.marks import mark_for
from judge.grade.encodings import in_utf8
from judge.grade.host import Host
from judge.grade.job import Job
from judge.model import Harness, Source, TestResult
from judge.program.build import Program
from judge.program.build.staging import overlaid
from judge.program.languages import Language
from judge.program.sources.wanted import defined_in, used_by
from judge.support.errors import CannotJudge
from judge.support.messages import NOTHING, Message

CALL = "JudgeCall"  # with its number, the name of a call's file and of its function or class
RUNNERS = Path(__file__).with_name("runners")  # what runs inside the sandbox
_CATCHES = re.compile(rb"\b(?:rdbuf|freopen|dup2|setOut)\b")
_NO_MATCH = r"(?!)"


class Binding:
    """One submission's. By itself it can join only a driver; a subclass adds calls and unit tests."""

    compiles_calls = False
    marks_printing = False  # that of the teacher's code
    holds_every_call = False  # in the program that runs any one of them
    runs_top_level = False  # of the student's code, before the teacher's
    tells_end = False  # the driver that was built says when it comes to its end
    # Patterns on a compiler's first error.
    missing_name = _NO_MATCH  # its last group is a name that nothing defines
    typing_mistake = _NO_MATCH
    wrong_parameters = _NO_MATCH  # it lies in a call, and would be the same in a build of that call alone

    def __init__(self, harness: Harness, job: Job, language: Language, host: Host) -> None:
        self.harness, self.job, self.language, self.host = harness, job, language, host
        self.teachers = in_utf8(Source(harness.files), host.languages, job.problem.encoding).files
        self.used = used_by(replace(job.problem, harness=harness))
        self.students, self.chosen, self.questions = arranged(job.source, harness, language, self.used)
        self.lacking = lacking(job.problem, self.teachers, self.students)
        self.mark = mark_for(self.students.values(), self.teachers.values())
        self.missed: set[str] = set()  # the names for want of which a test failed

    @staticmethod
    def fits(language: Language) -> bool:
        return True

    def with_driver(self, *, is_marked: bool) -> Program:
        """`is_marked` asks for marks around the start of what the driver itself prints."""
        named = {name: data for name, data in self.students.items() if name not in self.chosen.values()}
        named |= {wanted: self.students[name] for wanted, name in self.chosen.items()}
        return self.built(overlaid(named, self.teachers), self.harness.entry)

    def with_calls(self, calls: Mapping[int, str]) -> Program:
        """Without calls, it shows whether the student's code compiles by itself."""
        raise CannotJudge("`calls` cannot be used with {}", self.language.name)

    def start_of_call(self, program: Program, number: int) -> tuple[Program, tuple[str, ...]]:
        """The program and its arguments. Unless `holds_every_call`, they hold no other call."""
        return program, (str(number),)

    def with_unit_tests(self) -> Program:
        """The program that runs the tests that its input names."""
        raise CannotJudge("`unit_tests` cannot be used with {}", self.language.name)

    @property
    def running_files(self) -> dict[str, bytes]:
        """The student's code, without the files that nothing leads to."""
        return Source(self.students, self.job.source.entry).code(self.language.kind)

    def catches_output(self, call: str) -> bool:
        """Such a call looks at what is printed, and must find no marks there."""
        return any(map(_CATCHES.search, [call.encode(errors="replace"), *self.teachers.values()]))

    @property
    def own_files(self) -> dict[str, str]:
        return {name: name for name in self.students if name not in self.teachers}

    def doubts(self) -> list[Message]:
        """What the teacher must decide about code that compiles."""
        return []

    def crash_in_teachers_code(self, result: TestResult) -> Message:
        """Better words than a line of the teacher's, if that is where a run ended."""
        return NOTHING

    def built(
        self, files: dict[str, bytes], entry: str, language: Language | None = None, standard: str = ""
    ) -> Program:
        source = Source(files, entry, self.language.key)
        return self.host.build(source, self.job.problem, standard or self.job.standard, language)

    def missing_in(self, messages: str) -> str:
        """The name of the teacher's that a compiler's first error finds no definition of."""
        seen = re.search(self.missing_name, first_error(messages))
        name = seen[seen.lastindex or 0] if seen else ""
        return name if name in self.used else ""

    def missing(self, name: str) -> Message:
        self.missed.add(name)
        alike = difflib.get_close_matches(name.lower(), self._spellings.keys(), 1, 0.75)
        if alike and (own := self._spellings[alike[0]]) != name:
            return Message("the function or class `{}` is missing or misnamed: the code has `{}`", name, own)
        return Message("the function or class `{}` is missing or misnamed", name)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        names = (name for data in self.students.values() for name in defined_in(data) - self.used)
        return {name.lower(): name for name in sorted(names)}


def first_error(messages: str) -> str:
    """With the lines that go with it."""
    errors = re.split(r"(?m)^(?=.*(?:: (?:fatal )?error\b|: undefined reference))", messages, maxsplit=2)
    return errors[1] if len(errors) > 1 else ""


def reachable(start: Iterable[str], words: Mapping[str, set[str]], names: Mapping[str, set[str]]) -> set[str]:
    """The files in `start`, those that their `words` name, and so on."""
    found, waiting = set(start), list(start)
    while waiting:
        said = words[waiting.pop()]
        new = [file for file, its in names.items() if file not in found and not said.isdisjoint(its)]
        found.update(new)
        waiting += new
    return found
