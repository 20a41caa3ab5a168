"""Nothing is forgotten, and nothing is inherited."""

import shutil
import zipfile

import pytest

from judge.batch import render_again
from judge.course.assignment import read_assignment
from judge.support.errors import InputError
from tests.helpers import SUM_PY, grade_download, judge, sum_tests, write

PRODUCT = "a, b = map(int, input().split())\nprint(a * b)\n"


@pytest.fixture(autouse=True)
def _in_the_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def two(tmp_path):
    """Ann solves both problems, and Ben only the sum."""
    sum_tests(tmp_path / "sum")
    write(tmp_path / "prod", {"1.in": "2 3", "1.out": "6"})
    files = {"ann/sum.py": SUM_PY, "ann/prod.py": PRODUCT, "ben/sum.py": SUM_PY, "ben/prod.py": "print(0)"}
    return write(tmp_path / "class", files).parent


def grade(course, download="class", *, same=False, **given):
    return grade_download(course / download, course / "out", given, warn_of_plan=print, same=same)


def sheet(out):
    return (out / "grades.csv").read_text("utf-8-sig").splitlines()[1:]


def moved(outcome):
    return [(move.student, move.problem, move.before, move.after) for move in outcome.moves]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def download(course, entries):
    with zipfile.ZipFile(course / "submissions.zip", "w") as archive:
        for name, text in entries.items():
            archive.writestr(name, text)


def test_every_setting_holds_until_it_is_edited_out(two):
    write(two, {"roster.csv": "id,name\nann,Demo Ann\n"})
    first = grade(
        two, problems=("sum", "prod"), weights=("sum=3",), time_limit=2.0, roster=two / "roster.csv"
    )
    render_again(two / "out", {"reveal": "none", "title": "Lab: 3"}, pytest.fail)
    for again in grade(two), grade(two, problems=("sum",)):
        assert (again.graded, again.moves, again.results.problems) == (0, (), first.results.problems)
        assert (again.results.title, again.results.settings.reveal) == ("Lab: 3", "none")
    assert sheet(two / "out") == ["ann,Demo Ann,100,100,100,", "ben,,100,0,75,"]

    file = two / "out/assignment.yaml"
    file.write_text("# my own note\n" + file.read_text().replace("  sum: 3.0\n", ""))
    assert moved(render_again(two / "out", {"lang": "zh"}, pytest.fail)) == [("ben", "", 75, 50)]
    assert file.read_text().startswith("# my own note\n")
    file.write_text(file.read_text().replace("- ../prod\n", ""))
    warnings = []
    render_again(two / "out", {}, warnings.append)
    assert "run `judge grade` again" in warnings[0]
    assert ("ben", "", 50, 100) in moved(grade(two))


def test_a_course_can_be_moved_and_graded_from_elsewhere(two, tmp_path_factory):
    grade(two, problems=("sum", "prod"))
    moved_to = shutil.copytree(two, tmp_path_factory.mktemp("elsewhere") / "course")
    shutil.rmtree(two / "sum")
    assert [problem.id for problem in grade(moved_to).results.problems] == ["sum", "prod"]
    with pytest.raises(InputError, match=r"\.\./sum is not found"):
        grade(two)
    shutil.copytree(moved_to / "sum", two / "kept/sum")
    assert grade(two, problems=("kept/sum",)).moves == ()
    assert read_assignment(two / "out").problems == ("../prod", "../kept/sum")


def test_a_problem_is_added_only_beside_a_remembered_one(two):
    grade(two, problems=("sum",))
    with pytest.raises(InputError, match="another assignment"):
        grade(two, problems=("prod",))
    assert ("ben", "", 100, 50) in moved(grade(two, problems=("sum", "prod")))


@pytest.mark.parametrize("problems", [("week2/tests",), ("week1/tests",), ()])
def test_next_week_s_download_of_the_same_name_is_refused(tmp_path, problems):
    sum_tests(tmp_path / "week1/tests")
    write(tmp_path / "week2/tests", {"1.in": "2 3", "1.out": "6"})
    download(tmp_path, {"demoa_11_901_a.py": SUM_PY, "demob_12_902_b.py": "print(2)"})
    grade(tmp_path, "submissions.zip", problems=("week1/tests",))
    before = snapshot(tmp_path / "out")
    download(tmp_path, {"demoa_11_903_a.py": PRODUCT, "demob_12_904_b.py": "print(5)"})
    with pytest.raises(InputError, match=r"another --out.*--same-assignment"):
        grade(tmp_path, "submissions.zip", problems=problems, reveal="all")
    assert snapshot(tmp_path / "out") == before
    assert grade(tmp_path, "submissions.zip", problems=problems, same=True).graded


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("reveal: most", "reveal"),
        ("wieghts: {}", "weights"),
        ("weights: {smu: 2}", "smu"),
        ("weights: {sum: 0}", "weight 0"),
    ],
)
def test_a_slip_in_the_file_is_named(two, text, cause):
    write(two, {"out/assignment.yaml": f"problems: [../sum]\n{text}\n"})
    with pytest.raises(InputError, match=cause):
        grade(two)


