"""A download only adds, and a decision applies without one."""

import csv
import shutil

import pytest
from msgspec.structs import replace

from judge.batch import render_again
from judge.course.folder import OutputFolder
from judge.model import Decision
from judge.problem.keys import ProblemKeys
from judge.support.errors import InputError
from tests.helpers import SUM_PY, grade_download, in_record, judge, write

HALF = "print(3)"  # passes the first test only
DUE = {"due": "2027-03-02 23:59 Europe/Berlin", "late_penalty": 10.0}
CLASS = {"ann.py": SUM_PY, "ben.py": HALF, "cy.py": "print(0)"}


class Course:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        for name in "sum", "add", "plus":
            write(folder / name, {"1.in": "1 2", "1.out": "3", "2.in": "2 2", "2.out": "4"})

    def grade(self, files, *, replaces=False, problems=("sum",), **given):
        """The download is gone afterwards."""
        download = write(self.folder / "class", files)
        given = {"problems": problems, **given}
        self.outcome = grade_download(
            download, self.out, given, print, same=len(files) < 3, replaces=replaces
        )
        shutil.rmtree(download)
        return self.sheet()

    def decide(self, rows=None, **given):
        write(self.out, {} if rows is None else {"overrides.csv": rows})
        self.outcome = render_again(self.out, given, pytest.fail)
        return self.sheet()

    def sheet(self, column="total"):
        with (self.out / "grades.csv").open(encoding="utf-8-sig") as file:
            return {row["student"]: row[column] for row in csv.DictReader(file)}

    @property
    def reasons(self):
        return [item.reason for item in self.outcome.results.attention]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Course(tmp_path)


def attempt(user, time, name="sum.py"):
    return f"Lab_{user}_attempt_2027-03-{time}_{name}"


def test_a_partial_download_is_added_and_the_one_given_last_counts(course):
    course.grade(CLASS)
    assert course.grade({"di.py": "print(4)", "cy.py": SUM_PY + "#"}) == {
        "ann": "100",
        "ben": "50",
        "cy": "100",
        "di": "50",
    }
    assert course.outcome.graded == 2
    assert (course.grade(CLASS)["cy"], course.outcome.graded) == ("0", 0)
    assert course.decide(counts="best")["cy"] == "100"
    assert (course.out / "record.db").stat().st_mode & 0o777 == 0o600
    assert in_record(course.out, "PRAGMA journal_mode") == [("delete",)]


def test_a_student_keeps_their_place_on_the_roster_when_a_download_lacks_them(course):
    roster = write(course.folder, {"r.csv": "id,name\n20270001,Demo One\n20270002,Demo Two\n"}) / "r.csv"
    course.grade({"20270001-one/a.py": SUM_PY, "x/a.py": "1"}, roster=roster)
    course.grade({"20270002-two/a.py": HALF, "x/a.py": "1"})
    roster.unlink()
    course.decide()
    assert course.sheet("name") == {"20270001-one": "Demo One", "20270002-two": "Demo Two", "x": ""}


def test_replace_withdraws_until_the_work_comes_again(course):
    course.grade(CLASS)
    assert course.grade({"ann.py": HALF, "di.py": "1"}, replaces=True, counts="best") == {
        "ann": "50",
        "di": "0",
    }
    assert course.grade({"ben.py": HALF, "di.py": "1"}) == {"ann": "50", "ben": "50", "di": "0"}


def test_a_row_withdraws_the_work_that_was_there_for_as_long_as_it_stands(course):
    course.grade(CLASS)
    course.grade({"ann.py": "print(9)", "ben.py": HALF})
    assert course.decide("student,file,withdraw\nann,ann.py,yes\nben,,yes\n") == {"ann": "100", "cy": "0"}
    assert course.grade({"ann.py": "print(9)", "ben.py": HALF}) == {"ann": "100", "cy": "0"}
    assert course.grade({"ben.py": SUM_PY, "cy.py": "print(0)"})["ben"] == "100"
    (course.out / "overrides.csv").unlink()
    assert course.decide()["ann"] == "0"


