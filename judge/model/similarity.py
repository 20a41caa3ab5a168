"""What comparing a class's programs found. It is for the teacher alone, and changes no grade."""

from judge.model.base import Record
from judge.support.messages import Message


class Author(Record, frozen=True, order=True):
    name: str  # a student's id, or the path of a source from outside the class
    outside: bool = False


class Lines(Record, frozen=True):
    file: str
    first: int  # counted from 1
    last: int
    skipped: tuple[int, ...] = ()  # those in between that are no evidence

    @property
    def matching(self) -> set[int]:
        return set(range(self.first, self.last + 1)).difference(self.skipped)


class SimilarPair(Record, frozen=True):
    a: Author
    b: Author
    score: float  # from 0 to 1
    flagged: bool  # one that is not is the example of a group, or among the next closest
    reasons: tuple[Message, ...]  # the most telling first
    matches: tuple[tuple[Lines, Lines], ...]  # in the order of a's files
    a_sources: dict[str, str]  # text by file name
    b_sources: dict[str, str]


class SimilarGroup(Record, frozen=True):
    members: tuple[Author, ...]
    pairs: tuple[int, ...]  # places in Similarity.pairs: its closest, or else one example

    @property
    def size(self) -> int:
        return sum(not member.outside for member in self.members)


class Similarity(Record, frozen=True):
    problem: str  # empty where there is none
    compared: int  # students
    pairs: tuple[SimilarPair, ...] = ()  # highest score first; of a group, only the closest
    groups: tuple[SimilarGroup, ...] = ()
    too_short: tuple[str, ...] = ()  # students
    next_closest: tuple[SimilarPair, ...] = ()  # not flagged, and there to compare with
