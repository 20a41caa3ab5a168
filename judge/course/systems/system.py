"""What the judge may know of a learning system."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from judge.course.systems.feedback import Feedback, FeedbackFiles
from judge.course.systems.node import Node
from judge.course.systems.sheet import Cells, Sheet
from judge.course.systems.upload import Totals, Upload
from judge.model import Attempt, File, Student
from judge.support.files import MB
from judge.support.messages import NOTHING, Message

MAX_PAGE = 4 * MB  # a receipt, or what was typed into a text box


class System:
    """A system overrides what it has, and is listed in `registry`."""

    name: str  # as in --layout, results.json and upload-NAME.csv
    is_unmistakable = True  # False if people might name their own files as the system does
    gives_ids = True  # False if a student's id is only a folder's name
    has_own_ids = False  # True if a school's class list may know none of the ids
    knows_times = False  # True if it records when work came, so that a missing time is asked for
    takes_times_from_sheet = False  # True if those are in the grade sheet, which may be older than the work
    marks_late = False  # True if its download says what came late
    late_policy: Message = NOTHING  # how to keep it from taking a late penalty a second time
    takes_feedback: Literal["pages", "sources"] | None = None

    def bytes_needed(self, name: str) -> int:
        """The most to read of a file with this name, if it is one of the system's own."""
        return 0

    def read_download(self, folder: Node, sheet: Sheet | None) -> list[Attempt]:
        """The attempts among the folder's children, with their times where the system gives any.

        A child that the system does not explain is left out. `sheet` is this system's, if it is the roster.
        """
        raise NotImplementedError

    def read_sheet(self, header: Cells, body: list[Cells]) -> Sheet | None:
        """The system's grade sheet, if these rows are one. All are as long as the header."""
        return None

    def upload(self, totals: Totals, sheet: Sheet | None) -> Upload:
        """What takes the grades back to the system."""
        return Upload()

    def feedback(
        self, feedback: Sequence[Feedback], sheet: Sheet | None, paths: Sequence[str]
    ) -> FeedbackFiles:
        """What goes into the zip that takes feedback to the students. `paths` are in the download."""
        return FeedbackFiles()

    def clicks_for_grades(self, file: str) -> list[Message]:
        """How the sheet is uploaded. That comes first, since feedback may touch the record of a grade."""
        return []

    def clicks_for_feedback(self, file: str) -> list[Message]:
        return []


def ignored(files: Iterable[File], rule: Message) -> Attempt:
    """Files that are the system's, and no student's work."""
    return Attempt(Student(""), [replace(file, ignored=rule) for file in files])


def pasted(files: Iterable[File]) -> list[File]:
    return [replace(file, is_pasted=True) for file in files]