@pytest.mark.parametrize(
    ("answer", "grades"),
    [("ben,yes,", {"benjamin": "50"}), ("benjamin,,yes", {"ben": "50", "benjamin": "50"})],
)
def test_the_same_files_under_a_new_name_are_asked_about(course, answer, grades):
    course.grade(CLASS)
    for _ in range(2):
        sheet = course.grade({"ann.py": SUM_PY, "benjamin.py": HALF, "di.py": SUM_PY, "cy.py": "print(0)"})
        assert (sheet["ben"], sheet["benjamin"], sheet["di"], len(course.reasons)) == ("50", "", "100", 1)
    assert course.decide(f"student,withdraw,accept\n{answer}\n") == {
        "ann": "100",
        "cy": "0",
        "di": "100",
        **grades,
    }


def test_renaming_a_file_answers_the_question_about_it(course):
    files = {"ann/homework.py": SUM_PY, "ben/sum.py": HALF, "main.py": "print(4)"}
    assert course.grade(files, problems=("sum", "add")) == {"ann": "", "ben": ""}
    files = {"ann/sum.py": SUM_PY, "ben/sum.py": HALF, "ben/add.py": "print(4)"}
    assert (course.grade(files, problems=()), course.reasons) == ({"ann": "50", "ben": "50"}, [])


@pytest.mark.parametrize(
    ("rows", "grade"),
    [
        ("ann,-5,naming\nann,-5,no comments", "90"),
        ("ann,-5,\nann,-3,", "92"),
        ("ann,-5,\nann,-5,\nann,-10%,", "80"),
    ],
)
def test_adjustments_add_up_and_are_confirmed_once(course, rows, grade):
    course.grade(CLASS)
    assert course.decide(rows := f"student,adjust,reason\n{rows}\n")["ann"] == grade
    assert course.grade({"ann.py": SUM_PY + "# again", "ben.py": HALF})["ann"] == ""
    assert (
        course.decide(rows + "".join(f"{why.arguments[0]}\n" * 2 for why in course.reasons))["ann"] == grade
    )


def test_two_markers_files_both_count(course):
    course.grade(CLASS)
    write(
        course.folder,
        {
            "kim.csv": "student,adjust,comment\nann,-5,Names.\n",
            "lee.csv": "student,adjust,score\nann,-5,\nben,,70\n",
        },
    )
    judge("report", "out", "--overrides", "kim.csv", "--overrides", "lee.csv", cwd=course.folder)
    assert course.sheet() == course.decide() == {"ann": "90", "ben": "70", "cy": "0"}
    assert "Names." in (course.out / "students/ann.html").read_text("utf-8")
    write(course.folder, {"kim.csv": "student,score\nben,60\n"})
    with pytest.raises(InputError, match=r"lee.csv: row 3: contradicts .*kim.csv: row 2"):
        course.decide()


def test_the_later_of_the_file_and_another_decision_holds_and_both_are_shown(course):
    course.grade(CLASS)
    course.decide("student,score\nben,70\n")
    with OutputFolder(course.out) as folder:
        [row] = folder.record.decisions()
        folder.record.decide(Decision("ben", "sum", "score", "80", author="Demo Marker", seen=row.seen))
        folder.commit()
    assert course.decide("student,score,reason\nben,70,only the reason is new\n")["ben"] == "80"
    assert [(row.score, row.state) for row in course.outcome.results.decisions] == [
        (70, "replaced"),
        (80, "holds"),
    ]
    assert "A later decision replaces this" in (course.out / "index.html").read_text("utf-8")
    assert course.decide("student,score\nben,75\n")["ben"] == "75"


