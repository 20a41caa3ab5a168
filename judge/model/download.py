"""What passes between the steps of intake: a download's files, and each student's attempts."""

from msgspec import Struct
from msgspec.structs import replace

from judge.model.base import Record
from judge.model.classroom import Student
from judge.support.filenames import Flaw, Parts
from judge.support.messages import Message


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

    def at(self, *parts: str) -> "File":
        return replace(self, parts=parts)

    def inner(self) -> "File":
        return self.at(*self.parts[1:])

    @property
    def is_loose(self) -> bool:
        return len(self.parts) == 1 and not self.is_folder


class Attempt(Struct):
    """What one student handed in at one time.

    Every file of a download goes into some attempt. One that is not to be graded has `ignored` set.
    """

    student: Student  # with an empty id, the files are nobody's
    files: list[File] = []
    late: bool = False
    submitted_at: str = ""
    email: str = ""
    knows_id: bool = True  # so might put it in a file's name, where it is no problem's number
