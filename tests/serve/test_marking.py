"""Marking in Chromium: a downloaded class without accounts, and then a course with its students."""

import csv
import io
import re
import signal
import sys

import pytest
from playwright.sync_api import expect

from tests.cli.test_commands import ELSEWHERE
from tests.helpers import JUDGE, eventually, judge, write
from tests.pages.test_browser import browser  # noqa: F401
from tests.serve.servers import RIGHT, SUM, WRONG, Server, serving


class Marker:
    def __init__(self, browser, server, path="a/week/mark"):  # noqa: F811
        self.page, self.server = browser.new_context().new_page(), server
        self.page.on("pageerror", lambda error: pytest.fail(error.message))
        self.page.goto(server.link)
        self.page.goto(server.url + path)

    def keys(self, *keys):
        """A key of one word is pressed, and anything else is typed."""
        for key in keys:
            (self.page.keyboard.type if " " in key else self.page.keyboard.press)(key)
            self.rest()

    def rest(self):
        self.page.locator("body:not([aria-busy])").wait_for()

    def click(self, name, within="main"):
        within = self.page.locator(within) if isinstance(within, str) else within
        within.get_by_role("button", name=name).first.click()
        self.rest()

    @property
    def who(self):
        return self.page.locator("main h2").first.inner_text().split()[0]

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)


@pytest.fixture
def downloaded(tmp_path):
    """Grades a download, and serves its folder."""
    server = Server(tmp_path)

    def start(files, *options, command=JUDGE):
        server.command = command
        graded = judge("grade", "class", "--out", "week", *options, cwd=write(tmp_path, files))
        assert "run: judge serve week" in graded.stdout, graded.stderr
        return server.start()

    yield start
    assert server.stop() == 0


def test_two_markers_by_keyboard_through_a_restart_and_without_a_sandbox(browser, downloaded):  # noqa: F811
    programs = {"ann": WRONG, "bob": WRONG + "# b", "cat": WRONG + "# c", "dan": RIGHT, "eve": RIGHT + "# e"}
    files = SUM | {f"class/{name}.py": code for name, code in programs.items()}
    server = downloaded(files, "-p", "sum", command=[sys.executable, "-c", ELSEWHERE])
    one, two = Marker(browser, server), Marker(browser, server)
    one.page.get_by_label("One criterion").fill("naming: 10\ndesign: 200")
    one.click("Save the rubric")
    one.sees("<= 100", ".field .refusal")
    one.page.get_by_label("One criterion").fill("naming: 10\ndesign: 30")
    one.click("Save the rubric")
    two.page.reload()
    one.keys("Escape", "n")
    two.keys("n")
    first, second = one.who, two.who
    [third] = {"ann", "bob", "cat"} - {first, second}  # the largest group comes first

    one.keys("j", "c", "Read <b>the input</b>.", "Tab", "d", "Tab", "5", "Enter")
    one.sees("design −5 Read <b>the input</b>. teacher", ".l + .remark")
    one.keys("m", "1", "1", "Tab")
    one.sees("'11' is not a number from 0 to 10", ".criterion .refusal")
    one.keys("8", "Tab")

    server.stop(signal.SIGKILL)
    one.keys("Enter")
    one.sees("The server did not answer.")
    server.start()
    one.keys("Enter")
    assert one.who == third  # the other marker still has theirs
    two.keys("m", "1", "Tab", "Shift+Tab", "Backspace", "Tab", "Escape")
    expect(two.page.locator(".criterion .by")).to_have_count(0)
    two.keys("c", "Half a thought", "Escape", "Enter")
    two.sees("Save this comment first", ".say")
    two.page.go_back()
    two.sees("Rubric")
    two.page.go_forward()
    expect(two.page.locator(".say textarea")).to_have_value("Half a thought")
    two.keys("Enter")
    one.keys("u")  # their own last step, though the other's is later
    assert one.who == first
    one.sees("Not marked yet", ".grade")
    one.keys("Enter")

    # The second marker's page is now behind, in two ways.
    one.page.goto(two.page.url)
    one.sees("has this program open too")
    one.keys("m", "3", "Tab")
    two.keys("m", "9", "Enter")
    two.sees("your entry was not saved")
    two.sees("3 · teacher", ".rubric")
    assert two.who == second
    two.keys("Enter")

    assert two.who in (third, "dan", "eve")
    one.keys("Escape", "g")
    one.page.locator(".member", has_text=third).get_by_role("checkbox").uncheck()
    one.keys("1")
    expect(one.page.locator(".member .remark b")).to_have_count(2)
    one.keys("g")
    one.page.get_by_text("Change", exact=True).click()
    one.page.locator(".reusable").get_by_label("Points off").fill("7")
    one.click("Change it for everyone")
    one.sees("32", ".grade")
    one.page.goto(server.url + "a/week/mark")
    one.click("Hide the names")
    assert not re.search("ann|bob|cat|dan|eve", one.page.locator(".piles").inner_text())

    two.keys("Enter", "Enter", "Enter")
    two.sees("0 of 5 still to mark")
    assert server.grades() == {first: "31", second: "32", third: "40", "dan": "100", "eve": "100"}


