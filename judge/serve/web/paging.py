"""Searching a long list of people, and showing a long list a page at a time."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from judge.model import Student
from judge.serve.accounts import Person
from judge.serve.web.visit import Visit
from judge.support.filenames import squash

_Row = TypeVar("_Row")
_Named = TypeVar("_Named", Student, Person)


class Paged(Generic[_Row]):
    """The rows of the page that the visit asks for."""

    def __init__(self, visit: Visit, rows: Sequence[_Row], step: int = 100) -> None:
        self.start, self.step, self.total = visit.whole_number("start", 10**6), step, len(rows)
        end = self.start + step
        self.rows = list(rows[self.start : end])
        self.next = end if end < self.total else 0  # where the next page starts, if there is one


def searched(visit: Visit, people: Iterable[_Named]) -> list[_Named]:
    wanted = squash(visit.value("find"))
    return [each for each in people if not wanted or wanted in squash(each.id + each.name)]