def test_the_second_command_needs_no_options(two):
    judge("grade", "class", "-p", "sum", "-p", "prod", "--weight", "prod=4", "--out", "out", cwd=two)
    assert "(0 graded, 4 unchanged)" in judge("grade", "class", "--out", "out", cwd=two).stdout
    said = judge("report", "out", "--weight", "sum=4", cwd=two).stdout
    assert "ben total 20 -> 50" in " ".join(said.split())


HEADER = "student,problem,file,score,reason\n"


def asked(outcome):
    return [(item.student, item.problem, item.reason) for item in outcome.results.attention]


def confirm(course, outcome):
    [(_, _, question)] = asked(outcome)
    with (course / "out/overrides.csv").open("a") as file:
        file.write(question.arguments[0] + "\n")


@pytest.mark.parametrize("written", ["and graded", "as the new work came"])
def test_an_override_belongs_to_the_work_that_it_was_written_for(two, written):
    grade(two, problems=("sum", "prod"))
    write(two, {"out/overrides.csv": HEADER + 'ben,prod,,60,"close, I think"\n'})
    if written == "and graded":
        write(two / "class", {"ben/sum.py": SUM_PY + "# tidied", "ben/README.md": "-"})
        assert ("ben", "prod", 0, 60) in moved(grade(two))
    write(two / "class", {"ben/prod.py": PRODUCT})
    for _ in range(2):
        outcome = grade(two)
        assert sheet(two / "out")[1].startswith("ben,,100,,,")
    confirm(two, outcome)
    assert ("ben", "prod", None, 60) in moved(grade(two))
    write(two / "class", {"ben/prod.py": "print(1)"})
    assert len(asked(grade(two))) == 1
    write(two, {"out/overrides.csv": HEADER})
    assert ("ben", "prod", None, 0) in moved(grade(two))


def test_a_chosen_file_does_not_hide_a_newer_one_or_stop_the_class_when_it_goes(two):
    write(
        two,
        {
            "class/cy/one.py": "print(0)",
            "class/cy/two.py": "print(1)",
            "out/overrides.csv": HEADER + "cy,sum,one.py,,\n",
        },
    )
    assert "cy" not in [
        student for student, problem, _ in asked(grade(two, problems=("sum", "prod"))) if problem
    ]
    write(two, {"class/cy/sum.py": SUM_PY})
    assert "has changed" in asked(grade(two))[0][2]
    (two / "class/cy/one.py").unlink()
    assert "has changed" in asked(grade(two))[0][2]
    assert "is gone" in asked(grade_download(two / "class", two / "out", {}, replaces=True))[0][2]


def test_a_harmless_file_can_be_dismissed_until_it_changes(two):
    write(two / "class", {"ann/old.zipx": "-", "main.py": "1"})
    assert len(asked(grade(two, problems=("sum", "prod")))) == 2
    write(two, {"out/overrides.csv": HEADER + "ann,ignore,old.zipx,,\n,Ignore,main.py,,mine\nann,sum,,90,\n"})
    assert asked(grade(two)) == []
    assert sheet(two / "out")[0].startswith("ann,,90,100,95")
    write(two / "class", {"main.py": "2"})
    assert "has changed" in asked(grade(two))[0][2]


def test_a_dry_run_shows_every_file_and_writes_nothing(two):
    write(two / "class", {"ann/.DS_Store": "-", "cy/work.pdf": "-"})
    said = judge("grade", "class", "-p", "sum", "-p", "prod", "--dry-run", cwd=two).stdout
    sections = [" ".join(part.split()) for part in said.split("\n\n")[1:]]
    assert "ben prod ben/prod.py" in sections[0]
    assert "cy cy/work.pdf This is not source" in sections[1]
    assert "ann/.DS_Store It was left by" in sections[2]
    assert not (two / "reports").exists()


def test_one_unchanged_starter_does_not_make_it_the_same_assignment(two):
    grade(two, problems=("sum",))
    write(
        two,
        {
            "sum/1.in": "5 6",
            "sum/1.out": "30",
            "sum/2.in": "7 8",
            "sum/2.out": "56",
            "class/ann/sum.py": PRODUCT,
        },
    )
    with pytest.raises(InputError, match="all of its tests"):
        grade(two)


