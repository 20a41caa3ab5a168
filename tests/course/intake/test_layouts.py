import pytest

from judge.course.intake import reasons
from judge.course.intake.owners.spellings import unify
from judge.support.errors import InputError
from tests.course.intake.downloads import (
    ALL,
    KINDS,
    MAGIC,
    cpp,
    folder,
    graded,
    listed,
    people,
    read,
    read_class,
    tarred,
    write,
    zipped,
)

JAVA = "public class Main { public static void main(String[] a) { new Board(); } }"


@pytest.mark.parametrize("name", ["download.zip", "download"])
@pytest.mark.parametrize("wrapper", ["", "week 3/", "week 3/again/"])
def test_a_folder_for_each_student(tmp_path, name, wrapper):
    files = {
        "ann/magicboard.cpp": cpp(),
        "ann/845.py": "1",
        "bo/魔板/main.cpp": cpp(),
        "cy/": "",
        "README.md": "-",
    }
    intake = read(tmp_path, {wrapper + path: data for path, data in files.items()}, name=name)
    assert graded(intake) == {
        ("ann", "eightpuzzle"): ["845.py"],
        ("ann", "magicboard"): ["magicboard.cpp"],
        ("bo", "magicboard"): ["main.cpp"],
    }
    assert intake.submissions[2].file == wrapper + "bo/魔板/main.cpp"
    assert (intake.system, list(people(intake)), intake.attention) == ("folder", ["ann", "bo", "cy"], ())


@pytest.mark.parametrize(
    ("paths", "problems", "students"),
    [
        ("ann/eightpuzzle/a.cpp ann/magicboard/a.cpp ann/spiralpuzzle/a.cpp", ALL, "ann ann ann"),
        ("ann/eightpuzzle.cpp ann/magicboard.cpp", ALL, "ann ann"),
        ("ann/ann_845.cpp ann/ann_1150.cpp", ALL, "ann ann"),
        ("ann/magicboard.cpp", ALL, "ann"),
        ("ann/hw1/magicboard.cpp", ALL, "ann"),
        ("ann/lab1/845.cpp ann/lab2/1150.cpp", ALL, "ann ann"),
        ("ann/whatever.cpp", [MAGIC], "ann"),
        ("ann/src/main.cpp", [MAGIC], "ann"),
        ("submissions/ann/magicboard.cpp", ALL, "ann"),
        ("download/ann/magicboard.cpp", ALL, "ann"),
        ("ann.cpp", [MAGIC], "ann"),
        ("week3/ann.cpp week3/bo.cpp", [MAGIC], "ann bo"),
        ("magicboard/ann.cpp magicboard/bo.cpp", [MAGIC], "ann bo"),
        ("week3/a/1150.cpp week3/b/1150.cpp", ALL, "a b"),
        ("week3/1150/845.cpp week3/1151/845.cpp", ALL, "1150 1151"),
        ("week3/ann_845.cpp week3/ann_1150.cpp week3/bo-魔板.cpp", ALL, "ann ann bo"),
        ("845/ann.cpp 845/bo.cpp 1150/ann.cpp", ALL, "ann ann bo"),
        ("845.cpp 1150.cpp", ALL, "download download"),
        ("ann_2026_03_02/1150.cpp bo_2026_03_02/1150.cpp", ALL, "ann_2026_03_02 bo_2026_03_02"),
    ],
)
def test_who_the_students_are(tmp_path, paths, problems, students):
    intake = read(tmp_path, {path: cpp(path) for path in paths.split()}, problems)
    assert ([submission.student for submission in intake.submissions], intake.attention) == (
        students.split(),
        (),
    )


def test_loose_files_are_students_whatever_they_hold(tmp_path):
    files = {"ann.cpp": cpp(), "bo.pdf": "%PDF", "cy.zip": zipped({"x.py": "1"}), "roster.csv": "id"}
    intake = read(tmp_path, files, [MAGIC])
    assert graded(intake) == {("ann", "magicboard"): ["ann.cpp"], ("cy", "magicboard"): ["x.py"]}
    assert listed(intake) == {("bo", "magicboard", reasons.NOT_SOURCE)}


