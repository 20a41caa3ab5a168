"""statement.html in Chromium, where a console message or a request fails the test."""

from judge.authoring.handout import HandoutOptions, write_handout
from judge.problem.spec import load_problem
from tests.authoring.handout.test_statements import PNG
from tests.helpers import sum_tests, write
from tests.pages.test_browser import browser, page  # noqa: F401

STATEMENT = f"""# A & B

<script>document.title = "ran"</script><img src="https://example.invalid/a.png" onerror="document.title = 'ran'">

![](a.png) $\\frac{{a}}{{b}}$ and ${"a+" * 80}a$

|{"wide column|" * 12}
|{"-|" * 12}
"""


def test_it_is_drawn_offline_and_fits_a_phone(page, tmp_path):  # noqa: F811
    files = {"statement.md": STATEMENT, "a.png": PNG, "1.in": "1 " * 200, "judge.yaml": "samples: ['1']"}
    problem = load_problem(str(write(sum_tests(tmp_path / "sum"), files)))
    write_handout(problem, tmp_path / "out", HandoutOptions(), print)
    page.set_viewport_size({"width": 340, "height": 600})
    page.goto((tmp_path / "out/statement.html").as_uri())
    assert page.title() == "A & B"
    assert page.locator("img").evaluate("picture => picture.naturalWidth") == 1
    above, below = (each.bounding_box() for each in page.locator("mfrac mi").all())
    assert above["y"] + above["height"] <= below["y"]
    assert "Python 4 s" in page.locator(".allowances").inner_text()
    assert "< 1.in" in page.locator("footer").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 340
