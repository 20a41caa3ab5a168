import pytest

from judge.course.intake.tables import readings
from judge.course.systems import recognise_sheet
from judge.model import Assignment, Override, Student
from judge.pages import render, upload_advice
from tests.pages.samples import results, submission
from tests.pages.test_sheets import HANDED_IN, STUDENTS, table


def upload(out, system, worksheet="", **settings):
    """The sheet's rows, or None if there is no sheet, and the advice. Cells are given apart by " ~ "."""
    rows = tuple(tuple(cell.strip() for cell in line.split("~")) for line in worksheet.splitlines())
    graded = results(
        HANDED_IN, STUDENTS, system=system, worksheet=rows, settings=Assignment("Lab 3", **settings)
    )
    path = out / f"upload-{system}.csv"
    assert (path in render(graded, out)) == path.exists()
    return table(path) if path.exists() else None, upload_advice(graded)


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
    assert [row[3] for row in rows] == expected
    assert advice == f"The upload sheet fills the column '{expected[0][:5]}', out of {expected[1]} points."


def test_canvas_takes_the_only_assignment_but_never_one_of_several(tmp_path):
    several = CANVAS.replace("Lab 3", "Quiz")
    rows, advice = upload(tmp_path, "canvas", several)
    assert rows[0][3] == "Lab 3"
    assert "--column" in advice
    assert upload(tmp_path, "canvas", several.replace("Lab 2 (70)", "Notes"))[0][0][3] == "Quiz (71)"


@pytest.mark.parametrize(("column", "users"), [("Lab 2", ["0417"]), ("Lab 3", ["0417", "52"])])
def test_canvas_keeps_a_student_excused(tmp_path, column, users):
    rows, advice = upload(tmp_path, "canvas", CANVAS.replace("~ 7 ~", "~ EX ~"), column=column)
    assert [row[1] for row in rows[2:]] == users
    assert ("excused in Canvas: Demo, Two." in advice) == ("52" not in users)


MOODLE = """ID ~ Name ~ Gruppe ~ Status ~ Bewertung ~ Bestwertung ~ Offen ~ Text ~ Geändert (Bewertung) ~ Feedback
Teilnehmer/in0417 ~ 示例甲 ~ 3 ~ Abgegeben ~ ~ 15,00 ~ Ja ~ =1+1 ~ - ~ - gut
Teilnehmer/in52 ~ Demo Two ~ 3 ~ Abgegeben ~ 4,00 ~ 15,00 ~ Ja ~ ~ -
Teilnehmer/in9 ~ Student C ~ 3 ~ Keine Abgabe ~ ~ 15,00 ~ Ja ~ ~ - ~"""


def test_moodle_worksheet_is_filled_in_any_language(tmp_path):
    rows, advice = upload(tmp_path, "moodle", MOODLE)
    assert rows[0] == ["ID", "Bewertung", "Geändert (Bewertung)", "Feedback"]
    assert [row[:-1] for row in rows[1:]] == [
        ["Teilnehmer/in0417", "7.5", "-"],
        ["Teilnehmer/in52", "15", "-"],
    ]
    assert [row[-1] for row in rows[1:]] == [
        "- gut<br>⟦Total: 50 / 100<br>Sum: 50 / 100; Wrong answer⟧",
        "⟦Total: 100 / 100<br>Sum: 100 / 100; Accepted⟧",
    ]
    assert "'Bewertung', out of 15 points" in advice
    assert "tick 'Allow updating records that have been modified more recently" in advice


def test_no_backslash_goes_to_moodle_where_php_would_take_it_for_an_escape(tmp_path):
    rows, _ = upload(tmp_path, "moodle", MOODLE.replace("=1+1", r'puts("\"");').replace("- gut", r"a\"b"))
    assert rows[1][-1].startswith('a&#92;"b<br>')
    assert b"\\" not in (tmp_path / "upload-moodle.csv").read_bytes()


def test_a_worksheet_may_hold_a_long_online_text(tmp_path):
    text = MOODLE.replace("=1+1", "x" * 200_000).replace("~", ";")
    (tmp_path / "sheet.csv").write_text(text, "utf-8")
    assert len(recognise_sheet(next(readings(tmp_path / "sheet.csv"))).students) == 3


