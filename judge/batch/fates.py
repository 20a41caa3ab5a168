"""What becomes of each file, for `--dry-run`."""

from collections.abc import Iterator
from typing import Literal

from judge.course.gradebook.counting import count
from judge.course.gradebook.ruling import Ruling
from judge.course.intake import reasons
from judge.course.standing import Standing
from judge.model import Judged, Judgement, Record
from judge.support.messages import NOTHING, Message

_FULL_MARKS = Judged(Judgement("", "AC", 100, ()))


class Fate(Record, frozen=True):
    """A file has one for each student and problem that it serves."""

    path: str  # an ignored folder stands for all that is in it
    outcome: Literal["graded", "listed", "ignored"]
    student: str = ""
    problem: str = ""
    reason: Message = NOTHING  # why it is listed, or the rule that ignores it


def fates_of(standing: Standing) -> list[Fate]:
    """By path. A file that is graded or listed for one student is not also ignored for another."""
    _, attention = count(
        standing.rulings, lambda each: _FULL_MARKS if each.key else None, (), standing.settings, {}
    )
    fates = [
        Fate(path, "graded", each.student, each.problem)
        for each in standing.competing()
        for path in each.paths
    ]
    fates += [
        Fate(path, "listed", item.student, item.problem, item.reason)
        for item in attention
        for path in item.files or [""]
    ]
    told = {fate.path for fate in fates}
    fates += [fate for ruling in standing.rulings for fate in _ignored(ruling) if fate.path not in told]
    told = {fate.path for fate in fates}
    fates += [
        Fate(file.path, "ignored", attempt.student.id, "", reasons.WITHDRAWN)
        for attempt in standing.classroom.attempts
        for file in attempt.files
        if attempt.last_download == standing.classroom.download
        and not file.is_folder
        and file.path not in told
    ]
    return sorted(dict.fromkeys(fates), key=lambda fate: fate.path)


def _ignored(ruling: Ruling) -> Iterator[Fate]:
    found = ruling.work.found
    settled = [question.path for question in found.questions]
    settled += [path for each in found.submissions if each.problem in ruling.overrides for path in each.paths]
    for path, rule in (found.rules | dict.fromkeys(settled, reasons.SETTLED)).items():
        yield Fate(path, "ignored", ruling.work.student, "", rule)
