import csv
import io
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from judge.model import Assignment, Student
from judge.report import render, upload_advice
from tests.report.samples import results, submission

STUDENTS = [Student("0417", "示例甲"), Student("52", "Demo, Two"), Student("9", "Student C")]
HANDED_IN = [submission("0417", failing=[2]), submission("52", late=True)]


def table(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def upload(out, system, worksheet="", **settings):
    """The sheet's rows, or None if there is no sheet, and the advice. Cells are given apart by " ~ "."""
    rows = tuple(tuple(cell.strip() for cell in line.split("~")) for line in worksheet.splitlines())
    graded = results(HANDED_IN, STUDENTS, system=system, worksheet=rows, settings=Assignment(**settings))
    path = out / f"upload-{system}.csv"
    assert (path in render(graded, out)) == path.exists()
    return table(path) if path.exists() else None, upload_advice(graded)


def test_grades_keep_chinese_zeros_and_blanks(tmp_path):
    written = render(results(HANDED_IN, STUDENTS), tmp_path)
    assert [path.name for path in written] == ["index.html", "grades.csv", "grades.xlsx"]
    assert (tmp_path / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,name,sum,total")
    assert table(tmp_path / "grades.csv")[1:] == [
        ["0417", "示例甲", "50", "50", ""],
        ["52", "Demo, Two", "100", "100", "sum: Late"],
        ["9", "Student C", "", "", "Nothing handed in"],
    ]
    book = (
        CalamineWorkbook.from_path(tmp_path / "grades.xlsx")
        .get_sheet_by_name("grades", load_merged_cells=False)
        .to_python()
    )
    assert [row[:4] for row in book[1::2]] == [["0417", "示例甲", 50, 50], ["9", "Student C", "", ""]]


@pytest.mark.parametrize(
    "name", ["=2+2", "+1", "-1", "@A1", "＝1", "\t=1", " =1", "a;=1", "a\n=1", "{=1}", "<r><f>1</f></r>"]
)
def test_no_name_or_id_becomes_a_formula(tmp_path, name):
    students = [Student(name, name), Student("7", name)]
    render(results([submission(name), submission("7")], students, system="canvas"), tmp_path)
    for sheet in "grades.csv", "upload-canvas.csv":
        text = (tmp_path / sheet).read_text("utf-8-sig")
        for separator in ",;":
            cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
            assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    with zipfile.ZipFile(tmp_path / "grades.xlsx") as book:
        assert not [
            part for part in book.namelist() if b"<f>" in book.read(part) or b"<f " in book.read(part)
        ]


CANVAS = """Student ~ ID ~ SIS Login ID ~ Section ~ Lab 2 (70) ~ Lab 3 (71) ~ Current Score
 ~ ~ ~ ~ Manual Posting ~ ~
Points Possible ~ ~ ~ ~ 1,000.00 ~ 20,00 ~ (read only)
Demo, Two ~ 52 ~ two ~ A ~ 7 ~ ~ 70"""


def test_canvas_without_its_export(tmp_path):
    rows, advice = upload(tmp_path, "canvas")
    assert rows == [
        ["Student", "ID", "Section", "Lab 3"],
        ["Points Possible", "", "", "100"],
        ["示例甲", "0417", "", "50"],
        ["Demo, Two", "52", "", "100"],
    ]
    assert (tmp_path / "upload-canvas.csv").read_bytes().startswith(b"Student")
    assert "--roster" in advice


@pytest.mark.parametrize("above", ["", "Spring term\n\n"])
@pytest.mark.parametrize(
    ("column", "expected"),
    [("", ["Lab 3 (71)", "20", "10", "20"]), ("lab2", ["Lab 2 (70)", "1000", "500", "1000"])],
)
def test_canvas_is_scaled_to_the_named_assignment(tmp_path, above, column, expected):
    rows, advice = upload(tmp_path, "canvas", above + CANVAS, column=column)
    assert ([row[3] for row in rows], advice) == (expected, "")


def test_canvas_takes_the_only_assignment_but_never_one_of_several(tmp_path):
    several = CANVAS.replace("Lab 3", "Quiz")
    rows, advice = upload(tmp_path, "canvas", several)
    assert rows[0][3] == "Lab 3"
    assert "--column" in advice
    assert upload(tmp_path, "canvas", several.replace("Lab 2 (70)", "Notes"))[0][0][3] == "Quiz (71)"


MOODLE = """ID ~ Name ~ Gruppe ~ Status ~ Bewertung ~ Bestwertung ~ Offen ~ Text ~ Geändert ~ Feedback
Teilnehmer/in0417 ~ 示例甲 ~ 3 ~ Abgegeben ~ ~ 15,00 ~ Ja ~ =1+1 ~ - ~ - gut
Teilnehmer/in52 ~ Demo Two ~ 3 ~ Abgegeben ~ 4,00 ~ 15,00 ~ Ja ~ ~ -
Teilnehmer/in9 ~ Student C ~ 3 ~ Keine Abgabe ~ ~ 15,00 ~ Ja ~ ~ - ~"""


def test_moodle_worksheet_is_filled_in_any_language(tmp_path):
    rows, advice = upload(tmp_path, "moodle", MOODLE)
    assert rows[0] == MOODLE.splitlines()[0].split(" ~ ")
    assert rows[1:] == [
        ["Teilnehmer/in0417", "示例甲", "3", "Abgegeben", "7.5", "15,00", "Ja", "'=1+1", "-", "- gut"],
        ["Teilnehmer/in52", "Demo Two", "3", "Abgegeben", "15", "15,00", "Ja", "", "-", ""],
    ]
    assert advice == ""


def test_a_total_that_the_worksheet_has_no_row_for_is_reported(tmp_path):
    rows, advice = upload(tmp_path, "moodle", MOODLE.replace("in52", "in152"))
    assert len(rows) == 2
    assert "lacks 1" in advice


def test_moodle_without_a_maximum_gets_advice_and_loses_its_old_sheet(tmp_path):
    rows, advice = upload(tmp_path, "moodle")
    assert rows[1] == ["Participant 0417", "示例甲", "50", "-"]
    assert "--roster" in advice
    rows, advice = upload(tmp_path, "moodle", MOODLE.replace("15,00", "bestanden"))
    assert rows is None
    assert "maximum grade" in advice


BLACKBOARD = """Last Name ~ First Name ~ Username ~ Student ID ~ Total [Total Pts: up to 80 Score] |1 ~ \
Week 3 [Total Pts: 80 Score] |55012 ~ Notes
Two ~ Demo ~ 52 ~ 0417 ~ ~ Needs Grading ~
C ~ Student ~ 9 ~ 52 ~ ~ ~
甲 ~ 示例 ~ 0417 ~ 9 ~ ~ ~"""


def test_blackboard_fills_its_only_column_of_points(tmp_path):
    expected = [["Username", "Week 3 [Total Pts: 80 Score] |55012"], ["52", "80"], ["0417", "40"]]
    assert upload(tmp_path, "blackboard", BLACKBOARD) == (expected, "")


def test_blackboard_does_not_guess_between_columns(tmp_path):
    two = BLACKBOARD.replace("Notes", "Quiz [Total Pts: 10 Score] |55013")
    rows, advice = upload(tmp_path, "blackboard", two)
    assert rows is None
    assert "--column" in advice
    assert upload(tmp_path, "blackboard", two, column="Quiz")[0][1] == ["52", "10"]
    assert upload(tmp_path, "blackboard", BLACKBOARD, column="Quiz")[0] is None


def test_blackboard_without_its_download_says_what_the_sheet_will_do(tmp_path):
    rows, advice = upload(tmp_path, "blackboard")
    assert rows == [["Username", "Lab 3"], ["0417", "50"], ["52", "100"]]
    assert "text column" in advice


@pytest.mark.parametrize(
    ("system", "worksheet"), [("canvas", MOODLE), ("moodle", CANVAS), ("blackboard", "ID")]
)
def test_another_systems_sheet_gets_advice(tmp_path, system, worksheet):
    assert upload(tmp_path, system, worksheet)[1]


def test_three_digits_are_decimals_to_moodle_and_thousands_to_blackboard(tmp_path):
    assert upload(tmp_path, "moodle", MOODLE.replace("15,00", "15,000"))[0][2][4] == "15"
    assert upload(tmp_path, "blackboard", BLACKBOARD.replace(": 80", ": 1,000"))[0][1] == ["52", "1000"]
