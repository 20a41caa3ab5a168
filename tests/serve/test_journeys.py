"""Whole journeys in real browsers, on a name that is not localhost."""

import socket

import pytest

from tests.browsers import HOST, chromium, firefox
from tests.helpers import eventually, write
from tests.serve.servers import RIGHT, SUM, WRONG, Server, at


@pytest.fixture(scope="module", params=[chromium, firefox])
def browser(request):
    with request.param() as opened:
        yield opened
        assert not opened.errors


@pytest.fixture
def server(tmp_path):
    running = Server(write(tmp_path, SUM))
    with socket.create_server(("127.0.0.1", 0)) as free:
        running.port = free.getsockname()[1]
    running.start(
        "-p",
        "sum",
        "--roster",
        "class.csv",
        "--due",
        at(hours=2),
        "--url",
        f"http://{HOST}:{running.port}/cs1/",
    )
    running.public = running.url, running.link
    running.url, running.link = (each.replace(HOST, "127.0.0.1") for each in running.public)
    yield running
    running.stop()


def sign_in(browser, server, name, password):
    browser.go(server.public[0] + "a/week/")
    browser.click("[name=id]")
    browser.press(name, "Tab", password, "Enter")
    browser.shows("Sign out")


def test_from_the_slips_to_the_release(browser, server, tmp_path):
    first = browser.new_tab()
    browser.go(server.public[1])
    browser.submits("nav a[href$=people]")
    browser.submits("button.main")
    password = browser.text(".password")
    browser.submits("nav button")

    sign_in(browser, server, "ann", password)
    browser.submits("h2 a")
    page = browser.run("location.href")
    browser.new_tab()
    browser.go(page)
    browser.run("document.querySelector('[name=language]').value = 'python'")
    browser.click("[name=text]")
    browser.press("if 1:", "Enter", "print(4)", "Control+Enter")
    browser.shows("Wrong answer", "#result")
    browser.press("Enter", "Shift+Tab", "#")
    browser.close_tab(then=first)
    typed = "if 1:\n    print(4)\n#"

    def is_kept():
        browser.go(page)
        return browser.run("document.querySelector('[name=text]').value") == typed

    eventually(is_kept)
    assert browser.text(".editor pre").split() == ["1", "2", "3"]
    browser.click("[name=text]")
    browser.press("z")
    browser.go(page)
    eventually(lambda: "z" in browser.run("document.querySelector('[name=text]').value"))
    browser.click("[name=text]")
    browser.press("z")
    browser.shows("Draft saved")
    browser.press("Escape", "Tab")
    assert browser.run("document.activeElement.tagName") == "SUMMARY"

    write(tmp_path, {"one.py": WRONG, "two.py": RIGHT})
    browser.choose_files("[type=file]", tmp_path / "one.py", tmp_path / "two.py")
    browser.click("form[enctype] button.main")
    browser.shows("Which of these files", ".refusal")
    browser.click("[value='two.py']")
    browser.submits("form[enctype] button.main")
    browser.shows("Accepted", "#result")
    browser.submits("nav a[lang=zh]")
    browser.shows("计分的那次提交")
    browser.resize(375, 700)
    for place in page, browser.run("location.href"):
        browser.go(place)
        assert browser.run("document.documentElement.scrollWidth <= innerWidth")
    browser.resize(1200, 800)
    browser.submits("nav a[lang=en]")

    browser.go(server.public[1])
    browser.click("[name=closes]")
    browser.press("soon", "Enter")
    browser.shows("is not a deadline", "label:has([name=closes])")
    browser.submits("#release button")
    browser.submits("#report button")
    browser.shows("grades.xlsx")
    browser.submits("tbody a")
    browser.submits("header a.button")
    browser.shows("The grades have been released")
    browser.submits("nav button")


def test_an_exam_outlasts_a_restart_and_hears_the_teacher(browser, server):
    teacher = server.teacher()
    teacher.does("a/week/settings", exam="true", minutes="30")
    code = teacher.read("a/week/room").partition("shown in the room ")[2][:7]
    sign_in(browser, server, "bob", server.accounts()["bob"])
    browser.click("[name=code]")
    browser.press(code, "Enter")
    browser.shows("0:29:", ".clock")
    browser.submits("h2 a")
    browser.run("document.querySelector('[name=language]').value = 'python'")
    server.stop()
    browser.click("[name=text]")
    browser.press(RIGHT.replace("\n", ";"))
    browser.click(".typing button.main")
    browser.shows("still here", ".refusal")
    server.start("--url", server.public[0])
    browser.shows("Draft saved")
    teacher.does("a/week/room/announce", words="Ten more minutes.")
    teacher.does("a/week/room/time", minutes=10)
    browser.shows("Ten more minutes.")
    browser.shows("0:3", ".clock")
    browser.submits(".typing button.main")
    browser.shows("Accepted", "#result")
