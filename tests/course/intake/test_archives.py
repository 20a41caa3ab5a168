import os
import stat
import tarfile
import zipfile

import pytest

from judge.course.intake import reasons
from judge.course.intake.download import MAX_NESTING
from judge.program.sources import read_source
from judge.support.archives import Quota, opening
from judge.support.errors import InputError
from judge.support.files import MB
from tests.course.intake.downloads import (
    ALL,
    KINDS,
    MAGIC,
    cpp,
    folder,
    graded,
    listed,
    rarred,
    read,
    read_class,
    seven_zipped,
    tarred,
    write,
    zipped,
)

CHINESE = {"钱伟/魔板.cpp": cpp(), "示例甲/八数码难题/乗.cpp": cpp()}  # the last character's GBK ends in "\"


def zip_link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def tar_member(name, kind):
    info = tarfile.TarInfo(name)
    info.type, info.linkname = kind, "other.cpp"
    return info


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth > 1 else {"1150.cpp": cpp()})


@pytest.mark.parametrize(
    "data",
    [
        zipped(CHINESE),
        zipped(CHINESE, "utf-8"),
        zipped(CHINESE, "gbk"),
        zipped({name.replace("/", "\\"): data for name, data in CHINESE.items()}, "gbk"),
        zipped(CHINESE, method=zipfile.ZIP_BZIP2),
        zipped(CHINESE, method=zipfile.ZIP_LZMA),
        zipped({"all.tar.gz": tarred(CHINESE)}),
        tarred({"./all.zip": zipped(CHINESE, "gbk")}, ""),
        tarred(CHINESE, "bz2"),
        tarred(CHINESE, "xz", "gbk"),
        seven_zipped(CHINESE),
        rarred(CHINESE),
        zipped({"all.rar": rarred(CHINESE)}),
    ],
    ids=range(13),
)
def test_every_packing_reads_alike(tmp_path, data):
    intake = read_class(write(tmp_path / "class.zip", data), ALL, KINDS)
    assert {(h.student, h.problem): h.source.files for h in intake.submissions} == {
        ("钱伟", "magicboard"): {"魔板.cpp": cpp()},
        ("示例甲", "spiralpuzzle"): {"乗.cpp": cpp()},
    }


def test_a_folder_with_names_in_two_encodings(tmp_path):
    files = {"示例甲/" + os.fsdecode("魔板.cpp".encode("gbk")): cpp()}
    assert graded(read(tmp_path, files, name="class")) == {("示例甲", "magicboard"): ["魔板.cpp"]}


@pytest.mark.parametrize(
    "saved",
    [
        {"José/a.c": "utf-8", "Иван/a.c": "utf-8", "Lê/a.c": "utf-8", "bob/Lösung.c": "cp1252"},
        {"José/a.c": "utf-8", "Ян/a.c": "utf-8", "Lê/a.c": "utf-8", "bob/魔板.c": "gbk"},
        {"刘洋/a.c": "gbk", "钱伟/a.c": "gbk", "示例甲/a.c": "gbk"},
    ],
)
def test_one_students_encoding_does_not_garble_anothers_name(tmp_path, saved):
    files = {os.fsdecode(path.encode(encoding)): cpp() for path, encoding in saved.items()}
    assert {
        submission.file for submission in read(tmp_path, files, ALL[:1], name="class").submissions
    } == set(saved)