@pytest.mark.parametrize(
    ("heading", "folder", "is_written"),
    [("Gruppe", "3_52", False), ("Group", "3-Demo Two_52", False), ("Gruppe", "Demo Two_52", True)],
)
def test_a_moodle_group_assignment_gets_no_feedback_zip(tmp_path, heading, folder, is_written):
    rows = tuple(
        tuple(map(str.strip, row.split("~"))) for row in MOODLE.replace("Gruppe", heading).split("\n")
    )
    handed_in = [submission("52", file=f"all/{folder}_assignsubmission_file/a.c")]
    graded = results(handed_in, STUDENTS, system="moodle", worksheet=rows)
    assert (tmp_path / "feedback-moodle.zip" in render(graded, tmp_path)) == is_written
    assert ("another group" in upload_advice(graded)) != is_written


@pytest.mark.parametrize("penalty", [0, 10])
def test_canvass_own_late_policy_is_mentioned_where_there_is_a_penalty(tmp_path, penalty):
    upload(tmp_path, "canvas", late_penalty=penalty)
    assert ("Late Policies" in (tmp_path / "index.html").read_text("utf-8")) == bool(penalty)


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
    advice = "The upload sheet fills the column 'Week 3', out of 80 points."
    assert upload(tmp_path, "blackboard", BLACKBOARD) == (expected, advice)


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
    assert upload(tmp_path, "moodle", MOODLE.replace("15,00", "15,000"))[0][2][1] == "15"
    assert upload(tmp_path, "blackboard", BLACKBOARD.replace(": 80", ": 1,000"))[0][1] == ["52", "1000"]


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        ("canvas", CANVAS.replace("20,00", "0.00")),
        ("blackboard", BLACKBOARD.replace("Notes", "Lab 3 [Total Pts: 10 Percentage] |55013")),
    ],
)
def test_a_column_that_takes_no_points_does_not_pass_the_totals_to_another(tmp_path, system, sheet):
    rows, advice = upload(tmp_path, system, sheet)
    assert rows is None
    assert "'Lab 3' is worth no points" in advice
    rows, advice = upload(tmp_path, system, sheet.replace("Lab 3", "Lab 4"))
    assert not rows or rows[0][3] == "Lab 3"
    assert "Name the column to fill with --column" in advice


def test_assignments_that_share_a_title_are_named_by_their_headings(tmp_path):
    twins = CANVAS.replace("Lab 2", "Lab 3")
    rows, advice = upload(tmp_path, "canvas", twins)
    assert rows is None
    assert "'Lab 3 (70)', 'Lab 3 (71)'" in advice
    assert upload(tmp_path, "canvas", twins, column="Lab 3 (71)")[0][1][3] == "20"


def test_canvass_export_with_two_columns_of_names_is_filled(tmp_path):
    sheet = "LastName ~ FirstName ~ ID ~ Section ~ Lab (7) ~ Current Score (2027)\nPunkte ~ ~ ~ ~ 10 ~ (read only)"
    assert [row[3] for row in upload(tmp_path, "canvas", sheet)[0]] == ["Lab (7)", "10", "5", "10"]


@pytest.mark.parametrize(("score", "points", "expected"), [(80.625, 100, "80.63"), (33.335, 1000, "333.35")])
def test_points_are_scaled_from_the_exact_total_and_rounded_once(tmp_path, score, points, expected):
    sheet = (("Student", "ID", "Section", "Lab (7)"), ("Points Possible", "", "", str(points)))
    overrides = (Override("52", "sum", score=score),)
    render(results(HANDED_IN, STUDENTS, system="canvas", worksheet=sheet, overrides=overrides), tmp_path)
    assert table(tmp_path / "upload-canvas.csv")[-1][3] == expected
    assert f"out of {points} points" in (tmp_path / "index.html").read_text()


def test_groups_ids_are_not_uploaded_as_participants(tmp_path):
    students = [Student("52", "Rot"), Student("Default group", "Default group")]
    graded = results([submission(student.id) for student in students], students, system="moodle")
    assert tmp_path / "upload-moodle.csv" not in render(graded, tmp_path)
    assert "for groups" in upload_advice(graded)
