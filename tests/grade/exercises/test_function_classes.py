"""Whole classes on function and unit-test exercises, through the command line."""

import csv
import shutil

import pytest

from tests.helpers import ROOT, judge, results, scores, write

COURSE = ROOT / "examples/course"
TWICE = "int twice(int n) { return 2 * n; }\n"


def waiting(out):
    return {(each["student"], each["problem"]) for each in results(out).get("attention", ())}


def test_the_made_up_course_in_one_download(tmp_path):
    """Each student's files for both exercises lie together, and only some names say which is for which."""
    given = {
        "ann/mysort.py": "mysort/demo-tries-it-out.py", "ann/account.py": "account/demo-ledger.py",
        "ben/week3.py": "mysort/demo-misnamed.py", "ben/bank.py": "account/demo-unfinished.py",
        "cy/mysort-1.py": "mysort/demo-in-place.py", "cy/Account.py": "account/demo-off-by-one.py",
    }  # fmt: skip
    write(
        tmp_path / "class",
        {name: (COURSE / "submissions" / file).read_bytes() for name, file in given.items()},
    )
    sort = shutil.copytree(COURSE / "exercises/mysort", tmp_path / "mysort")
    account = shutil.copytree(COURSE / "exercises/account", tmp_path / "account")
    out = tmp_path / "out"
    assert (
        judge(
            "grade", tmp_path / "class", "-p", sort, "-p", account, "--out", out, "--reveal", "none"
        ).returncode
        == 0
    )
    assert [score for _, (_, score) in sorted(scores(out).items())] == [100, 100, 40, 80, 40, 80]
    assert not waiting(out)
    pages = "".join(page.read_text() for page in out.glob("students/*.html"))
    assert "print(mysort([3, 1, 2]))" in pages
    assert "def test_starts_empty" in pages
    assert "<span>TestDeposit</span>" in pages
    assert [
        word for word in ("in-order", "[1, 1, 2]", "test_too_much", "withdraw(51)") if word in pages
    ] == []

    for file, old, new in (
        (sort / "judge.yaml", "is_sorted(", "bool("),
        (account / "test_account.py", "20, 50", "20, 30"),
    ):
        file.write_text(file.read_text().replace(old, new))
    assert judge("grade", tmp_path / "class", "--out", out).returncode == 0
    assert (scores(out)["ben", "mysort"], scores(out)["cy", "account"]) == (("AC", 100), ("AC", 100))


@pytest.mark.parametrize("layout", ["{}.h", "{}/twice.h"])
def test_headers_alone_and_a_test_that_nobody_passes(tmp_path, layout):
    calls = "hand_in: [twice.h]\ncalls:\n  a: {call: 'printf(\"%d\", twice(2))', prints: '4'}\n"
    problem = write(tmp_path / "doubling", {"judge.yaml": calls})
    write(tmp_path / "class", {layout.format("ann"): TWICE, layout.format("ben"): TWICE.replace("2", "3")})
    out = tmp_path / "out"
    judge("grade", tmp_path / "class", "-p", problem, "--out", out)
    assert scores(out) == {("ann", "doubling"): ("AC", 100), ("ben", "doubling"): ("WA", 0)}
    assert not waiting(out)
    write(problem, {"judge.yaml": calls.replace("twice(2)", "twcie(2)")})
    judge("grade", tmp_path / "class", "--out", out)
    assert waiting(out) == set(scores(out))
    with (out / "grades.csv").open(encoding="utf-8-sig") as sheet:
        assert {row["doubling"] for row in csv.DictReader(sheet)} == {""}


def test_an_unfinished_draft_is_not_graded_in_silence(tmp_path):
    right = (COURSE / "exercises/mysort/model.py").read_text()
    tester = "from mysort import mysort\nprint(mysort([2, 1]))\n"
    files = {"ann/mysort.py": "def mysort(items):\n    pass\n", "ann/final.py": right}
    write(tmp_path / "class", files | {"ben/mysort.py": right.replace("<=", ">"), "ben/main.py": tester})
    judge("grade", tmp_path / "class", "-p", COURSE / "exercises/mysort", "--out", tmp_path / "out")
    assert waiting(tmp_path / "out") == {("ann", "mysort")}


@pytest.mark.parametrize(
    ("kind", "language"), [("function", "python"), ("function", "c"), ("unit-tests", "python")]
)
def test_a_new_exercise_is_sound(tmp_path, kind, language):
    assert judge("new", tmp_path, "--kind", kind, "--language", language).returncode == 0
    assert judge("verify", tmp_path).returncode == 0
