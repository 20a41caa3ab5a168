import time
from datetime import UTC, datetime

import pytest

from judge.course.deadlines import read_deadline, read_moment
from judge.course.systems.dates import read_date
from judge.support.errors import InputError


@pytest.mark.parametrize(
    ("due", "handed_in", "days"),
    [
        ("2027-03-02 23:59 UTC", "2026-01-01 00:00:00", 0),
        ("2027-03-02 23:59 UTC", "2027-03-02 23:59:59.999", 0),
        ("2027-03-02 23:59 UTC", "2027-03-03 00:00:00", 1),
        ("2027-03-02 23:59 UTC", "2027-03-03 23:59:59", 1),
        ("2027-03-02 23:59 UTC", "2027-04-03 00:00:00", 32),
        ("2027-03-02 23:59 +08:00", "2027-03-02 07:59:59.000000000 -08:00", 0),
        ("2027-03-02 23:59 +08:00", "2027-03-02 16:00:00.000000000 Z", 1),
        ("2027-03-02 23:59 +08:00", "2027-03-02 16:00:00 UTC", 1),
        # The next day has 23 hours, and then 25.
        ("2027-03-27 23:59 Europe/Berlin", "2027-03-28 23:59:59", 1),
        ("2027-03-27 23:59 Europe/Berlin", "2027-03-29 00:30:00", 2),
        ("2027-10-30 23:59 Europe/Berlin", "2027-10-31 23:30:00", 1),
        ("2027-10-31 02:30 Europe/Berlin", "2027-10-31 02:30:00 +01:00", 0),
    ],
)
def test_each_day_begun_counts(due, handed_in, days):
    deadline = read_deadline(due)
    assert deadline.days_late(read_moment(handed_in, deadline.zone)) == days


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-02",
        "2027/3/2 23:59",
        "2027-03-02T23:59:00",
        "2027年3月2日 24：00",
        "2027-3-2 11:59 pm",
        "2 Mar 2027 23:59",
        "02-MAR-2027",
        "March 2nd, 2027 11:59 PM",
        "Tuesday, 2 March 2027, 23:59 UTC",
    ],
)
def test_a_deadline_as_people_and_spreadsheets_write_it(text):
    assert str(read_deadline(text, zone=UTC)) == "2027-03-02 23:59 UTC"


@pytest.mark.parametrize(
    "text",
    [
        "3/2/2027 23:59",
        "02-Mar-27",
        "2 Ma 2027",
        "Mon 2 Mar 2027",
        "2027-02-30",
        "2027-03-02 23:59 CST",
        "2027-03-02 ../x",
    ],
)
def test_what_could_mean_two_things_or_nothing_is_refused(text):
    with pytest.raises(InputError, match="is not a"):
        read_deadline(text)


@pytest.mark.parametrize(("local", "kept"), [("America/Chicago", "America/Chicago"), ("CST-8", "UTC+08:00")])
def test_local_time_is_kept_with_its_zone(monkeypatch, local, kept):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", local)
        time.tzset()
        try:
            deadline = str(read_deadline("2027-03-02 23:59"))
        finally:
            patch.undo()
            time.tzset()
    assert deadline == str(read_deadline(deadline)) == f"2027-03-02 23:59 {kept}"


@pytest.mark.parametrize(
    "text",
    [
        "Tuesday, 2 March 2027, 11:10 PM",
        "Tuesday, March 2, 2027, 11:10 pm",
        "2 March 2027, 23:10",
        "Dienstag, 2. März 2027, 23:10",
        "mardi 2 mars 2027 à 23h10",
        "martes, 2 de marzo de 2027, 23:10",
        "terça-feira, 2 mar. 2027, 23:10",
        "вторник, 2 марта 2027, 23:10",
        "tiistaina 2. maaliskuuta 2027, 23.10",
        "2 Mart 2027, Salı, 11:10 ÖS",
        "Thứ Ba, 2 tháng 3 2027, 11:10 PM",
        "2027年03月2日 星期二 23:10",
        "2027年 03月 2日 星期二 下午 11:10",
        "2027年 03月 2日(火曜日) 23:10",
        "2027년 3월 2일 화요일, 오후 11:10",
        "2027. március 2., kedd, 23:10",
        "2027-03-02 23:10",
        "Τρίτη, 2 Μαρτίου 2027, 11:10 μμ",
        "Τρίτη, 2 Μαρτίου 2027, 11:10 μ.μ.",
        "Tue, 2 Mar 2027, 11:10 PM",
        "Di., 2. März 2027, 23:10",
        "mar, 2 mar 2027, 11:10 p.m.",
        "2027年03月2日 周二 23:10",
        "2027年 03月 2日(火) 23:10",
    ],
)
def test_a_sites_date_in_its_own_language(text):
    assert read_date(text) == datetime(2027, 3, 2, 23, 10)
    if "23" in text:  # in the morning, too, when any word might have meant "pm"
        assert read_date(text.replace("23", "10")) == datetime(2027, 3, 2, 10, 10)


@pytest.mark.parametrize("text", ["Tuesday, 2 March 2027, 10:00 nachm.", "2027年03月2日 星期二 晚间 10:00"])
def test_an_unknown_word_may_mean_pm(text):
    assert read_date(text) is None
    assert read_date(text.replace("10:", "22:")) == datetime(2027, 3, 2, 22)


def test_the_weekday_tells_languages_apart_and_nothing_is_guessed():
    assert read_date("wtorek, 2 listopada 2027, 12:10").month == 11
    assert read_date("subota, 2. listopada 2027., 12:10").month == 10
    assert read_date("Tuesday, 2 March 2027, 12:10 AM").hour == 0
    for text in "02/03/2027 23:10", "Monday, 2 March 2027, 11:10 PM", "2 listopada 2027, 12:10", "-":
        assert read_date(text) is None
