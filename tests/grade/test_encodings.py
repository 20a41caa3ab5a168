"""Sources, tests and answers meet as the same text, and a guess about an encoding is asked about."""

import pytest
from msgspec.structs import replace

from judge import api
from judge.grade.encodings import guessed_for
from judge.grade.job import Job
from judge.model import Group, Source, Test
from judge.program.languages import Languages
from judge.support.text import assuming, decode
from tests.helpers import judge, needs, problem, source, write

WORDS = {"gbk": "剪刀", "big5": "錯誤", "cp1252": "NÃO", "shift_jis": "はい", "cp949": "예", "cp1251": "Да"}
COMPARES = {
    "a.c": '#include <stdio.h>\n#include <string.h>\nint main(){char s[99];scanf("%s",s);puts(strcmp(s,"WORD")?"0":"1");}',
    "a.py": 'print(int(input() == "WORD"))',
    "A.java": 'public class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next().equals("WORD") ? 1 : 0); } }',
}
COUNTS_BYTES = '#include <stdio.h>\n#include <string.h>\nint main(){char s[99];scanf("%s",s);printf("%d",(int)strlen(s)/2);}'


def graded(grader, name, code, given, answer, **options):
    one = replace(problem(), root=Group("", (Test("1", given, answer),)), **options)
    return grader.grade(Job(one, source(name, code)))


@pytest.mark.parametrize("name", COMPARES)
@pytest.mark.parametrize("saved_as", ["gbk", "utf-8"])
def test_a_gbk_test_meets_a_source(grader, name, saved_as):
    needs(*["javac"] * name.endswith(".java"))
    code = COMPARES[name].replace("WORD", "剪刀").encode(saved_as)
    assert graded(grader, name, code, "剪刀\r\n".encode("gbk"), b"1").verdict == "AC"


@pytest.mark.parametrize(("code_page", "word"), WORDS.items())
def test_a_source_in_any_code_page_prints_the_answer(grader, code_page, word):
    code = f'print("{word}")'.encode(code_page)
    for saved_as in "utf-8", "utf-16", code_page:
        assert graded(grader, "a.py", code, b"", word.encode(saved_as)).verdict == "AC"


def test_a_declaration_wins(grader):
    code = '# coding: cp1251\nprint(ord("Д"))'.encode("cp1251")
    assert graded(grader, "a.py", code, b"", b"1044", encoding="gbk").verdict == "AC"


@pytest.mark.parametrize(
    ("code", "answer", "encoding"),
    [
        ('print("是")'.encode("big5"), "是".encode(), "big5"),  # alone, likelier to be Western
        ('print("女")'.encode("gbk"), "女".encode(), "gbk"),  # UTF-8 by chance
    ],
)
def test_a_program_that_may_be_misread_is_asked_about_for_its_student(grader, code, answer, encoding):
    one = replace(problem(), root=Group("", (Test("1", b"", answer),)))
    asked, right, wrong = (
        grader.grade(Job(one, Source({"a.py": code}, "a.py", encoding=name)))
        for name in ("", encoding, "cp1251")
    )
    assert "overrides.csv" in asked.questions[0]
    assert [(each.verdict, each.questions) for each in (right, wrong)] == [("AC", ()), ("WA", ())]


@pytest.mark.parametrize(("word", "encoding"), [("是", "big5"), ("女", "gbk")])
def test_a_test_that_may_be_misread_is_asked_about(grader, word, encoding):
    case = "a.py", f'print("{word}")', b"", word.encode(encoding)
    assert "--encoding" in graded(grader, *case).questions[0]
    assert graded(grader, *case, encoding=encoding).verdict == "AC"
    wrong = graded(grader, "a.py", "print(0)", *case[2:], encoding=encoding)
    assert (wrong.verdict, wrong.questions) == ("WA", ())


@pytest.mark.parametrize(
    ("code", "stated", "is_asked"),
    [
        ("print(1)  # 求和".encode("gbk"), "", False),
        ('print("求和")'.encode("utf-16"), "", False),
        ('print("求和")'.encode("gbk"), "", True),
        ('print("求和"'.encode("gbk"), "", True),
        ('print("求和")'.encode("gbk"), "gbk", False),
        ('print("café")'.encode("cp1252"), "gbk", True),
    ],
)
def test_a_failure_is_asked_about_only_after_a_guess(grader, code, stated, is_asked):
    assert bool(graded(grader, "a.py", code, b"", b"2", encoding=stated).questions) == is_asked


