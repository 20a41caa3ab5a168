"""Settling and marking a real class from the pages alone."""

import csv
import shlex
import zipfile

import pytest
from playwright.sync_api import expect

from tests.helpers import SUM_PY, grade_download, sum_tests, write
from tests.pages.test_browser import browser, page  # noqa: F401

COMMENT = '=1+1; -2, "good" a/b\n<img src=x> 很好'


@pytest.fixture
def grade(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sum_tests(tmp_path / "sum")
    write(tmp_path / "prod", {"1.in": "2 3", "1.out": "6"})

    def grade(files=(), **given):
        write(tmp_path / "class", dict(files))
        return grade_download(tmp_path / "class", tmp_path / "out", given, same=True).results

    return grade


def save(page):  # noqa: F811
    """Does what the page says."""
    with page.expect_download() as download:
        page.get_by_role("button", name="Save overrides.csv").click()
    place, command = page.locator("#changes .next code").all_inner_texts()
    download.value.save_as(place)
    return shlex.split(command)


def totals(tmp_path):
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row["total"] for row in csv.DictReader(file)}


def test_from_five_unsettled_items_to_the_upload_files(page, grade, tmp_path):  # noqa: F811
    write(tmp_path, {"out/overrides.csv": "student,adjust,room\n1,-5,B12\n"})
    write(tmp_path, {"roster.csv": "id,name\n1,Demo One\n6,Demo Six\n"})
    files = {
        "a_1_11_sum.py": SUM_PY,
        "b_2_12_new.py": SUM_PY,
        "b_2_13_old.py": "print('<b>old</b>')",
        "c_LATE_3_14_sum.py": SUM_PY,
        "d_4_15_sum.pdf": "%PDF",
        "e_5_16_sum.py": SUM_PY,
        "e_5_17_notes.rar": "damaged",
        "emailed.py": SUM_PY,
    }
    results = grade(files, problems=("sum",), late_penalty=10.0, roster=tmp_path / "roster.csv")
    assert len(results.attention) == 5
    page.goto((tmp_path / "out/index.html").as_uri())
    expect(page.get_by_text("print('<b>old</b>')")).to_be_visible()
    expect(page.get_by_text("“Not found” means")).to_be_visible()

    def within(selector, text):
        return page.locator(selector, has_text=text)

    within(".candidate", "old.py").get_by_label("Grade this file").check()
    within(".candidate", "new.py").get_by_label("Grade this file").check()
    within(".settle", "c_LATE").get_by_label("Days late").fill("2")
    within(".settle", "sum.pdf").get_by_label("give a score").fill("70")
    within(".settle", "sum.pdf").get_by_label("Reason").fill("private a/b")
    within(".candidate", "notes.rar").get_by_label("Ignore this file").check()
    within(".candidate", "emailed.py").get_by_label("Grade this file").check()
    expect(page.get_by_role("button", name="Save overrides.csv")).to_be_disabled()
    page.reload()
    page.get_by_label("Whose it is").select_option("6")

    page.locator("#grades").get_by_text("Demo One").click()
    expect(page.get_by_label("Adjustment")).to_have_value("-5")
    page.get_by_label("Comment").fill(COMMENT)
    page.reload()
    expect(page.get_by_label("Comment")).to_have_value(COMMENT)
    page.get_by_text("Save on the class report").click()
    assert save(page) == ["judge", "grade", "--out", str(tmp_path / "out")]

    results = grade()
    assert not results.attention
    assert totals(tmp_path) == {"1": "95", "2": "100", "3": "80", "4": "70", "5": "100", "6": "100"}
    assert (results.overrides[0].comment, results.overrides[0].others) == (COMMENT, (("room", "B12"),))
    assert "\"'=1+1;' -2" in (tmp_path / "out/overrides.csv").read_text("utf-8")
    page.reload()
    expect(page.locator("#changes")).to_be_hidden()
    expect(page.locator("#upload li").last).to_contain_text("feedback-canvas.zip")
    assert len(zipfile.ZipFile(tmp_path / "out/feedback-canvas.zip").namelist()) == 4
    page.goto((tmp_path / "out/students/1-Demo-One.html").as_uri())
    assert page.locator("blockquote p").inner_text() == COMMENT
    assert page.locator(".sum").inner_text() == "Test score\n100\nAdjustment\n−5\nGrade\n95"
    expect(page.locator("form, #changes")).to_have_count(0)


