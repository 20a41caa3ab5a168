import csv
import io
import os
import subprocess
import sys

import pytest
import xlsxwriter

from judge.course.intake import reasons
from judge.support.errors import InputError
from tests.course.intake.downloads import MAGIC, cpp, folder, graded, listed, people, read

FOLDERS = {"00417/a.c": cpp(), "20260018示例乙/a.c": cpp(), "demo_three/a.c": cpp(), "guest/a.c": cpp()}
ROWS = [("00417", "示例甲"), ("20260018", "示例乙"), ("19", "Three, Demo"), ("020", "Student D")]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(rows):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        book.add_worksheet().write(0, 0, "Notes")
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number + 2, 1, row)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "roster",
    [
        table([("Student ID", "Name"), *ROWS]),
        table([("名单",), (), ("序号", "姓 名", "学号"), *((1, b, a) for a, b in ROWS), ("", "", "")]).encode(
            "gbk"
        ),
        table([("id", "name"), *ROWS], delimiter=";").encode("utf-8-sig"),
        table([("ID", "NAME"), *((f'="{a}"', b) for a, b in ROWS)], delimiter="\t").encode("utf-16"),
        workbook([("Class 1",), ("学号(ID)", "姓名"), (417, "示例甲"), (20260018, "示例乙"), *ROWS[2:]]),
    ],
    ids=range(5),
)
def test_a_plain_roster_adds_names_and_the_absent(tmp_path, roster):
    intake = read(tmp_path, FOLDERS, [MAGIC], roster=roster)
    assert people(intake) == {
        "00417": "示例甲",
        "20260018示例乙": "示例乙",
        "demo_three": "Three, Demo",
        "020": "Student D",
        "guest": "",
    }
    assert (len(intake.submissions), intake.worksheet) == (4, ())


def test_a_name_that_two_share_is_matched_to_neither(tmp_path):
    intake = read(tmp_path, {"示例甲/a.c": cpp()}, [MAGIC], roster="学号,姓名\n1,示例甲\n2,示例甲")
    assert list(people(intake)) == ["1", "2", "示例甲"]


def test_a_namesake_with_another_id_stays_apart(tmp_path):
    files = {"20260017-示例甲.rar": "-"}
    assert len(read(tmp_path, files, roster="学号,姓名\n20260018,示例甲").students) == 2


@pytest.mark.parametrize("path", ["2026005-示例乙/a.c", "示例乙_2026005_lab1/a.c", "2026005示例乙.c"])
def test_one_students_id_with_anothers_name_is_asked_about(tmp_path, path):
    files = {path: cpp(), path.replace("2026005", "2026007").replace("乙", "丙"): cpp(1)}
    roster = "学号,姓名\n2026005,示例甲\n2026006,示例乙\n2026007,示例丙"
    intake = read(tmp_path, files, [MAGIC], roster=roster)
    assert [people(intake)[submission.student] for submission in intake.submissions] == ["示例丙"]
    assert listed(intake) == {("", "", reasons.TWO_STUDENTS)}
    intake = read(tmp_path, files, [MAGIC], roster=roster, overrides=f"student,file\n2026006,{path}")
    assert ("2026006", "magicboard") in graded(intake)
    assert intake.attention == ()


def test_a_schools_list_meets_moodles_ids_by_name(tmp_path):
    files = {"Student A_55_assignsubmission_file/a.c": cpp()}
    intake = read(tmp_path, files, [MAGIC], roster="ID,Last name,First name\nS1,A,Student\nS2,Two,Demo")
    assert people(intake) == {"55": "Student A", "S2": "Demo Two"}


CANVAS = [
    ("Student", "ID", "SIS User ID", "Section", "Lab 3 (7710)"),
    ("    Points Possible", "", "", "", "100.00"),
    ("A, Student", "41", "42", "1", ""),
    ("Two, Demo", "42", "007", "1", "EX"),
    ("Student, Test", "43", "", "1", ""),
]
MOODLE = [
    ("ID", "Vollständiger Name", "Gruppe", "Bewertung", "Zuletzt geändert (Bewertung)"),
    ("Teilnehmer/in41", "Student A", "Rot", "", "-"),
    ("Teilnehmer/in42", "Demo Two", "Blau", "", "-"),
    ("Teilnehmer/in43", "Demo Three", "Blau", "", "-"),
]
BLACKBOARD = [
    ("Last Name", "First Name", "Username", "Student ID", "Lab 3 [Total Pts: 100 Score] |55012"),
    ("A", "Student", "sa", "1", "Needs Grading"),
    ("示例", "甲", "two", "2", ""),
]