def test_a_choice_of_file_waits_for_a_run_that_needs_no_download(course):
    course.grade({"ann/a.py": SUM_PY, "ann/b.py": HALF, "ben/a.py": "1"})
    assert course.decide("student,file\nann,a.py\n")["ann"] == ""
    assert "has not been run" in course.reasons[0]
    judge("grade", "--out", "out", cwd=course.folder)
    assert course.sheet()["ann"] == "100"


@pytest.mark.parametrize("path", ["ann/answers.pdf", "answers.pdf"])
def test_a_score_for_one_problem_leaves_a_documents_others_open(course, path):
    files = {path: "%PDF", "ann/README.md": "-", "ben/sum.py": SUM_PY}
    course.grade(files, problems=("sum", "add", "plus"))
    rows = f"student,problem,file,score\nann,sum,{path},90\n"
    assert (course.decide(rows)["ann"], course.sheet("sum")["ann"]) == ("", "90")
    assert course.decide(rows + "ann,add,,60\nann,plus,,0\n")["ann"] == "50"


def test_closes_and_grace_and_an_extension_that_moves_both(course):
    times = {
        "ann": "03-00-09-59",
        "ben": "03-00-10-00",
        "cy": "05-00-09-00",
        "di": "05-00-10-00",
        "ed": "06-12-00-00",
    }
    files = {attempt(user, time): SUM_PY for user, time in times.items()} | {
        attempt("ed", "02-10-00-00"): HALF
    }
    sheet = course.grade(files, **DUE, closes="2027-03-04", grace=10)
    assert sheet == {"ann": "100", "ben": "90", "cy": "80", "di": "0", "ed": "50"}
    assert "Handed in after closing" in (course.out / "students/di.html").read_text("utf-8")
    sheet = course.decide("student,due\ndi,2027-03-03\ned,4 Mar 2027 23:59\n")
    assert (sheet["di"], sheet["ed"]) == ("80", "80")
    with pytest.raises(InputError, match=r"--closes: .* is before the deadline"):
        course.decide(closes="2027-03-01")


def test_an_extension_asks_how_late_a_canvas_file_now_is(course):
    course.grade({"a_1_11_sum.py": HALF, "b_LATE_2_12_sum.py": SUM_PY}, late_penalty=10.0)
    assert course.decide("student,days_late\n2,3\n")["2"] == "70"
    assert course.decide("student,days_late,due\n2,3,2027-03-05\n")["2"] == ""
    assert "How late is the work now?" in course.reasons[0]
    assert course.decide("student,days_late,due\n2,1,2027-03-05\n")["2"] == "90"


def test_an_excused_student_has_no_total_and_no_question(course):
    course.grade({"a_1_11_sum.py": HALF, "b_2_12_sum.pdf": "%PDF", "c_3_13_sum.py": SUM_PY})
    assert (course.decide("student,excuse\n1,yes\n2,x\n"), course.reasons) == (
        {"1": "", "2": "", "3": "100"},
        [],
    )
    assert course.sheet("note")["1"] == "Excused"
    assert len((course.out / "upload-canvas.csv").read_text().splitlines()) == 3


def test_an_upgrade_runs_only_new_work(course, monkeypatch):
    course.grade(CLASS)
    monkeypatch.setattr("judge.batch.regrade.own_code", lambda: "a later release")
    course.grade({**CLASS, "di.py": "print(4)"})
    assert (course.outcome.graded, course.outcome.outdated) == (1, 3)
    again = grade_download(None, course.out, {}, fresh=True)
    assert (again.graded, again.outdated) == (4, 0)


def test_an_old_worksheet_does_not_date_new_files(course):
    def sheet(day):
        header = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n"
        row = f'Participant 1,Demo One,Submitted,,100,Yes,"{day} March 2027, 10:00 AM",-,\n'
        return write(course.folder, {"sheet.csv": header + row}) / "sheet.csv"

    name = "Demo One_1_assignsubmission_file/sum.py"
    assert course.grade({name: HALF}, **DUE, roster=sheet(2)) == {"1": "50"}
    assert course.grade({name: SUM_PY}) == {"1": ""}
    assert course.grade({name: SUM_PY}, roster=sheet(10)) == {"1": "50"}
    assert course.grade({name: SUM_PY}, late_penalty=5.0) == {"1": "60"}


