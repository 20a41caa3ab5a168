"""The place where an output goes wrong, from the comparison to the lines that are shown."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.grade.checkers.excerpts import around
from judge.grade.checkers.tokens import compare
from judge.pages.excerpts import lines, plain_lines


@pytest.mark.parametrize(
    ("answer", "output", "flags", "expected", "printed"),
    [
        ("1 2\r\n3 4\r\n", "1 2\n3\t5\n", "", ["1 | 1·2", "2 | 3·«4»"], ["1 | 1·2", "2 | 3→«5»"]),
        ("1\n2\n", "1\n", "", ["1 | 1", "2 | «2»"], ["1 | 1«»"]),
        ("1\n", "", "", ["1 | «1»"], ["1 | «»"]),
        ("1\n", "1\n\n是\x1b\n", "", ["1 | 1«»"], ["1 | 1", "2 | ", "3 | «是\\x1b»"]),
        ("1 2\n", "1\n2\n", "exact_lines", ["1 | 1«·»2"], ["1 | 1«↵»", "2 | 2"]),
        (
            "9" * 500 + "12",
            "9" * 500 + "34",
            "",
            ["1 | …" + "9" * 30 + "«12»"],
            ["1 | …" + "9" * 30 + "«34»"],
        ),
        (
            "是" * 50 + "一",
            "是" * 50 + "丁",
            "",
            ["1 | …" + "是" * 30 + "«一»"],
            ["1 | …" + "是" * 30 + "«丁»"],
        ),
    ],
    ids=range(7),
)
def test_the_first_difference_is_marked(answer, output, flags, expected, printed):
    mismatch = compare(io.BytesIO(answer.encode()), io.BytesIO(output.encode()), flags.split()).mismatch
    assert (plain_lines(mismatch.expected), plain_lines(mismatch.printed)) == (expected, printed)


@settings(max_examples=100)
@given(st.lists(st.text("ab ", max_size=9), max_size=12), st.integers(0, 12), st.sampled_from([0, 9000]))
def test_each_line_is_shown_under_its_own_number(rows, place, filler):
    rows = ["pad"] * filler + [*rows[:place], "X", *rows[place:]]
    text = "\n".join(rows).encode()
    shown = lines(around(io.BytesIO(text), text.index(b"X"), text.index(b"X") + 1))
    assert [line.marked for line in shown if line.marked] == ["X"]
    assert all(line.before + (line.marked or "") + line.after == rows[line.number - 1] for line in shown)
