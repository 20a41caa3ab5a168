"""All that one server holds: a course or one assignment, its accounts, and the queue."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from judge.course.assignment import as_path
from judge.course.course import COURSE, Course, assignments_in, read_course
from judge.course.intake.owners import Roster, enrol, read_roster
from judge.course.systems import Enrolled
from judge.model import Decision, Student
from judge.serve.accounts import TEACHER, Accounts, Person
from judge.serve.desk import Desk
from judge.serve.judging.bench import Bench
from judge.serve.judging.machines import Machines
from judge.serve.judging.queue import Queue
from judge.serve.pace import Pace
from judge.serve.served import Served, file_time
from judge.support.errors import InputError, JudgeError
from judge.support.messages import Message

_DROPPED = "dropped from the course"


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
        self._locks: dict[str, ExitStack] = {}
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

    def all_warnings(self) -> list[Message]:
        return [*self.warnings, *(each for served in self.assignments.values() for each in served.warnings)]

    def refresh(self, only: str = "") -> None:
        """Takes in what the teacher has changed on disk: of one assignment, or of all."""
        if self.course:
            self._follow_course(self.course)
        for served in [self.assignments[only]] if only in self.assignments else self.assignments.values():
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

    def excuse_if_dropped(self, person: Person, author: str) -> None:
        for served in self.assignments.values():
            if person.role == "student" and (student := served.student_for(person.id)):
                own = served.classroom.decisions_of(student)
                made = [each for each in own if (each.kind, each.reason) == ("excuse", _DROPPED)]
                for each in () if person.is_dropped else made:
                    served.undo(each, author)
                if person.is_dropped and not made:
                    served.decide(Decision(student, "", "excuse", "yes", _DROPPED, author))

    def commit(self) -> None:
        for served in self.assignments.values():
            served.commit()
        self.accounts.commit()

    def close(self) -> None:
        for name in list(self.assignments):
            self._remove(name)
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
        for name in self.assignments.keys() - {folder.resolve().name for folder in folders}:
            self._remove(name)
        for folder in folders:
            try:
                if served := self.assignments.get(folder.resolve().name):
                    if self._roster != before:
                        served.load()
                else:
                    self._add(folder)
            except JudgeError as error:
                self.warnings.append(error.message)
        self.share_late_joiners()
        for person in (each for each in self.accounts.people() if each.is_dropped):
            self.excuse_if_dropped(person, TEACHER.author)

    def _remove(self, name: str) -> None:
        if bench := self.benches.pop(name, None):
            bench.stop()
        self.assignments.pop(name).record.close()
        self._locks.pop(name).close()

    def _add(self, folder: Path) -> None:
        with ExitStack() as stack:
            if self.queue and folder != self.root:
                stack.enter_context(only_server_of(folder))
            served = Served(folder)
            self._locks[served.name] = stack.pop_all()
        self.assignments[served.name] = served
        if self.queue:
            self.benches[served.name] = Bench(served, self.desk, self.queue)
            if self._is_judging:
                self.benches[served.name].start()


@contextmanager
def only_server_of(folder: Path) -> Iterator[None]:
    (folder / ".judge").mkdir(0o700, parents=True, exist_ok=True)
    lock = FileLock(folder / ".judge" / "server-lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError("{}: is being served already", folder) from None
    try:
        yield
    finally:
        lock.release()