def test_canvas(tmp_path):
    intake = read(
        tmp_path,
        {
            "astudent_LATE_4821_90311_Main-1.java": JAVA,
            "astudent_LATE_4821_90312_Board-2.java": "class Board {}",
            "astudent_1150_90313_12_34_lab-1.c": cpp(),
            "示例甲_77_90314_hw.zip": zipped({"hw/a.py": "1"}),
            "team_1_78_90315_a.c": cpp(),
            "LATE_anon_Xy7Qz_90316_a.c": cpp(),
            "demotwo_79_text.html": "<p>",
            "added by hand.c": cpp(),
        },
        [MAGIC],
    )
    assert intake.system == "canvas"
    assert {h.student: (list(h.source.files), h.late) for h in intake.submissions} == {
        "4821": (["Main.java", "Board.java"], True),
        "1150": (["12_34_lab-1.c"], False),
        "77": (["a.py"], False),
        "78": (["a.c"], False),
        "Xy7Qz": (["a.c"], True),
    }
    assert people(intake)["4821"] == people(intake)["1150"] == "astudent"
    assert listed(intake) == {("79", "magicboard", reasons.NOT_SOURCE), ("", "", reasons.NO_STUDENT)}


def test_the_systems_ids_name_no_problem(tmp_path):
    intake = read(tmp_path, {"astudent_1150_845_main.cpp": cpp()})
    assert (graded(intake), listed(intake)) == ({}, {("1150", "", reasons.NO_PROBLEM)})


def test_a_problems_number_counts_for_the_student_who_has_it_as_an_internal_id(tmp_path):
    assert list(graded(read(tmp_path, {"astudent_1150_9_1150.cpp": cpp()}))) == [("1150", "magicboard")]


def test_moodle(tmp_path):
    intake = read(
        tmp_path,
        {
            "Student A_5512_assignsubmission_file/src/1150.py": "1",
            "Student A_5512_assignsubmission_onlinetext/onlinetext.html": "<p>",
            "Student A_5513_assignsubmission_file_/1150.py": "2",
            "示例甲_5514_assignsubmission_file_魔板_1.py": "3",
            "Demo Two_5515_assignsubmission_onlinetext_onlinetext.html": "<p>",
        },
        [MAGIC],
    )
    assert intake.system == "moodle"
    assert people(intake) == {"5512": "Student A", "5513": "Student A", "5514": "示例甲", "5515": "Demo Two"}
    assert list(graded(intake).values()) == [["1150.py"], ["1150.py"], ["魔板_1.py"]]
    assert listed(intake) == {("5515", "magicboard", reasons.NOT_SOURCE)}


def attempt(user, day, name=""):
    return f"Lab_3_{user}_attempt_2026-03-{day:02}-14-05-09" + (f"_{name}" if name else ".txt")


def test_blackboard_takes_each_problems_latest_attempt(tmp_path):
    receipt = (
        "Name: Student A (s_a)\r\nComments:\r\nFiles:\r\n\r\nFiles:\r\n"
        f"\tOriginal filename: 魔板.cpp\r\n\tFilename: {attempt('s_a', 2, 'e9ad94.cpp')}\r\n"
    )
    intake = read(
        tmp_path,
        {
            attempt("s_a", 1, "1150.cpp"): cpp("old"),
            attempt("s_a", 1, "845.cpp"): cpp(),
            attempt("s_a", 2): receipt,
            attempt("s_a", 2, "e9ad94.cpp"): cpp("new"),
            attempt("d_two", 1, "1150.cpp"): cpp(),
            attempt("d_two", 2, "fixed.cpp"): cpp(2),
            attempt("none", 1): "Naam: Demo Three (none)\n",
        },
    )
    assert intake.system == "blackboard"
    assert people(intake) == {"s_a": "Student A", "d_two": "", "none": "Demo Three"}
    assert [(h.source.files, h.submitted_at, h.earlier_attempts) for h in intake.submissions] == [
        ({"845.cpp": cpp()}, "2026-03-01 14:05:09", 0),
        ({"魔板.cpp": cpp("new")}, "2026-03-02 14:05:09", 1),
    ]
    assert listed(intake) == {("d_two", "magicboard", reasons.SUPERSEDED), ("d_two", "", reasons.NO_PROBLEM)}