def test_every_kind_of_question_is_settled(browser, downloaded, tmp_path):  # noqa: F811
    leap = {"leap/judge.yaml": "compare: contains\nforbid: [eval]\n"}
    for year, answer in ("2024", "leap"), ("2023", "common"), ("2000", "leap"):
        leap |= {f"leap/{year}.in": year, f"leap/{year}.ans": answer}
    said = "print('leap' if int(input()) % 4 == 0 else {!r})\n".format
    files = {
        "a_1_1_sum.py": RIGHT,
        "a_1_2_leap.py": said("ordinary"),
        "b_2_3_leap.py": said("ordinary") + "# b",
        "c_LATE_3_4_sum.py": RIGHT,
        "d_4_5_all.pdf": "%PDF",
        "e_5_6_leap.py": said("common") + "eval('1')",
        "f_6_7_sum.py": WRONG,
        "g_7_8_sum.py": WRONG + "# g",
        "emailed.py": RIGHT + "# e",
        "stray.py": "print(0)",
    }
    rows = {"week/overrides.csv": "student,problem,score\n6,sum,60\n7,sum,60\n"}
    files = SUM | leap | rows | {f"class/{name}": text for name, text in files.items()}
    server = downloaded(files, "-p", "sum", "-p", "leap", "--late-penalty", "10", "--layout", "canvas")
    write(tmp_path, {"class/f_6_7_sum.py": RIGHT + "# f", "class/g_7_8_sum.py": RIGHT + "# g"})
    assert judge("grade", "class", "--out", "week", cwd=tmp_path).returncode == 0
    marker = Marker(browser, server, "a/week/questions")

    def item(text, kind=".settle"):
        return marker.page.locator(kind, has_text=text)

    marker.sees("Programs: 2", ".group")
    marker.keys("w", "u")
    marker.sees("ordinary", ".outputs")
    marker.keys("r")
    item("c_LATE").get_by_label("Days late").fill("two")
    marker.click("Save", item("c_LATE"))
    marker.sees("not a whole number", ".field .refusal")
    document = item("all.pdf").get_by_text("Download").get_attribute("href")
    assert server.teacher().get(document[1:]).text == "%PDF"
    item("all.pdf").get_by_label("Score for leap").fill("30")
    item("c_LATE").get_by_label("Days late").fill("2")
    marker.click("Save", item("c_LATE"))
    item("all.pdf").get_by_label("Score for sum").fill("70")
    marker.click("Give the score", item("all.pdf"))
    marker.click("Accept as the tests scored it", item("e_5_6"))
    marker.click("Keep it", item("f_6_7"))
    marker.click("Drop it", item("g_7_8"))
    marker.click("Ignore this file", item("stray.py", ".candidate"))
    marker.click("Grade it as sum", item("emailed.py", ".candidate"))
    marker.sees("Say whose this is.", ".field .refusal")
    item("emailed.py", ".candidate").get_by_label("Whose it is").fill("5")
    marker.click("Grade it as sum", item("emailed.py", ".candidate"))
    expected = {"1": "100", "2": "50", "3": "40", "4": "50", "5": "100", "6": "30", "7": "50"}
    assert eventually(lambda: (grades := server.grades())["5"] and grades) == expected
    marker.page.goto(server.url + "a/week/history")
    marker.click("Undo", item("was dropped", "tr").first)
    assert server.grades()["7"] == ""


def test_a_student_sees_marks_after_the_release_and_asks_for_a_second_look(tmp_path):
    course = {
        "cs/course.yaml": "roster: ../class.csv\nparts:\n  labs: {weight: 3, assignments: [week]}\n"
        "  exam: {weight: 1, assignments: [secret]}\n",
        "cs/week/assignment.yaml": "problems: [../../sum]\nrubric: {naming: 20}\n",
        "cs/secret/assignment.yaml": "problems: [../../sum]\nopens: 2999-01-01 UTC\n",
    }
    with serving(tmp_path, files=SUM | course, folder="cs") as server:
        server.accounts("--staff", "tom")
        ann, bob, tom, teacher = *map(server.person, ("ann", "bob", "tom")), server.teacher()
        eventually(lambda: ann.get("a/week/").status_code == 200)
        receipt = ann.judged(RIGHT)["id"]
        work = tom.does("a/week/mark/sum/next").json()["show"][1:]

        def mark(what, **fields):
            seen = re.search(r'name="seen" value="(\w+)"', tom.get(work).text)[1]
            return tom.does(f"{work}/{what}", seen=seen, **fields)

        mark("comment", text="MARKER’S WORDS", line="2", criterion="naming", points="4.25")
        mark("marks", finish="yes")
        pages = ["", "term", "a/week/", "a/week/p/sum/", f"a/week/attempts/{receipt}"]
        for page in pages:
            assert not re.search(r"MARKER|95\.75|secret", ann.read(page)), page
        assert ann.get("a/week/grade").status_code == 404
        assert ann.form("a/week/second-look", problem="sum", text="Why?").status_code == 403

        teacher.does("a/week/release")
        grade = ann.read("a/week/grade")
        assert "print (a + b) naming −4.25 MARKER’S WORDS" in grade
        assert "Tests, out of 80 80 naming, out of 20 +15.75 Grade 95.75" in grade
        assert "95.75 / 100" in ann.read("term") and "secret" not in ann.read("term")
        assert not re.search(r"MARKER|95\.75|Ann", bob.read("a/week/grade?as=ann") + bob.read("term?as=ann"))
        assert [ann.form("a/week/second-look", problem="sum", text="Why?").status_code for _ in "12"] == [
            200,
            409,
        ]
        assert "Ann Example · sum Why?" in tom.read("a/week/mark")
        mark("decide", reply="You are right.", adjust="+2", reason="PRIVATE")
        grade = ann.read("a/week/grade")
        assert "Why? Marker’s reply You are right." in grade and "PRIVATE" not in grade

        assert [each.get("term/grades.csv").status_code for each in (ann, tom)] == [403, 403]
        sheet = teacher.get("term/grades.csv").content
        totals = {
            row["student"]: row["total"] for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
        }
        assert totals == {"ann": "97.75", "bob": "0", "cat": "0"}
        assert judge("report", "cs", cwd=tmp_path).returncode == 0
        assert (tmp_path / "cs/grades.csv").read_bytes() == sheet
