"""Rubrics and the term, from the teacher's files to the sheets."""

import csv
import shutil
import zipfile
from contextlib import closing

import pytest

from judge.batch import render_again
from judge.batch.term import report_course
from judge.course.course import read_course
from judge.course.record import Ledger
from judge.model import Decision
from judge.support.errors import InputError
from tests.helpers import SUM_PY, grade_download, sum_tests, write


def sheet(folder, *columns):
    with (folder / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: tuple(row[each] for each in columns) for row in csv.DictReader(file)}


def test_marks_reach_pages_feedback_and_sheets_and_the_term(tmp_path):
    out, course = tmp_path / "course/week1", tmp_path / "course"
    sum_tests(tmp_path / "sum")
    write(
        tmp_path / "class", {"a_1_11_sum.py": SUM_PY, "b_2_12_sum.py": "print(-7)", "c_3_13_sum.py": SUM_PY}
    )
    rows = "student,naming,Comments,comment,days_late\n1,8,10,Good.,1\n2,5,7.5,,\n3,10,,,\n"
    write(out, {"assignment.yaml": "rubric: {naming: 10, comments: 10}\n", "overrides.csv": rows})
    given = {"problems": (str(tmp_path / "sum"),), "late_penalty": 10.0}
    results = grade_download(tmp_path / "class", out, given).results
    assert sheet(out, "total") == {"1": ("88.2",), "2": ("12.5",), "3": ("",)}

    with closing(Ledger(out / "record.db")) as record:
        record.decide(
            Decision("", "sum", "remark", "Say <why>.", group="r", criterion="comments", points="3")
        )
        record.decide(
            Decision("1", "sum", "note", "", group="r", program=results.submissions[0].digest, line=1)
        )
        record.decide(Decision("1", "sum", "request", "Please look."))
        record.commit()
    alone = tmp_path / "alone"
    render_again(out, {}, pytest.fail)
    write(alone, {name: (out / name).read_text() for name in ("results.json", "overrides.csv")})
    render_again(alone, {}, pytest.fail)
    for folder in out, alone:
        assert sheet(folder, "sum tests", "sum naming", "sum comments", "sum penalty", "total", "note") == {
            "1": ("80", "8", "7", "9.5", "85.5", "sum: Late"),
            "2": ("0", "5", "7.5", "", "12.5", ""),
            "3": ("", "10", "", "", "", "sum: Not marked yet"),
        }
    page = next((out / "students").glob("1*")).read_text()
    assert (
        '</span><span class="remark"><b>comments −3</b> Say &lt;why&gt;.' in page and "Please look." in page
    )
    feedback = zipfile.ZipFile(out / "feedback-canvas.zip").read("a_1_11_sum.py").decode()
    assert "line 1: Say <why>. (comments −3)" in feedback and "naming, out of 10 +8" in feedback

    shutil.copytree(out, course / "exam")
    write(
        course,
        {
            "course.yaml": "roster: class.csv\nparts:\n  homework: {weight: 60, assignments: [week1, week2]}\n"
            "  exam: {weight: 40, assignments: [exam]}\n",
            "class.csv": "id,name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n",
            "week2/assignment.yaml": "due: 2999-01-01 UTC\n",
            "exam/overrides.csv": "student,score,excuse\n1,50,\n2,,yes\n3,100,\n",
        },
    )
    report_course(course, read_course(course), {}, pytest.fail)
    assert sheet(course, "week1", "week2", "exam", "total") == {
        "1": ("85.5", "", "50", "71.3"),
        "2": ("12.5", "", "", "12.5"),
        "3": ("", "", "100", ""),
        "4": ("0", "", "0", "0"),
    }
    assert sheet(out, "name")["4"] == ("Di",)
    assert "71.30" in (course / "index.html").read_text()

    write(tmp_path / "class", {"b_2_12_sum.py": SUM_PY})
    [item] = grade_download(tmp_path / "class", out, {}).results.attention
    assert (item.student, dict(item.set_aside.marks)) == ("2", {"naming": 5, "comments": 7.5})

    for rubric, marks, fault in [
        ("{naming: 10}", "1,11", "row 2: '11' is not a number from 0 to 10"),
        ("{naming: 60, design: 50}", "", "add up to more than 100"),
        ("{score: 10}", "", "'score' could be taken for another column"),
        ("{sun: {naming: 10}}", "", "sun is not one of sum"),
        ("{naming: -1}", "", "expected a number > 0"),
    ]:
        write(out, {"assignment.yaml": f"rubric: {rubric}", "overrides.csv": f"student,naming\n{marks}\n"})
        with pytest.raises(InputError, match=fault):
            render_again(out, {}, lambda warning: None)
