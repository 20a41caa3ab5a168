"""How late each submission is, and which of a student's submissions therefore compete."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from judge.course.deadlines import Deadline, read_deadline, read_moment
from judge.model import Assignment, Attempt, Override, Submission

_deadline = cache(read_deadline)
_moment = attrgetter("moment")


class Entry(NamedTuple):
    """A submission that may be the one that counts."""

    submission: Submission
    due: str  # the student's own deadline
    days_late: int | None  # None where it cannot be told
    is_closed: bool
    is_doubtful: bool  # it cannot be told how late it is, and that could cost something


class Lateness:
    """Of one student's work on one problem."""

    def __init__(
        self, settings: Assignment, knows_times: bool, overrides: Mapping[str, Override], problem: str
    ) -> None:
        """`overrides` are by problem. `knows_times` says that the learning system records when work came."""
        self._settings, self._knows_times = settings, knows_times
        rows = [overrides[key] for key in (problem, "") if key in overrides]
        self._class_due = _deadline(settings.due) if settings.due else None
        self._class_closes = _deadline(settings.closing) if settings.closing else None
        extension = max((_deadline(row.due) for row in rows if row.due), key=_moment, default=None)
        self.due = max(
            filter(None, [extension, self._class_due or (extension and self._class_closes)]),
            key=_moment,
            default=None,
        )
        self.closes = self._moved_closing(extension)
        self._days_row = next((row for row in rows if row.days_late is not None), None)
        self._has_own_extension = bool(problem in overrides and overrides[problem].due)

    def _moved_closing(self, extension: Deadline | None) -> Deadline | None:
        closes, due = self._class_closes, self._class_due or self._class_closes
        if not (closes and due and extension):
            return closes
        later = extension.moment.astimezone(due.zone).replace(tzinfo=None) - due.minute
        return closes._replace(minute=closes.minute + max(later, timedelta()))

    def competing(self, submissions: Sequence[Submission], last_attempt: int) -> Iterator[Entry]:
        """They come latest first. Under `last`, those compete from the last that met the class's deadline on.

        So an extension changes no competitor, and cannot lower a grade.
        """
        deadline = self._class_due or self._class_closes or self.due
        has_times = any(each.late or each.submitted_at for each in submissions)
        for index, submission in enumerate(submissions):
            is_latest = index == 0 and self._is_covered(submission, last_attempt)
            yield self.entry(submission, is_latest)
            days = self._days(submission, deadline)
            is_in_time = days == 0 if days is not None else not has_times
            is_called_late = is_latest and deadline and submission.submitted_at and self._given_days
            if self._settings.counts == "last" and is_in_time and not is_called_late:
                return

    def entry(self, submission: Submission, is_latest: bool) -> Entry:
        """The teacher's days are exact for the latest work that their row covers, and cap the rest."""
        days, given = self._days(submission, self.due), self._given_days
        is_closed = bool(self.closes and self._days(submission, self.closes))
        if given is not None and (days is None or is_latest or given < days):
            days = given
            # Days do not tell the hour, so it is taken to have come as early as they allow.
            due = self.due or self.closes
            first = due.moment + timedelta(days - 1, minutes=1) if due else None
            is_closed = bool(days and first and self.closes and self.closes.days_late(first))
        return Entry(
            submission,
            str(self.due or ""),
            days,
            is_closed,
            bool(submission.attempt) and self.is_doubtful(submission),
        )

    def is_doubtful(self, work: Submission | Attempt) -> bool:
        costs = [self.due] * bool(self._settings.late_penalty) + [self.closes] * bool(self.closes)
        return self._given_days is None and any(self._days(work, deadline) is None for deadline in costs)

    @property
    def _given_days(self) -> int | None:
        return self._days_row.days_late if self._days_row else None

    def _is_covered(self, latest: Submission, last_attempt: int) -> bool:
        """Days for all problems do not cover one from an earlier attempt, or with its own extension."""
        if self._days_row and self._days_row.problem:
            return True
        return not self._has_own_extension and (
            not self._class_due or latest.earlier_attempts >= last_attempt
        )

    def _days(self, work: Submission | Attempt, deadline: Deadline | None) -> int | None:
        """By the download alone. None where it cannot be told."""
        if deadline and (moment := read_moment(work.submitted_at, (self._class_due or deadline).zone)):
            return deadline.days_late(moment, timedelta(minutes=self._settings.grace))
        return None if work.late or (deadline and self._knows_times) else 0
