"""From a deadline and overrides.csv to the grades."""

import csv

import pytest

from judge.batch import render_again
from judge.support.errors import InputError
from tests.helpers import SUM_PY, grade_download, write

HALF = "print(3)"  # passes the first test only
DUE = {"due": "2027-03-02 23:59 Europe/Berlin", "late_penalty": 10.0}


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "sum", {"1.in": "1 2", "1.out": "3", "2.in": "2 2", "2.out": "4"})
    return tmp_path


def grade(course, files=(), overrides="", warn=pytest.fail, **given):
    write(course / "class", dict(files))
    if overrides:
        write(course, {"out/overrides.csv": overrides})
    given = {"problems": ("sum",), **given}
    return grade_download(course / "class", course / "out", given, warn, same=True).results


def sheet(course, column="total"):
    with (course / "out/grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row[column] for row in csv.DictReader(file)}


def attempt(user, time, name="sum.py"):
    return f"Lab_{user}_attempt_2027-03-{time}_{name}"


def test_the_best_attempt_after_its_penalty_counts_and_an_extension_moves_the_line(course):
    files = {
        attempt("ann", "02-23-59-59"): SUM_PY,
        attempt("ben", "01-10-00-00"): SUM_PY,  # replaced on time, so it is not graded
        attempt("ben", "02-10-00-00"): HALF,
        attempt("ben", "04-00-00-00"): SUM_PY,
        attempt("ben", "05-10-00-00"): SUM_PY,
        attempt("cy", "02-10-00-00"): SUM_PY,
        attempt("cy", "03-10-00-00"): HALF,
        attempt("di", "20-10-00-00"): SUM_PY,
        attempt("ed", "02-10-00-00", "sum.pdf"): "%PDF",
        attempt("ed", "03-10-00-00"): SUM_PY,
    }
    results = grade(course, files, **DUE)
    assert sheet(course) == {"ann": "100", "ben": "80", "cy": "100", "di": "0", "ed": ""}
    ben = results.submissions[1]
    assert (len(results.submissions), ben.earlier_attempts, ben.days_late, ben.late) == (5, 2, 2, True)
    assert [(other.number, other.score) for other in ben.other_attempts] == [(4, 100), (2, 50)]
    assert [sheet(course, f"sum {term}")["ben"] for term in ("tests", "days late", "penalty")] == [
        "100",
        "2",
        "20",
    ]

    rows = "student,due,file\nben,2027/3/4 12:00,\ncy,2027-03-03,\ned,,sum.py\n"
    grade(course, overrides=rows)
    assert sheet(course) == {"ann": "100", "ben": "100", "cy": "100", "di": "0", "ed": "90"}

    render_again(course / "out", {"late_penalty": 5.0}, pytest.fail)
    assert sheet(course)["ed"] == "95"


def test_a_program_that_is_spread_over_attempts_is_asked_about(course):
    main, good = "from parts import add\nprint(add(input()))", "def add(s): return sum(map(int, s.split()))"
    bad = "def add(s): return 3"
    c_main, c_part = '#include "f.h"\nint main() { f(); }', "void f() {}"
    sent = {
        "ann": ({"main.py": main, "parts.py": bad}, {"parts.py": good}),
        "ben": ({"main.py": main + "+", "parts.py": good}, {"main.py": main}),
        "cy": ({"main.c": c_main, "f.h": c_part}, {"f.h": c_part + "\n// mended"}),
        "di": ({"sum.py": HALF, "n.dat": "3"}, {"sum.py": "print(open('n.dat').read())"}),
        "ed": ({"main.py": main, "parts.py": good}, {"main.py": main, "parts.py": bad}),
        "fay": ({"main.py": main, "parts.py": good}, {"main.py": HALF}),
    }
    files = {
        attempt(user, f"0{day}-10-00-00", name): text
        for user, attempts in sent.items()
        for day, own in enumerate(attempts, 1)
        for name, text in own.items()
    }
    results = grade(course, files)
    assert sheet(course) == {"ann": "", "ben": "", "cy": "", "di": "", "ed": "50", "fay": "50"}
    assert all("several attempts" in item.reason for item in results.attention)
    grade(course, overrides="student,accept\nben,Yes\n")
    assert sheet(course)["ben"] == "0"


def test_days_late_leaves_work_that_was_on_time_alone(course):
    write(course / "add", {"1.in": "1 2", "1.out": "3"})
    files = {
        attempt("ann", "01-10-00-00"): SUM_PY,
        attempt("ann", "02-10-00-00"): SUM_PY,
        attempt("ben", "02-10-00-00"): SUM_PY,
        attempt("ben", "05-10-00-00", "add.py"): SUM_PY,
        attempt("cy", "05-10-00-00"): SUM_PY,
        attempt("cy", "05-10-00-00", "add.py"): SUM_PY,
        attempt("di", "02-10-00-00"): SUM_PY,
    }
    rows = "student,problem,days_late,due\nann,sum,2,\nben,,1,\ncy,,1,\ncy,sum,,2027-03-05\ndi,,2,\n"
    grade(course, files, rows, problems=("sum", "add"), **DUE)
    assert sheet(course, "sum") == {"ann": "100", "ben": "100", "cy": "100", "di": "80"}
    assert sheet(course, "add") == {"ann": "", "ben": "90", "cy": "90", "di": ""}


@pytest.mark.parametrize("due", ["2026-03-05", "2027-03-02 23:58", "2027-03-02 23:59 Asia/Shanghai"])
def test_an_extension_cannot_be_before_the_deadline(course, due):
    rows = f"student,due\nann,2027-03-02\nben,{due}\n"
    with pytest.raises(InputError, match=r"row 3: the extension .* is before the deadline"):
        grade(course, {attempt(user, "01-10-00-00"): HALF for user in ("ann", "ben")}, rows, **DUE)


def test_canvas_asks_for_the_days_only_if_they_cost_something(course):
    files = {"a_1_11_sum.py": SUM_PY, "b_LATE_2_12_sum.py": SUM_PY, "c_LATE_3_13_sum.py": HALF}
    assert not grade(course, files).attention
    assert (course / "out/grades.csv").read_text("utf-8-sig").startswith("student,name,sum,total,note\n")
    assert [item.student for item in grade(course, late_penalty=10.0).attention] == ["2", "3"]
    assert sheet(course) == {"1": "100", "2": "", "3": ""}
    rows = "student,days late,adjust,score\n1,,+5,\n2,3,-10%,\n3,,-5,60\n"
    assert not grade(course, overrides=rows).attention
    assert sheet(course) == {"1": "100", "2": "63", "3": "55"}


@pytest.mark.parametrize("separator", [",", ";"])
def test_marks_belong_to_the_work_and_an_extension_to_the_student(course, separator):
    rows = "comment,adjust,student,group,due\nneat,-5,ann,A,2027-03-09\n".replace(",", separator)
    grade(course, {attempt("ann", "03-10-00-00"): HALF, attempt("ben", "01-10-00-00"): HALF}, rows, **DUE)
    results = grade(course, {attempt("ann", "08-10-00-00"): SUM_PY})
    [item] = results.attention
    assert (sheet(course)["ann"], results.submissions[0].days_late) == ("", 0)
    results = grade(course, overrides=rows + item.reason.arguments[0])
    assert (sheet(course)["ann"], results.overrides[0].comment) == ("95", "neat")


def test_only_a_later_grading_calls_grades_moved(course):
    write(course, {"class/ann.py": HALF, "class/ben.py": HALF, "out/overrides.csv": "student,score\nann,5\n"})
    first = grade_download(course / "class", course / "out", {"problems": ("sum",)})
    assert (first.is_first, [move.after for move in first.moves]) == (True, [5])
    assert not render_again(course / "out", {}, pytest.fail).is_first


def test_a_comment_or_an_adjustment_settles_nothing(course):
    files = {"ann/a.py": SUM_PY, "ann/b.py": HALF, "ben/sum.py": HALF}
    results = grade(course, files, "student,comment,adjust\nann,see me,+5\nben,,\n")
    assert [item.student for item in results.attention] == ["ann"]
    assert sheet(course) == {"ann": "", "ben": "50"}


def test_a_download_without_times_says_so_and_takes_days_late(course):
    warnings = []
    grade(course, {"ann.py": SUM_PY, "ben.py": SUM_PY}, "student,days_late\nben,1\n", warnings.append, **DUE)
    assert "holds no times" in warnings[0]
    assert sheet(course) == {"ann": "100", "ben": "90"}


def test_moodles_times_come_from_its_worksheet(course):
    files = {f"Demo {n}_{n}_assignsubmission_file/sum.py": SUM_PY for n in (1, 2, 3)}
    assert len(grade(course, files, **DUE).attention) == 3
    header = "ID,Name,Status,Bewertung,Bestwertung,Offen,Geändert (Abgabe),Geändert (Bewertung),Feedback\n"
    times = "Dienstag, 2. März 2027, 23:59", "Mittwoch, 3. März 2027, 00:00", "03/03/2027 10:00"
    rows = "".join(f'Teilnehmer/in{n},Demo {n},Da,,20,Ja,"{t}",-,\n' for n, t in enumerate(times, 1))
    [item] = grade(course, roster=write(course, {"sheet.csv": header + rows}) / "sheet.csv").attention
    assert "'03/03/2027 10:00' cannot be read" in item.reason
    assert sheet(course) == {"1": "100", "2": "90", "3": ""}


@pytest.mark.parametrize(
    ("column", "value"),
    [("due", "3/5/2027"), ("days_late", "1.5"), ("adjust", "+-5"), ("ajdust", "5"), ("accept", "60")],
)
def test_a_mistake_names_its_row(course, column, value):
    with pytest.raises(InputError, match="row 2: "):
        grade(course, {"ann.py": HALF, "ben.py": HALF}, f"student,comment,{column}\nann,,{value}\n")