def test_a_receipts_comments_cannot_rename_another_students_file(tmp_path):
    theirs = attempt("bo", 1, "1150.cpp")
    receipt = f"Name: A (ann)\nComments:\n\tOriginal filename: 845.cpp\n\tFilename: {theirs}\n"
    assert list(graded(read(tmp_path, {attempt("ann", 1): receipt, theirs: cpp()}))) == [("bo", "magicboard")]


def test_blackboard_without_receipts(tmp_path):
    files = {
        attempt("s_a", 1, "a.c"): cpp(),
        attempt("s_a", 2, "a.pdf"): "-",
        attempt("two", 1, "a.c"): cpp(),
    }
    intake = read(tmp_path, files, [MAGIC])
    assert list(graded(intake)) == [("two", "magicboard")]
    assert listed(intake) == {("s_a", "magicboard", reasons.SUPERSEDED)}


METADATA = """\
submission_1:
  :submitters:
  - {':name': Student A, ':sid': 00417, ':email': a@example.edu}
  - :name: 示例甲
    :sid:
    :email: b@example.edu
  :created_at: &1 2026-03-02 14:05:09.000000000 Z
  :history:
  - :submitters: [{':name': Earlier Partner, ':sid': '9'}]
    :created_at: 2026-03-09 00:00:00.000000000 Z
submission_2:
  :submitters: [{":name": Demo Two, ":sid": "5", ":email": c@example.edu}]
  :created_at: *1
submission_3:
  :submitters: [{":name": Demo Three, ":sid": "5", ":email": d@example.edu}]
"""


def test_gradescope(tmp_path):
    files = {f"assignment_7_export/submission_{n}/1150.cpp": cpp(n) for n in (1, 2, 4)}
    intake = read(tmp_path, files | {"assignment_7_export/submission_metadata.yml": METADATA})
    assert intake.system == "gradescope"
    assert {h.student: h.source.files["1150.cpp"] for h in intake.submissions} == {
        "00417": cpp(1),
        "b@example.edu": cpp(1),
        "c@example.edu": cpp(2),
    }
    assert {h.submitted_at for h in intake.submissions} == {"2026-03-02 14:05:09.000000000 Z"}
    assert people(intake)["d@example.edu"] == "Demo Three"
    assert listed(intake) == {("", "", reasons.NO_STUDENT)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 200, "nested more than"),
        ("a: [", "line 2"),
        ("submission_1: {}", "no submitters"),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(12)),
            "expected keys with values",
        ),
    ],
)
def test_bad_gradescope_metadata(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"submission_metadata.yml: .*{cause}"):
        read(tmp_path, {"submission_metadata.yml": text, "submission_1/a.c": cpp()})


def test_chaoxing(tmp_path):
    inner = zipped({"报告.docx": "-", "代码.zip": zipped({"八数码难题.cpp": cpp()}, "gbk")}, "gbk")
    files = {
        "00260017-示例甲.zip": inner,
        "20260018-示例甲-31415926.zip": inner,
        "20260019-示例乙.rar": "Rar!",
    }
    intake = read(tmp_path, files)
    assert intake.system == "chaoxing"
    assert people(intake) == {"00260017": "示例甲", "20260018": "示例甲", "20260019": "示例乙"}
    assert list(graded(intake).values()) == [["八数码难题.cpp"]] * 2
    assert ("20260019", "", reasons.CLOSED_ARCHIVE) in listed(intake)


