import io
import subprocess
import zipfile

import pytest

from judge.course.systems.feedback import with_comments
from judge.model import Assignment, Attention, Override, Student
from judge.pages import render, upload_clicks
from tests.pages.samples import SOURCE, results, submission
from tests.pages.test_sheets import table

STUDENTS = [Student("1", "Demo_One"), Student("2", "Demo Two"), Student("3", "Demo Three")]
OVERRIDES = (Override("1", "sum", reason="PRIVATE", adjust="+5", comment="<b>Better</b>;=1\nnames"),)
WAITING = (Attention("3", "sum", (), "in doubt"),)


def rendered(out, system, files, reveal="first", **fields):
    handed_in = [submission(s.id, failing=[2, 3], file=f) for s, f in zip(STUDENTS, files, strict=True)]
    graded = results(
        handed_in,
        STUDENTS,
        system=system,
        overrides=OVERRIDES,
        attention=WAITING,
        settings=Assignment(reveal=reveal),
        **fields,
    )
    clicks = upload_clicks(graded, render(graded, out))
    with zipfile.ZipFile(out / f"feedback-{system}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}, clicks


def test_moodle_gets_the_students_pages_and_a_summary_that_replaces_the_last(tmp_path):
    header = (
        "Identifier",
        "Full name",
        "Grade",
        "Maximum Grade",
        "Open",
        "Last modified (grade)",
        "Feedback",
    )
    rows = [(f"Participant {s.id}", s.name, "", "10", "Yes", "-", "Mine<br>⟦old⟧") for s in STUDENTS]
    files, clicks = rendered(tmp_path, "moodle", "abc", worksheet=(header, *rows))
    first, second = files
    assert first == "Demo One_1_assignsubmission_file_feedback.html"
    assert files[second] == (tmp_path / "students/2-Demo-Two.html").read_bytes()
    assert b"PRIVATE" not in files[first]
    assert table(tmp_path / "upload-moodle.csv")[1][-1] == (
        "Mine<br>⟦Total: 25 / 100<br>Sum: 25 / 100; Wrong answer; Test score 20; Adjustment +5"
        "<br>&lt;b&gt;Better&lt;/b&gt;;\u2060=1<br>names⟧"
    )
    assert ["upload-moodle.csv" in clicks[1], "feedback-moodle.zip" in clicks[2]] == [True, True]


@pytest.mark.parametrize(("reveal", "shown"), [("none", 0), ("first", 1)])
def test_canvas_gets_each_attachment_back_with_what_is_revealed(tmp_path, reveal, shown):
    paths = "all/one_LATE_1_71_linked.cpp", "two_2_72_work.zip/src/sum.cpp", "three_3_73_sum.cpp"
    files, _ = rendered(tmp_path, "canvas", paths, reveal)
    assert list(files) == ["one_1_71_mylinked.cpp", "two_2_72_work.zip"]
    text = files["one_1_71_mylinked.cpp"].decode()
    assert text.startswith(SOURCE)
    assert all(line.startswith("//") for line in text.removeprefix(SOURCE).strip().splitlines())
    assert "// <b>Better</b>;=1\n// names" in text
    assert (text.count("ans<secret"), "PRIVATE" in text) == (shown, False)
    assert b"// Total: 20 / 100" in zipfile.ZipFile(io.BytesIO(files["two_2_72_work.zip"])).read("sum.cpp")


def test_canvas_never_gets_feedback_under_another_students_number(tmp_path):
    files, _ = rendered(tmp_path, "canvas", ["two_2_72_lent.cpp", "two_2_73_sum.cpp", ""])
    assert list(files) == ["two_2_73_sum.cpp"]
    assert "No feedback can be uploaded for Demo_One;" in (tmp_path / "index.html").read_text()


@pytest.mark.parametrize(
    ("name", "source", "command"),
    [
        ("a.c", "int main(void) { return 0; }", "gcc -std=c11 -Wcomment -Werror -fsyntax-only"),
        ("a.py", "# coding: gbk\nprint('是')", "python3"),
        ("a.js", "console.log(1)", "node"),
        ("A.java", "class A {}", "javac -encoding utf8"),
    ],
)
def test_feedback_stays_within_its_comments(tmp_path, name, source, command):
    text = 'a */ ) """ \\\n) ??/\n) \\u000a ) \\user\r) \u2028) \0 \f) 好\\'
    (tmp_path / name).write_text(with_comments(name, source, text), "utf-8")
    subprocess.run([*command.split(), name], cwd=tmp_path, check=True, capture_output=True)
    assert "*/" not in with_comments("a.c", "/* left open", text)
    assert '"""' not in with_comments("a.py", "", '""""')
