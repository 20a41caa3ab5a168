"""`judge similar`, the comparison within `judge grade`, and their pages."""

import json
import os
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from judge.batch import render_again
from judge.batch.similar import compare_download
from judge.course.intake.sources import read_outside
from judge.program.languages import Languages
from judge.support.errors import InputError
from tests.course.similar.classes import body, honest, program, renamed, written
from tests.helpers import grade_download, judge, results, sum_tests, write
from tests.pages.test_browser import browser, page  # noqa: F401

HOSTILE = "# </pre><script>alert(1)</script><img src=x>\n"


def a_class(folder, **more):
    texts = honest(8) | {"twin": renamed(program(1))} | more
    return write(folder, {f"{student}/main.py": text for student, text in texts.items()})


def pairs(download, starter=(), against=()):
    return [
        (pair.a.name, pair.b.name)
        for pair in compare_download(download, starter, against, None, "")[1].flagged()
    ]


def test_most_of_a_class_with_one_outside_answer_is_a_group_of_students(tmp_path):
    write(tmp_path, {f"class/{name}.py": program(1 if name in "abc" else name) for name in "abcde"})
    write(tmp_path, {"blog.py": program(1)})
    command = "similar", "class", "--against", "blog.py"
    assert json.loads(judge(*command, "--json", cwd=tmp_path).stdout)["groups"] == [
        {"students": ["a", "b", "c"], "outside": ["blog.py"]}
    ]
    assert "A group of 3 " in judge(*command, "--out", "out", cwd=tmp_path).stdout
    assert "A group of 3<" in (tmp_path / "out/index.html").read_text("utf-8")


def test_json_has_the_flagged_pairs_or_all_and_nothing_is_written(tmp_path):
    a_class(tmp_path / "class")
    write(tmp_path / "web", {"blog.py": program(2)})
    found = json.loads(judge("similar", "class", "--json", "--against", "web", cwd=tmp_path).stdout)["pairs"]
    assert found[0] == {"a": "s02", "b": "blog.py", "score": 1, "flagged": True, "outside": True}
    assert [(each["a"], each["b"]) for each in found[1:]] == [("s01", "twin")]
    done = judge("similar", "class", "--json", "--all", "--layout", "folders", cwd=tmp_path)
    assert [each["flagged"] for each in json.loads(done.stdout)["pairs"]] == [True] + [False] * 35
    assert done.returncode == 0 and sorted(path.name for path in tmp_path.iterdir()) == ["class", "web"]


def test_a_canvas_download_with_several_problems_is_compared_program_by_program(tmp_path):
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        for user in range(101, 109):
            for number in range(4):
                seed = "shared" if number == 2 and user in (103, 107) else f"{user} {number}"
                text = ("# 第二题的解法\n" + program(seed)).replace("\n", "\r\n").encode("gbk")
                archive.writestr(f"demo{'abcdefgh'[user - 101]}_{user}_9{user}{number}_task{number}.py", text)
    assert pairs(tmp_path / "submissions.zip") == [("103", "107")]


@pytest.mark.parametrize("place", ["{}/main.py", "{}.py", "student{}/main.py", "student{}.py"])
def test_a_student_may_have_the_number_of_a_bundled_problem(tmp_path, place):
    numbers = 844, 845, 1150, 1225, 1379, 1380
    write(tmp_path, {place.format(number): program(number) for number in numbers})
    assert len(compare_download(tmp_path, (), (), None, "")[0]) == len(numbers)


def test_a_program_of_several_files_is_one_program(tmp_path):
    helpers, _, main = written("first", "c")["first.c"].partition("int main")
    files = {f"s{n}/main.c": f"int main() {{ return {n}; }}" for n in range(10)}
    files |= {"ann/main.c": "int main" + main, "ann/lib/helpers.c": helpers}
    write(tmp_path, files | {"ben/all.c": written("second", "c")["second.c"]})
    assert pairs(tmp_path) == [("ann", "ben")]


def test_outside_sources_are_found_at_any_depth(tmp_path):
    main = "int main() { return 0; }"
    files = {"a.c": main, "2026/ann/main.c": main, "2026/ann/f.c": "int f;", "2026/web/x.c": main}
    write(tmp_path, files | {"2026/web/y.c": main, "notes.md": "none"})
    assert {name: len(files) for name, files in read_outside([tmp_path], Languages().kinds).items()} == {
        "a.c": 1,
        "2026/ann": 2,
        "2026/web/x.c": 1,
        "2026/web/y.c": 1,
    }


def test_every_outside_folder_and_every_starter_counts(tmp_path):
    a_class(tmp_path / "class")
    write(tmp_path, {f"{year}/lab/main.py": program(year - 2024) for year in (2025, 2026)})

    def found(*options):
        listed = json.loads(judge("similar", "class", "--json", *options, cwd=tmp_path).stdout)["pairs"]
        return {(each["a"], each["b"]) for each in listed}

    both = found("--against", "2025/lab", "--against", "2026/lab/main.py")
    assert both >= {("s01", "2025/lab/main.py"), ("s02", "2026/lab/main.py")}
    assert found("--starter", "2025/lab", "--starter", "2026/lab") == set()


