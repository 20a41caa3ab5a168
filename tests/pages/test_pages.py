import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from judge.course.gradebook import grades
from judge.model import Assignment, Attention, Override, Student
from judge.pages import highlight, insights, render, templating
from judge.pages.names import page_names
from judge.pages.wording import terms_of
from judge.support.messages import Message, outside
from tests.pages.samples import PICTURE, SOURCE, problem, results, submission

TESTS = [test.name for test in problem().tests]


def text_of(path):
    return unescape(path.read_text("utf-8"))


@pytest.mark.parametrize(("reveal", "shown"), [("none", [0]), ("first", [0, 2]), ("all", [0, 1, 2, 3])])
def test_a_student_sees_only_what_is_revealed(tmp_path, reveal, shown):
    work = submission("a", failing=[2, 3], picture=PICTURE)
    render(results([work], settings=Assignment(reveal=reveal)), tmp_path)
    sent = text_of(tmp_path / "students/a.html")
    assert [position for position, name in enumerate(TESTS) if name in sent] == shown
    assert sent.count(PICTURE.caption) == len({2, 3} & set(shown))
    kept = text_of(tmp_path / "teacher/a.html")
    assert all(f"{part}<{TESTS[3]}>" in kept for part in ("in", "ans", "out", "err", "why", "hint"))


def test_a_judge_error_reveals_nothing(tmp_path):
    render(results([submission("a", failing=[1], verdict="JE", score=None, message="42 is wrong")]), tmp_path)
    assert not re.search(f"{TESTS[1]}|42 is wrong", text_of(tmp_path / "students/a.html"))
    assert "42 is wrong" in text_of(tmp_path / "teacher/a.html")


def test_nothing_about_others_reaches_a_students_page(tmp_path):
    graded = results(
        [
            submission("a", digest="same", file="Demo Two's group/sum.cpp"),
            submission("Demo Two", digest="same"),
        ],
        attention=(Attention("a", "", ("Demo Two.pdf",), "also claimed by Demo Two"),),
        overrides=(Override("a", "sum", score=0, reason="copied from Demo Two"),),
    )
    render(graded, tmp_path)
    assert "Demo" not in text_of(tmp_path / "students/a.html")
    assert "copied from Demo Two" in text_of(tmp_path / "teacher/a.html")


@pytest.fixture
def rewritten(tmp_path, monkeypatch):
    """Renders, and says which students' pages were written."""
    paths, write = [], templating.replacing
    monkeypatch.setattr(templating, "replacing", lambda path: paths.append(path) or write(path))

    def again(graded):
        paths.clear()
        render(graded, tmp_path)
        return [path.stem for path in paths if path.parent.name == "students"]

    return again


def test_only_changed_or_missing_pages_are_written_again(tmp_path, rewritten):
    graded = results([submission(id) for id in "abc"])
    assert rewritten(graded) == ["a", "b", "c"]
    assert rewritten(replace(graded, graded_at="2031-01-01T00:00:00")) == []
    (tmp_path / "students/a.html").unlink()
    (tmp_path / "teacher/c.html").unlink()
    assert rewritten(graded) == ["a", "c"]
    assert rewritten(graded := replace(graded, overrides=(Override("b", "sum", score=1),))) == ["b"]
    assert rewritten(graded := replace(graded, settings=Assignment(reveal="none"))) == ["a", "b", "c"]
    assert rewritten(replace(graded, problems=(problem(title="New"),))) == ["a", "b", "c"]


def test_an_interrupted_run_cannot_leave_a_revealing_page_behind(tmp_path, monkeypatch):
    graded = results([submission("a")])
    render(graded, tmp_path)
    write = templating.Templates.write

    def write_then_stop(*args, **facts):
        write(*args, **facts)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(templating.Templates, "write", write_then_stop)
        render(replace(graded, settings=Assignment(reveal="all")), tmp_path)
    assert TESTS[1] in text_of(tmp_path / "students/a.html")
    render(graded, tmp_path)
    assert TESTS[1] not in text_of(tmp_path / "students/a.html")


