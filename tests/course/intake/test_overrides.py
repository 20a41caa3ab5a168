import io

import pytest
import xlsxwriter

from judge.course.intake import reasons
from judge.model import Override
from judge.support.errors import InputError
from tests.course.intake.downloads import MAGIC, cpp, graded, listed, read

HEADER = "student,problem,file,score,reason\n"
FILES = {
    "007/v1/1150.cpp": cpp(1),
    "007/v2/1150.cpp": b'#include "b.h"\n' + cpp(2),
    "007/v2/b.h": "//",
    "示例甲/魔板.pdf": "-",
    "cy/one.py": "1",
    "cy/two.py": "2",
}


def test_overrides_settle_what_they_name_and_nothing_else(tmp_path):
    rows = "7,MagicBoard,V2\\1150.cpp,,newer\n示例甲,魔板,魔板.pdf,80,by hand\ncy,845,one.py,,\n"
    intake = read(tmp_path, FILES, overrides=HEADER + rows)
    assert graded(intake) == {("007", "magicboard"): ["1150.cpp", "b.h"], ("cy", "eightpuzzle"): ["one.py"]}
    assert intake.overrides == (
        Override("007", "magicboard", "007/v2/1150.cpp", None, "newer"),
        Override("cy", "eightpuzzle", "cy/one.py"),
        Override("示例甲", "magicboard", "示例甲/魔板.pdf", 80, "by hand"),
    )
    assert [(a.files, a.reason) for a in intake.attention] == [(("cy/two.py",), reasons.NO_PROBLEM)]


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffStudent;Problem;File;Score;Reason\r\n示例甲;magicboard;;87,5;a, b\r\n;;;;\r\n".encode(),
        'Week 3\n\n学号,题目,成绩,备注\n示例甲,魔板,87.5,"a, b"\n'.encode("gbk"),
        "student\tproblem\tscore\treason\n示例甲\t\t87.5%\ta, b".encode("utf-16"),
        'student, problem, score, reason\n示例甲, 1150, 87.5, "a, b"',
    ],
)
def test_however_it_is_saved(tmp_path, data):
    intake = read(tmp_path, FILES, [MAGIC], overrides=data)
    assert intake.overrides == (Override("示例甲", "magicboard", "", 87.5, "a, b"),)
    assert "示例甲" not in {attention.student for attention in intake.attention}


def test_a_row_for_a_bundled_problem_that_is_not_being_graded_is_kept(tmp_path):
    intake = read(tmp_path, FILES, [MAGIC], overrides=HEADER + "cy,八数码,,0,copied")
    assert intake.overrides == (Override("cy", "eightpuzzle", "", 0, "copied"),)
    assert ("cy", "magicboard", reasons.SEVERAL) in listed(intake)


def test_a_file_that_is_nobodys_can_be_given_to_an_absent_student(tmp_path):
    files = {"a_1_10_a.c": cpp(), "b_2_11_a.c": cpp(), "emailed.c": cpp(3)}
    rows = HEADER + "Demo Three,magicboard,emailed.c,,"
    intake = read(tmp_path, files, [MAGIC], overrides=rows, roster="id,name\n1,A\n3,Demo Three")
    assert (graded(intake)["3", "magicboard"], intake.attention) == (["emailed.c"], ())


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("nobody,1150,,5,", "row 2: the student 'nobody'"),
        ("\ncy,sum,,5,", "row 3: the problem 'sum'"),
        ("cy,1150,three.py,,", "row 2: the file 'three.py' is not among"),
        ("cy,1150,b.h,,", "row 2: the file 'b.h' is not among"),
        ("007,1150,1150.cpp,,", "row 2: .*give the whole path"),
        ("示例甲,1150,魔板.pdf,,", "row 2: .*give a score"),
        ("cy,1150,,101,", "row 2: the score '101'"),
        ("cy,1150,,nan,", "row 2: the score 'nan'"),
        ("cy,1150,,87,5,late", "row 2: has more cells"),
        ("cy,1150,,,why", "row 2: gives neither"),
        ("cy,1150,,1,\ncy,魔板,,2,", "row 3: contradicts .*row 2"),
        ('cy,1150,,1,"late\n007,1150,,2,', "line 3: .*quote"),
    ],
)
def test_a_mistake_names_its_row(tmp_path, rows, cause):
    with pytest.raises(InputError, match=f"overrides.csv: {cause}"):
        read(tmp_path, FILES, overrides=HEADER + rows)


def test_rows_without_a_header_are_refused(tmp_path):
    with pytest.raises(InputError, match="needs the header row"):
        read(tmp_path, FILES, overrides="cy,1150,,5,")


def workbook(column, value):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["student", column])
        sheet.write_row(1, 0, ["cy", value], book.add_format({"num_format": "0%"}))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("column", "value"), [("adjust", -0.1), ("adjust", -1), ("score", 0.8), ("score", 1)]
)
def test_what_may_be_a_workbooks_percentage_is_refused_unless_it_is_text(tmp_path, column, value):
    with pytest.raises(InputError, match=f"row 2: the number {value} may be points or a percentage"):
        read(tmp_path, FILES, [MAGIC], overrides=workbook(column, value))
    [row] = read(tmp_path, FILES, [MAGIC], overrides=workbook(column, str(value))).overrides
    assert float(getattr(row, column)) == value


def test_among_several_problems_a_row_must_name_one(tmp_path):
    with pytest.raises(InputError, match="row 2: the problem must be filled in, since there are several"):
        read(tmp_path, FILES, overrides="student,problem,score\ncy,,80")
