"""What every kind of exercise has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import BinaryIO, NamedTuple

from msgspec.structs import replace

from judge.grade import checkers
from judge.grade.exercises.expected_files import check_files
from judge.grade.host import Host
from judge.grade.included import with_included
from judge.grade.job import Job
from judge.grade.outcome import FOLDER_FILES, FOLDER_MB, broken_rules, last_words, with_any_exit_code
from judge.model import Check, Doubt, Limits, RunRequest, RunResult, Source, Test, TestResult, Verdict
from judge.problem.recoding import files_in
from judge.program.build import Program
from judge.sandbox import RUN, WRITE, Box, streams
from judge.support.files import MB
from judge.support.messages import NOTHING, Message
from judge.support.text import excerpt

NAMED_INPUT, NAMED_OUTPUT = 3, 4  # the descriptors behind a problem's named files
_SHOWN_WHEN_RIGHT, _SHOWN_WHEN_WRONG = 200, 2000  # bytes of output


class Start(NamedTuple):
    """What one run is of."""

    program: Program
    test: Test
    keys: bytes = b""  # typed after the input
    ran: tuple[RunResult, bytes] | None = None  # with its output, if the run has been made already


class Try(NamedTuple):
    """What came of one run."""

    result: TestResult
    run: RunResult | None = None
    replies: tuple[bytes, ...] = ()  # keys that the program may have been waiting for, the likeliest first
    start: Start | None = None
    printed: bytes | None = None  # where it is needed beside the program's other outputs
    revised: Callable[[Check], TestResult] | None = None  # the result, given the opinion that they lead to


class Exercise(ABC):
    """One submission to a problem of this kind, built and ready for tests. Any thread may run one."""

    may_prompt = False  # it is a whole program, whose wording is its own
    runs_in_usual_box = True  # which sees only the language's own files
    shares_tests = True  # among threads, in any order
    record: Callable[[Sequence[object]], None] | None = None  # takes the pieces of a solution's call

    def __init__(self, job: Job, host: Host) -> None:
        self.job, self.problem, self.host = job, job.problem, host
        self.toolchain = host.with_packages(
            host.builder.toolchain(host.languages.of(job.source)), job.problem
        )
        self.language = self.toolchain.language
        self.limits = self.language.allowance.applied(job.problem.limits)
        self.checkers = host.checkers(job.problem)
        # Every kind hands the output to this, which is replaced to keep a solution's output as the answer.
        self.check: Callable[[Test, BinaryIO], Check] = partial(
            checkers.check, job.problem, programs=self.checkers
        )
        self._home = host.home_for(self.language, job.problem)
        self._writes = job.problem.writes_files or bool(self._home)
        if self.runs_in_usual_box:
            self.empty_box().warm_up()
        self.questions: list[Message] = []  # for the teacher
        self.asked: dict[str, Doubt] = {}  # by group, all that any result has had
        program = self.build(job.source)
        self.program = replace(program, toolchain=host.with_packages(program.toolchain, job.problem))
        self.toolchain = self.program.toolchain

    @abstractmethod
    def attempt(self, start: Start, request: RunRequest) -> Try:
        """Runs the program once."""

    @property
    def own_files(self) -> dict[str, str]:
        """The student's names for their files, by the names that they were built under."""
        return {name: name for name in self.job.source.files}

    def run_of(self, start: Start, request: RunRequest) -> RunResult | None:
        """The bare facts of one run, for an explanation."""
        return self.attempt(start, request).run

    def build(self, source: Source) -> Program:
        whole = with_included(self.problem, source, self.host.languages)
        return self.host.build(whole, self.problem, self.job.standard)

    def start_of(self, test: Test, *, alone: bool = False) -> Start | TestResult:
        """Or the result, if there is nothing to run. `alone` asks for a program that holds no other test."""
        return Start(self.program, test)

    def may_tell_of_others(self, test: Test, result: TestResult) -> bool:
        """Whether the result could quote another test, unless it is run alone."""
        return False

    def retold(self, test: Test, graded: TestResult, alone: TestResult) -> TestResult:
        """What counts and is shown of a test that was run again by itself."""
        return alone

    def doubts(self, results: Sequence[TestResult]) -> list[Message]:
        """Questions for the teacher that only all the results together raise."""
        return []

    def request(self, start: Start, limits: Limits) -> RunRequest:
        request = start.program.request(limits, start.test.args, writes=bool(self.problem.output_file))
        return _with_room_for_files(request) if self._writes else request

    def ended(self, run: RunResult) -> RunResult:
        """The run, with the exit code that counts."""
        return with_any_exit_code(run, self.language) if self.problem.any_exit_code else run

    def opinion(self, test: Test, output: BinaryIO) -> Check:
        """On what the last run printed, and on the files that it left."""
        printed = self.check(test, output) if test.checks_output else Check("AC")
        return both(printed, self.opinion_on_files(test))

    def opinion_on_files(self, test: Test) -> Check:
        if not test.expected:
            return Check("AC")
        alone = replace(self.problem, root=replace(self.problem.root, members=()))  # answers are not files
        return check_files(test, self.empty_box(), partial(checkers.check, alone, programs=self.checkers))

    def notes(self, verdict: Verdict) -> list[Message]:
        """What was seen in the source that would explain the verdict."""
        notes = [note for note in self.program.notes if verdict in note.verdicts]
        return [note.text for note in notes if not note.file or note.file not in self._provided_files]

    @cached_property
    def _provided_files(self) -> set[str]:
        folders = {each for test in self.problem.tests for each in (test.files, test.expected) if each}
        given = {str(path.relative_to(folder)) for folder in folders for path in folder.rglob("*")}
        return given | {self.problem.input_file, self.problem.output_file}

    def box(self, program: Program, test: Test) -> Box:
        """This thread's, holding the program and the test's files."""
        box = self.empty_box()
        named = {self.problem.input_file: NAMED_INPUT, self.problem.output_file: NAMED_OUTPUT}
        content = self, program.key, test.files, test.expected, test.code_page, named
        if self._writes or not box.holds(content):
            # A file that any test gives or expects is the tests' to decide on, also where one lacks it.
            ready_made = self._provided_files & program.staged.data.keys() | files_in(test.expected).keys()
            own = {name: data for name, data in program.artifact.files.items() if name not in ready_made}
            box.fill(self._home | own | files_in(test.files, test.code_page), content)
            for name, number in named.items():
                if name:
                    box.link_descriptor(name, number)
        return box

    def result(
        self,
        test: Test,
        run: RunResult,
        verdict: Verdict,
        message: Message,
        *,
        output: BinaryIO | None = None,
        check: Check | None = None,
    ) -> TestResult:
        shown = _SHOWN_WHEN_RIGHT if verdict == "AC" else _SHOWN_WHEN_WRONG
        stderr = b"" if verdict == "AC" else run.stderr
        if doubt := check.doubt if check else None:
            self.asked[doubt.group] = doubt
        return TestResult(
            test.name,
            verdict,
            round(run.cpu_s * 1000, 1),
            run.memory_kb,
            message,
            output=excerpt(streams.start_of(output, shown + 1), shown) if output else "",
            stderr=_ends_of(self.program.shown(stderr) if stderr else b""),
            fraction=check.fraction if check else None,
            points=check.points if check else None,
            mismatch=check.mismatch if check else None,
            question=check.question if check else NOTHING,
            group=doubt.group if doubt else "",
        ).saying(message, *self.remarks(run, verdict))

    def exception_meaning(self, stderr: bytes) -> Message:
        from judge.program.diagnosis import OwnCode
        from judge.program.diagnosis.exceptions import meaning_of_exception

        return meaning_of_exception(last_words(stderr), OwnCode(self.program, self.own_files))

    def remarks(self, run: RunResult, verdict: Verdict) -> list[Message]:
        meaning = self.exception_meaning(run.stderr) if verdict == "RE" else NOTHING
        return [meaning, NOTHING if verdict in ("AC", "JE") else broken_rules(run), *self.notes(verdict)]

    def empty_box(self) -> Box:
        role, profile = ("write", WRITE) if self._writes else ("run", RUN)
        return self.host.sandbox.box(role, profile, self.toolchain.reads, self.toolchain.hides)


def both(printed: Check, files: Check) -> Check:
    """A doubt about a file belongs to no group, since other files and the output may be in doubt too."""
    if files.verdict == "AC" or not (printed.verdict == "AC" or printed.question):
        return printed
    return replace(files, doubt=None)


def _with_room_for_files(request: RunRequest) -> RunRequest:
    """One file may just pass the folder's limit, so that the limit is what is reported."""
    return replace(
        request,
        env=request.env | {"TMPDIR": "."},
        file_bytes=max(request.file_bytes, FOLDER_MB * MB + 1),
        folder_bytes=FOLDER_MB * MB,
        folder_files=FOLDER_FILES,
    )


def _ends_of(stderr: bytes) -> str:
    half = _SHOWN_WHEN_WRONG // 2
    if len(stderr) <= 2 * half:
        return excerpt(stderr, 2 * half)
    return f"{excerpt(stderr, half)}\n{excerpt(stderr[-half:], half)}"
