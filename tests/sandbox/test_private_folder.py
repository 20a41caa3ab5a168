"""A run that may write. test_containment.py has its attempts on everything outside its folder."""

import os

import pytest
from msgspec.structs import replace

from judge.grade.exercises import exercise
from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.sandbox import seccomp
from tests.helpers import needs, problem, source

# Each ends by itself, and would keep at most 40 MB if nothing stopped it.
HOLD = "\nimport time\ntime.sleep(3)"
TOO_MUCH = {
    "one file": 'open("a", "wb").write(bytes(3 << 20))',
    "several files": 'for n in "abc": open(n, "wb").write(bytes(1 << 19))',
    "a sparse file": 'open("a", "wb").truncate(1 << 20); open("b", "wb").truncate(1)',
    "many files": 'for n in range(30): open(str(n), "w")',
    "nested folders": 'for n in range(1500): os.mkdir("d" * 200); os.chdir("d" * 200)',
    "deleted files": "import tempfile\nheld = [tempfile.TemporaryFile(buffering=0) for _ in range(4)]\n"
    "for file in held: file.write(bytes(1 << 19))" + HOLD,
    "mapped files": """import ctypes
for n in range(8):
    file = os.open("a", os.O_RDWR | os.O_CREAT)
    os.write(file, bytes(1 << 19))
    ctypes.CDLL(None).mmap(None, ctypes.c_size_t(1), 1, 1, file, ctypes.c_long(0))
    os.close(file)
    os.remove("a")"""
    + HOLD,
    "a closed folder": 'os.mkdir("a", 0o300); open("a/b", "wb").write(bytes(1 << 20)); open("a/c", "w").write("c")',
    "closed descriptors": """file = os.open("a", os.O_WRONLY | os.O_CREAT, 0o100)
os.write(file, open("/bin/sleep", "rb").read())
os.close(file)
os.execv("a", ["sleep", "3"])""",
}
USUAL = """import multiprocessing.pool, pathlib, shutil, tempfile
assert set(os.listdir()) <= {"main.py", "a.py"}
os.makedirs("a/b")
pathlib.Path("a/b/c").write_text("4")
with open("a/b/c", "r+") as file: file.write(file.read() and "2")
shutil.copy2("a/b/c", "d")
os.replace("d", "a/e")
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile(): shutil.copy("a/e", folder)
print(open("a/e").read())
shutil.rmtree("a/b")
"""


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(exercise, "FOLDER_MB", 1)
    monkeypatch.setattr(exercise, "FOLDER_FILES", 20)


def run(grader, code, name="a.py"):
    program = source(name, "import os\n" + code if name == "a.py" else code)
    return grader.grade(Job(replace(problem(), writes_files=True), program)).tests[0]


@pytest.mark.parametrize("attempt", TOO_MUCH)
def test_a_run_that_keeps_too_much_is_stopped_and_leaves_nothing(walled_grader, attempt):
    assert run(walled_grader, TOO_MUCH[attempt]).verdict == "OLE"
    assert run(walled_grader, 'assert set(os.listdir()) <= {"main.py", "a.py"}; print(42)').verdict == "AC"


def test_the_usual_work_with_files(walled_grader):
    result = run(walled_grader, USUAL + "multiprocessing.pool.ThreadPool(1).close()")
    assert result.verdict == "AC", result


def test_writing_elsewhere_is_named(walled_grader, tmp_path):
    result = run(walled_grader, f"open('{tmp_path}/a', 'w')")
    assert ("outside its own folder" in result.message, os.listdir(tmp_path)) == (True, [])


def test_where_the_launcher_cannot_listen_the_same_holds(monkeypatch):
    monkeypatch.setattr(
        seccomp, "filters", lambda profile, made=seccomp.filters: made(profile) | {"listening_filter": None}
    )
    with Grader(jobs=1) as grader:
        assert [run(grader, code).verdict for code in (USUAL, TOO_MUCH["many files"])] == ["AC", "OLE"]


def test_java_writes_copies_and_deletes(grader):
    needs("javac")
    code = """import java.io.*; import java.nio.file.*;
    public class A { public static void main(String[] a) throws Exception {
        try (var out = new PrintWriter("a")) { out.print(42); }
        Files.createDirectories(Path.of("b"));
        Files.copy(Path.of("a"), Path.of("b/c"));
        Files.move(Path.of("b/c"), Path.of("d"));
        Files.delete(Path.of("a"));
        System.out.println(Files.readString(Path.of("d")));
    } }"""
    assert (result := run(grader, code, "A.java")).verdict == "AC", result


def test_a_given_link_is_not_followed_when_files_are_read(grader, tmp_path):
    (tmp_path / "secret").write_text("42")
    box = grader.host.sandbox.box("write", exercise.WRITE)
    box.fill({})
    (box.folder / "link").symlink_to(tmp_path)
    assert [box.read("link"), box.read("link/secret")] == [None, None]
