"""A deadline, and how many days after it something was handed in."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from judge.model import Assignment
from judge.support.errors import InputError
from judge.support.text import printable

# Unless the month is named, the year must come first: 3/5/2027 is a day in March or one in May.
_DEADLINE = re.compile(
    r"(?P<year>[12]\d{3}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?!\d)日?"
    r"(?:[T, ]*(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)? ?(?P<half>[AP]M\b)?)? *(?P<zone>\S*)",
    re.I,
)
_NAMED_DATE = re.compile(
    r"(?:(?P<weekday>[a-z]{3,9})\.?,? )?"
    r"(?:(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ -])?(?P<month>[a-z]{3,9})\.?[ -]"
    r"(?(day)|(?P<later_day>\d\d?)(?:st|nd|rd|th)?,? )(?P<year>[12]\d{3})(?!\d)",
    re.I,
)
_OFFSET = re.compile(r"(?:UTC|GMT)?(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?", re.I)


class Deadline(NamedTuple):
    minute: datetime  # the last that is on time, as the zone's clocks show it
    zone: tzinfo

    def __str__(self) -> str:
        return f"{self.minute:%Y-%m-%d %H:%M} {self.zone}"

    @property
    def moment(self) -> datetime:
        return self.minute.replace(tzinfo=self.zone)

    @property
    def end(self) -> datetime:
        """The first moment that is late."""
        return self._end(0)

    def is_before(self, other: "Deadline") -> bool:
        return self.moment.timestamp() < other.moment.timestamp()

    def days_late(self, handed_in: datetime, grace: timedelta = timedelta()) -> int:
        """Each day begun counts. A day ends at the deadline's time by the clock, so it may have 25 hours."""
        days = max(0, (handed_in.date() - self.minute.date() - grace).days - 2)
        while handed_in >= self._end(days) + grace:
            days += 1
        return days

    def _end(self, days: int) -> datetime:
        """A time that the clocks show twice, or skip, is read in the student's favour."""
        shown = self.minute + timedelta(days)
        readings = (shown.replace(tzinfo=self.zone, fold=fold).astimezone(UTC) for fold in (0, 1))
        return max(readings) + timedelta(minutes=1)


def read_deadline(
    text: str, where: str = "due", zone: tzinfo | None = None, *, is_start: bool = False
) -> Deadline:
    """Unless the text names a zone, it is in `zone`, or else in local time. A date means its end or start."""
    if found := _DEADLINE.fullmatch(_year_first(" ".join(unicodedata.normalize("NFKC", text).split()))):
        hour, minute = int(found["hour"] or (0 if is_start else 24)), int(found["minute"] or 0)
        if found["half"] and hour <= 12:
            hour = hour % 12 + (12 if found["half"].upper() == "PM" else 0)
        clock = (23, 59) if (hour, minute) == (24, 0) else (hour, minute)
        with suppress(ValueError):
            last = datetime(int(found["year"]), int(found["month"]), int(found["day"]), *clock)
            return Deadline(last, _zone(found["zone"], where) if found["zone"] else zone or _local_zone(last))
    raise InputError(
        "{}: '{}' is not a deadline such as 2027-03-02 23:59 or 2 Mar 2027 23:59", where, printable(text)
    )


def class_deadline(settings: Assignment) -> Deadline | None:
    """When the work is due, or else when it closes."""
    return read_deadline(text) if (text := settings.due or settings.closes) else None


def _year_first(text: str) -> str:
    """With a date such as 5 Mar 2027 or Friday, March 5, 2027 written as 2027-03-05."""
    if found := _NAMED_DATE.match(text):
        for month in "%b", "%B":  # in English, since the judge sets no locale
            with suppress(ValueError):
                written = f"{found['year']} {found['month']} {found['day'] or found['later_day']}"
                day = datetime.strptime(written, f"%Y {month} %d")
                if f"{day:%A}".lower().startswith((found["weekday"] or "").lower()):
                    return f"{day:%Y-%m-%d}{text[found.end() :]}"
    return text


def read_moment(text: str, zone: tzinfo) -> datetime | None:
    """A time of submission in ISO 8601, which is in `zone` unless it names its own."""
    try:
        moment = datetime.fromisoformat(re.sub(r" (?=Z$|[-+][\d:]+$)", "", text.replace(" UTC", "Z")))
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    except (ValueError, OverflowError):
        return None


def _zone(name: str, where: str) -> tzinfo:
    """An abbreviation will not do: CST is in China and in Chicago."""
    from zoneinfo import ZoneInfo

    if name.upper() in ("Z", "UTC", "GMT"):
        return UTC
    with suppress(ValueError, LookupError, OSError):
        if offset := _OFFSET.fullmatch(name):
            span = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
            return timezone(-span if offset["sign"] == "-" else span)
        if "/" in name:
            return ZoneInfo(name)
    raise InputError("{}: '{}' is not a time zone such as Europe/Berlin or +08:00", where, printable(name))


def _local_zone(at: datetime) -> tzinfo:
    """By its name where it has one, since only that knows when the clocks change."""
    from zoneinfo import ZoneInfo

    from babel.localtime import get_localzone

    offset = at.astimezone().utcoffset() or timedelta()
    with suppress(ValueError, LookupError, OSError):
        name = str(get_localzone())
        if "/" in name and not name.startswith("Etc/") and ZoneInfo(name).utcoffset(at) == offset:
            return ZoneInfo(name)
    return timezone(offset)
