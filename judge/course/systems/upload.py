"""Totals on their way back to a system, and the column that they go into."""

import re
from collections.abc import Sequence
from fractions import Fraction

from judge.course.systems.sheet import Column, Sheet
from judge.model import Record
from judge.support.messages import NOTHING, Message, joined
from judge.support.text import printable


class Totals(Record, frozen=True):
    title: str  # the assignment's
    column: str  # what --column names, if anything
    scores: dict[str, Fraction]  # by student id: exact, and out of 100. A blank total is left out.
    names: dict[str, str]
    summaries: dict[str, str] = {}  # a few lines for each student, where the system takes feedback
    is_title_given: bool = True  # by the teacher, as an option or as the download's name

    @property
    def heading(self) -> str:
        return self.column or self.title

    def scaled(self, student: str, points: Fraction) -> Fraction:
        return self.scores[student] * points / 100


class Verbatim(str):
    """A cell that the system reads back, so that nothing may be put in front of it."""


class Upload(Record, frozen=True):
    table: Sequence[Sequence[str | Fraction]] = ()  # empty where no sheet can be made; not yet rounded
    advice: Message = NOTHING
    has_bom: bool = True


def named_columns(sheet: Sheet, totals: Totals) -> list[Column]:
    """Those with the wanted title, or the sheet's only assignment. Only if there is one is it filled."""

    def plain(title: str) -> str:
        return re.sub(r"[\s_-]+", "", title).casefold()

    if len(sheet.columns) == 1 and not totals.column:
        return sheet.columns
    if not (totals.column or totals.is_title_given):
        return []
    wanted = totals.heading.strip()
    exact = [each for each in sheet.columns if wanted in (each.title, sheet.header[each.index].strip())]
    return exact or [each for each in sheet.columns if plain(each.title) == plain(wanted)]


def choices(sheet: Sheet, columns: Sequence[Column]) -> Message:
    """What --column could say. Assignments that share a title are told apart by their whole headings."""
    if not columns:
        return Message("The roster has no assignment; download it again once there is one.")
    is_shared = len({column.title for column in columns}) < len(columns)
    titles = [sheet.header[column.index].strip() if is_shared else column.title for column in columns]
    return Message("Name the column to fill with --column: {}.", printable(", ".join(map(repr, titles))))


def filled(column: Column, lacking: int, *more: Message) -> Message:
    """The advice for a sheet that fills a column, which the teacher must be able to check."""
    said = Message(
        "The upload sheet fills the column '{}', out of {} points.",
        printable(column.title),
        float(column.points),
    )
    return joined([said, unmatched(lacking), *more], " ")


def unmatched(count: int) -> Message:
    if not count:
        return NOTHING
    return Message(
        "The upload sheet lacks {} of the totals, for want of a matching id; enter them by hand.", count
    )
