"""Whatever the names and bytes, reading ends in a sound result or one clear message."""

import contextlib
from pathlib import PurePosixPath

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from judge.support.errors import InputError
from tests.course.intake.downloads import (
    ALL,
    KINDS,
    MAGIC,
    cpp,
    graded,
    read,
    read_class,
    tarred,
    write,
    zipped,
)

FUZZ = settings(
    derandomize=True, max_examples=200, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
PIECES = [
    *"/ / / _ - . \\ 1 ² ß İ 1150 845 八数码 难题 magicboard ann bo source data main submissions".split(" "),
    *(
        "a_1_2_",
        "_LATE",
        "_7_assignsubmission_file",
        "L_u_attempt_2026-03-02-14-05-09",
        "20260017-",
        " ",
        "\n",
    ),
]
NAMES = st.builds(
    lambda pieces, end: "".join(pieces) + end,
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), min_size=1, max_size=6),
    st.sampled_from([".cpp", ".cpp", ".py", ".h", ".txt", ".zip", ".rar", "/", ""]),
).filter(lambda name: name and "\0" not in name)
CONTENTS = st.sampled_from([cpp(), cpp(1), b"", b"import main", b"\xff\xfe\x00", zipped({"1150.c": cpp()})])


@FUZZ
@given(st.dictionaries(NAMES, CONTENTS, min_size=1, max_size=6), st.sampled_from([ALL, [MAGIC]]))
def test_any_names(tmp_path, files, problems):
    with contextlib.suppress(InputError):
        intake = read(tmp_path, files, problems)
        ids = [student.id for student in intake.students]
        assert len(set(ids)) == len(ids) and "" not in ids
        assert len(graded(intake)) == len(intake.submissions)
        assert not graded(intake).keys() & {(a.student, a.problem) for a in intake.attention}
        assert all(a.files and a.student in ("", *ids) for a in intake.attention)
        for submission in intake.submissions:
            assert submission.student in ids and submission.source.entry in submission.source.files
            for name in submission.source.files:
                assert str(PurePosixPath(name)) == name and not {"", ".."} & set(name.split("/"))


@FUZZ
@given(st.text(st.characters(categories=["L", "N", "P", "Zs"], exclude_characters="/\\"), max_size=20))
def test_a_lone_source_is_graded_whatever_its_name(tmp_path, name):
    for prefix in ("a_41_9_", "A_41_assignsubmission_file_", "L_41_attempt_2026-03-02-14-05-09_", "41/"):
        assert list(graded(read(tmp_path, {f"{prefix}x{name}.cpp": cpp()}, [MAGIC]))) == [
            ("41", "magicboard")
        ]


@FUZZ
@given(
    st.sampled_from([zipped({"1150.cpp": cpp()}), tarred({"1150.cpp": cpp()}, "")[:1600]]),
    st.integers(0, 600),
    st.binary(min_size=1, max_size=4),
)
def test_a_damaged_inner_archive_is_graded_or_listed(tmp_path, data, place, noise):
    place %= len(data)
    damaged = data[:place] + noise + data[place + len(noise) :]
    path = write(tmp_path / "class.zip", zipped({"ann/a.zip": damaged, "bo/1150.cpp": cpp()}))
    intake = read_class(path, ALL, KINDS)
    assert {item.student for item in (*intake.submissions, *intake.attention)} == {"ann", "bo"}