def test_a_withdrawal_is_of_the_work_that_was_seen(course):
    course.grade(CLASS)
    write(course.out, {"overrides.csv": (rows := "student,file,withdraw\ncy,cy.py,yes\n")})
    assert course.grade({"cy.py": SUM_PY + "#", "ben.py": HALF})["cy"] == "100"
    assert "cy" not in course.decide(rows + "cy,cy.py,yes\n")


def test_a_row_that_comes_back_is_still_set_aside(course):
    course.grade(CLASS)
    course.decide(rows := "student,score\ncy,10\n")
    assert course.grade({"cy.py": SUM_PY + "#", "ben.py": HALF})["cy"] == ""
    assert (course.decide("")["cy"], course.decide(rows)["cy"]) == ("100", "")


def test_a_file_that_is_nobodys_outlasts_a_late_students_copy(course):
    course.grade({"ann/a.py": HALF, "ben/a.py": "1", "main.py": SUM_PY})
    course.grade({"cy/a.py": SUM_PY, "di/a.py": "2"})
    assert [item.files for item in course.outcome.results.attention] == [("main.py",)]


def test_names_with_one_id_of_the_roster_are_one_student(course):
    roster = write(course.folder, {"r.csv": "id,name\n20270019,cy\n20270020,di\n"}) / "r.csv"
    course.grade({"20270019_cy.py": HALF, "20270020.py": "1"}, roster=roster)
    assert course.grade({"20270019_cy_v2.py": SUM_PY}) == {"20270019_cy": "100", "20270020": "0"}


def test_a_record_that_is_made_from_results_withdraws_the_same_work(course):
    files = {attempt("ann", "01-10-00-00"): SUM_PY, attempt("ann", "02-10-00-00"): HALF}
    course.grade(files := files | {attempt("ben", "01-10-00-00"): "1", attempt("cy", "01-10-00-00"): "2"})
    sheet = course.decide("student,file,withdraw\nann,sum.py,yes\nben,,yes\n")
    judge("grade", "--out", "out", cwd=course.folder)
    (course.out / "record.db").unlink()
    assert (sheet["ann"], course.decide(), course.grade(files)) == ("", *[{"ann": "100", "cy": "0"}] * 2)


def test_a_record_without_transcripts_stands_until_the_solution_changes(tmp_path, monkeypatch):
    keys = "hand_in: [f.py]\nsolution: m.py\ncalls: {one: print(f())}"
    write(
        tmp_path, {"p/judge.yaml": keys, "p/m.py": "def f(): return 1", "class/ann.py": "def f(): return 1"}
    )
    command, whole = ("grade", "class", "-p", "p", "--out", "out"), ProblemKeys.of
    with monkeypatch.context() as patch:
        patch.setattr(ProblemKeys, "of", lambda problem: replace(whole(problem), transcripts={}))
        grade_download(tmp_path / "class", tmp_path / "out", {"problems": (str(tmp_path / "p"),)}, print)
    assert "0 graded" in judge(*command, cwd=tmp_path).stdout
    write(tmp_path, {"p/m.py": "def f(): return '1'"})
    assert "1 WA" in judge(*command, cwd=tmp_path).stdout


def test_a_withdrawal_that_comes_back_takes_no_later_work(course):
    course.grade(CLASS)
    course.decide(rows := "student,withdraw\nben,yes\n")
    assert course.grade({"ben.py": SUM_PY + "#"})["ben"] == "100"
    course.decide("student,withdraw\n")
    assert course.decide(rows)["ben"] == "100"


def test_a_later_download_may_spell_an_id_in_other_capitals(course):
    course.grade(CLASS)
    assert course.grade({"Ben.py": SUM_PY + "#"}) == {"ann": "100", "ben": "100", "cy": "0"}