@pytest.mark.parametrize(
    ("file", "rows", "roster", "expected"),
    [
        ("astudent_41_9_a.c", CANVAS, table(CANVAS), {"41": "A, Student", "42": "Two, Demo"}),
        (
            "Student A_41_assignsubmission_file/a.c",
            MOODLE,
            table(MOODLE).encode("utf-8-sig"),
            {"41": "Student A", "42": "Demo Two", "43": "Demo Three"},
        ),
        (
            "Lab 3_sa_attempt_2026-03-02-14-05-09_a.c",
            BLACKBOARD,
            table(BLACKBOARD, delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16"),
            {"sa": "Student A", "two": "示例甲"},
        ),
    ],
    ids=["canvas", "moodle", "blackboard"],
)
def test_a_systems_grade_sheet_is_a_roster_and_is_kept(tmp_path, file, rows, roster, expected):
    intake = read(tmp_path, {file: cpp()}, [MAGIC], roster=roster)
    assert (people(intake), intake.worksheet) == (expected, tuple(rows))


def test_a_moodle_groups_work_goes_to_its_members_not_to_whoever_has_its_number(tmp_path):
    intake = read(tmp_path, {"Blau_41_assignsubmission_file/a.c": cpp()}, [MAGIC], roster=table(MOODLE))
    assert [submission.student for submission in intake.submissions] == ["42", "43"]


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("1,Student A\n2,Demo Two", "no students found under a heading"),
        ("id,name\n1,Student A\n1,Demo Two", "both have the id 1"),
        ("id,name\n2.02601E+11,Student A", "has lost digits"),
        (b"PK\x03\x04broken", "cannot be read as a workbook"),
    ],
)
def test_refusals(tmp_path, roster, cause):
    with pytest.raises(InputError, match=f"roster.csv: .*{cause}"):
        read(tmp_path, FOLDERS, roster=roster)


@pytest.mark.parametrize("prefix", ["Stu10", "计科21"])
@pytest.mark.parametrize("mark", ["", "-", "100"])
def test_a_list_with_marks_is_not_moodles(tmp_path, prefix, mark):
    roster = f"ID,Name,Mark (100)\n{prefix}01,Student A,{mark}\n{prefix}02,Demo Two,{mark}"
    intake = read(tmp_path, {f"{prefix}0{n}/a.c": cpp() for n in (1, 2)}, [MAGIC], roster=roster)
    assert (people(intake), intake.worksheet) == ({f"{prefix}01": "Student A", f"{prefix}02": "Demo Two"}, ())


@pytest.mark.parametrize(
    "form", ["2026000{}.0", "2026000{},00", "20,260,00{}", "'2026000{}", " 2026000{}\xa0"]
)
def test_ids_as_a_spreadsheet_writes_them(tmp_path, form):
    roster = table([("ID", "Name"), (form.format(1), "Student A"), (form.format(2), "Demo Two")])
    overrides = table([("student", "score"), (form.format(2), "5")])
    intake = read(tmp_path, {"20260001/a.c": cpp()}, [MAGIC], roster=roster, overrides=overrides)
    assert people(intake) == {"20260001": "Student A", "20260002": "Demo Two"}
    assert intake.overrides[0].student == "20260002"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Jürgen Müller"),
        ("gbk", "示例甲"),
        ("big5", "陳小明"),
        ("cp932", "山田 はなこ"),
        ("cp1251", "Иван Петров"),
    ],
)
def test_a_roster_in_a_code_page(tmp_path, encoding, name):
    intake = read(tmp_path, {"1/a.c": cpp()}, [MAGIC], roster=f"ID;Name\r\n1;{name}\r\n".encode(encoding))
    assert people(intake) == {"1": name}


def test_names_outside_ascii_need_no_locale(tmp_path):
    folder(tmp_path, {"sum/1.in": "20 22", "sum/1.ans": "42", "roster.csv": "ID,Name\n1,Zoë\n2,示例甲"})
    folder(tmp_path / "class", {"1/sum.py": "print(42)", "示例甲/求和.py": "print(42)"})
    command = [
        sys.executable,
        "-m",
        "judge",
        "grade",
        "class",
        "-p",
        "sum",
        "--roster",
        "roster.csv",
        "--out",
        "out",
    ]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True, check=False)
    assert run.returncode == 0, run.stderr.decode()
    assert "1,Zoë,100,100" in (tmp_path / "out/grades.csv").read_text()
    assert "示例甲,示例甲,100,100" in (tmp_path / "out/grades.csv").read_text()
    assert (tmp_path / "out/students/1-Zoë.html").exists()
