import pytest

from judge.course.intake import reasons
from judge.course.systems import SYSTEMS, Node
from judge.model import File
from tests.course.intake.downloads import MAGIC, cpp, listed, people, read


def whose(tmp_path, names, roster=None):
    """The students who get each file."""
    intake = read(tmp_path, {name: cpp(name) for name in names}, [MAGIC], roster=roster)
    return [" ".join(h.student for h in intake.submissions if h.file == name) for name in names]


@pytest.mark.parametrize(
    "expected",
    [
        {"शर्माराम_41_901_a.c": "41", "น้ำใจดี_42_902_a.c": "42", "i\u0307rem_43_903_a.c": "43"},
        {"lab_1_4821_90311_a.c": "4821", "lab_2_LATE_4822_90312_a.c": "4822"},
        {"lab_1_4821_90311_a.c": "4821", "lab_12_4822_90312_7_a.c": "4822"},
        {"ann_7_90311_20260001_a.c": "7", "lab_1_8_90313_a.c": "8", "bo_9_90312_a.c": "9"},
        {"ann_4821_90311_4822_90312_a.c": "4821", "bo_4822_90312_a.c": "4822"},
        {"astudent4821_question_70_901_a.c": "4821", "two_demo4822_question_70_902_a.c": "4822"},
        {"bob_1002_90002_hw3_question_1_2_sum.py": "1002", "cy_1003_90003_question_1_2_sum.py": "1003"},
        {"ann_4821_question_70_901_a.c": "4821", "bo_4822_question_70_902_a.c": "4822"},
    ],
)
def test_canvas_ids(tmp_path, expected):
    assert whose(tmp_path, expected) == list(expected.values())


def test_canvass_gradebook_tells_a_name_from_an_id(tmp_path):
    roster = "Student,ID,Section\nA,4821,1\nB,4822,1\nC,7,1"
    names = ["cs_101_4821_90311_a.c", "student24822_question_70_902_a.c", "c_7_90313_1150_a.c"]
    assert whose(tmp_path, names, roster) == ["4821", "4822", "7"]
    names = ["a_4821_90311_hw7_question_1_2_a.c", "b_2_4822_question_70_902_a.c"]
    assert whose(tmp_path, names, roster) == ["4821", "4822"]


def test_canvass_export_with_two_columns_of_names_and_a_translated_test_student(tmp_path):
    roster = f"""LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Lab 3 (71)
    Points Possible,,,,,,10.00
A,Student,41,S1,sa,1,
Two,Demo,42,S2,{"b" * 40},1,
de prueba,Estudiante,43,,{"a1" * 20},1,"""
    intake = read(tmp_path, {"astudent_41_9_a.c": cpp()}, [MAGIC], roster=roster)
    assert (people(intake), len(intake.worksheet)) == ({"41": "A, Student", "42": "Two, Demo"}, 5)


def worksheet(*groups, heading="Gruppe"):
    rows = (
        f"Teilnehmer/in{n},Demo {'ABCDE'[n - 1]},x,{group},1.11,15,Ja,-\n"
        for n, group in enumerate(groups, 1)
    )
    return f"ID,Name,Status,{heading},Bewertung,Bestwertung,Offen,Geändert (Bewertung)\n" + "".join(rows)


@pytest.mark.parametrize("heading", ["Gruppe", "Group"])
@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        (["1.11", "11.1", "1.11"], {"1.11_2": "1 3"}),
        (["Blau", "Demo A", "Demo A"], {"Demo A_1": "2 3"}),
        (["Rot", "Standard-Gruppe", "Standard-Gruppe"], {"Standard-Gruppe": "2 3", "Rot_2": "1"}),
        (["a_b: R&D", "Rot"], {"a b RD_2": "1"}),
        (["Rot", "Blau"], {"Rot_2": "1", "Grün_2": ""}),
        (["Rot", "Blau"], {"Grün_2": ""} | {"Demo A_1": "1"}),
        (["Rot", "Rot", "Blau"], {"Rot_1": "", "Rot_2": "", "Blau_9": "3"}),
    ],
)
def test_a_moodle_groups_work_goes_to_its_members_alone(tmp_path, heading, groups, expected):
    names = [f"{folder}_assignsubmission_file/a.c" for folder in expected]
    assert whose(tmp_path, names, worksheet(*groups, heading=heading)) == list(expected.values())


def test_a_moodle_folder_that_is_no_groups_is_listed(tmp_path):
    files = {f"{name}_assignsubmission_file/a.c": cpp() for name in ("Rot_2", "Grün_1")}
    intake = read(tmp_path, files, [MAGIC], roster=worksheet("Rot", "Blau"))
    assert listed(intake) == {("", "", reasons.NO_STUDENT)}


def test_anonymous_marking_in_moodle(tmp_path):
    assert whose(tmp_path, ["Teilnehmer_2_assignsubmission_file/a.c"], worksheet("", "")) == ["2"]


@pytest.mark.parametrize(
    ("system", "path", "is_pasted"),
    [
        ("canvas", "a_1_text.html", True),
        ("canvas", "a_1_link.html", False),
        ("canvas", "a_4821_9_text.html", False),
        ("moodle", "A_1_assignsubmission_onlinetext/onlinetext.html", True),
        ("moodle", "A_1_assignsubmission_onlinetext_onlinetext.html", True),
        ("moodle", "A_1_assignsubmission_file/onlinetext.html", False),
    ],
)
def test_a_text_box_is_marked(system, path, is_pasted):
    [attempt] = SYSTEMS[system].read_download(Node("all", [File(path, ("all", *path.split("/")))]), None)
    assert [file.is_pasted for file in attempt.files] == [is_pasted]


def test_a_systems_own_file_is_ignored_by_a_stated_rule(tmp_path):
    start = "Lab_sa_attempt_2026-03-02-14-05-09"
    intake = read(tmp_path, {f"{start}.txt": "Name: A (sa)", f"{start}_a.c": cpp()}, [MAGIC])
    assert (intake.fates[0].outcome, intake.fates[0].reason) == ("ignored", "It is Blackboard's receipt.")
