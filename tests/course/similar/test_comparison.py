"""Who is flagged, and who is not."""

import pytest

from judge.course.similar import Survey
from judge.course.similar.fingerprints import Reading
from judge.model import Author
from judge.support.cache import Cache
from tests.course.similar.classes import SUFFIXES, body, honest, program, renamed, written


def compare(texts, starter="", against=(), **options):
    return Survey(
        {student: [{"main.py": text}] for student, text in texts.items()},
        starter={"given.py": starter},
        against={name: {name: text} for name, text in dict(against).items()},
        **options,
    )


def flagged(comparison):
    return [(pair.a.name, pair.b.name) for pair in comparison.flagged()]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_disguised_program_is_flagged_in_each_language(suffix):
    others = {f"s{n}": [{f"main.{suffix}": f"show({n});"}] for n in range(10)}
    comparison = Survey(others | {"ann": [written("first", suffix)], "ben": [written("second", suffix)]})
    assert flagged(comparison) == [("ann", "ben")]


def test_every_pair_is_scored_once_in_order_and_as_when_flagged():
    texts = honest(12) | {"twin": renamed(program(3))}
    comparison = compare(texts, against={"web.py": program(5), "other.c": "int x;", "far.py": program(99)})
    pairs = list(comparison.every_pair())
    assert len({frozenset(pair[:2]) for pair in pairs}) == len(pairs) == 13 * 12 // 2 + 13 * 3
    assert [pair.score for pair in pairs] == sorted((pair.score for pair in pairs), reverse=True)
    assert pairs[:2] == comparison.flagged() and not any(pair.flagged for pair in pairs[2:])
    assert flagged(comparison) == [("s05", "web.py"), ("s03", "twin")]
    assert pairs[0].score == 1 and pairs[2].score < 0.35


@pytest.mark.parametrize("size", [3, 5, 40])
def test_what_everyone_wrote_is_no_evidence(size):
    given = body("given", 150)
    found = compare({student: given + text for student, text in honest(size).items()}).findings()
    assert (found.pairs, found.groups) == ((), ())


def test_starter_code_is_no_evidence_even_where_only_two_kept_it():
    given = "def helper(a, b, c, d, e):\n    " + body("given", 60).replace("\n", "\n    ") + "\n"
    texts = honest(12) | {name: given + "helper(1)\n" + program(name) for name in ("ann", "ben")}
    assert flagged(compare(texts)) == [("ann", "ben")]
    assert flagged(compare(texts, starter=given)) == []


def test_outside_sources_for_other_problems_do_not_make_common_code_rare():
    texts = {student: body("given", 150) + text for student, text in honest(6).items()}
    assert flagged(compare(texts, against={f"{n}.py": program(n) for n in range(100, 160)})) == []


def test_outside_sources_hide_no_match():
    texts = honest(12) | {"twin": renamed(program(3))}
    copies = {f"{n}-{copy}.py": program(n) for n in (3, 5) for copy in range(20)}
    comparison = compare(texts, against=copies)
    assert [pair for pair in comparison.flagged() if not pair.b.outside] == compare(texts).flagged() != []
    assert {("s05", f"5-{copy}.py") for copy in range(20)} <= set(flagged(comparison))
    assert not comparison.findings().too_short


def test_outside_sources_are_not_compared_with_each_other():
    assert flagged(compare(honest(4), against={"a.py": program(77), "b.py": program(77)})) == []


def test_short_programs_are_too_short_to_tell():
    short = dict.fromkeys("uvwxyz", "a, b = map(int, input().split())\nprint(a + b)\n")
    found = compare(honest(10) | short | {"empty": ""}).findings()
    assert (found.pairs, found.groups, found.too_short) == ((), (), ("empty", *"uvwxyz"))


@pytest.mark.parametrize(("alike", "others"), [(6, 30), (20, 10), (40, 60), (8, 0), (3, 0)])
def test_many_with_one_answer_are_a_group(alike, others):
    answer = body("answer", 30)
    crowd = {f"c{n:02}": answer + ("a = a * 2\n" if n % 3 and others else "") for n in range(alike)}
    found = compare(honest(others) | crowd | {"c00": renamed(answer)}).findings()
    [group] = found.groups
    assert group.members == tuple(map(Author, crowd))
    assert group.pairs == tuple(range(len(found.pairs))) and 1 <= len(found.pairs) <= 10
    assert found.pairs[0].matches and not found.too_short


def test_a_group_s_example_is_its_outside_source():
    found = compare(dict.fromkeys("abcdef", program(1)), against={"web.py": renamed(program(1))}).findings()
    assert found.pairs[found.groups[0].pairs[0]].b == Author("web.py", outside=True)


def test_a_group_with_a_flagged_pair_is_still_shown_beside_its_source():
    answer, extra = body("answer", 300), body("extra", 25)
    texts = honest(5) | dict.fromkeys("abcde", answer) | dict.fromkeys("fg", answer + extra)
    found = compare(texts, against={"web.py": answer}).findings()
    assert {(pair.b.name, pair.flagged) for pair in found.pairs} == {("g", True), ("web.py", False)}