def test_lemon(tmp_path):
    files = {"source/ann/magicboard.cpp": cpp(), "source/bo/magicboard/magicboard.cpp": cpp()}
    rest = {"data/magicboard/1.in": "1", "data/magicboard/std.cpp": cpp(), "week3.cdf": "{}"}
    intake = read(tmp_path, files | rest, name="week3")
    assert (intake.system, list(people(intake)), len(intake.submissions)) == ("lemon", ["ann", "bo"], 2)
    assert not intake.attention


def test_github_classroom(tmp_path):
    files = {f"lab3-{who}/{name}": cpp(name) for who in ("ann", "bo") for name in ("a.cpp", ".git/b.cpp")}
    intake = read(tmp_path, files, [MAGIC], name="lab3-submissions")
    assert (intake.system, people(intake)) == ("github", {"lab3-ann": "ann", "lab3-bo": "bo"})
    assert list(graded(intake).values()) == [["a.cpp"]] * 2


def test_ignored_folders_are_no_students(tmp_path):
    root = folder(tmp_path / "class", {"ann/1150.cpp": cpp(), "out/1150.cpp": cpp()})
    assert list(people(read_class(root, ALL, KINDS, ignore=[root / "out", root]))) == ["ann"]


def test_a_download_without_submissions_is_refused(tmp_path):
    with pytest.raises(InputError, match="no submissions found"):
        read(tmp_path, {"README.md": "-"})


@pytest.mark.parametrize(
    ("paths", "problems", "students"),
    [
        ("20260002_甲_845.cpp 20260002-甲-1150.cpp 1225+20260002甲.cpp", ALL, "20260002甲 " * 3),
        ("ann_845.cpp Ann-1150.cpp", ALL, "Ann Ann"),
        ("845/20260002_甲.cpp 845/bo.cpp 1150/20260002-甲.cpp", ALL, "20260002-甲 20260002-甲 bo"),
        ("20260002_845.cpp 20260002_1150(1).cpp", ALL, "20260002 20260002"),
        ("1_12_845.cpp 11_2_1150.cpp", ALL, "11_2 1_12"),
        ("ann_845.cpp ann_845(1).cpp", ALL, "ann ann(1)"),
        ("ann.cpp ann(1).cpp Ann.cpp", [MAGIC], "Ann ann ann(1)"),
        ("845/ann.cpp 845/cy.cpp 1150/ann.cpp 1150/bo.cpp", [MAGIC], "ann bo"),
        ("1班/ann/845.cpp 1班/bo/1150.cpp 2班/cy/845.cpp", ALL, "ann bo cy"),
        ("Section-A/ann.cpp Section-A/bo.cpp Section-B/ann.cpp", [MAGIC], "Section-A/ann Section-B/ann bo"),
        ("am/a_1_7_x.cpp am/b_2_8_x.cpp pm/c_3_9_x.cpp pm/d_4_10_x.cpp", [MAGIC], "1 2 3 4"),
        ("甲1班/845.cpp 甲1班/1150.cpp 乙1班/845.cpp", ALL, "乙1班 甲1班 甲1班"),
    ],
)
def test_no_student_is_split_in_two_or_merged_with_another(tmp_path, paths, problems, students):
    test_who_the_students_are(tmp_path, paths, problems, students)


@pytest.mark.parametrize("mark", ["(1)", " (2)", " - Copy", " copy 2", " - 副本"])
@pytest.mark.parametrize(("name", "problems"), [("20260002_1150", ALL), ("20260002", [MAGIC])])
def test_a_second_copy_under_one_student_number_needs_attention(tmp_path, name, problems, mark):
    intake = read(tmp_path, {f"{name}.cpp": cpp(1), f"{name}{mark}.cpp": cpp(2)}, problems)
    assert (list(people(intake)), graded(intake)) == (["20260002"], {})
    assert listed(intake) == {("20260002", "magicboard", reasons.SEVERAL)}