def test_stale_pages_go_and_the_teachers_own_files_stay(tmp_path):
    render(results([submission("a"), submission("b")]), tmp_path)
    (tmp_path / "students/notes.html").write_bytes(b"mine")
    render(results([submission("a")]), tmp_path)
    left = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/*"))
    assert left == ["students/a.html", "students/notes.html", "teacher/a.html"]


def test_an_empty_class_renders(tmp_path):
    assert "Lab 3" in text_of(render(results(), tmp_path)[0])


AWKWARD = [
    "con",
    "NUL.txt",
    "COM¹",
    "a",
    "A",
    "a.",
    "../a",
    "é",
    "e\u0301",
    "ß",
    "SS",
    "ı",
    "I",
    "..",
    "𠀀" * 99,
]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sets(st.sampled_from(AWKWARD) | st.text(max_size=60)))
def test_page_names_are_safe_and_distinct_on_any_disk(ids):
    names = list(page_names([Student(id) for id in ids]).values())
    assert len({name.upper() for name in names}) == len({name.casefold() for name in names}) == len(ids)
    for name in names:
        assert re.fullmatch(r"\w[\w-]*\.html", name)
        assert len(name.encode()) <= 255
        assert name.split(".")[0].upper() not in ("CON", "NUL", "COM1")


def test_the_class_is_grouped_by_failed_tests():
    failing = {"a": [1, 3], "b": [3], "c": [1, 3], "d": [], "e": [2, 3]}
    handed_in = [submission(id, failing=tests) for id, tests in failing.items()]
    graded = results([*handed_in, submission("f", failing=[1, 3], verdict="JE", score=None)])
    insight = insights.insight(problem(), 0, grades.rows(graded))
    assert [(hard.test.name, hard.failed, hard.ran) for hard in insight.hardest] == [
        (TESTS[3], 4, 5),
        (TESTS[1], 2, 5),
        (TESTS[2], 1, 5),
    ]
    assert [[row.student.id for row in same.rows] for same in insight.same_failures] == [["a", "c"]]
    assert insight.spread == insights.Spread(5, 58, 50, [0, 0, 1, 0, 0, 2, 0, 1, 0, 0, 1])


FRAGMENTS = [
    *"\"'\\\n<>&#`{} \t",
    "/*",
    "*/",
    "//",
    '"""',
    "(*",
    "if ",
    "int ",
    "12",
    "</pre>",
    "include",
    "中",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(["c", "cpp", "py", "java", "pas", "go", "rs", "js", "txt"]),
    st.lists(st.sampled_from(FRAGMENTS)),
)
def test_highlighting_changes_no_character(suffix, fragments):
    source = "".join(fragments) + ";"
    [(_, html, cut)] = highlight.listings({f"a.{suffix}": source})
    bare = re.sub(r'<span class="\w">|</span>', "", str(html))
    assert (unescape(bare), "<" in bare, cut) == (source, False, False)


def test_source_is_coloured_unless_it_is_outsize():
    def listing(source):
        [(_, html, cut)] = highlight.listings({"a.CPP": source})
        return '<span class="k">return</span>' in html, cut

    assert listing(SOURCE.replace("\n", "\r\n")) == (True, False)
    assert listing(SOURCE + " " * 1000) == (False, False)
    assert listing(SOURCE * 4000) == (False, True)


@pytest.mark.parametrize("reveal", ["none", "first", "all"])
def test_a_likely_cause_is_said_once(tmp_path, reveal):
    work = submission("a", failing=[2, 3], verdict="RE", notes=("lacks a return", "opens a file"))
    tests = [t.saying(t.message, *work.notes) if t.message else t for t in work.tests]
    render(results([replace(work, tests=tuple(tests))], settings=Assignment(reveal=reveal)), tmp_path)
    for reader in ("students", "teacher"):
        page = text_of(tmp_path / reader / "a.html")
        assert [page.count(note) for note in work.notes] == [1, 1]
    assert f"why<{TESTS[2]}>" in page


def test_a_hidden_crash_still_names_the_rule_that_it_broke(tmp_path):
    work = submission("a", failing=[2], verdict="RE")
    cause, rule = Message("uncaught exception {}", "OSError: 31337"), Message("it tried to use the network")
    tests = tuple(t.saying(cause, rule) if t.message else t for t in work.tests)
    render(results([replace(work, tests=tests)], settings=Assignment(reveal="none")), tmp_path)
    assert "uncaught exception OSError; it tried to use the network" in text_of(tmp_path / "students/a.html")


def test_a_likely_cause_in_results_of_the_first_release_is_said_once(tmp_path):
    note = outside("this is Python 2, and the judge runs Python 3")
    work = submission("a", failing=[2], verdict="RE", notes=(note,))
    tests = [replace(t, message=outside(f"{t.message}; {note}")) if t.message else t for t in work.tests]
    render(results([replace(work, tests=tuple(tests))]), tmp_path)
    assert text_of(tmp_path / "students/a.html").count(note) == 1


def test_what_needs_attention_shows_the_id_that_an_override_needs(tmp_path):
    students = [Student("0017", "Student A"), Student("0018", "Student A")]
    render(results(students=students, attention=(Attention("0018", "", ("a.pdf",), "why"),)), tmp_path)
    section = text_of(tmp_path / "index.html").partition('id="attention"')[2].partition("</section>")[0]
    assert "0018" in re.sub(r"<[^>]*>", " ", section)


def test_only_the_judges_own_backticks_set_code(tmp_path):
    why = Message("`{}` is declared a second time", "<a>`b`")
    render(results([submission("a", verdict="CE", message=why, notes=(outside("`c`"),))]), tmp_path)
    sent = (tmp_path / "students/a.html").read_text("utf-8")
    assert "<code>&lt;a&gt;`b`</code> is declared" in sent and "`c`" in sent


def test_a_late_sum_adds_up_as_it_is_shown():
    work = submission("a", score=66.67, unrounded_score=200 / 3, late=True, days_late=1)
    (row,) = grades.rows(results([work], settings=Assignment(late_penalty=20)))
    assert [value for _, value in terms_of(row.cells[0])] == ["66.67", "−13.34"]
    assert grades.number(row.cells[0].score) == "53.33"


def test_a_common_mistake_links_to_a_student_who_made_it():
    works = [submission(student, failing=[1]) for student in "abc"]
    works[0] = replace(
        works[0], tests=tuple(replace(test, message=outside("rare")) for test in works[0].tests)
    )
    graded = results(works)
    (hard,) = insights.insight(graded.problems[0], 0, grades.rows(graded)).hardest
    assert hard.example[0].student.id == "b" and hard.message != "rare"