def test_matches_name_the_file_and_lines_on_each_side():
    first, second = body("first", 12), body("second", 12)
    programs = {student: [{"main.py": text}] for student, text in honest(12).items()}
    programs |= {"ann": [{"one.py": first + second}], "ben": [{"x.py": "\n\n" + second, "y.py": first}]}
    [pair] = Survey(programs).findings().pairs
    ours = []
    for match in pair.matches:
        texts = [
            [sources[side.file].split("\n")[line - 1] for line in sorted(side.matching)]
            for side, sources in zip(match, (pair.a_sources, pair.b_sources), strict=True)
        ]
        assert texts[0] == texts[1]
        ours += match[0].matching
    assert {theirs.file for _, theirs in pair.matches} == {"x.py", "y.py"}
    assert len(set(ours)) == len(ours) > 24  # of 36, less the lines that everyone has


def function(name, text):
    return f"def {name}(a, b, c, d, e):\n    " + text.replace("\n", "\n    ") + "return a\n"


def test_only_evidence_is_tinted_and_counted():
    given = "d = len(e) * 77 + max(b, c)\n"
    shared = function("main", body("one", 8) + given + body("two", 8))
    texts = {name: shared + function(name, body(name, 4)) + f"main({name}(1))\n" for name in ("ann", "ben")}
    [pair] = compare(honest(12) | texts, starter=given).findings().pairs
    lines = texts["ann"].split("\n")
    tinted = [lines[line - 1].strip() for ours, _ in pair.matches for line in ours.matching]
    assert len(tinted) > 15 and given.strip() not in tinted
    assert all(line in shared for line in tinted)
    assert pair.reasons[-1].startswith(f"Lines that match: {len(tinted)} in the first")
    assert "main" not in "".join(pair.reasons)


def test_a_pair_far_above_its_class_is_flagged_and_the_next_closest_are_kept():
    copy = renamed(body("copy", 9) + body("own", 5))
    near = body("near", 5)
    texts = {"ann": body("copy", 14), "ben": copy, "cy": near + program("cy"), "di": near + program("di")}
    found = compare(honest(30) | texts).findings()
    [pair] = found.pairs
    assert (pair.a.name, pair.b.name) == ("ann", "ben") and pair.score < 0.6
    assert pair.reasons[0].startswith("They stand out")
    assert (found.next_closest[0].a.name, found.next_closest[0].flagged) == ("cy", False)


@pytest.mark.parametrize(
    ("suffix", "table", "entry"),
    [("py", "e = [{}]\n", "{1}, "), ("c", "int e[] = {{{}}};\n", "{1}, "), ("py", "{}", "e[{0}] = {1}\n")],
)
def test_a_table_of_constants_accuses_no_one(suffix, table, entry):
    primes = [n for n in range(2, 1000) if all(n % d for d in range(2, n))]
    listed = table.format("".join(entry.format(*each) for each in enumerate(primes)))
    texts = {name: text.replace("\n", ";\n") for name, text in honest(12).items()}
    texts |= {name: listed + texts[name] for name in ("s01", "s02")}
    assert flagged(Survey({name: [{f"a.{suffix}": text}] for name, text in texts.items()})) == []


def test_rare_details_come_first_and_common_ones_not_at_all():
    odd = "# recieve the bord\nwobbly = 3\nprint(wobbly, 'no way out')\n"
    texts = {student: "# Homework three\n" + text for student, text in honest(12).items()}
    texts |= {"s00": texts["s00"] + odd, "twin": texts["s00"] + odd}
    comparison = compare(texts)
    [pair] = comparison.findings(mistakes={"s00": ("1", "2"), "twin": ("1", "2")}).pairs
    assert pair.reasons[:-1] == (
        "Both have comments that are rare in this class: “recieve the bord”.",
        "Both use names that are rare in this class: “wobbly”.",
        "Both hold text that is rare in this class: “no way out”.",
        "Both fail the same 2 tests in the same way, which is rare in this class.",
    )
    [pair] = comparison.findings(mistakes=dict.fromkeys(texts, ("1",))).pairs
    assert not any("fail" in reason for reason in pair.reasons)


def test_a_student_s_own_programs_are_no_pair_and_do_not_hide_one():
    programs = {student: [{"a.py": text}, {"b.py": text}] for student, text in honest(8).items()}
    programs["twin"] = [{"a.py": program("own")}, {"b.py": program(2)}]
    assert flagged(Survey(programs)) == [("s02", "twin")]


def test_a_second_comparison_reads_only_what_changed(monkeypatch):
    texts = honest(8) | {"twin": program(1)}
    compare(texts, cache=Cache())
    texts["s07"] = program("changed")
    expected = list(compare(texts).every_pair())
    read = []
    monkeypatch.setattr(
        "judge.course.similar.survey.Reading", lambda files: read.append(files) or Reading(files)
    )
    assert list(compare(texts, cache=Cache()).every_pair()) == expected
    assert read == [{"main.py": texts["s07"]}]
