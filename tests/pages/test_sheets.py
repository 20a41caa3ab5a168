import csv
import io
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from judge.model import Student
from judge.pages import render
from tests.pages.samples import results, submission

STUDENTS = [Student("0417", "示例甲"), Student("52", "Demo, Two"), Student("9", "Student C")]
HANDED_IN = [submission("0417", failing=[2]), submission("52", late=True)]


def table(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def test_grades_keep_chinese_zeros_and_blanks(tmp_path):
    written = render(results(HANDED_IN, STUDENTS), tmp_path)
    assert [path.name for path in written] == ["index.html", "grades.csv", "grades.xlsx"]
    assert (tmp_path / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,name,sum,total")
    assert table(tmp_path / "grades.csv")[1:] == [
        ["0417", "示例甲", "50", "50", ""],
        ["52", "Demo, Two", "100", "100", "sum: Late"],
        ["9", "Student C", "", "", "Nothing handed in"],
    ]
    book = (
        CalamineWorkbook.from_path(tmp_path / "grades.xlsx")
        .get_sheet_by_name("grades", load_merged_cells=False)
        .to_python()
    )
    assert [row[:4] for row in book[1::2]] == [["0417", "示例甲", 50, 50], ["9", "Student C", "", ""]]


@pytest.mark.parametrize(
    "name", ["=2+2", "+1", "-1", "@A1", "＝1", "\t=1", " =1", "a;=1", "a\n=1", "{=1}", "<r><f>1</f></r>"]
)
def test_no_name_or_id_becomes_a_formula(tmp_path, name):
    students = [Student(name, name), Student("7", name)]
    render(results([submission(name), submission("7")], students, system="canvas"), tmp_path)
    for sheet in "grades.csv", "upload-canvas.csv":
        text = (tmp_path / sheet).read_text("utf-8-sig")
        for separator in ",;":
            cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
            assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    with zipfile.ZipFile(tmp_path / "grades.xlsx") as book:
        assert not [
            part for part in book.namelist() if b"<f>" in book.read(part) or b"<f " in book.read(part)
        ]
