import pytest

from judge.grade.evaluation import refusal
from judge.grade.job import Job
from judge.model import Source
from judge.program.languages import Languages
from judge.program.sources import MAX_PROGRAM, read_source
from judge.program.sources.wanted import wanted_by
from judge.support.errors import InputError
from tests.course.intake.downloads import KINDS, MAGIC, PYCHARM, cpp, folder, notebook, write, zipped


def test_a_file_brings_the_headers_that_it_names_and_theirs(tmp_path):
    files = {"check.cpp": '#include "testlib.h"\n', "testlib.h": "#include <deep.h>\n", "deep.h": "//"}
    folder(tmp_path, files | {"lib.h": "//", "other.cpp": cpp()})
    source = read_source(tmp_path / "check.cpp", KINDS)
    assert source == Source({name: text.encode() for name, text in files.items()}, "check.cpp")


def test_a_file_of_any_suffix_keeps_its_bytes(tmp_path):
    data = "你好\r\n".encode("gbk")
    assert read_source(write(tmp_path / "a.ctd", data), KINDS) == Source({"a.ctd": data}, "a.ctd")


def test_a_header_that_links_to_a_private_file_is_left_out(tmp_path):
    folder(tmp_path, {"a.c": '#include "key.h"', "key": "secret"})
    (tmp_path / "key.h").symlink_to("key")
    assert list(read_source(tmp_path / "a.c", KINDS).files) == ["a.c"]


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"solve.cpp": cpp(), "lib/board.cpp": "int f();", "table.txt": "1"}, "solve.cpp"),
        ({"run.py": "import util\n", "util.py": "x = 1"}, "run.py"),
        ({"__main__.py": "x = 1", "other.py": "x = 2"}, "__main__.py"),
        ({"a.cpp": cpp(1), "b.cpp": cpp(2)}, "a.cpp"),
    ],
)
def test_a_folder_and_its_zip_are_one_program(tmp_path, files, entry):
    source = read_source(folder(tmp_path / "program", files), KINDS)
    assert (set(source.files), source.entry) == (set(files), entry)
    wrapped = {f"program/{name}": data for name, data in files.items()} | {"__MACOSX/._a.cpp": "x"}
    assert read_source(write(tmp_path / "program.zip", zipped(wrapped)), KINDS) == source


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.c", "No such file"),
        ("missing.zip", "no such file"),
        ("blank.c", "is empty"),
        ("hollow", "is empty"),
        ("broken.zip", "damaged"),
        ("huge.c", "larger than 64 MB"),
        ("linked", "a.c is a link"),
    ],
)
def test_refusals_name_the_path_and_the_cause(tmp_path, name, cause):
    folder(tmp_path, {"blank.c": " \n", "hollow/": "", "broken.zip": "PK", "linked/": ""})
    (tmp_path / "linked/a.c").symlink_to("../blank.c")
    with (tmp_path / "huge.c").open("wb") as stream:
        stream.truncate(MAX_PROGRAM + 1)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_source(tmp_path / name, KINDS)


def test_a_notebook_is_its_code_cells(tmp_path):
    path = write(tmp_path / "a.ipynb", notebook("%time\nx = (1\n  != 2)", "if x:\n  !ls", "print(x % 2)"))
    source = read_source(path, KINDS)
    lines = [line.partition("  #")[0] for line in source.files[source.entry].decode().splitlines() if line]
    assert (source.entry, lines) == ("a.py", ["pass", "x = (1", "  != 2)", "if x:", "  pass", "print(x % 2)"])


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"main.py": PYCHARM, "work.py": "print(1)"}, "work.py"),
        ({"add.py": "print(1)", "test_add.py": "import add"}, "add.py"),
        ({"z.py": "print(1)", "a_env/pyvenv.cfg": "", "a_env/bin/main.py": "print(2)"}, "z.py"),
        ({"main.cpp.txt": cpp()}, "main.cpp"),
        ({"a.h": "int f();"}, ""),
    ],
)
def test_the_entry_of_a_folder(tmp_path, files, entry):
    assert read_source(folder(tmp_path / "program", files), KINDS).entry == entry


def test_a_report_in_the_folder_does_not_count_as_source(tmp_path):
    source = read_source(
        folder(tmp_path / "program", {"a.py": "print(1)", "report.pdf": bytes(2**21)}), KINDS
    )
    languages = Languages()
    assert not refusal(Job(MAGIC, source), languages.rows["python"], languages)


def test_the_modules_that_a_teachers_code_imports():
    code = b"import sys; import calc as c, pkg.tools\r\nfrom shapes import (\n  a)\n# first; import the rest"
    assert wanted_by("test.py", code) == ["calc.py", "pkg/tools.py", "shapes.py"]
