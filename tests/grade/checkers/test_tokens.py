import io
import re
import tracemalloc
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.grade.checkers import tokens
from judge.grade.checkers.mismatch import likely_cause

SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def compare(answer, output, flags=""):
    streams = (io.BytesIO(text.encode() if isinstance(text, str) else text) for text in (answer, output))
    return tokens.compare(*streams, flags.split())


@pytest.mark.parametrize(
    ("answer", "output", "flags"),
    [
        ("19\n", "19", ""),
        ("", " \n", ""),
        ("1 2\n3\n", "\n 1\t2\v3\f\r\n", ""),
        ("Yes", "yES", ""),
        ("\ufeff1\r\n2\r\n", "1\n2\n", ""),
        ("\ufeff1\r\n2\r\n", "1\n2\n", "space_change_sensitive"),
        ("没有答案\n".encode("gbk"), "没有答案".encode("gbk"), ""),
        ("0.0314", "3.14000000e-2", "float_tolerance 0"),
        ("100 x", "101. X", "float_relative_tolerance 0.01"),
        ("0", "-.5", "float_absolute_tolerance 0.5"),
        ("0 1000", "0.1 1001", "float_absolute_tolerance 0.1 float_relative_tolerance 0.001"),
        ("1 2\n3\n", " 1   2 \r\n3", "line_break_sensitive"),
        (" 1 2\n3\n", " 1 2 \t\r\n3 \n\n", "trimmed_lines"),
        (" 1\n2\n", "\n \n 1 \n\n\r\n2", "nonblank_lines"),
        ("1 2\r\n3\r\n", "1 2\n3", "exact_lines"),
        ("1 2\r\n3\r\n", "1 2\n3", "strict_lines"),
    ],
)
def test_accepted(answer, output, flags):
    assert compare(answer, output, flags).verdict == "AC"


@pytest.mark.parametrize(
    ("answer", "output", "flags", "message"),
    [
        ("19\n", "20\n", "", "printed 20, expected 19"),
        ("1\n2\n3 4\n", "1\n2\n3 Five\n", "", "line 3, token 2: printed Five, expected 4"),
        ("1 2", "7 2", "", "line 1, token 1: printed 7, expected 1"),
        ("1", " \n", "", "printed nothing"),
        ("1\n2\n3\n", "1\n2\n", "", "the output ends too early, at line 2"),
        ("1\n", "1\n2\n", "", "line 2, token 1: printed 2 after the end of the answer"),
        ("1\n", "1\n2\n", "exact_lines", "line 2, token 1: printed 2 after the end of the answer"),
        ("1\n", "1 \n", "exact_lines", "line 1: the spaces or line breaks differ from the answer's"),
        ("1\n", "1\n\n", "strict_lines", "the number of blank lines at the end differs from the answer's"),
        ("Yes", "yes", "case_sensitive", "printed yes, expected Yes"),
        ("é", "É", "", "printed É, expected é"),
        ("1", "1.0", "", "printed 1.0, expected 1"),
        ("1", "\ufeff1", "", "printed \\ufeff1, expected 1"),
        ("1", b"\x1b[2J\xff", "", "printed \\x1b[2J\\xff, expected 1"),
        ("答案 1".encode("gbk"), "答案 2".encode("gbk"), "", "line 1, token 2: printed 2, expected 1"),
        ("a" * 99 + "b", "a" * 99 + "c", "", f"printed …{'a' * 20}c, expected …{'a' * 20}b"),
        ("1\n", "1", "space_change_sensitive", "line 1: the spaces or line breaks differ from the answer's"),
        ("1\n2", "1 2", "line_break_sensitive", "line 1: the spaces or line breaks differ from the answer's"),
        ("*\n *", "*\n*", "trimmed_lines", "line 2: the spaces or line breaks differ from the answer's"),
        ("100", "102", "float_relative_tolerance 0.01", "printed 102, expected 100"),
        ("0", "0.001", "float_relative_tolerance 0.5", "printed 0.001, expected 0"),
        ("1e999", "5", "float_tolerance 0.1", "printed 5, expected 1e999"),
    ],
)
def test_rejected_with_a_message(answer, output, flags, message):
    check = compare(answer, output, flags)
    assert (check.verdict, check.message) == ("WA", message)


@pytest.mark.parametrize("output", ["nan", "inf", "1_0", "0xa", "１０", "10f", "1e", ".", "1e999"])
def test_only_the_formats_numbers_are_numbers(output):
    assert compare("10", output, "float_tolerance 100").verdict == "WA"


