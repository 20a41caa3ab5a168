import pytest

from judge.course.intake.matching import ProblemMatcher
from tests.course.intake.downloads import ALL

BUNDLED = ProblemMatcher({problem.id: problem.aliases for problem in ALL})


@pytest.mark.parametrize(
    ("path", "problems"),
    [
        ("Magic_Board.CPP", "magicboard"),
        ("mymagicboardsolver.py", "magicboard"),
        ("EightPuzzle (2).java", "eightpuzzle"),
        ("AcWing 845.c", "eightpuzzle"),
        ("八数码.cpp", "eightpuzzle"),
        ("示例甲八数码难题.cpp", "spiralpuzzle"),
        ("八数码难题/八数码.cpp", "spiralpuzzle"),
        ("八数码作业/魔板.cpp", "magicboard"),
        ("第１１５０题.cpp", "magicboard"),
        ("lab2_1150.cpp", "magicboard"),
        ("p1379.cpp", "spiralpuzzle"),
        ("1150/src/main.cpp", "magicboard"),
        ("魔板.zip/main.cpp", "magicboard"),
        ("magicboard_1225.cpp", "magicboard"),
        ("20261150_845.cpp", "eightpuzzle"),
        ("20261225.cpp", ""),
        ("2026-1225.cpp", ""),
        ("1225_2026.cpp", ""),
        ("2026-12-25.cpp", ""),
        ("11-50.cpp", ""),
        ("s1150.cpp", ""),
        ("P13790.cpp", ""),
        ("acwing8451.cpp", ""),
        ("eightpuzzle_and_magicboard.cpp", "eightpuzzle magicboard"),
        ("八数码_1225.cpp", "eightpuzzle spiralpuzzle"),
    ],
)
def test_names(path, problems):
    assert BUNDLED.of_path(tuple(path.split("/")), "") == set(problems.split())


def test_a_students_own_number_names_no_problem():
    assert BUNDLED.of_path(("1150.cpp",), "1150") == set()
    assert BUNDLED.of_path(("1150_845.cpp",), "1150") == {"eightpuzzle"}


@pytest.mark.parametrize(
    ("name", "problems"),
    [("main.c", ""), ("summary.py", ""), ("mySum.py", "sum"), ("sum2.py", "sum2"), ("p1-1.c", "p1")],
)
def test_short_ids_count_only_as_words(name, problems):
    matcher = ProblemMatcher(dict.fromkeys(["a", "c", "sum", "sum2", "p1", "p11"], ()))
    assert matcher.of_path((name,), "") == set(problems.split())
