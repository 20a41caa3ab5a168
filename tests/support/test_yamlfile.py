import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.model import Draw
from judge.problem.spec.judge_yaml import JudgeYaml
from judge.support.errors import InputError
from judge.support.yamlfile import composer, parse_yaml, read_yaml, records

TEXT = "# 注释\naliases: [845, 051268347, 2025-09, no, 1e3, 八数码]\ntime_limit: 1.5\n"
ALIASES = ("845", "051268347", "2025-09", "no", "1e3", "八数码")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("yaml") / "judge.yaml"

    def read(content, kind=JudgeYaml):
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_yaml(file, kind)

    return read


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("gbk"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "  \n\n"),
        TEXT.replace("1.5", '"1.5"'),
        TEXT.rstrip(),
        f"---\n{TEXT}---\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == JudgeYaml(aliases=ALIASES, time_limit=1.5)


@pytest.mark.parametrize("content", ["", "\n", "# nothing\n", "---\n", "recipe:\ntime_limit: ~\n", "\ufeff"])
def test_nothing_stated_gives_the_defaults(read, content):
    assert read(content) == JudgeYaml()


def test_anchors_and_merges(read):
    extras = read("recipe:\n  a: &deep {depth: [30, 31], seed: 1}\n  b: {<<: *deep, seed: 2}\n")
    assert extras.recipe == {"a": Draw(depth=(30, 31), seed=1), "b": Draw(depth=(30, 31), seed=2)}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("time_limit: 2s", "time_limit: expected a number, found '2s'"),
        ("time_limit: -1", "time_limit: expected a number > 0, <= 3600, found '-1'"),
        ("time_limit: nan", "time_limit: expected a number"),
        ("recipe: {a: {depth: [1]}}", "recipe: a: depth: Expected `array` of length 2"),
        ("timelimit: 2", "unknown key timelimit"),
        ("aliases: [a, [b]]", "aliases: item 2: expected text, found a list"),
        ("recipe: {a: {}, b: {seed: x}, c: {}, d: {seed: y}}", "recipe: b: seed: expected a whole number"),
        ("recipe: {a: {}, b: {}, c.d: {kind: easy}}", "recipe: c.d: kind: 'easy' is not a known value"),
        ("recipe: {a: {}, b: {sed: 1}}", "recipe: b: unknown key sed; the keys are args, depth, input,"),
        ("time_limit: 1\ntime_limit: 2", "line 2: the key time_limit is given twice"),
        ("aliases: [a\ntime_limit: 1", "line 2: "),
        ("aliases: *a", "line 1: *a names no earlier anchor"),
        ("aliases: &a [*a]", "line 1: *a names no earlier anchor"),
        ("time_limit: 1\n---\ntime_limit: 2", "line 3: a second document"),
        ("time_limit：2", "line 1 has a full-width colon"),
        ("time_limit:2", "line 1 lacks a plain space"),
        ("recipe:\n\ta: {}", "line 2 is indented with a tab"),
        ("```yaml\ntime_limit: 2\n```", "line 1 is a Markdown fence"),
        ("- a", "expected keys with values, found a list"),
        ("a: \x00\x01", "control character"),
        ('"\\e[31m": 1', "unknown key \\x1b[31m"),
        ("[" * 50 + "]" * 50, "nested more than"),
        pytest.param("[" * 100_000, "nest", id="brackets"),
        ('"x - at `$.a": 1', "unknown"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_key_or_line(read, content, message):
    with pytest.raises(InputError, match=r"judge\.yaml: ") as error:
        read(content)
    assert message in str(error.value)


def test_aliases_count_as_what_they_stand_for(read):
    lines = ["a0: &a0 [x, x]"] + [f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 30)]
    with pytest.raises(InputError, match="more than 2,000,000 values"):
        read("\n".join(lines), dict)


def test_aliases_count_towards_the_depth(read):
    lines = ["a0: &a0 [x]"] + [f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 1500)]
    with pytest.raises(InputError, match="nested more than"):
        read("\n".join(lines), dict)


def test_keys_that_do_not_matter_are_passed_over(monkeypatch):
    monkeypatch.setattr(composer, "MAX_VALUES", 30)
    text = f"a: {{old: [{{at: &t noon, by: &p [ann]}}, {[[1]] * 99}], at: *t, by: *p}}"
    assert parse_yaml(text.encode(), dict, "x", only={"at", "by"}) == {"a": {"at": "noon", "by": ["ann"]}}
    with pytest.raises(InputError, match="nest"):
        parse_yaml(b"a: {old: " + b"[" * 9999, dict, "x", only={"at"})


def test_a_missing_or_huge_file(read, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"absent\.yaml: No such file"):
        read_yaml(tmp_path / "absent.yaml", dict)
    monkeypatch.setattr(records, "MAX_BYTES", 1 << 20)
    with pytest.raises(InputError, match="larger than 1 MB"):
        read("#" * (2 << 20))


PIECES = [
    *"[]{},\n\t'\"#|?\\\x00é",
    ": ",
    "- ",
    "  ",
    "&a ",
    "*a",
    "<<",
    "!!x ",
    "---",
    "~",
    "1",
    " - at `$.a`",
]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, "recipe: ", "depth: ", "aliases: "])).map("".join) | st.binary())
def test_any_file_is_read_or_refused(read, content):
    try:
        assert isinstance(read(content), JudgeYaml)
    except InputError as error:
        assert "judge.yaml: " in str(error)
