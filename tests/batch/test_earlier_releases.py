"""What a released version wrote opens whole. Each zip holds a course as that version left it."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from judge.batch import render_again
from judge.course.record import database
from judge.support.errors import InputError
from tests.helpers import ROOT, SUM_C, SUM_PY, grade_download, in_record, results, write

GIVEN = {"0.1.0": {"problems": ("sum",), "roster": "gradebook.csv"}, "0.2.0": {}}
DOWNLOADS = {"0.1.0": "submissions.zip", "0.2.0": "class"}


@pytest.fixture(params=GIVEN)
def version(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.unpack_archive(ROOT / f"tests/batch/course-{request.param}.zip", tmp_path)
    return request.param


def only(version):
    return pytest.mark.parametrize("version", [version], indirect=True)


def grade(course, version, download=""):
    given = {key: course / value if key == "roster" else value for key, value in GIVEN[version].items()}
    return grade_download(course / (download or DOWNLOADS[version]), course / "out", given, print)


def sheets(out):
    return [path.read_bytes() for path in (out / "grades.csv", *out.glob("upload-*.csv"))]


def asked(outcome):
    return {item.student: item for item in outcome.results.attention}


def test_it_is_rendered_and_graded_on_as_it_was(tmp_path, version):
    out = tmp_path / "out"
    before, problems = sheets(out), results(out)["problems"]
    assert (render_again(out, {}, pytest.fail).moves, sheets(out)) == ((), before)
    outcome = grade(tmp_path, version)
    assert (outcome.moves, sheets(out)) == ((), before)
    for old, new in zip(problems, results(out)["problems"], strict=True):  # fresh tests and measured limits
        assert (new["limits"], new["tests"]) == (old["limits"], old["tests"])


def test_its_results_are_rendered_by_themselves(tmp_path, version):
    write(tmp_path / "alone", {"results.json": (tmp_path / "out/results.json").read_bytes()})
    for _ in range(2):
        render_again(tmp_path / "alone", {}, print)
        assert sheets(tmp_path / "alone")[0] == sheets(tmp_path / "out")[0]


@pytest.mark.parametrize(
    "statement", ["INSERT INTO attempts", "INSERT INTO decisions", "PRAGMA journal_mode"]
)
def test_a_migration_that_is_killed_loses_nothing(tmp_path, version, statement):
    killed = f"""
import os, sqlite3, sys
from judge.cli import main
def connect(*given, real=sqlite3.connect, **options):
    connection = real(*given, **options)
    connection.set_trace_callback(lambda text: text.startswith({statement!r}) and os.kill(os.getpid(), 9))
    return connection
sqlite3.connect, sys.argv = connect, ["judge", "report", "out"]
main()
"""
    before = sheets(tmp_path / "out")
    assert subprocess.run([sys.executable, "-c", killed]).returncode == -9
    assert not (tmp_path / "out/record.db").exists()
    render_again(tmp_path / "out", {}, pytest.fail)
    assert sheets(tmp_path / "out") == before


@only("0.1.0")
def test_the_first_release_s_messages_are_translated_and_its_problem_is_asked_for(tmp_path, version):
    shutil.rmtree(tmp_path / "out/teacher")
    render_again(tmp_path / "out", {}, pytest.fail)
    assert "输出了 2，应为 4" in next(tmp_path.glob("out/teacher/12*")).read_text("utf-8")
    assert "程序打开了文件 data.txt" in next(tmp_path.glob("out/students/15*")).read_text("utf-8")
    with pytest.raises(InputError, match="say where it is with -p"):
        grade_download(tmp_path / "submissions.zip", tmp_path / "out", {})


@only("0.1.0")
def test_the_first_release_s_override_does_not_pass_to_new_work(tmp_path, version):
    with zipfile.ZipFile(tmp_path / "late.zip", "w") as archive:
        archive.writestr("democ_13_913_sum.c", SUM_C)
    outcome = grade(tmp_path, version, "late.zip")
    assert asked(outcome)["13"].set_aside
    assert {move.student for move in outcome.moves} == {"13"}


@only("0.2.0")
def test_late_work_is_added_and_nobody_else_is_run(tmp_path, version):
    late = {f"Lab_demo{n}_attempt_2027-03-03-10-00-00_sum.py": f"{SUM_PY}# {n}" for n in (5, 9)}
    write(tmp_path / "late", late)
    outcome = grade(tmp_path, version, "late")
    assert [(m.student, m.after) for m in outcome.moves if m.problem] == [("demo5", None), ("demo9", 90)]
    assert (outcome.graded, sorted(asked(outcome))) == (2, ["demo5", "demo6", "demo7", "demo8"])
    assert (grade(tmp_path, version).moves, grade(tmp_path, version).graded) == ((), 0)


@only("0.2.0")
def test_decisions_apply_to_its_results_without_the_download(tmp_path, version):
    shutil.rmtree(tmp_path / "class")
    rows = "student,problem,score,accept,due\ndemo7,sum,,yes,\ndemo2,,,,2027-03-04\ndemo6,sum,,,2027-03-03\n"
    write(tmp_path, {"out/overrides.csv": rows})
    moves = render_again(tmp_path / "out", {}, pytest.fail).moves
    after = {move.student: move.after for move in moves if move.problem == "sum"}
    assert (after["demo2"], after["demo5"], after["demo6"], after["demo7"]) == (100, 50, 0, 100)


@only("0.2.0")
def test_a_migration_of_the_database_is_whole_or_not_at_all(tmp_path, version, monkeypatch):
    out = tmp_path / "out"
    render_again(out, {}, pytest.fail)
    released = database.MIGRATIONS
    monkeypatch.setattr(database.Database, "migrations", [*released, "DELETE FROM files; not SQL"])
    with pytest.raises(Exception, match="syntax error"):
        render_again(out, {}, pytest.fail)
    assert in_record(out, "PRAGMA user_version") == [(len(released),)]
    assert in_record(out, "SELECT hash FROM files")
    monkeypatch.setattr(database.Database, "migrations", [*released, "CREATE TABLE later (a)"])
    render_again(out, {}, pytest.fail)
    monkeypatch.setattr(database.Database, "migrations", released)
    with pytest.raises(InputError, match="later release"):
        render_again(out, {}, pytest.fail)
