"""A problem's programs in the order of marking, alike ones together, and who is marking which."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from judge.course.gradebook.grades import Cell
from judge.model import Record
from judge.pages.reveal import failed, kind_of_crash
from judge.serve.marking.changes import marker_of
from judge.serve.served import Served
from judge.support.cache import digest
from judge.support.messages import NOTHING, Message

LEASE = timedelta(minutes=20)  # from a marker's last step


class Likeness(NamedTuple):
    verdict: str
    failed: tuple[str, ...]  # tests
    crash: Message  # its kind, which is the same on whatever line it stands
    source: str  # where no test tells the programs apart: the same for sources that are alike


class Piece(NamedTuple):
    """One student's program."""

    student: str
    cell: Cell
    source: str


class Lease(Record, frozen=True):
    problem: str
    student: str
    author: str
    until: datetime


def _failures(served: Served, student: str) -> dict[str, tuple[tuple[str, ...], Message]]:
    """By problem: the tests that failed, and the kind of the first crash."""
    return {
        each.problem: (
            tuple(test.name for test in each.tests if failed(test) and each.verdict != "CE"),
            next((kind_of_crash(test, each) for test in each.tests if test.verdict == "RE"), NOTHING),
        )
        for each in served.results_of(student).submissions
    }


def work_out(served: Served, student: str) -> None:
    """All that a pile needs of one student, which is then remembered."""
    served.row(student)
    served.remembered(student, _failures)


class Pile:
    def __init__(self, served: Served, problem: str) -> None:
        self.served, self.problem = served, problem
        column, similar = list(served.problems).index(problem), self._similar()
        groups = defaultdict(list)
        for student in served.students:
            row = served.row(student)
            if (graded := row.cells[column].submission) and not row.is_excused:
                source = similar.get(student, graded.digest)
                tests, crash = served.remembered(student, _failures)[problem]
                likeness = Likeness(graded.verdict, tests, crash, source if graded.verdict == "AC" else "")
                groups[likeness].append(Piece(student, row.cells[column], source))
        self.groups = {
            likeness: sorted(pieces, key=lambda each: (each.source, each.student))
            for likeness, pieces in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))
        }
        self.pieces = [piece for pieces in self.groups.values() for piece in pieces]
        self._places = {piece.student: place for place, piece in enumerate(self.pieces)}
        self.unmarked = sum(piece.cell.state == "unmarked" for piece in self.pieces)

    def group_of(self, student: str) -> tuple[Likeness, list[Piece]] | None:
        return next((g for g in self.groups.items() if any(each.student == student for each in g[1])), None)

    def before(self, student: str) -> list[Piece]:
        """None, if the student has no program here."""
        return self.pieces[: self._places.get(student, 0)]

    def after(self, student: str) -> list[Piece]:
        return self.pieces[self._places.get(student, -1) + 1 :]

    def _similar(self) -> dict[str, str]:
        found = (
            group
            for each in self.served.grading.similar
            if each.problem == self.problem
            for group in each.groups
        )
        return {m.name: f"{n:06}" for n, group in enumerate(found) for m in group.members if not m.outside}


class Leases:
    """Each marker holds the one program that they last opened. The record keeps this over a restart."""

    def __init__(self, served: Served, session: str, at: datetime) -> None:
        self._record, self._marker, self._at = served.record, marker_of(session), at
        kept = served.record.fact("leases", dict[str, Lease]) or {}
        self._held = {marker: lease for marker, lease in kept.items() if lease.until > at}

    def end_earlier_ones_of(self, author: str) -> None:
        """An assistant who has signed in again is not kept from their own work."""
        self._held = {m: each for m, each in self._held.items() if m == self._marker or each.author != author}

    def of_others(self, problem: str) -> dict[str, str]:
        """Their authors, by student."""
        others = (lease for marker, lease in self._held.items() if marker != self._marker)
        return {each.student: each.author for each in others if each.problem == problem}

    def own(self, problem: str) -> str:
        lease = self._held.get(self._marker)
        return lease.student if lease and lease.problem == problem else ""

    def take(self, problem: str, student: str, author: str) -> None:
        """Unless another has it."""
        is_fresh = self.own(problem) == student and self._held[self._marker].until > self._at + LEASE * 0.9
        if not (is_fresh or student in self.of_others(problem)):
            self._held[self._marker] = Lease(problem, student, author, self._at + LEASE)
            self._record.keep_fact("leases", self._held)


def handle_of(served: Served, student: str) -> str:
    """Stands for a student in the marking pages' addresses, and where names are hidden."""
    return _handle(served.name, student)


@cache
def _handle(assignment: str, student: str) -> str:
    return digest("handle", assignment, student)[:10]


def hides_names(served: Served) -> bool:
    return bool(served.record.fact("names hidden", bool))