GOOD = {"1150.cpp": cpp()}
BAD = {
    "climbs": (zipped({"../1150.cpp": cpp()}), reasons.UNSAFE_ARCHIVE, "leaves it"),
    "backslashes": (zipped({"a\\..\\..\\1150.cpp": cpp()}), reasons.UNSAFE_ARCHIVE, "leaves it"),
    "absolute": (tarred({"/1150.cpp": cpp()}), reasons.UNSAFE_ARCHIVE, "leaves it"),
    "long header": (tarred({"a" * 70_000: ""}), reasons.BROKEN_ARCHIVE, "damaged"),
    "rar climbs": (rarred({"../1150.cpp": cpp()}), reasons.UNSAFE_ARCHIVE, "leaves it"),
    "cut 7z": (seven_zipped(GOOD)[:-30], reasons.CLOSED_ARCHIVE, "damaged"),
    "padded rar": (rarred(GOOD, padding=2), reasons.CLOSED_ARCHIVE, "password"),
    "rar checksum": (rarred(GOOD).replace(b"return 0", b"return 1"), reasons.CLOSED_ARCHIVE, "damaged"),
    "cut zip": (zipped(GOOD)[:-30], reasons.BROKEN_ARCHIVE, "damaged"),
    "cut tar": (tarred(GOOD | {"845.cpp": cpp()}, "")[:1100], reasons.BROKEN_ARCHIVE, "damaged"),
    "checksum": (zipped(GOOD, method=0).replace(b"return 0", b"return 1"), reasons.BROKEN_ARCHIVE, "damaged"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_archive_is_refused_and_costs_only_its_owner(tmp_path, case):
    data, reason, cause = BAD[case]
    intake = read(tmp_path, {"ann/work.zip": data, "bo/1150.cpp": cpp()})
    assert (list(graded(intake)), listed(intake)) == ([("bo", "magicboard")], {("ann", "", reason)})
    with pytest.raises(InputError, match=f"bad.zip: .*{cause}"):
        read_class(write(tmp_path / "bad.zip", data), ALL, KINDS)


@pytest.mark.parametrize("second", ["./1150.cpp", ".\\1150.cpp"])
def test_a_path_that_an_archive_holds_twice_is_asked_about(tmp_path, second):
    twice = zipped(GOOD | {second: cpp() + b"// newer"})
    intake = read(tmp_path, {"ann/work.zip": twice, "bo/1150.cpp": cpp()})
    assert list(graded(intake)) == [("bo", "magicboard")]
    assert listed(intake) == {("ann", "magicboard", reasons.TWICE)}
    whole = write(
        tmp_path / "all.zip", zipped({f"ann/{second}": "", "ann/1150.cpp": cpp(), "bo/1150.cpp": cpp()})
    )
    assert listed(read_class(whole, ALL, KINDS)) == listed(intake)
    with pytest.raises(InputError, match=r"1150\.cpp' appears twice"):
        read_source(write(tmp_path / "work.zip", twice), KINDS)


def test_limits_on_a_students_archive(tmp_path):
    files = {
        "ann/work.zip": zipped({f"{n}.zip": zipped({"a.cpp": bytes(4 * MB)}) for n in range(9)}),
        "bo/work.zip": nested(MAX_NESTING + 1),
        "cy/work.zip": nested(MAX_NESTING),
        "di/work.zip": zipped(dict.fromkeys(map(str, range(50_001)), ""), method=0),
    }
    intake = read(tmp_path, files)
    assert list(graded(intake)) == [("cy", "magicboard")]
    assert listed(intake) == {
        ("ann", "", reasons.TOO_MANY),
        ("ann", "", reasons.HUGE_ARCHIVE),
        ("bo", "", reasons.HUGE_ARCHIVE),
        ("di", "", reasons.HUGE_ARCHIVE),
    }


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped({zip_link("ann/a.cpp"): "../bo/a.cpp", "bo/a.cpp": cpp()}), reasons.LINK),
        (tarred({tar_member("ann/a.cpp", tarfile.LNKTYPE): "", "bo/a.cpp": cpp()}), reasons.LINK),
        (tarred({tar_member("ann/a.cpp", tarfile.FIFOTYPE): "", "bo/a.cpp": cpp()}), reasons.LINK),
        (zipped({"ann/" * 300 + "a.cpp": cpp(), "bo/a.cpp": cpp()}), reasons.UNREADABLE),
    ],
    ids=["zip link", "hard link", "fifo", "long path"],
)
def test_an_odd_member_of_the_download_costs_only_its_owner(tmp_path, data, reason):
    intake = read_class(write(tmp_path / "class.zip", data), [MAGIC], KINDS)
    assert (list(graded(intake)), listed(intake)) == ([("bo", "magicboard")], {("ann", "magicboard", reason)})


