"""The learning systems. Each has one module, with all that is known of it; `system` says what that may be."""

from judge.course.systems.feedback import Feedback, FeedbackFiles, ProgramFeedback
from judge.course.systems.node import Node
from judge.course.systems.registry import SYSTEMS, bytes_needed, recognise_sheet
from judge.course.systems.sheet import TITLE_ROWS, Enrolled, Sheet, full_name, plain_id
from judge.course.systems.system import System
from judge.course.systems.upload import Totals, Upload, Verbatim

__all__ = [
    "SYSTEMS",
    "TITLE_ROWS",
    "Enrolled",
    "Feedback",
    "FeedbackFiles",
    "Node",
    "ProgramFeedback",
    "Sheet",
    "System",
    "Totals",
    "Upload",
    "Verbatim",
    "bytes_needed",
    "full_name",
    "plain_id",
    "recognise_sheet",
]
