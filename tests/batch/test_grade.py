"""`judge grade`, and running it again."""

import json
import shutil
import zipfile

import pytest

from judge.course.folder import OutputFolder
from tests.helpers import ROOT, SUM_PY, in_record, judge, results, scores, write


def grade(course, *args, **env):
    return judge("grade", "class", "-p", "sum", "--out", "out", *args, cwd=course, env=env)


def test_the_demo_class_shows_every_verdict(tmp_path):
    done = judge("grade", ROOT / "examples/class", cwd=tmp_path)
    out = tmp_path / "reports/class"
    assert done.returncode == 0
    assert {verdict for verdict, _ in scores(out).values()} == {"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE"}
    assert "homework.py" in done.stdout
    assert "demo-right,,100,100,100,100" in (out / "grades.csv").read_text(encoding="utf-8-sig").replace(
        '"', ""
    )
    near_miss = next(s for s in results(out)["submissions"] if s["file"].endswith("魔板.cpp"))
    first = next(test for test in near_miss["tests"] if test["verdict"] == "WA")
    assert {track["role"] for track in first["picture"]["tracks"]} == {"yours", "right"}


def test_listing_the_published_answers_earns_little(tmp_path):
    data = ROOT / "problems/spiralpuzzle/data"
    table = {path.read_text(): path.with_suffix(".ans").read_text() for path in data.rglob("*.in")}
    write(tmp_path / "class", {"lister.py": f"import sys\nprint({table}.get(sys.stdin.read()))"})
    assert judge("run", "spiralpuzzle", tmp_path / "class/lister.py").returncode == 0

    def fresh_inputs(out, *args):
        judge("grade", "class", "-p", "spiralpuzzle", "--out", out, *args, cwd=tmp_path)
        assert scores(tmp_path / out)["lister", "spiralpuzzle"][1] <= 10
        return [
            test["input"]
            for test in results(tmp_path / out)["problems"][0]["tests"]
            if "fresh" in test["name"]
        ]

    assert fresh_inputs("one") == fresh_inputs("one", "--fresh") != fresh_inputs("two")


def test_only_what_changed_is_graded_and_moves_are_named(course):
    grade(course)
    assert "(0 graded, 3 unchanged)" in grade(course).stdout
    write(course / "class", {"c.py": SUM_PY + "# mended", "late.py": "print(4)"})
    said = grade(course).stdout
    assert "(2 graded, 2 unchanged)" in said
    assert [line.split() for line in said.splitlines() if "->" in line] == [
        ["c", "sum", "50", "->", "100"],
        ["late", "sum", "blank", "->", "50"],
    ]
    assert "unchanged" not in grade(course, "--fresh").stdout


def test_a_changed_test_is_run_again_and_the_others_are_not(course):
    write(course / "class", {"c.py": "import time\nprint(time.time_ns())"})

    def outputs():
        grade(course)
        return [test["output"] for test in results(course / "out")["submissions"][-1]["tests"]]

    before = outputs()
    write(course / "sum", {"2.out": "5\n"})
    after = outputs()
    assert (before[0] == after[0], before[1] == after[1]) == (True, False)
    assert scores(course / "out")["a", "sum"] == ("WA", 50)


def test_a_changed_limit_or_checker_grades_again_and_a_new_compiler_waits_for_fresh(course):
    def verdict_of_a(*args, **env):
        grade(course, *args, **env)
        return scores(course / "out")["a", "sum"][0]

    assert verdict_of_a() == "AC"
    assert verdict_of_a("--time-limit", "0.001") in ("AC", "TLE")
    assert results(course / "out")["submissions"][0]["limits"]["time_s"] == 0.001
    assert verdict_of_a("--time-limit", "1") == "AC"
    compiler = write(course, {"bin/gcc": f'#!/bin/sh\nexec {shutil.which("gcc")} "$@"\n'}) / "bin/gcc"
    compiler.chmod(0o755)
    write(course, {"languages.yaml": f"c: {{tools: [{compiler}], locate: '', reads: [/usr/include]}}"})
    assert verdict_of_a(JUDGE_LANGUAGES="languages.yaml") == "AC"
    compiler.write_text(f'#!/bin/sh\nexec {shutil.which("gcc")} -Db=a2 -Dprintf=no_printf "$@"\n')
    said = grade(course, JUDGE_LANGUAGES="languages.yaml").stdout
    assert ("(0 graded, 3 unchanged)" in said, "1 result was made with another" in said) == (True, True)
    assert verdict_of_a("--fresh", JUDGE_LANGUAGES="languages.yaml") in ("CE", "JE")
    write(
        course / "sum",
        {"checker.cpp": '#include "testlib.h"\nint main() { return CODE; }', "testlib.h": "#define CODE 0"},
    )
    assert verdict_of_a() == "AC"
    write(course / "sum", {"testlib.h": "#define CODE 1"})
    assert verdict_of_a() == "WA"