def test_the_folder_of_a_problem_that_is_not_being_graded_is_no_student(tmp_path):
    paths = ["magicboard/ann.cpp", "magicboard/bo.cpp", "maze/ann.cpp", "maze/cy.cpp"]
    intake = read(tmp_path, {path: cpp(path) for path in paths}, [MAGIC])
    assert [submission.file for submission in intake.submissions] == paths[:2]
    assert (list(people(intake)), listed(intake)) == (["ann", "bo"], {("", "", reasons.NO_STUDENT)})


def owners(tmp_path, paths, problems=ALL, **options):
    """Each file that is graded or listed, with whose it is."""
    intake = read(tmp_path, {path: cpp(path) for path in paths.split()}, problems, **options)
    return {fate.path: fate.student for fate in intake.fates}


@pytest.mark.parametrize(
    ("paths", "problems", "students"),
    [
        ("01.py 02.py 03.py", [MAGIC], "01 02 03"),
        ("a.py b.py", [MAGIC], "a b"),
        ("ann.py bo.py main.py 1150.py", [MAGIC], "ann bo"),
        ("ann.py.txt bo.ipynb cy.pdf", [MAGIC], "ann bo cy"),
        ("ann/a.c bo/b.c main.c solution.py notes.pdf", [MAGIC], "ann bo"),
        ("ann/a.c bo/b.c 20260003.c", [MAGIC], "20260003 ann bo"),
        ("old/1150.c new/1150.c", ALL, "new old"),
        ("ann_845.c bo_1150.c", ALL, "ann bo"),
        ("845/ann.c 845/bo.c 1150/cy.c", ALL, "ann bo cy"),
        ("1班/ann.c 1班/bo.c 2班/cy.c", [MAGIC], "ann bo cy"),
        ("20260001_845.c 20260001_示例甲_1150.c 20260002_845.c", ALL, "20260001 20260002"),
        ("2026_845.c 2026_ann_845.c 2026_bo_1150.c", ALL, "2026 2026_ann 2026_bo"),
        ("राम_845.c रीमा_1150.c रोम_1225.c", ALL, "राम रीमा रोम"),
        ("ann.c bo.c cy_1_2_x.c", [MAGIC], "ann bo cy_1_2_x"),
        ("ann_2026_10_12.c bo_2026_10_12.c", [MAGIC], "ann_2026_10_12 bo_2026_10_12"),
        ("20260001-甲.pdf 20260002-乙.pdf 20260003-丙.c", [MAGIC], "20260001-甲 20260002-乙 20260003-丙"),
        ("ann/sum.c ann/prod.c bo/sum.c bo/prod.c", [], "ann bo"),
        ("ann/ann_sum.c ann/ann_prod.c bo/bo_sum.c bo/bo_prod.c", [], "ann bo"),
        ("ann.c bo.c", [], "ann bo"),
        ("845/ann.c 845/bo.c 1150/cy.c", [], "ann bo cy"),
    ],
)
def test_a_class_is_the_same_however_it_is_packed(tmp_path, paths, problems, students):
    for number, wrapper in enumerate(["", "lab1/", "ann/", "week 3/submissions/", "magicboard/"]):
        files = {wrapper + path: cpp(path) for path in paths.split()}
        for download in (
            folder(tmp_path / f"in{number}", files),
            write(tmp_path / "class.zip", zipped(files)),
            write(tmp_path / "class.tgz", tarred({"inner.zip": zipped(files)})),
        ):
            assert list(people(read_class(download, problems, KINDS))) == students.split(), (
                wrapper,
                download,
            )


def test_a_loose_main_is_nobodys_and_leaves_no_student_behind(tmp_path):
    files = {"ann/a.c": cpp(), "bo/": "", "main.c": cpp(1)}
    assert listed(read(tmp_path, files, [MAGIC])) == {("", "", reasons.NO_STUDENT)}
    intake = read(tmp_path, files, [MAGIC], overrides="student,file\nbo,main.c")
    assert (list(people(intake)), intake.attention) == (["ann", "bo"], ())
    assert graded(intake)["bo", "magicboard"] == ["main.c"]


