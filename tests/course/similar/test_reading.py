"""What is left of a program when it is compared."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.course.similar.fingerprints import READ_CHARACTERS, Reading
from tests.course.similar.classes import SUFFIXES, written


def words(name, text):
    return [" ".join(statement.words) for statement in Reading({name: text}).statements]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_disguise_at_once_leaves_the_shape_and_the_flow(suffix):
    first, second = (Reading(written(which, suffix)).fingerprint().views for which in ("first", "second"))
    shape, flow, wording = (
        len(set(a) & set(b)) / max(len(a), len(b)) for a, b in zip(first, second, strict=True)
    )
    assert shape > 0.88 and flow > 0.85 and wording < 0.6


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_line_ends_do_not_matter(suffix):
    [(name, text)] = written("second", suffix).items()
    plain = Reading({name: text})
    for end in "\r\n", "\r":
        other = Reading({name: text.replace("\n", end)})
        assert (other.statements, other.fingerprint()) == (plain.statements, plain.fingerprint())


def test_one_language_s_keyword_is_a_name_in_another():
    [statement] = Reading({"a.c": "f(to, in, record);"}).statements
    assert statement.words == ["f", "(", "to", ",", "in", ",", "record"]


def test_functions_that_only_a_teacher_s_code_calls_are_kept():
    for suffix, start in ("py", "numbers ="), ("c", "int main"):
        [(name, text)] = written("first", suffix).items()
        assert {"longest_run", "checksum"} <= set(" ".join(words(name, text.partition(start)[0])).split())


def test_lines_are_counted_through_comments_strings_and_imports():
    text = 'import (\n"fmt"\n)\n/* one\ntwo */\nf(`a\nb`,\n  3)\ng(4)\n'
    assert [(s.first_line, s.last_line) for s in Reading({"a.go": text}).statements] == [(6, 8), (9, 9)]


def test_only_so_much_is_read():
    reading = Reading({"a.c": " " * READ_CHARACTERS + "f(1);", "b.c": "g(2);"})
    assert reading.statements == []


WORDS = "for while if def begin end in range to x y 0 1 define import else operator \x00 \ud800 字"
SIGNS = ".. := = ( ) [ ] { } ; , : . + ++ < \" ' ` \\ # /* */ //"
PIECES = [*WORDS.split(), *SIGNS.split(), "\n", "\n  "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from([*SUFFIXES, "rb"]))
def test_any_text_can_be_read(pieces, suffix):
    text = " ".join(pieces)
    reading = Reading({f"a.{suffix}": text})
    reading.fingerprint()
    assert all(1 <= s.first_line <= s.last_line <= text.count("\n") + 1 for s in reading.statements)
