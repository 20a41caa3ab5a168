import ast
import pickle
import re

import pytest
from msgspec.structs import replace

from judge.course.results import read_results, write_results
from judge.model import Assignment
from judge.pages import render
from judge.support.messages import Message, Translator, counted, joined, outside
from judge.support.messages.translator import catalogue
from tests.pages.samples import problem, results, submission
from tools.messages import calls, templates

TEMPLATES = {
    "query {}: {}": "询问{0}：{1}",
    "query {}: {} is not {}": "询问{0}：{2}非{1}",
    "too slow": "太慢",
    "out of memory; the limit is {} MB": "内存不足{0}",
    "faulty {}": "{0.__class__}{7}",
}


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("query 2: A is not B", "询问2：B非A"),
        ("query 2: too slow", "询问2：太慢"),
        ("too slow; something new\ntoo slow", "太慢；something new\n太慢"),
        ("out of memory; the limit is 64 MB; too slow", "内存不足64；太慢"),
        ("query {1}: {0}", "询问{1}：{0}"),
        ("faulty x", "{0.__class__}{7}"),
        ("far too slow; really", "far too slow; really"),
        ("", ""),
    ],
)
def test_text_from_outside_is_translated_by_matching(english, chinese):
    assert Translator("zh", TEMPLATES)(english) == chinese


def test_a_near_miss_that_would_make_a_regular_expression_backtrack_is_left_alone():
    hostile = "a " * 200_000 + "c"
    assert Translator("zh", {"{} a {} a {} a {} b {}c": "x"})(hostile) == hostile


def test_every_message_has_its_chinese():
    """`make messages` adds the missing entries to zh.po."""
    said = {form for each in templates() for form in ([each] if isinstance(each, str) else each)}
    assert len(said) > 200
    assert sorted(said - set(catalogue("zh"))) == []
    assert sorted(set(catalogue("zh")) - said) == []


def test_no_template_is_put_together_at_run_time():
    built = (ast.JoinedStr, ast.BinOp)
    assert [
        f"{path.name}:{argument.lineno}"
        for path, arguments in calls()
        for argument in arguments
        if isinstance(argument, built)
    ] == []


def test_every_translation_keeps_its_values():
    for english, chinese in (catalogue("zh") | catalogue("zh", retired=True)).items():
        assert set(re.findall(r"\{(\d*)\}", chinese)) == {str(n) for n in range(english.count("{}"))}, english


def test_quoted_text_is_never_translated_or_filled_in():
    message = Message("printed {}, expected {}", "time 0.5s", "{} {0}")
    assert message == "printed time 0.5s, expected {} {0}"
    assert Translator("zh")(message) == "输出了 time 0.5s，应为 {} {0}"


def test_a_programs_words_in_a_stored_sentence_are_not_taken_for_a_short_message():
    assert Translator("zh")("the program prints text after the answer: time 0.5s").endswith("：time 0.5s")


def test_a_teachers_hint_is_not_half_translated():
    for hint in "Try n = 0 or n = 1", "Count the students":
        assert Translator("zh")(hint) == hint


def test_a_tests_name_is_translated_by_its_parts():
    name = Translator("zh", {"secret": "正式", "one-move": "一步", "fresh": "随机"}).name
    assert [name(path) for path in ("secret/07-one-move", "Input/fresh-2", "3")] == [
        "正式/07-一步",
        "Input/随机-2",
        "3",
    ]


def test_a_count_picks_its_form():
    assert [counted("{} test", "{} tests", count) for count in (1, 1200)] == ["1 test", "1,200 tests"]


def test_a_message_keeps_its_parts_when_stored_or_sent(tmp_path):
    message = joined([Message("printed {}, expected {}", "printed nothing", 2), outside("printed nothing")])
    write_results(results([replace(submission("a"), message=message)]), tmp_path)
    for copy in read_results(tmp_path).submissions[0].message, pickle.loads(pickle.dumps(message)):
        assert copy == "printed printed nothing, expected 2; printed nothing"
        assert Translator("zh")(copy) == "输出了 printed nothing，应为 2；没有任何输出"


def test_a_problem_adds_its_own_translations(tmp_path):
    own = replace(problem(), translations={"zh": {"why<{}>": "原因〈{0}〉"}})
    render(results([submission("a", failing=[0])], problems=[own], settings=Assignment(lang="zh")), tmp_path)
    page = (tmp_path / "students/a.html").read_text("utf-8")
    assert "原因〈sample/1〉" in page
    assert "答案错误" in page


def test_a_stored_compile_error_is_translated_around_the_compilers_words():
    english = "it does not compile: a.c:1: error: expected ';'; this is Python 2, and the judge runs Python 3"
    chinese = Translator("zh")(english)
    assert chinese.startswith("无法通过编译：a.c:1: error: expected ';'；这是 Python 2")