def test_a_test_that_is_utf8_by_chance_goes_with_the_others(grader):
    tests = tuple(Test(str(n), b"%d" % n, word.encode("gbk")) for n, word in enumerate(["男生", "女"]))
    both = replace(problem(), root=Group("", tests))
    assert grader.grade(Job(both, source("a.py", 'print(["男生", "女"][int(input())])'))).verdict == "AC"


def test_a_program_that_is_right_on_the_saved_bytes_passes(grader):
    assert graded(grader, "a.c", COUNTS_BYTES, "石头剪刀布".encode("gbk"), b"5").verdict == "AC"
    assert graded(grader, "a.c", COUNTS_BYTES, "石头剪刀布".encode("gbk"), b"4").verdict == "WA"
    sized = '#include <stdio.h>\nint main(){printf("%d",(int)sizeof "石头");}'
    assert graded(grader, "a.c", sized.encode("gbk"), b"", b"5").verdict == "AC"


@pytest.mark.parametrize(
    "given", [b"\xff\xfe\x01\x00\x02\x00", b"\x89PNG\r\n\x1a\n\0\xe9", b"\xe9\x01\r\n\x1a"]
)
def test_a_binary_test_stays_bytes(grader, given):
    code = "import sys; print(sys.stdin.buffer.read().hex())"
    assert graded(grader, "a.py", code, given, given.hex().encode()).verdict == "AC"


@pytest.mark.parametrize("saved", [b"42\r\n\x1a", b"42\x1a\r\n", "42\r\n".encode("utf-16")])
def test_what_an_editor_adds_is_no_part_of_a_test(grader, saved):
    assert graded(grader, "a.py", "print(int(open(0).read()))", saved, saved).verdict == "AC"
    assert api.check(problem(), "", "42", saved).verdict == "AC"


def test_the_option(tmp_path):
    write(tmp_path, {"p/1.in": "", "p/1.out": "是".encode("big5"), "a.py": 'print("是")'})
    exits = [
        judge("run", "p", "a.py", *more, cwd=tmp_path).returncode for more in ([], ["--encoding", "Big5"])
    ]
    assert exits == [3, 0]
    done = judge("run", "p", "a.py", "--encoding", "klingon", cwd=tmp_path)
    assert (done.returncode, "klingon" in done.stderr) == (2, True)


def test_other_text():
    assert decode("1,Jürgen Müller".encode("cp1252")) == "1,Jürgen Müller"
    with assuming("big5"):
        assert [decode("是".encode(each)) for each in ("big5", "utf-8-sig", "utf-16")] == ["是"] * 3


def test_a_misread_solution_costs_nobody_a_point(tmp_path):
    files = {"1.in": "", "judge.yaml": "solution: model.py", "model.py": 'print("是")'.encode("big5")}
    folder, right = write(tmp_path / "p", files), write(tmp_path, {"a.py": 'print("是")'}) / "a.py"
    assert "--encoding" in api.grade(folder, right).questions[0]
    assert api.grade(folder, right, encoding="big5").verdict == "AC"


@pytest.mark.parametrize(
    ("code", "data", "answer", "verdict"),
    [
        ('print(open("w.txt").read())', "是\r\n".encode("gbk"), "是", "AC"),
        ('print(open("w.txt").read())', "Да".encode("cp1251"), "Да", "AC"),
        ('print(open("w.txt").read())', "是".encode("utf-16"), "是", "AC"),
        ('print(open("w.txt", encoding="gbk").read())', "是".encode("gbk"), "是", "AC"),
        ('print(len(open("w.txt", "rb").read()))', b"add\r\n", "4", "AC"),
        ('print(len(open("w.txt", "rb").read()))', b"add\r\n", "5", "AC"),
        ('print(open("w.txt").read())', "否".encode("gbk"), "是", "WA"),
    ],
)
def test_a_programs_own_data_is_tried_as_saved_and_as_text(grader, code, data, answer, verdict):
    one = replace(problem(), root=Group("", (Test("1", b"", answer.encode()),)))
    assert grader.grade(Job(one, Source({"a.py": code.encode(), "w.txt": data}, "a.py"))).verdict == verdict


@pytest.mark.parametrize(
    ("name", "code", "matters"),
    [
        ("a.py", 'print(n // 2, "一半")', True),
        ("a.py", 'print("""一半""")', True),
        ("a.c", 'puts("http://一半");', True),
        ("a.py", "print(n)  # it's 一半", False),
        ("a.c", "/* 一半 */ int n; // 一半", False),
    ],
)
def test_only_a_comment_is_no_guess(name, code, matters):
    assert bool(guessed_for(Source({name: code.encode("gbk")}, name), Languages())) == matters
