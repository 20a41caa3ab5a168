"""All that one server holds: a course or one assignment, its accounts, and the queue."""

import secrets
from pathlib import Path

from judge.course.assignment import as_path
from judge.course.course import COURSE, Course, assignments_in, read_course
from judge.course.intake.owners import Roster, enrol, read_roster
from judge.course.systems import Enrolled
from judge.model import Student
from judge.serve.accounts import Accounts
from judge.serve.desk import Desk
from judge.serve.judging.bench import Bench
from judge.serve.judging.machines import Machines
from judge.serve.judging.queue import Queue
from judge.serve.pace import Pace
from judge.serve.served import Served, file_time
from judge.support.errors import InputError, JudgeError
from judge.support.messages import Message


class Site:
    def __init__(self, root: Path, machines: Machines | None = None) -> None:
        """Without machines, as for `judge accounts`, nothing is judged."""
        self.root = root
        self.course: Course | None = read_course(root)
        self.assignments: dict[str, Served] = {}
        self.benches: dict[str, Bench] = {}
        self.warnings: list[Message] = []
        self.pace = Pace()
        self._is_judging = False
        self.teacher_key = secrets.token_urlsafe(24)
        self.desk = Desk(self.commit, self._roll_back)
        self.queue = Queue(self.desk, machines) if machines else None
        self._roster: Roster | None = None
        self._read: object = None
        self._enrolled: list[object] = []
        self.accounts = Accounts(root)
        if not self.course:
            self._add(root)
        self.refresh()

    @property
    def title(self) -> str:
        if self.course:
            return self.course.title or self.root.resolve().name
        return next(iter(self.assignments.values())).title

    def refresh(self) -> None:
        """Takes in what the teacher has changed on disk."""
        if self.course:
            self._follow_course(self.course)
        for served in self.assignments.values():
            served.refresh()
        if self._enrolled != (now := [self._roster, *(each.standing for each in self.assignments.values())]):
            self._enrolled = list(now)
            self.accounts.enrol(self.students())

    def start_judging(self) -> None:
        self._is_judging = True
        for bench in self.benches.values():
            bench.start()

    def students(self) -> list[Student]:
        """Under their rosters' ids, or else as the downloads have them."""
        found = {each.id: each for each in enrol([], "", self._roster or Roster()).students}
        for served in self.assignments.values():
            own = enrol([], "", served.roster).students or served.standing.students
            found = {each.id: each for each in own} | found
        return [each for each in found.values() if each.id]

    def share_late_joiners(self) -> None:
        """Each record keeps them, so that its sheets have them wherever the folder goes."""
        joiners = tuple(Enrolled(each.id, each.name) for each in self.accounts.late_joiners())
        for served in self.assignments.values():
            if joiners and joiners != served.record.fact("joined", tuple[Enrolled, ...]):
                served.record.keep_fact("joined", joiners)
                served.load()

    def commit(self) -> None:
        for served in self.assignments.values():
            served.commit()
        self.accounts.commit()

    def close(self) -> None:
        for served in self.assignments.values():
            served.record.close()
        self.accounts.close()

    def _roll_back(self) -> None:
        for served in self.assignments.values():
            served.roll_back()
        if self.accounts.roll_back():
            self._enrolled = []

    def _follow_course(self, course: Course) -> None:
        folders = assignments_in(self.root)
        times = [file_time(path) for path in (self.root / COURSE, as_path(course.roster, self.root))]
        if self._read == (now := (folders, times)):
            return
        self._read, self.warnings, before = now, [], self._roster
        try:
            self.course = course = read_course(self.root) or course
            self._roster = read_roster(as_path(course.roster, self.root)) if course.roster else None
        except InputError as error:
            self.warnings.append(error.message)
        for folder in folders:
            try:
                if served := self.assignments.get(folder.name):
                    if self._roster != before:
                        served.load()
                else:
                    self._add(folder)
            except JudgeError as error:
                self.warnings.append(error.message)
        self.share_late_joiners()

    def _add(self, folder: Path) -> None:
        served = Served(folder)
        self.assignments[served.name] = served
        if self.queue:
            self.benches[served.name] = Bench(served, self.desk, self.queue)
            if self._is_judging:
                self.benches[served.name].start()