def test_a_first_run_shows_what_its_overrides_changed(two):
    write(two, {"old.csv": HEADER + "ann,sum,,40,last week\n"})
    assert moved(grade(two, problems=("sum",), overrides=two / "old.csv")) == [("ann", "sum", 100, 40)]


def test_a_score_for_an_absent_student_does_not_cover_their_late_work(two):
    grade(two, problems=("sum",), roster=write(two, {"roster.csv": "id\nann\nben\ncy\n"}) / "roster.csv")
    write(two, {"out/overrides.csv": HEADER + "cy,sum,,0,nothing came\n", "class/cy/sum.py": SUM_PY})
    assert "has changed" in asked(grade(two))[-1][2]


def test_withdrawing_a_file_changes_the_work(course):
    write(
        course, {"class/cy/x.py": "1", "class/cy/y.py": SUM_PY, "out/overrides.csv": HEADER + "cy,sum,,50,\n"}
    )
    grade(course, problems=("sum",))
    (course / "class/cy/x.py").unlink()
    outcome = grade(course)
    confirm(course, outcome)
    assert ("cy", "sum", None, 50) in moved(grade(course))


def test_choosing_a_file_does_not_answer_a_question_about_it(course):
    files = {
        "class/cy/x.py": "print(eval(input().replace(' ', '+')))",
        "class/cy/y.py": "1",
        "sum/judge.yaml": "forbid: [eval]",
    }
    write(course, files | {"out/overrides.csv": HEADER + "cy,sum,x.py,,\n"})
    assert "eval" in asked(grade(course, problems=("sum",)))[0][2]
    write(course, {"out/overrides.csv": HEADER + "cy,sum,x.py,70,\n"})
    assert asked(grade(course)) == []


def test_a_problem_that_fails_is_not_remembered(two):
    grade(two, problems=("sum",))
    write(two / "bad", {"1.in": "", "judge.yaml": "solution: model.py", "model.py": "1 / 0"})
    with pytest.raises(InputError, match="the solution fails"):
        grade(two, problems=("sum", "bad"))
    assert grade(two).moves == ()


def test_three_weeks_with_nothing_retyped(tmp_path):
    """Each week's download has the same name, and is downloaded again once late work has come."""
    heading = "Student,ID,Section,week1 (70),Lab 1 (71),Lab 2 (72),Lab 3 (73)\nPoints Possible,,,5,10,20,30\n"
    write(tmp_path, {"gradebook.csv": heading + "".join(f"Demo {n},1{n},,,,,\n" for n in (1, 2, 3))})
    for week in 1, 2, 3:
        right, out = f"print({week} * int(input()))", tmp_path / f"week{week}"
        write(
            tmp_path / f"lab{week}",
            {"1.in": "1", "1.out": f"{week}", "2.in": f"{week}0", "2.out": f"{week * week}0"},
        )
        files = {f"demoa_11_{week}01_a.py": right, f"demob_12_{week}02_b.py": f"print({week})"}
        download(tmp_path, files)

        def run(folder, **given):
            grade_download(tmp_path / "submissions.zip", folder, given, print)
            return (folder / "upload-canvas.csv").read_text().splitlines()

        if week > 1:
            with pytest.raises(InputError, match="another assignment"):
                run(tmp_path / f"week{week - 1}")
        assert (
            "(70)"
            not in run(out, problems=(f"lab{week}",), roster=tmp_path / "gradebook.csv", reveal="none")[0]
        )
        render_again(out, {"column": f"Lab {week}"}, print)
        write(out, {"overrides.csv": HEADER + "12,,,60,\n"} if week == 1 else {})
        download(tmp_path, files | {f"democ_LATE_13_{week}03_c.py": right + "#"})
        header, _, *rows = run(out)
        assert header.endswith(f"Lab {week} (7{week})")
        assert [row.split(",")[-1] for row in rows] == [
            f"{10 * week}",
            "6" if week == 1 else f"{5 * week}",
            f"{10 * week}",
        ]
        assert read_assignment(out).reveal == "none"


def test_a_second_problem_needs_files_that_name_theirs(two):
    write(two / "loose", {"ann.py": SUM_PY, "ben.py": "print(0)"})
    grade(two, "loose", problems=("sum",))
    with pytest.raises(InputError, match="no file's name says which problem"):
        grade(two, "loose", problems=("sum", "prod"))


def test_a_lost_record_is_named(two):
    grade(two, problems=("sum", "prod"))
    (two / "out/record.db").unlink()
    with pytest.raises(InputError, match=r"has no record\.db"):
        grade(two)
