"""One assignment on the server: its record, and each student's standing, worked out when it is needed."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from judge.batch.assignment import amended, remembered, with_weights
from judge.batch.opening import briefs_in, classroom_of, follow_overrides, last_grading, roster_of
from judge.course.assignment import ASSIGNMENT, as_paths, write_assignment
from judge.course.decisions.deciding import tied
from judge.course.decisions.overrides import checked_rubrics
from judge.course.folder import OutputFolder, overrides_files
from judge.course.gradebook import grades
from judge.course.gradebook.grades import Row
from judge.course.intake.owners import Roster
from judge.course.record import RECORD, Grading
from judge.course.standing import Standing
from judge.model import Assignment, Attempt, Decision, Results, Submission
from judge.model.assignment import GRADED_BY
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.text import assuming

T = TypeVar("T")


class Served:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.resolve().name
        self._folder = OutputFolder(path)
        if not (path / RECORD).exists():
            with OutputFolder(path) as folder:
                last_grading(folder, is_needed=False)
                folder.commit()
        self.record = self._folder.record
        self.first_served = self.record.lasting_fact("first served", datetime, lambda: datetime.now(UTC))
        self.on_change: Callable[[], None] = lambda: None  # any student's standing may be another
        self.on_decision: Callable[[str], None] = lambda student: None
        self.settings = Assignment()
        self.roster = Roster()
        self.warnings: list[Message] = []  # about the teacher's files
        self._remembered: dict[str, dict[object, Any]] = {}  # by student
        self._read: object = None  # the times of the teacher's files; None before they have been read
        self._watched: list[Path] = []
        self._data_version, self._contents = self.record.data_version(), self.record.contents()
        self.load()

    # Keeping up with the disk

    def load(self) -> None:
        """A fault in one of the teacher's files leaves all as it was before that edit."""
        self.warnings = []
        self.grading = self.record.fact("grading", Grading) or Grading(Assignment(), self.name, "", "", ())
        self.problems = {each.summary.id: each.summary for each in self.grading.problems}
        self.tests = {name: {test.name: test for test in each.tests} for name, each in self.problems.items()}
        self.versions = {each.summary.id: each.version for each in self.grading.problems}
        self.classroom = classroom_of(self.record, briefs_in(self.grading, self.path))
        self.released = self.record.fact("released", str) or ""
        if self._read is None:
            self.settings = self.record.fact("settings", Assignment) or self.grading.settings
            self.roster = self.record.fact("roster", Roster) or Roster()
        try:
            self._follow_files()
        except InputError as error:
            self.warnings.append(error.message)
        own = [*overrides_files(self.settings, self.path), *as_paths(self.settings.roster, self.path)]
        self._watched = [self.path / ASSIGNMENT, *own]
        self._read = self._file_times()
        self.reckon()

    def refresh(self) -> None:
        """The teacher may have edited a file, or run a command beside the server."""
        has_changed = self._read != self._file_times()
        if (version := self.record.data_version()) != self._data_version:
            self._data_version, contents = version, self.record.contents()
            has_changed |= contents != self._contents or self.grading.problems != self._problems_kept()
            self._contents = contents
        if has_changed:
            self.load()

    def commit(self) -> None:
        if self.record.is_writing:
            contents = self.record.contents()
            self.record.commit()
            if self.record.data_version() == self._data_version:
                self._contents = contents

    def roll_back(self) -> None:
        if self.record.roll_back():
            self._read = ()  # what is in memory may hold the lost change

    def wanted(self) -> Assignment:
        """As the file has it. What needs a new run is in force only once the teacher has seen its effect."""
        is_lost = self.settings.problems and not (self.path / ASSIGNMENT).exists()
        wanted = self.settings if is_lost else remembered(self.path, self.grading)
        if self.grading.settings.problems and not wanted.problems:  # as when it is only half saved
            raise InputError("{}: names no problems", self.path / ASSIGNMENT)
        return amended(wanted, {}, self.path)

    def amend(self, **given: object) -> None:
        write_assignment(amended(self.wanted(), given, self.path), self.path)
        self.load()

    def _follow_files(self) -> None:
        in_force = {key: getattr(self.grading.settings, key) for key in GRADED_BY}
        settings = replace(self.wanted(), **in_force)
        if self.problems:
            settings = with_weights(settings, (), list(self.problems), self.path)
            checked_rubrics(settings, list(self.problems), self.path / ASSIGNMENT)
        self.settings = settings
        self.record.keep_fact("settings", settings)
        with assuming(settings.encoding):
            self.roster = roster_of(settings, self.grading, self._folder)
            if self.problems:
                warn = self.warnings.append
                follow_overrides(self.classroom, settings, self.roster, self.path, warn, is_strict=False)

    def _problems_kept(self) -> object:
        return (self.record.fact("grading", Grading) or self.grading).problems

    def _file_times(self) -> object:
        return list(map(file_time, self._watched))

    # Standing

    @property
    def title(self) -> str:
        return self.settings.title or self.grading.title

    def reckon(self) -> None:
        """Starts every student's standing afresh."""
        self.standing = Standing(self.classroom, self.settings, self.roster)
        self.students = {each.id: each for each in self.standing.students}
        self._remembered.clear()
        self.on_change()

    def forget(self, student: str) -> None:
        self.standing.forget(student)
        self._remembered.pop(student, None)

    def student_for(self, account: str) -> str:
        """The id under which their work is kept, which a download may have given. Empty for a stranger."""
        fits = [account] if account in self.students else self.standing.people.directory.by_id(account)
        return fits[0] if len(fits) == 1 and fits[0] in self.students else ""

    def results_of(self, student: str, only: Submission | None = None) -> Results:
        """With one student in them; given `only`, as if that were their one attempt."""
        with assuming(self.settings.encoding):
            return self.standing.results_of(self.students[student], self.grading, only)

    def remembered(self, student: str, work_out: Callable[["Served", str], T]) -> T:
        """Until the student's standing may have changed."""
        if work_out not in self._remembered.get(student, ()):
            value = work_out(self, student)
            self._remembered.setdefault(student, {})[work_out] = value
        kept: T = self._remembered[student][work_out]
        return kept

    def row(self, student: str) -> Row:
        """Its submissions have neither tests nor sources."""
        return self.remembered(student, Served._row)

    def _row(self, student: str) -> Row:
        results = self.results_of(student)
        if self.standing.learns_from(results):
            self._remembered.clear()
        light = (
            replace(each, tests=(), sources={}, compiler_output="", other_attempts=())
            for each in results.submissions
        )
        return grades.rows(replace(results, submissions=tuple(light)))[0]

    def submissions_of(self, student: str) -> Iterator[Submission]:
        """The latest first."""
        return iter(self.standing.ruling(student).work.found.submissions)

    # Changes

    def hand_in(self, attempt: Attempt) -> None:
        """Once it is in the record."""
        self.classroom.add(attempt)
        self.forget(attempt.student.id)

    def decide(self, decision: Decision) -> None:
        """About the work as it is now."""
        self.classroom.decide(tied(decision, self.classroom, to_the_present=True))
        self._follow(decision)

    def undo(self, decision: Decision, author: str) -> None:
        self.classroom.undo(decision, author)
        self._follow(decision)

    def _follow(self, decision: Decision) -> None:
        if decision.kind == "remark":
            for student in {
                each.student for each in self.classroom.decisions if each.group == decision.group
            }:
                self.forget(student)
            self.forget("")
        elif not decision.student or decision.kind in ("withdraw", "file", "encoding", "drop"):
            self.reckon()
        else:
            self.forget(decision.student)
            self.on_decision(decision.student)


def file_time(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
