"""Builds downloads, and the problems and languages to read them with."""

import io
import json
import struct
import tarfile
import zipfile
import zlib
from pathlib import Path
from types import SimpleNamespace

from msgspec.structs import asdict

from judge.batch.fates import fates_of
from judge.batch.opening import follow_overrides
from judge.course.classroom import Classroom
from judge.course.folder import OutputFolder
from judge.course.intake.attempts import brief_of, read_download
from judge.course.intake.owners import Roster, read_roster
from judge.course.standing import Standing
from judge.model import Assignment, Group, Limits, Problem, SourceKind
from judge.program.sources.code import kinds_by_suffix

KINDS = [
    SourceKind((".c",), (".h",), "true"),
    SourceKind((".cpp", ".cc"), (".h", ".hpp"), "true"),
    SourceKind((".java",), (), "true"),
    SourceKind((".pas",), (".inc",), r"(?i)^\s*program\b"),
    SourceKind((".py",), (), ""),
    SourceKind((".js",), (), ""),
]


def problem(name, *aliases):
    return Problem(name, Path(name), {}, Limits(1, 64), Group("", ()), aliases=aliases)


EIGHT = problem("eightpuzzle", "acwing845", "845", "八数码")
SPIRAL = problem("spiralpuzzle", "codevs1225", "wikioi1225", "1225", "P1379", "八数码难题")
MAGIC = problem("magicboard", "sicily1150", "1150", "魔板")
ALL = [EIGHT, SPIRAL, MAGIC]


def cpp(mark=0):
    return f"int main() {{ return 0; }} // {mark}\n".encode()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, encoding=None, method=zipfile.ZIP_DEFLATED):
    """With an encoding, names are stored in it unflagged, as Windows Explorer stores them."""

    class Info(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return (self.filename.encode(encoding), 0) if encoding else super()._encodeFilenameFlags()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            info = name if isinstance(name, zipfile.ZipInfo) else Info(name)
            archive.writestr(info, content, method)
    return buffer.getvalue()


def tarred(files, compression="gz", encoding="utf-8"):
    buffer = io.BytesIO()
    with tarfile.open(
        fileobj=buffer, mode=f"w:{compression}", format=tarfile.GNU_FORMAT, encoding=encoding
    ) as archive:
        for name, content in files.items():
            info = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(content))
    return path


def folder(root, files):
    root.mkdir(exist_ok=True)
    for name, content in files.items():
        if name.endswith("/"):
            (root / name).mkdir(parents=True)
        else:
            write(root / name, content)
    return root


def read_class(path, problems, kinds, *, overrides=None, roster=None, layout="", ignore=()):
    """What a first grading would find, in a record that is never kept."""
    briefs, kinds = list(map(brief_of, problems)), kinds_by_suffix(kinds)
    roster, settings = read_roster(roster) if roster else Roster(), Assignment(overrides=str(overrides or ""))
    with OutputFolder(path.parent / "never written") as out:
        attempts = read_download(path, briefs, kinds, roster=roster, layout=layout, ignore=ignore)
        classroom = Classroom(out.record, briefs, lambda: kinds, out.record.add_download(attempts))
        follow_overrides(classroom, settings, roster, out.path, print, is_strict=True)
        standing = Standing(classroom, settings, roster)
        return SimpleNamespace(
            system=standing.system,
            students=standing.students,
            submissions=[
                SimpleNamespace(**asdict(each), source=out.record.source(each))
                for each in standing.competing()
            ],
            attention=tuple(item for ruling in standing.rulings for item in ruling.attention),
            overrides=tuple(row for ruling in standing.rulings for row in ruling.overrides.values()),
            worksheet=roster.worksheet,
            fates=tuple(fates_of(standing)),
        )


def read(tmp_path, files, problems=ALL, *, name="download.zip", overrides=None, roster=None, layout=""):
    """Reads `files` as a zip, or as a folder if the name has no suffix."""
    path = write(tmp_path / name, zipped(files)) if "." in name else folder(tmp_path / name, files)
    return read_class(
        path,
        problems,
        KINDS,
        overrides=overrides and write(tmp_path / "overrides.csv", overrides),
        roster=roster and write(tmp_path / "roster.csv", roster),
        layout=layout,
    )


def graded(intake):
    """The names of each program's files, the main one first, by student and problem."""
    return {(h.student, h.problem): list(h.source.files) for h in intake.submissions}


def listed(intake):
    return {(a.student, a.problem, a.reason) for a in intake.attention}


def people(intake):
    return {student.id: student.name for student in intake.students}


PYCHARM = """# A comment in the language of the IDE.\r
def print_hi(name):\r
    print(f'Hi, {name}')  # another\r
\r
if __name__ == '__main__':\r
    print_hi('PyCharm')\r
"""


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True), "outputs": []} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My work"}, *code], "nbformat": 4})


def seven_zipped(files):
    import libarchive

    buffer = io.BytesIO()
    with libarchive.custom_writer(buffer.write, "7zip") as archive:
        for name, content in files.items():
            archive.add_file_from_memory(name, len(as_bytes(content)), as_bytes(content))
    return buffer.getvalue()


def rarred(files, padding=0):
    """RAR 5 without compression. Names and contents are short, so that each number takes one byte."""

    def block(*fields, name=b""):
        header = bytes(fields) + name
        header = bytes([len(header)]) + header
        return struct.pack("<I", zlib.crc32(header)) + header

    data = b"Rar!\x1a\x07\x01\x00" + block(1, 0, 0)
    for name, content in files.items():
        name, content = name.encode(), as_bytes(content)
        size, checksum = len(content), struct.pack("<I", zlib.crc32(content))
        data += block(2, 2, size + padding, 4, size, 0x20, *checksum, 0, 0, len(name), name=name)
        data += content + bytes(padding)
    return data + block(5, 0, 0)