def test_overrides_are_confirmed_or_dropped_and_problems_are_named(page, grade, tmp_path):  # noqa: F811
    write(tmp_path, {"out/overrides.csv": "student,problem,score,comment\nann,sum,60,kept\nben,sum,60,\n"})
    files = {"ann/sum.py": "print(0)", "ben/sum.py": "print(0)", "cy/x.py": "print(6)", "di/a.pdf": "%PDF"}
    write(tmp_path, {"prod/judge.yaml": "forbid: [eval]", "class/ed/prod.py": "print(eval('6'))"})
    grade(files, problems=("sum", "prod"))
    grade({"ann/sum.py": SUM_PY, "ben/sum.py": SUM_PY})
    page.goto((tmp_path / "out/index.html").as_uri())
    ann, ben, cy, di, ed = page.locator(".settle").all()
    ann.get_by_label("Keep my override").check()
    ben.get_by_label("Drop my override").check()
    expect(ed).to_contain_text("The tests gave 100.")
    ed.get_by_label("give a score").fill("100")
    di.get_by_label("give a score").fill("30")
    di.get_by_label("For the problem").select_option("prod")

    # As in a browser that gives each file its own storage.
    stored = page.evaluate("Object.entries(localStorage)[0]")
    cy.locator("..").get_by_role("link").click()
    page.get_by_label("Grade it as prod").check()
    page.get_by_label("Comment on all").fill("for all")
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", stored)
    page.get_by_text("← Class report").click()
    save(page)
    results = grade()
    assert [(item.student, item.holds_up) for item in results.attention] == [("di", ("sum",))]
    assert totals(tmp_path) == {"ann": "30", "ben": "50", "cy": "50", "di": "", "ed": "50"}
    assert [row.comment for row in results.overrides if row.comment] == ["kept", "for all"]


def test_accepting_keeps_the_penalty_and_the_best_attempt(page, grade, tmp_path):  # noqa: F811
    write(tmp_path, {"prod/judge.yaml": "forbid: [eval]"})
    right, wrong = "print(eval('6'))", "print(eval('0'))"
    sent = {
        ("ann", 5, "prod"): right,
        ("ben", 2, "prod"): wrong,
        ("ben", 3, "prod"): right,
        ("ben", 4, "prod"): "print(0)",
        ("cy", 3, "prod"): "print(0)",
        ("cy", 3, "other"): "print(1)",
        ("cy", 4, "prod"): "print(6)",
    }
    files = {
        f"Lab_{user}_attempt_2027-03-0{day}-10-00-00_{name}.py": text
        for (user, day, name), text in sent.items()
    }
    grade(files, problems=("prod",), due="2027-03-02 UTC", late_penalty=10.0)
    page.goto((tmp_path / "out/index.html").as_uri())
    ann, ben, ben_late, cy = page.locator(".settle").all()
    expect(ben_late).to_contain_text("The tests gave 100.")  # accepting would let this one count, too
    for item, score in (ann, 70), (ben, 90), (cy, 80):
        expect(item).to_contain_text(f"Accepting gives {score},")
        item.get_by_label("Accept as the tests scored it").check()
    expect(page.locator("#changes")).to_contain_text("edited that file by hand")
    save(page)
    assert not grade().attention
    assert totals(tmp_path) == {"ann": "70", "ben": "90", "cy": "80"}

    grade({"Lab_ann_attempt_2027-03-06-10-00-00_prod.py": right + " # again"})
    assert totals(tmp_path)["ann"] == ""
    page.reload()
    page.get_by_label("Keep my override").check()
    save(page)
    grade()
    page.goto((tmp_path / "out/students/ann.html").as_uri())
    expect(page.get_by_text("After the penalty: 60")).to_be_visible()
