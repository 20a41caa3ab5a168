"""A date and time as a site writes it, in whichever language."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time
from functools import cache
from typing import NamedTuple

_CLOCK = re.compile(r"(?<![\d.])(\d\d?) ?[:.h时時시] ?(\d\d)(?![\d.]\d)(?::(\d\d))?")
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_UNIT = re.compile(r"(?<=\d) ?[年月日년월일](?![曜요])")  # which are also short for weekdays
_WORD = re.compile(r"[^\W\d]+")
_LIKELY = ("en", "zh", "zh_Hant", "es", "fr", "de", "pt")  # tried first, as each takes a while to load
_AT = ("t", "à")  # between the date and the time, in ISO 8601 and in French
_LETTER = r"[^\W\d\u2e80-\ud7ff]"  # of a script that puts spaces between words

Names = list[tuple[str, int]]  # the longest first


class _Language(NamedTuple):
    months: Names
    weekdays: Names
    halves: Names  # of the day, each with the hour at which it starts
    fillers: set[str]  # the other words of its dates, such as "de"


def read_date(text: str) -> datetime | None:
    """None unless it is certain. Languages share names of months, so the weekday must prove the reading."""
    text = _plain(text)
    clocks = [clock for clock in _CLOCK.finditer(text) if int(clock[1]) < 24]
    if not (clocks and (year := _YEAR.search(text))):
        return None
    clock = clocks[-1]
    rest = f"{text[: clock.start()]} {text[clock.end() :].lstrip('分분')}"
    is_year_first = not re.search(r"\d", text[: year.start()])
    rest = _YEAR.sub(" ", _UNIT.sub(" ", rest) if is_year_first else rest)
    for name in _languages() if any(map(str.isalpha, rest)) else ["en"]:
        language = _language(name)
        weekday, others = _take(language.weekdays, rest)
        half, others = _take(language.halves, others)
        month, without_month = _take(language.months, others)
        numbers = [int(number) for number in re.findall(r"\d+", others)]
        if is_year_first and len(numbers) == 2:
            month, day = numbers
        elif len(days := re.findall(r"\d+", without_month)) == 1:
            day, others = int(days[0]), without_month
        else:
            continue
        hour = int(clock[1])
        if half is not None and 1 <= hour <= 12:
            hour = hour % 12 + half
        elif 1 <= hour <= 12 and not language.fillers.issuperset(_WORD.findall(others)):
            continue  # a word that is not known may mean "pm"
        with suppress(ValueError):
            found = date(int(year[0]), month or 0, day)
            needs_no_proof = name == "en" and weekday is None and set(_WORD.findall(others)) <= {"t"}
            if needs_no_proof or found.weekday() == weekday:
                return datetime.combine(found, time(hour, int(clock[2]), int(clock[3] or 0)))
    return None


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("İ", "i").casefold().split())


def _take(names: Names, text: str) -> tuple[int | None, str]:
    """What the first name that the text holds stands for, and the text without it."""
    for name, value in names:
        if name in text and (
            found := re.search(rf"(?<!{_LETTER}){re.escape(name)}(?!{_LETTER}|(?<=\d)\d)", text)
        ):
            return value, f"{text[: found.start()]} {text[found.end() :]}"
    return None, text


def _languages() -> Iterator[str]:
    from babel.localedata import locale_identifiers

    yield from _LIKELY
    yield from sorted(name for name in locale_identifiers() if len(name) == 2 and name not in _LIKELY)
    yield from ("sr_Latn", "fil")


@cache
def _language(name: str) -> _Language:
    from babel import Locale

    locale, contexts = Locale.parse(name), ("format", "stand-alone")
    widths = "abbreviated", "wide"
    months = {n: k for c in contexts for w in widths for k, n in locale.months[c][w].items()}
    weekdays = {n: k for c in contexts for w in widths for k, n in locale.days[c][w].items()}
    halves = {"a.m.": 0, "p.m.": 12}
    for width in widths:
        periods = locale.day_periods["format"][width]
        halves |= {periods[key]: hour for key, hour in (("am", 0), ("pm", 12)) if key in periods}
    patterns = [*locale.date_formats.values(), *locale.time_formats.values(), locale.datetime_skeletons["H"]]
    fillers = _WORD.findall(_plain(" ".join(each.format % defaultdict(str) for each in patterns)))
    return _Language(_names(months), _names(weekdays), _names(halves), {*fillers, *_AT})


def _names(values: dict[str, int]) -> Names:
    """Sites drop the dots of an abbreviation."""
    plain = {_plain(name): value for name, value in values.items()}
    plain |= {re.sub(r"\. ?", "", name): value for name, value in plain.items()}
    return sorted(plain.items(), key=lambda each: len(each[0]), reverse=True)
