"""The pages in headless Chromium. Every test also fails on a console message or a request."""

import io
import re
import shutil
from urllib.parse import unquote

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from judge.grade import checkers
from judge.model import Assignment, Attention, Override, Picture, Student, TestSummary, Track
from judge.pages import render
from judge.problem import cases
from judge.problem.spec import load_problem
from judge.support.messages import Message, outside
from tests import helpers
from tests.browsers import launched_chromium
from tests.pages.samples import problem, results, submission, whole_class

SENT = "students/00000-示例0.html"


@pytest.fixture(scope="module")
def browser():
    with launched_chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return render(whole_class(), tmp_path_factory.mktemp("report"))[0].parent


@pytest.fixture
def page(browser):
    page = browser.new_page()
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))
    yield page
    page.close()
    assert complaints == []


def column(page, selector):
    return page.locator(f"tbody tr:not([hidden]) {selector}").all_inner_texts()


def test_sorting_by_keyboard_puts_blanks_last_either_way(page, report):
    page.goto((report / "index.html").as_uri())
    for order in "descending", "ascending":
        page.locator("th.total button").press("Enter")
        expect(page.locator("th.total")).to_have_attribute("aria-sort", order)
        totals = column(page, ".total")
        assert totals[-3:] == ["–"] * 3
        assert totals[:-3] == sorted(totals[:-3], key=float, reverse=order == "descending")
    page.get_by_role("button", name="Student").click()
    assert column(page, "th")[6:9] == ["Student 8", "Student 9", "Student 11"]


def test_search_and_filter(page, report):
    page.goto((report / "index.html").as_uri())
    page.keyboard.type("/示例1")
    assert column(page, "th") == ["示例10", "示例15"]
    expect(page.locator("#count")).to_have_text("2 of 24 students")
    page.fill("#search", "")
    page.select_option("#verdict", "JE")
    assert column(page, "th") == ["Student 2"]
    page.select_option("#verdict", "")
    page.fill("#search", "no such person")
    expect(page.locator("#nobody")).to_be_visible()
    page.fill("#search", "")
    page.select_option("#filter", "blank")
    assert column(page, ".id") == ["00002", "00004", "00005"]


def test_links_lead_to_both_pages_and_to_each_test(page, report):
    page.goto((report / "index.html").as_uri())
    page.locator("tbody tr").first.get_by_text("70").click()
    page.locator("#p3 .marks a").last.click()
    expect(page.locator("#p3-40").get_by_text("out<secret/limits/38-case>")).to_be_visible()
    page.get_by_text("Page to send").click()
    expect(page.locator(".crumbs")).to_have_count(0)
    assert unquote(page.url).endswith(SENT)


def test_the_player_slides_both_tracks_and_marks_the_faults(page, report, tmp_path):
    page.goto(shutil.copy(report / SENT, tmp_path / "alone.html").as_uri())

    def boards():
        return ["".join(page.locator(f".{role} i").all_inner_texts()) for role in ("yours", "right")]

    assert page.locator(".yours .differs").all_inner_texts() == ["1", "8", "2", "7"]
    assert page.locator(".moves s").all_inner_texts() == ["C"]
    expect(page.locator(".right .ending")).to_have_text("✓ Reaches the target")
    page.get_by_role("slider").press("Home")
    assert boards() == ["12348765", "12348765"]
    assert page.locator(".differs").count() == 0
    starts = page.evaluate("""() => {
        document.getAnimations().forEach((animation) => animation.finish());
        const first = document.querySelector(".yours i"), fourth = first.parentNode.lastChild;
        const was = fourth.getBoundingClientRect().x;
        document.querySelector(".next").click();
        return [was, first.getBoundingClientRect().x];
    }""")
    assert starts[1] == pytest.approx(starts[0], abs=1.5), "tile 4 sets off from where it was"
    assert boards() == ["41235876", "87651234"]
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".differs")).to_have_count(4)
    expect(page.locator(".play")).to_have_text("Play")
    assert boards() == ["51864273", "58764123"]


def test_markup_is_shown_as_text_everywhere(page, tmp_path):
    evil = "</pre></title>\"'><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}"
    task = replace(problem(title=evil), tests=(TestSummary(evil, evil, evil, True, evil),))
    picture = Picture(evil, evil, (Track("yours", (evil, evil), (evil,)),), evil)
    fields = dict.fromkeys(["message", "compiler_output", "file", "submitted_at", "language", "digest"], evil)
    handed_in = [
        submission(id, task, [0], picture=picture, sources={evil + ".cpp": evil}, notes=(evil,), **fields)
        for id in (evil, "b")
    ]
    graded = results(
        handed_in,
        [Student(evil, evil), Student("b", evil)],
        [task],
        title=evil,
        attention=(Attention(evil, evil, (evil,), evil),),
        overrides=(Override(evil, "sum", evil, reason=evil),),
    )
    render(graded, tmp_path)
    paths = list(tmp_path.rglob("*.html"))
    assert len(paths) == 5
    for path in paths:
        page.goto(path.as_uri())
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
        assert page.locator("h1").text_content() == evil
        if path.name != "index.html":
            assert page.locator(".source pre").text_content() == evil