def test_a_missing_compiler_leaves_a_blank_and_is_tried_again(course):
    write(course, {"languages.yaml": "c: {tools: [no-such-compiler]}"})
    done = grade(course, JUDGE_LANGUAGES="languages.yaml")
    assert (done.returncode, "no-such-compiler" in done.stderr) == (3, True)
    assert scores(course / "out") == {
        ("a", "sum"): ("JE", None),
        ("b", "sum"): ("AC", 100),
        ("c", "sum"): ("WA", 50),
    }
    assert grade(course).returncode == 0
    assert scores(course / "out")["a", "sum"] == ("AC", 100)


def test_overrides_are_read_from_the_output_folder_and_never_written(course):
    text = "student,problem,file,score,reason\r\nc,sum,,80,oral exam\r\n"
    write(course, {"out/overrides.csv": text})
    grade(course, "--weight", "sum=2")
    assert "c,,80,80" in (course / "out/grades.csv").read_text(encoding="utf-8-sig").replace('"', "")
    assert (course / "out/overrides.csv").read_bytes() == text.encode()


@pytest.mark.parametrize("whose", ["another class", "the teacher"])
def test_a_folder_that_is_not_this_classs_is_refused(course, whose):
    if whose == "another class":
        write(course / "other", {"x.py": "print(1)", "y.py": "print(9)"})
        judge("grade", "other", "-p", "sum", "--out", "out", cwd=course)
    else:
        write(course, {"out/index.html": "my own page"})
    before = (course / "out/index.html").read_bytes()
    done = grade(course)
    assert (done.returncode, "choose another --out" in done.stderr) == (2, True)
    assert (course / "out/index.html").read_bytes() == before


def test_a_new_download_of_the_same_class_carries_on(course):
    def download(name, entries):
        with zipfile.ZipFile(course / name, "w") as archive:
            for entry, text in entries.items():
                archive.writestr(entry, text)
        return judge("grade", name, "-p", "sum", "--out", "out", cwd=course)

    entries = {"demoa_11_901_sum.py": SUM_PY, "demob_12_902_sum.py": "print(2)"}
    download("submissions.zip", entries)
    assert (
        "(1 graded, 2 unchanged)"
        in download("submissions (1).zip", entries | {"democ_LATE_13_903_s.py": "1"}).stdout
    )
    assert (course / "out/upload-canvas.csv").exists()
    assert "5 students" in download("late.zip", {"demox_21_1_sum.py": "2", "demoy_22_2_sum.py": "3"}).stdout


def test_two_runs_cannot_share_a_folder(course):
    with OutputFolder(course / "out") as folder:
        folder.claim()
        done = grade(course)
    assert (done.returncode, "another judge" in done.stderr) == (2, True)


def test_report_renders_from_results_json_alone(course):
    grade(course)
    write(course / "copy", {"results.json": (course / "out/results.json").read_bytes()})
    assert judge("report", course / "copy", "--lang", "zh", "--all-or-nothing").returncode == 0
    assert 'lang="zh' in (course / "copy/index.html").read_text(encoding="utf-8")
    assert "c,,0,0" in (course / "copy/grades.csv").read_text(encoding="utf-8-sig").replace('"', "")


@pytest.mark.parametrize(
    ("content", "reason"), [("{", "not the judge's"), (json.dumps({"format_version": 99}), "later release")]
)
def test_report_refuses_what_it_cannot_read(tmp_path, content, reason):
    done = judge("report", write(tmp_path, {"results.json": content}))
    assert (done.returncode, reason in done.stderr) == (2, True)


def test_results_of_format_1_still_open(tmp_path):
    shutil.copy(ROOT / "tests/batch/results-format-1.json", tmp_path / "results.json")
    assert judge("report", tmp_path).returncode == 0
    assert "demo-near-miss,,0,0" in (tmp_path / "grades.csv").read_text(encoding="utf-8-sig").replace('"', "")


def test_a_derived_time_limit_outlives_the_cache(tmp_path):
    files = {
        "problem.yaml": "name: Sum",
        "data/secret/1.in": "1 2",
        "data/secret/1.ans": "3",
        "submissions/accepted/a.py": SUM_PY,
    }
    write(tmp_path / "sum", files)
    write(tmp_path / "class", {"a.py": SUM_PY})
    grade(tmp_path, JUDGE_CACHE_DIR=tmp_path / "one")
    assert "1 unchanged" in grade(tmp_path, JUDGE_CACHE_DIR=tmp_path / "two").stdout
    in_record(tmp_path / "out", "UPDATE facts SET record = '7.0' WHERE name LIKE 'time limit %'")
    grade(tmp_path, JUDGE_CACHE_DIR=tmp_path / "three")
    assert results(tmp_path / "out")["problems"][0]["limits"]["time_s"] == 7
