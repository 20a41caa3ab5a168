import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from judge.problem.spec import archive, load_problem
from judge.support.errors import InputError
from tests.problem.spec.folders import cases, names, refusal

PACKAGE = {"problem.yaml": ""} | cases("data/secret/1")


def zipped(path, files, links=None):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, target in (links or {}).items():
            link = zipfile.ZipInfo(name)
            link.external_attr = (stat.S_IFLNK | 0o777) << 16
            file.writestr(link, target)
        for name, text in files.items():
            file.writestr(name, text)
    return path


@pytest.mark.parametrize(("top", "id"), [("", "add"), ("inner/", "inner"), ("inner\\", "inner")])
def test_with_or_without_a_top_folder(tmp_path, top, id):
    files = {top + name: text for name, text in PACKAGE.items()} | {"__MACOSX/._x": ""}
    problem = load_problem(str(zipped(tmp_path / "add.kpp", files)))
    assert (problem.id, names(problem), problem.trusted) == (id, ["secret/1"], False)


def test_links_within_it(tmp_path):
    links = {"data/sample/1.in": "../secret/1.in", "data/sample/1.ans": "../secret/1.ans"}
    assert load_problem(str(zipped(tmp_path / "p.zip", PACKAGE, links))).tests[0].input.read_bytes() == b"1\n"


def test_gbk_names(tmp_path):
    path = zipped(tmp_path / "p.zip", cases("QQQQQQQQ"))
    path.write_bytes(path.read_bytes().replace(b"QQQQQQQQ", "测试数据".encode("gbk")))
    assert names(load_problem(str(path))) == ["测试数据"]


def test_it_is_removed_at_exit(tmp_path):
    code = "import sys, judge.problem.spec; print(judge.problem.spec.load_problem(sys.argv[1]).folder)"
    printed = subprocess.check_output(
        [sys.executable, "-c", code, zipped(tmp_path / "p.zip", PACKAGE)], text=True
    )
    assert Path(printed.strip()).name == "p"
    assert not Path(printed.strip()).parent.exists()


def test_nothing_is_written_or_linked_outside(tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    for files, links in [
        ({f"{outside}/x": ""}, {}),
        ({"../" * 8 + f"{outside}/x": ""}, {}),
        ({"d/x": ""}, {"d": str(outside)}),
        ({}, {"d": str(outside), "d/x": "y"}),
        ({}, {".hidden": str(outside)}),
    ]:
        assert "p.zip" in refusal(zipped(tmp_path / "p.zip", PACKAGE | files, links))
        assert not list(outside.iterdir())


def test_the_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    assert "unpacks to more than" in refusal(zipped(tmp_path / "p.zip", PACKAGE | {"big": "0" * 1001}))


def test_a_mistake_inside_names_the_archive(tmp_path):
    path = zipped(tmp_path / "p.zip", PACKAGE | {"problem.yaml": "nmae: x"})
    assert refusal(path).startswith(f"{path}/problem.yaml: unknown key nmae; the keys are ")


def test_any_damage_is_survived(tmp_path):
    whole = zipped(tmp_path / "p.zip", PACKAGE).read_bytes()
    refused = 0
    for index in range(len(whole)):
        (tmp_path / "p.zip").write_bytes(whole[:index] + bytes([whole[index] ^ 0xA9]) + whole[index + 1 :])
        try:
            assert load_problem(str(tmp_path / "p.zip")).tests[0].answer.read_bytes() == b"1\n"
        except InputError:
            refused += 1
    assert refused