def test_the_policy_stops_a_script_that_is_not_ours(browser, report, tmp_path):
    altered = tmp_path / "altered.html"
    altered.write_bytes((report / SENT).read_bytes() + b"<script>document.title = 'ran'</script>")
    page = browser.new_page()
    page.goto(altered.as_uri())
    assert page.title() == "示例0 · Lab 3"
    page.close()


@pytest.mark.parametrize("name", ["index.html", SENT, SENT.replace("students", "teacher")])
def test_pages_fit_a_phone_follow_dark_mode_and_print_on_white(page, report, name):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto((report / name).as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 22, 26)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_solution_alone_opens_at_the_failing_board(page, tmp_path):
    frames = ("1 _/3 2", "1 2/3 _")
    picture = Picture("", frames[1], (Track("right", frames, ("↓",)),), frames[0])
    render(results([submission("a", failing=[1], picture=picture)]), tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("link", name="secret/easy/0-case").click()
    assert page.locator(".track i").all_text_contents() == ["1", "", "3", "2"]
    page.locator(".moves b").click()
    assert page.locator(".track i").all_text_contents() == ["1", "2", "3", ""]


def test_a_large_class_is_sorted_and_searched_beyond_the_rows_on_show(page, tmp_path):
    render(results([submission("304")], [Student(str(n)) for n in range(305)]), tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    shown = page.locator("tbody th:visible")
    expect(shown).to_have_count(300)
    page.fill("#search", "303")
    expect(shown).to_have_text(["303"])
    page.fill("#search", "")
    page.locator("th.total button").click()
    expect(shown.first).to_have_text("304")
    page.get_by_role("button", name="Show all").click()
    expect(shown).to_have_count(305)


def open_report(page, folder, graded, name="index.html"):
    render(graded, folder)
    page.goto((folder / name).as_uri())


def test_the_verdict_filter_looks_at_every_test_and_the_search_at_names_only(page, tmp_path):
    behind = submission("2", failing=[1, 2])
    behind = replace(behind, tests=(*behind.tests[:2], replace(behind.tests[2], verdict="TLE")))
    handed_in = [submission("1"), behind, submission("3", failing=[1], verdict="TLE")]
    students = [Student("1", "Butler"), Student("2", "Behind"), Student("3", "Overridden")]
    open_report(page, tmp_path, results(handed_in, students, overrides=(Override("3", "sum", score=60),)))
    page.select_option("#verdict", "TLE")
    assert column(page, "th") == ["Behind", "Overridden"]
    page.select_option("#verdict", "")
    page.fill("#search", "TLE")
    assert column(page, "th") == ["Butler"]


def test_search_finds_the_schools_id_and_names_as_they_are_typed(page, tmp_path):
    students = [
        Student("7001", "Søren Sample"),
        Student("7002", "O'Brien Sample"),
        Student("7003", "D’Łucja"),
    ]
    sheet = (
        ("Student", "ID", "SIS User ID", "Section", "Lab 3 (12)"),
        ("Points Possible", "", "", "", "10"),
        ("Sample, Søren", "7001", "S2026088", "A", "9.5"),
    )
    open_report(page, tmp_path, results([], students, worksheet=sheet))
    for typed, id in {"s2026088": "7001", "Soren": "7001", "O’Brien": "7002", "d'lucja": "7003"}.items():
        page.fill("#search", typed)
        assert column(page, ".id") == [id], typed


def test_the_sort_and_search_are_kept_and_a_cells_link_shows_the_name_and_the_way_back(page, report):
    page.goto((report / "index.html").as_uri())
    page.locator("th.total button").click()
    page.fill("#search", "Student 1")
    page.select_option("#verdict", "WA")
    listed = column(page, "th")
    assert len(listed) > 2
    for back in page.go_back, page.locator(".crumbs a").first.click:
        page.locator("tbody tr:visible").first.locator("td[data-score] a").last.click()
        expect(page.locator("#p3 h2")).to_be_in_viewport()
        expect(page.locator(".crumbs").get_by_text(listed[0])).to_be_in_viewport()
        expect(page.locator(".crumbs a").first).to_be_in_viewport()
        back()
        expect(page.locator("#search")).to_have_value("Student 1")
        assert column(page, "th") == listed


def checked(loaded, test, output, **fields):
    """A submission whose first secret test is this one, by the real checker."""
    opinion = checkers.check(loaded, test, io.BytesIO(output.encode()))
    return failing_with(message=opinion.message, mismatch=opinion.mismatch, **fields)


def failing_with(verdict="WA", **fields):
    work = submission("a", failing=[1], verdict=verdict)
    return replace(work, tests=(work.tests[0], replace(work.tests[1], **fields), *work.tests[2:]))


def test_a_wrong_answer_is_shown_where_it_goes_wrong_unless_it_is_hidden(page, tmp_path):
    answer = "".join(f"row {n}\n" for n in range(1, 3001))
    loaded = helpers.problem(answer=answer)
    work = checked(loaded, loaded.tests[0], answer.replace("row 2001\n", "row  <b>\n"))
    open_report(page, tmp_path, results([work]), "students/a.html")
    right, wrong = (page.locator(f".{side} tr:has(mark)") for side in ("expected", "printed"))
    assert [side.inner_text().split() for side in (right, wrong)] == [
        ["2001", "row·2001"],
        ["2001", "row··<b>"],
    ]
    assert page.locator("mark").all_inner_texts() == ["2001", "<b>"]
    for width in 1100, 360:
        page.set_viewport_size({"width": width, "height": 700})
        assert right.bounding_box()["y"] == wrong.bounding_box()["y"]
    render(results([work], settings=Assignment(reveal="none")), tmp_path)
    assert "2001" not in (tmp_path / "students/a.html").read_text("utf-8")


def test_the_input_is_shown_at_the_query_that_failed(page, tmp_path):
    loaded = load_problem("magicboard")
    [test] = [test for test in loaded.tests if test.name.endswith("many-cheap")]
    lines = test.answer.read_text().splitlines()
    lines[130] = "7 A"
    open_report(page, tmp_path, results([checked(loaded, test, "\n".join(lines))]), "students/a.html")
    query = test.input.read_text().replace(" ", "·").splitlines()[390:393]
    assert page.locator(".given mark").all_inner_texts() == query
    assert page.locator(".printed tr:has(mark)").inner_text().split() == ["131", "7·A"]


TWO_QUERIES = "1\n8 7 6 5\n1 2 3 4\n2\n5 8 7 6\n4 1 2 3\n-1\n"


@pytest.mark.parametrize(
    ("printed", "endings"),
    [
        ("1 A\n146 " + "C" * 144 + "AB", ["✕ Too many moves: the limit is 2"]),
        ("1 A\n3 AB", ["✕ query 2: M is 3, but the number of operations is 2"]),
    ],
    ids=["too long to draw", "miscounted"],
)
def test_a_picture_names_the_fault_and_claims_no_more(page, tmp_path, printed, endings):
    picture = cases.picture_of_failure(load_problem("magicboard"), TWO_QUERIES, printed)
    open_report(page, tmp_path, results([failing_with(picture=picture)]), "students/a.html")
    assert page.locator(".yours .ending").all_inner_texts() == endings
    page.get_by_role("slider").press("Home")
    page.get_by_role("slider").press("End")
    assert page.locator(".differs").count() == 0


def test_a_crash_among_several_queries_is_not_pictured_and_every_other_failure_is(page, tmp_path):
    program = "import sys\nif len(sys.stdin.read().split()) > 10: raise ValueError\nprint('1 C')\n"
    helpers.write(tmp_path, {"class/a.py": program})
    helpers.judge(
        "grade", "class", "-p", "magicboard", "--reveal", "all", "--lang", "zh", "--out", "out", cwd=tmp_path
    )
    page.goto((tmp_path / "out/students/a.html").as_uri())
    assert page.locator(".test:has(> summary .RE)").count() > 20
    assert page.locator(".test:has(> summary .RE) .picture").count() == 0
    wrong = page.locator(".test[id]:has(> summary .WA)")
    assert wrong.locator(".picture").count() == wrong.count() > 3
    names = page.locator(".test > summary code, .groups > div > :first-child").all_text_contents()
    assert "正式/基础/01-初始状态" in names
    assert [name for name in names if re.search("[a-z]", name)] == []


def test_a_checkers_crash_on_a_sample_is_for_the_teacher_alone(page, tmp_path):
    work = submission("a", failing=[0], verdict="JE", score=None, message="why<all>")
    open_report(page, tmp_path, results([work], settings=Assignment(reveal="all")), "students/a.html")
    assert "why<" not in page.locator("html").text_content()
    page.goto((tmp_path / "teacher/a.html").as_uri())
    assert "why<sample/1>" in page.locator("html").text_content()


def test_a_programs_own_words_are_not_translated(page, tmp_path):
    loaded = helpers.problem()
    work = checked(loaded, loaded.tests[0], "42\ntime 0.5s\n")
    open_report(page, tmp_path, results([work], settings=Assignment(lang="zh")), "students/a.html")
    expect(page.locator(".failure .message")).to_contain_text("程序在答案之后还输出了：time 0.5s")


def test_a_hidden_crash_is_named_by_its_kind_and_quotes_nothing(page, tmp_path):
    on_line = "uncaught exception on line {}: {}"
    for message, kind in [
        (Message("invalid memory access (bus error)"), "invalid memory access (bus error)"),
        (Message(on_line, 31337, "ValueError: 31337"), "uncaught exception ValueError"),
        (Message(on_line, 31337, "Input31337Error"), "uncaught exception on line …: …"),
        (outside("it ended with exit code 31337, not 0"), "it ended with exit code …, not 0"),
    ]:
        graded = results([failing_with("RE", message=message)], settings=Assignment(reveal="none"))
        open_report(page, tmp_path, graded, "students/a.html")
        expect(page.locator(".crash")).to_have_text(f"RE On a hidden test: {kind}")
        assert "31337" not in page.content()


def test_crashes_and_compile_errors_are_headed_by_the_students_own_line_and_file(page, tmp_path):
    files = {
        "ann/adder.c": "int main(void) {\n  volatile int *volatile nowhere = 0;\n  return *nowhere;\n}\n",
        "ben/adder.c": "\nint mian(void) { return 0; }\n",
        "cai/adder.py": "\nprint([][0])\n",
    }
    given = {"problems": (str(helpers.sum_tests(tmp_path / "sum", 1)),)}
    helpers.grade_download(helpers.write(tmp_path / "class", files), tmp_path / "out", given)
    for student, line in {
        "ann": "line 3: a null pointer is used",
        "ben": "line 2: there is no main function; is mian meant to be main?",
        "cai": "on line 2: IndexError",
    }.items():
        page.goto((tmp_path / f"out/students/{student}.html").as_uri())
        expect(page.locator(".message:visible")).to_contain_text(line)
    traceback = page.locator(".failure pre").last.inner_text()
    assert re.findall(r'File "(.*)"', traceback) == ["adder.py"]


def test_the_search_does_not_look_at_a_worksheets_dates(page, tmp_path):
    sheet = (("1", "Sunday, 7 March 2027, 9:00", "Yes"), ("2", "Monday, 8 March 2027, 9:00", "Yes"))
    open_report(page, tmp_path, results([], [Student("1", "Yesenia"), Student("2", "Sun")], worksheet=sheet))
    for typed, id in {"sun": "2", "yes": "1"}.items():
        page.fill("#search", typed)
        assert column(page, ".id") == [id]


def test_all_or_nothing_explains_its_zero(page, tmp_path):
    graded = results([submission("a", failing=[1])], settings=Assignment(all_or_nothing=True))
    open_report(page, tmp_path, graded, "students/a.html")
    expect(page.locator(".work > .notice")).to_contain_text("The tests gave 80. A problem earns 100 only if")


def test_a_phone_shows_ids_and_keeps_a_pointer_under_its_column(page, tmp_path):
    source = "    3 | " + "x = " * 30 + "?"
    work = submission(
        "0017",
        failing=[1],
        verdict="CE",
        tests=(),
        compiler_output=f"{source}\n{'      |':{len(source) - 1}}^\n",
    )
    page.set_viewport_size({"width": 360, "height": 700})
    open_report(page, tmp_path, results([work], [Student("0017", "Sample")]))
    expect(page.locator("tbody th").get_by_text("0017")).to_be_visible()
    page.locator("tbody th a").click()
    page.wait_for_url("**/teacher/*")
    above, pointer = (line.bounding_box() for line in page.locator(".unwrapped").all())
    assert (above["width"], above["height"]) == (pointer["width"], pointer["height"])
    assert above["width"] > 360 == page.evaluate("document.documentElement.scrollWidth")


def test_print_has_the_revealed_test_and_only_the_start_of_a_flood(page, tmp_path):
    work = submission("a", failing=[0, 2], verdict="OLE")
    work = replace(work, tests=tuple(replace(test, output="1\n" * 1000) for test in work.tests))
    open_report(page, tmp_path, results([work]), "students/a.html")
    page.emulate_media(media="print")
    expect(page.get_by_text("in<secret/deep/1-case>")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) in (1, 2)


@pytest.mark.parametrize("width", [1280, 360])
def test_the_headings_of_seven_problems_stay_in_view(page, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 600})
    students, problems = [Student(str(n)) for n in range(40)], [problem(f"p{n}") for n in range(7)]
    open_report(page, tmp_path, results([], students, problems))
    page.locator("tbody th").nth(35).scroll_into_view_if_needed()
    expect(page.locator("tbody th").first).not_to_be_in_viewport()
    expect(page.locator("thead th").first).to_be_in_viewport()