def test_folders_within_each_other_are_not_compared_with_themselves(tmp_path):
    download = a_class(tmp_path / "class")
    write(download, {"web/blog.py": program(2)})
    assert pairs(download, against=[download / "web"]) == [("s02", "blog.py"), ("s01", "twin")]
    shutil.move(download / "web", tmp_path)
    assert pairs(download, against=[tmp_path]) == [("s02", "web"), ("s01", "twin")]


def test_bad_input_is_refused_by_name(tmp_path):
    download = a_class(tmp_path / "class")
    write(tmp_path, {"mine/notes.txt": "keep", "graded/results.json": "{}", "graded/record.db": ""})
    for arguments, cause in [
        ((tmp_path / "nowhere", (), (), None), "nowhere: no such file"),
        ((download, [tmp_path / "nowhere"], (), None), "nowhere: no such file"),
        ((download, (), [tmp_path / "mine"], None), "mine: holds no source code"),
        ((download, (), (), tmp_path / "mine"), "holds notes.txt"),
        ((download, (), (), tmp_path / "graded"), "holds a graded class"),
    ]:
        with pytest.raises(InputError, match=cause):
            compare_download(*arguments, "")


def test_a_pair_s_page_links_its_sides_and_keeps_text_as_text(tmp_path, page):  # noqa: F811
    long = HOSTILE + body("long", 90)
    a_class(tmp_path / "class", **{"<b>ann": long, "ben": "\n" * 40 + long})
    done = judge("similar", "class", "--out", "out", cwd=tmp_path)
    assert "11 students compared, 2 similar pairs" in done.stdout
    page.goto((tmp_path / "out/index.html").as_uri())
    page.locator(".pair").get_by_text("<b>ann").click()
    expect(page.locator(".why")).to_contain_text("<script>alert(1)</script>")
    assert page.locator(".sides h2").all_inner_texts() == ["<b>ann", "ben"]
    assert page.locator(".pane").first.locator(".l.m").first.inner_text().strip() == f"1\n{HOSTILE.strip()}"
    page.locator(".jumps a").last.click()
    left, right = page.locator(".chosen").all()
    expect(right).to_be_in_viewport()
    assert abs(left.bounding_box()["y"] - right.bounding_box()["y"]) <= 1
    assert left.locator("..").inner_text() == right.locator("..").inner_text()
    page.emulate_media(media="print")
    for printed in "Compared on 20", "Tinted", "↔ lines 4":
        expect(page.get_by_text(printed).first).to_be_visible()


def test_grading_compares_remembers_and_tells_only_the_teacher(tmp_path):
    given, out = body("given", 60), tmp_path / "out"
    problem = write(
        sum_tests(tmp_path / "sum", 1),
        {"judge.yaml": "starter: given", os.fsdecode("given/主.py".encode("gbk")): given},
    )
    texts = (
        honest(5) | {"twin": renamed(program(1))} | {name: given + program(name) for name in ("ann", "ben")}
    )
    start = "print(7)\nraise SystemExit\n"
    write(tmp_path / "class", {f"{student}/sum.py": start + text for student, text in texts.items()})
    write(tmp_path / "web", {"blog.py": program(2)})

    def grade(**options):
        [found] = grade_download(tmp_path / "class", out, options).results.similar
        return [(pair.a.name, pair.b.name) for pair in found.pairs]

    assert grade(problems=(str(problem),), against=tmp_path / "web") == [("s02", "blog.py"), ("s01", "twin")]
    pages = {path: path.read_text("utf-8") for path in (out / "similar").iterdir()}
    index = (out / "index.html").read_text("utf-8")
    assert len(pages) == 2 and all(f'href="similar/{path.name}"' in index for path in pages)
    assert not any("copied" in text for text in (index, *pages.values()))
    for path in *(out / "students").iterdir(), out / "grades.csv":
        assert not any(word in path.read_text("utf-8").lower() for word in ("similar", "blog.py"))

    shutil.rmtree(out / "similar")
    render_again(out, {}, pytest.fail)
    again = {path: path.read_text("utf-8").partition("<title>")[2] for path in (out / "similar").iterdir()}
    assert again == {path: text.partition("<title>")[2] for path, text in pages.items()}

    write(tmp_path / "class", {"twin/sum.py": start + program("anew")})
    assert grade() == [("s02", "blog.py")]
    assert len(list((out / "similar").iterdir())) == 1

    # Results that were stored without a comparison get one.
    stored = results(out)
    del stored["similar"]
    (out / "results.json").write_text(json.dumps(stored))
    assert render_again(out, {}, pytest.fail).results.similar[0].compared == 8