@pytest.mark.parametrize("wrap", [dict, lambda files: {"week 3/all.zip": zipped(files)}])
def test_one_students_zips_of_spaces_do_not_get_the_class_refused(tmp_path, wrap):
    spaces = zipped({f"{n}.cpp": b" " * (4 * MB - 1) for n in range(8)})
    files = {f"ann/{n}.zip": spaces for n in range(17)} | {"bo/a.zip": zipped(GOOD), "cy/1150.cpp": cpp()}
    intake = read(tmp_path, wrap(files))
    assert [submission.student for submission in intake.submissions] == ["bo", "cy"]
    assert {item.student for item in intake.attention} == {"ann"}


def test_a_link_in_an_ignored_folder_is_harmless(tmp_path):
    intake = read(tmp_path, {"ann/a.zip": zipped(GOOD | {zip_link("venv/bin/python"): "python3"})})
    assert (list(graded(intake)), intake.attention) == ([("ann", "magicboard")], ())


def test_links_and_fifos_in_a_folder_are_listed_and_never_opened(tmp_path):
    root = folder(tmp_path / "class", {"ann/1150.cpp": cpp(), "bo/": "", "cy/": ""})
    (root / "bo/1150.cpp").symlink_to("../ann/1150.cpp")
    (root / "di").symlink_to("ann")
    os.mkfifo(root / "cy/1150.cpp")
    intake = read_class(root, ALL, KINDS)
    assert list(graded(intake)) == [("ann", "magicboard")]
    assert listed(intake) == {
        ("bo", "magicboard", reasons.LINK),
        ("cy", "magicboard", reasons.LINK),
        ("di", "", reasons.LINK),
    }


@pytest.mark.parametrize("name", ["刘洋", "李娜", "链表"])
def test_a_few_characters_in_gbk_stay_chinese(tmp_path, name):
    data = zipped({f"{name}/1150.cpp": cpp(), f"{name}/{name}.txt": "-"}, "gbk")
    assert list(graded(read_class(write(tmp_path / "class.zip", data), ALL, KINDS))) == [(name, "magicboard")]


def test_without_libarchive_the_teacher_is_told_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setenv("LIBARCHIVE", str(tmp_path / "missing.so"))
    intake = read(tmp_path, {"ann/a.rar": rarred(GOOD), "bo/1150.cpp": cpp()})
    assert listed(intake) == {("ann", "", reasons.NO_LIBARCHIVE)}
    with pytest.raises(InputError, match="apt install libarchive"):
        read_class(write(tmp_path / "class.rar", rarred(GOOD)), ALL, KINDS)


@pytest.mark.parametrize("fault", ["import os; os.abort()", "while True: pass"])
def test_a_crash_or_hang_in_libarchive_costs_one_archive(tmp_path, monkeypatch, fault):
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "faulty/libarchive.py", fault).parent))
    monkeypatch.setattr(opening, "LIBARCHIVE_SECONDS", 1)
    intake = read(tmp_path, {"ann/a.rar": rarred(GOOD), "bo/1150.cpp": cpp()})
    assert (list(graded(intake)), listed(intake)) == (
        [("bo", "magicboard")],
        {("ann", "", reasons.CLOSED_ARCHIVE)},
    )


def test_a_7z_is_not_unpacked_past_its_quota(tmp_path):
    path = write(tmp_path / "a.7z", seven_zipped({"a.txt": bytes(MB)}))
    with pytest.raises(InputError, match="too large"), opening.open_path(path, Quota(10, MB // 2)):
        pass
