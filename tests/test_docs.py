"""Runs the commands that the docs show, and follows their links."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def loosely(line):
    """Measured figures and column widths differ from run to run."""
    return " ".join(re.sub(r"[\d.]+ (ms|s|MB)\b|\d+%", "#", line).split())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_commands(page, tmp_path):
    """A command may end with 1, a rejection, only where its output is shown. Each line shown must be printed."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command = re.match(r"(?:.*<<'?EOF'?.*\n(?s:.*?)\nEOF|.*)\n", step)[0]
        shown = [line for line in step[len(command) :].splitlines() if line.strip() not in ("", "…", "...")]
        done = subprocess.run(
            ["bash", "-c", command], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )
        assert done.returncode in (0, bool(shown)), command + done.stdout + done.stderr
        printed = loosely(done.stdout + done.stderr)
        assert [line for line in shown if loosely(line) not in printed] == [], done.stdout


def test_the_python_page_is_a_passing_test_file(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "test_course.py").write_text(
        "\n".join(blocks(ROOT / "docs/results.md", "python")), encoding="utf-8"
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "test_course.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
