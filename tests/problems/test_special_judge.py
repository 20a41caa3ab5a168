import re
import runpy
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.problem.spec import load_problem
from judge.support.paths import bundled
from reference import eightpuzzle, magic, magicboard, spiralpuzzle

SCRIPT = bundled("problems") / "magicboard/output_validator/validator.py"
check = runpy.run_path(str(SCRIPT))["check"]

INPUT = b"4\n5 8 7 6\n4 1 2 3\n0\n1 2 3 4\n8 7 6 5\n0\n8 7 6 5\n1 2 3 4\n-1\n"
ANSWER = b"2 AB\n0\n-1\n"
WRONG = {
    b"6 AAAAAB\n0\n-1": "query 1: 6 operations, but N is 4",
    b"2 AB\n0\n1 A": "query 3: 1 operation, but N is 0",
    b"2 AB\n2 AB\n-1": "query 2: 2 operations, but N is 0",
    b"3 AB\n0\n-1": "query 1: M is 3, but the number of operations is 2",
    b"2\n0\n-1": "query 1: M is 2, but the number of operations is 0",
    b"1 A": "query 1: the operations end on 8 7 6 5 / 1 2 3 4, but the target is 5 8 7 6 / 4 1 2 3",
    b"2 ab": "query 1: the operations must be capital letters",
    b"2AB": "query 1: a space must stand between M and the operations",
    b"2 A B": "query 1: no spaces may stand between the operations",
    b"2\nAB": "query 1: M and its operations must be on one line",
    b"AB": "query 1: M, the number of operations, must come first",
    b"-1\n0\n-1": "query 1: printed -1, but AB reaches the target in 2 (N = 4)",
    b"2 AB\n-1\n-1": "query 2: printed -1, but the target is the start, so 0 is right",
    b"": "query 1: the output ends before this query's line",
    b"2 AB\n0\n": "query 3: the output ends before this query's line",
    b"2 AB\n0\n-1\n-1": "after the last query's line there is more: '-1'",
    b"2 AB 0 -1": "query 1: expected -1, or M and then M of the letters A, B, C, not '2 AB 0 -1'",
    b"\x1b\0\xff": r"query 1: expected -1, or M and then M of the letters A, B, C, not '\x1b\x00\ufffd'",
}


@pytest.mark.parametrize(
    "output", [ANSWER, b"2 BA\n0 \n-1", b"4   AAAB \r\n\r\n0\r\n-1\r\n\r\n", b"\n 2\tAB\n0\n-1 "]
)
def test_right_outputs(output):
    assert check(INPUT, ANSWER, output) is None


@pytest.mark.parametrize("output", WRONG)
def test_wrong_outputs_get_their_reason(output):
    assert check(INPUT, ANSWER, output) == WRONG[output]


@pytest.mark.parametrize("piece", [b"9", b"A", b"\n", b" ", b"\xff", b"2 AB\n", b"A "])
@pytest.mark.parametrize("start", [b"", b"2 "])
def test_enormous_output_gets_a_short_reason(start, piece):
    assert 0 < len(check(INPUT, ANSWER, start + piece * 2_000_000)) < 300


def test_files_as_people_save_them():
    def saved(data):
        return b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")

    assert check(saved(INPUT.removesuffix(b"-1\n")), saved(ANSWER), ANSWER) is None


@pytest.mark.parametrize(
    ("text", "answer", "reason"),
    [
        (INPUT, b"-1\n0\n-1\n", "query 1 of the answer file says -1"),
        (INPUT, b"2 AC\n0\n-1\n", "query 1 of the answer file: the operations end on"),
        (INPUT, b"2 AB\n0\n", "one line for each query"),
        (b"", b"", "empty"),
        (b"4\n5 8 7 6\n4 1 2\n", ANSWER, "query 1 of the input: the target"),
        (b"4\n5876\n4123\n", ANSWER, "query 1 of the input: the target"),
        (b"4", ANSWER, "query 1 of the input: the target"),
        (b"x" + INPUT, ANSWER, "query 1 of the input: N"),
    ],
)
def test_a_faulty_input_or_answer_is_no_verdict(text, answer, reason):
    with pytest.raises(ValueError, match=reason):
        check(text, answer, ANSWER)


operations = st.text("ABC", max_size=12)
seeded = settings(derandomize=True, deadline=None, max_examples=300)


def judged(limit, target, line):
    text = magicboard.write([(limit, target)])
    fault = check(text.encode(), magicboard.solve(text).encode(), line.encode())
    assert bool(fault) == bool(list(magicboard.pictures(text, line)))
    return fault


@seeded
@given(operations, st.integers(0, 3))
def test_every_valid_sequence_passes(way, spare):
    assert judged(len(way) + spare, magic.play(way)[-1], f"{len(way)} {way}") is None


@seeded
@given(operations, st.integers(0, 12), st.integers(0, 15), st.integers(0, 2), st.text("ABCa1 -", max_size=2))
def test_a_corrupted_line_is_judged_as_a_replay_judges_it(way, limit, at, cut, inserted):
    target, line = magic.play(way)[-1], f"{len(way)} {way}"
    line = line[:at] + inserted + line[at + cut :]
    count, letters, *more = [*line.split(), "", ""]
    if line.split() == ["-1"]:
        right = magic.shortest(target, limit) is None
    else:
        formed = count.isdigit() and set(letters) <= set("ABC") and not any(more)
        right = formed and int(count) == len(letters) <= limit and magic.play(letters)[-1] == target
    assert (judged(limit, target, line) is None) == right


@pytest.mark.parametrize(
    ("answer", "output", "code"), [(ANSWER, ANSWER, 42), (ANSWER, b"2AB", 43), (b"", b"", 1)]
)
def test_the_script_follows_the_kattis_protocol(tmp_path, answer, output, code):
    (tmp_path / "in").write_bytes(INPUT)
    (tmp_path / "ans").write_bytes(answer)
    command = [sys.executable, SCRIPT, "in", "ans", "./"]
    assert subprocess.run(command, input=output, cwd=tmp_path, capture_output=True).returncode == code
    messages = [path.read_text("utf-8") for path in tmp_path.glob("judgemessage.txt")]
    assert messages == ([WRONG[output] + "\n"] if code == 43 else [])


@pytest.mark.parametrize(
    ("name", "module", "inputs", "messages"),
    [
        ("magicboard", magicboard, [INPUT.decode()], WRONG.values()),
        ("eightpuzzle", eightpuzzle, ["12345678x", "21345678x"], []),
        ("spiralpuzzle", spiralpuzzle, ["123804765"], []),
    ],
)
def test_each_message_and_caption_has_one_translation(name, module, inputs, messages):
    captions = [picture["caption"] for text in inputs for picture in module.pictures(text, None)]
    table = load_problem(name).translations["zh"]
    used = set()
    for message in [*messages, *captions]:
        [english] = [key for key in table if re.fullmatch(re.escape(key).replace(r"\{\}", ".+"), message)]
        used.add(english)
        assert sorted(re.findall(r"\{(\d)\}", table[english])) == list("0123"[: english.count("{}")])
    names = {part for test in load_problem(name).tests for part in test.name.split("/")} | {"fresh"}
    assert set(table) - used == {re.sub(r"^\d+-?", "", part) for part in names} - {""}