def test_the_parts_of_one_program_are_no_class(tmp_path):
    files = {"ann/game.py": "import board\nimport moves", "ann/board.py": "x = 1", "ann/moves.py": "y = 1"}
    assert list(people(read(tmp_path, files, [MAGIC]))) == ["ann"]


@pytest.mark.parametrize(
    ("paths", "first", "second"),
    [
        ("ann/a.c bo/b.c cy.c", ("folders", "ann bo"), ("files", "ann bo cy")),
        ("am/ann.c am/bo.c pm/cy.c pm/di.c", ("folders", "am pm"), ("sections", "ann bo cy di")),
        ("1150/ann.c 1150/bo.c cy/a.c", ("problems", "ann bo"), ("folders", "1150 cy")),
        ("a_1_7_x.c b_2_8_x.c cy.c di.c", ("canvas", "1 2"), ("files", "a_1_7_x b_2_8_x cy di")),
    ],
)
@pytest.mark.parametrize("wrapper", ["", "week 3/"])
def test_two_readings_are_put_to_the_teacher(tmp_path, wrapper, paths, first, second):
    files = {wrapper + path: cpp(path) for path in paths.split()}
    with pytest.raises(InputError, match=r"download\.zip: can be read in two ways") as refusal:
        read(tmp_path, files, [MAGIC])
    for line, (layout, students) in zip(str(refusal.value).splitlines()[1:], (first, second), strict=True):
        assert line.startswith(f"  --layout {layout}: {len(students.split())} students; {wrapper}")
        assert list(people(read(tmp_path, files, [MAGIC], layout=layout))) == students.split()


def test_the_question_shows_a_file_on_which_the_readings_differ(tmp_path):
    with pytest.raises(InputError, match=r"cy\.c is nobody's\n.*cy\.c belongs to cy$"):
        owners(tmp_path, "ann/a.c cy.c")


def test_a_roster_answers_the_question(tmp_path):
    assert owners(tmp_path, "ann/845.c cy.c", roster="name\nann\ncy") == {"ann/845.c": "ann", "cy.c": "cy"}
    assert set(owners(tmp_path, "ann/a.c ann/b.c", roster="name\nann\ncy").values()) == {"ann"}
    assert set(owners(tmp_path, "week3/ann/845.c", roster="name\nann\ncy").values()) == {"ann"}


@pytest.mark.parametrize(
    ("layout", "paths", "students"),
    [
        ("one-student", "ann/a.c ann/b.c", "ann"),
        ("folders", "ann/a.c ann/b.c", "ann"),
        ("files", "lab1/main.c lab1/test.c", "main test"),
        ("problems", "sum/ann.c sum/bo.c prod/ann.c", "ann bo"),
        ("canvas", "am/a_1_7_x.c pm/b_2_8_x.c", "1 2"),
    ],
)
def test_a_layout_that_is_named_is_followed(tmp_path, layout, paths, students):
    assert sorted(set(owners(tmp_path, paths, [], layout=layout).values())) == students.split()


@pytest.mark.parametrize(
    ("layout", "cause"), [("moodle", "no submissions found"), ("x", "not one of folders")]
)
def test_a_layout_that_cannot_be_followed_is_refused(tmp_path, layout, cause):
    with pytest.raises(InputError, match=cause):
        owners(tmp_path, "ann/a.c", layout=layout)


def test_a_students_file_with_a_systems_name_does_not_stop_the_class(tmp_path):
    paths = "ann/a.c ann/b.c ann/submission_metadata.yml bo/a.c"
    assert set(owners(tmp_path, paths, [MAGIC]).values()) == {"ann", "bo"}


def test_with_one_file_each_only_a_bare_number_joins_two_names():
    names = ["demo1220", "other-demo1220", "20260001", "20260001_demo"]
    assert unify(names, None) == ["demo1220", "other-demo1220", "20260001", "20260001"]
