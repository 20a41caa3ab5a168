"""The pages in headless Chromium. Every test also fails on a console message or a request."""

import os
import shutil
from urllib.parse import unquote

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from judge.model import Attention, Override, Picture, Student, TestSummary, Track
from judge.report import render
from tests.report.samples import problem, results, submission, whole_class

SENT = "students/00000-示例0.html"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if "CI" in os.environ else pytest.skip)("needs Chromium: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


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
