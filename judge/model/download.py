"""What passes between the steps of intake: a download's files, and each student's attempts."""

from msgspec import Struct
from msgspec.structs import replace

from judge.model.base import Record
from judge.support.filenames import Flaw, Parts
from judge.support.messages import Message


class Student(Record, frozen=True):
    id: str  # the learning system's id where the download has one, else the folder's or file's name
    name: str = ""


class Brief(Record, frozen=True):
    """All that intake knows of a problem."""

    id: str
    aliases: tuple[str, ...] = ()
    code_kb: int = 1024
    test_files: tuple[str, ...] = ()  # the files that a program reads or writes in place of a stream
    has_include: bool = False
    takes_functions: bool = False
    hand_in: tuple[str, ...] = ()
    entry: str = ""  # the teacher's driver or unit tests
    used: frozenset[str] = frozenset()  # the words of the teacher's code


class File(Record, frozen=True):
    """A file of a download. An archive within the download counts as a folder."""

    path: str  # in the download, as the teacher sees it; it never changes
    parts: Parts  # what is left of the path to explain; in an attempt, the name that the student gave
    data: bytes | None = None  # None if it was not worth reading, or could not be read
    flaw: Flaw | None = None  # why it could not be read
    is_folder: bool = False  # an empty one: the others are known by their files
    is_pasted: bool = False  # a page of HTML that holds what a student typed into a text box
    ignored: Message | None = None  # the rule by which it is not graded, such as that it is a receipt
    size: int = 0
    is_disputed: bool = False  # two students could own it, so it is nobody's
    hash: str = ""  # under which the record keeps its data
    fingerprint: str = ""  # the same whatever its line ends; decisions are tied to this

    def at(self, *parts: str) -> "File":
        return replace(self, parts=parts)

    def inner(self) -> "File":
        return self.at(*self.parts[1:])

    @property
    def is_loose(self) -> bool:
        return len(self.parts) == 1 and not self.is_folder


class Attempt(Struct, omit_defaults=True):
    """What one student handed in at one time.

    Every file of a download goes into some attempt. One that is not to be graded has `ignored` set.
    """

    student: Student  # with an empty id, the files are nobody's
    files: list[File] = []
    late: bool = False
    submitted_at: str = ""
    email: str = ""
    knows_id: bool = True  # so might put it in a file's name, where it is no problem's number
    system: str = ""  # the layout of its download, as in Results
    problem: str = ""  # where it was handed in on the server, for one problem; it is then in no download

    # Given by the record. Downloads are counted from 1.
    id: str = ""  # the same for the same files at the same time
    first_download: int = 0
    last_download: int = 0

    @property
    def is_from_results(self) -> bool:
        """An earlier release's results tell of it, and its files were not kept."""
        return not self.system