@pytest.mark.parametrize(
    "flags",
    [
        "ignore_case",
        "float_tolerance",
        "float_tolerance small",
        "float_tolerance -1",
        "float_tolerance 1 float_absolute_tolerance 1",
    ],
)
def test_bad_flags_are_the_judges_failure(flags):
    assert compare("1", "1", flags).verdict == "JE"


PLAIN_DEFINITIONS = {
    "": lambda text: text.lower().split(),
    "case_sensitive": bytes.split,
    "space_change_sensitive": bytes.lower,
    "line_break_sensitive": lambda text: [line.split() for line in text.lower().rstrip().split(b"\n")],
    "trimmed_lines": lambda text: [line.rstrip() for line in text.lower().rstrip().split(b"\n")],
    "nonblank_lines": lambda text: [line.rstrip() for line in text.lower().split(b"\n") if line.strip()],
    "exact_lines": lambda text: text.lower().replace(b"\r\n", b"\n").rstrip(b"\n"),
    "strict_lines": lambda text: text.lower().splitlines(),
}
PIECE = st.sampled_from([b"a", b"A", b"bbbbbbbbbbbbb", b" ", b"\n", b"\r\n", b""])


@pytest.mark.parametrize("flag", PLAIN_DEFINITIONS)
@SEEDED
@given(st.lists(PIECE, min_size=1, max_size=25), st.integers(0, 24), PIECE, st.integers(6, 12))
def test_where_the_blocks_end_changes_nothing(flag, pieces, index, other, block):
    answer = b"".join(pieces).replace(b"\r", b"")
    pieces[index % len(pieces)] = other
    output = b"".join(pieces)
    # No more whitespace at a stretch than fits in one of these tiny blocks.
    answer, output = (re.sub(rb"\s{5,}", b" \n\n ", text) for text in (answer, output))
    with patch.object(tokens, "BLOCK", block):
        check = compare(answer, output, flag)
    plain = PLAIN_DEFINITIONS[flag]
    assert (check.verdict == "AC") == (plain(answer) == plain(output))
    if b"b" not in answer + output:
        assert check == compare(answer, output, flag)


@pytest.mark.parametrize("piece", [b"1234567 ", b"12345678"], ids=["one line", "one token"])
def test_a_large_output_takes_little_memory(piece):
    answer, output = (io.BytesIO(piece * 1_000_000 + end) for end in (b"a", b"b"))
    tracemalloc.start()
    check = tokens.compare(answer, output, ())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert re.search(r"printed \S*b, expected \S*a$", check.message)
    assert peak < 3 << 20


@pytest.mark.parametrize(
    ("answer", "output", "cause"),
    [
        ("19", "Please enter the board: 19", "prompt"),
        ("19", "请输入初始状态：\n20", "prompt"),
        ("19", "steps = 19", "before the answer"),
        ("19", "最少步数为19", "before the answer"),
        ("19", "１９", "full-width character １ (U+FF11) in place of '1'"),
        ("1 2", "1\u30002", "full-width"),
        ("-1", "−1", "U+2212"),
        ("19", "\ufeff19", "byte-order mark"),
        ("AB", "AB\0", "NUL"),
        ("1 2", "1\xa02", "no-break space"),
        ("19", "19\u200b", "invisible character U+200B"),
        ("19", "\x1b[32m19\x1b[0m", "colour"),
        ("Yes", "YES", "letter case"),
        ("没有答案", "没有答案".encode("gbk"), "not UTF-8"),
        ("1 2 3", "123", "spaces"),
        ("1 2 3", "[1, 2, 3]", "brackets"),
        ("3", "3.0", "another form"),
        ("3", "3\nPress any key", "after the answer"),
    ],
)
def test_a_recognisable_cause_is_named(answer, output, cause):
    assert cause in likely_cause(answer.encode(), output.encode() if isinstance(output, str) else output)


@pytest.mark.parametrize(
    ("answer", "output"),
    [
        ("19", "20"),
        ("9", "19"),
        ("1", "-1"),
        ("19", ""),
        ("3", "3 4"),
        ("possible", "impossible"),
        ("possible", "not possible"),
        ("2 AB", "2 BA"),
        ("Input 1: 5", "Input 1: 6"),
        ("是，对", "否，错"),
    ],
)
def test_a_plainly_wrong_answer_has_no_cause(answer, output):
    assert likely_cause(answer.encode(), output.encode()) == ""


@SEEDED
@given(
    *[st.binary() | st.text().map(str.encode)] * 2, st.sampled_from([*PLAIN_DEFINITIONS, "float_tolerance 1"])
)
def test_any_bytes_give_a_short_printable_message(answer, output, flags):
    check = compare(answer, output, flags)
    assert bool(check.message) == (check.verdict == "WA")
    for message in (check.message, likely_cause(answer, output)):
        assert message.isprintable()
        assert len(message) < 500
