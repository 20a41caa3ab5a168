"""Marking a class by keyboard, in Chromium."""

import csv
import shutil
import subprocess
from collections.abc import Iterator
from statistics import median

from benchmarks.bench import Bench, Failed, environment, write
from benchmarks.table import Line, duration

_RUBRIC = "rubric: {naming: 10, comments: 10, design: 10, style: 10}\n"
# From the key to the frame that shows the next program.
_TIMER = """() => { window.shown = new Promise((resolve) => addEventListener("keydown", (key) => {
  new MutationObserver((_, watcher) => {
    watcher.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - key.timeStamp));
  }).observe(document.body, { childList: true });
}, { once: true })) }"""


def next_program(bench: Bench) -> Iterator[Line]:
    from playwright.sync_api import sync_playwright

    home, count, times = bench.folder(), bench.size(120, 4), []
    for number in range(10):
        write(home / f"sum/{number}.in", f"{number} 1\n")
        write(home / f"sum/{number}.ans", f"{number + 1}\n")
    for number in range(count):
        helpers = "".join(f"def step{n}(x):\n    return x + {number}\n\n" for n in range(10))
        program = f"{helpers}a, b = map(int, input().split())\nprint(a + b + (a < {number % 4}))\n"
        write(home / f"class/s{number:03}.py", program)
    write(home / "out/assignment.yaml", _RUBRIC)
    bench.judge("grade", home / "class", "-p", home / "sum", "--out", home / "out")
    command = [str(bench.command), "serve", str(home / "out"), "--port", "0"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url, link = (server.stdout.readline().split()[-1] for _ in range(2))
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(link)
                page.goto(url + "a/out/mark")
                page.keyboard.press("n")
                page.locator(".program").wait_for()
                for _ in range(count):
                    for key in ("m", "7", "Tab"):
                        page.keyboard.press(key)
                    page.locator(".criterion .by").wait_for()
                    page.evaluate(_TIMER)
                    page.keyboard.press("Enter")
                    times.append(page.evaluate("window.shown") / 1000)
        finally:
            server.terminate()
    bench.judge("report", home / "out")
    with (home / "out/grades.csv").open(encoding="utf-8-sig") as sheet:
        totals = [float(row["total"] or -1) for row in csv.DictReader(sheet)]
    if totals != [97 - 6 * (number % 4) for number in range(count)]:
        raise Failed("the totals are not those that were marked")
    slow = sorted(times)[len(times) * 95 // 100]
    measured = f"median {duration(median(times))}; 95th percentile {duration(slow)}"
    yield Line(f"from Enter to the next of {count} programs", measured, "100 ms", slow <= 0.1)
