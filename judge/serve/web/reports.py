"""What passes between a served assignment and a learning system: downloads in, reports and sheets out."""

import subprocess
import sys
import tempfile
from pathlib import Path

from starlette.responses import FileResponse

from judge.course.intake.attempts import read_download
from judge.course.intake.owners.people import as_on_the_server
from judge.model import Attempt
from judge.program.sources.code import kinds_by_suffix
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.serve.uploads import languages
from judge.serve.web.visit import Later, Reply, Visit
from judge.support.filenames import is_archive, safe_path
from judge.support.messages import Message, outside
from judge.support.text import assuming

_SHEETS = ("grades.csv", "grades.xlsx", "upload-*.csv", "feedback-*.zip")


def add_download(visit: Visit) -> Reply:
    served = visit.served
    if len(visit.files) != 1 or not is_archive(visit.files[0][0]):
        raise Refusal(422, Message("Choose one archive, such as a zip."), field="download")
    name, data = visit.files.pop()
    briefs, known = list(served.classroom.problems.values()), list(served.students)

    def read() -> list[Attempt]:
        with (
            tempfile.TemporaryDirectory() as folder,
            assuming(served.settings.encoding),
            visit.beside("download"),
        ):
            (path := Path(folder, safe_path((name.rpartition("/")[2],)))).write_bytes(data)
            kinds, layout = kinds_by_suffix(languages().kinds), served.settings.layout
            return read_download(path, briefs, kinds, roster=served.roster, layout=layout, known=known)

    def add(attempts: list[Attempt]) -> Reply:
        served.record.add_download(as_on_the_server(attempts, served.classroom.attempts, served.roster))
        served.load()
        return visit.go(visit.here("class"))

    return Later(read, add)


def write(visit: Visit) -> Reply:
    """By `judge report`, whose memory and time then cost the server nothing."""
    served = visit.served
    command = [sys.executable, "-P", "-m", "judge", "report", str(served.path.absolute())]

    def written(done: subprocess.CompletedProcess[str]) -> Reply:
        if done.returncode:
            raise Refusal(409, outside(done.stderr.strip()))
        return visit.go(visit.here("class") + "#report")

    return Later(lambda: subprocess.run(command, capture_output=True, text=True, errors="replace"), written)


def sheets_of(served: Served) -> list[Path]:
    return [path for pattern in _SHEETS for path in served.path.glob(pattern)]


def file(visit: Visit) -> Reply:
    """A report's page carries its own, stricter policy."""
    root, name = visit.served.path.resolve(), visit.value("name")
    if sheet := next((each for each in sheets_of(visit.served) if each.name == name), None):
        return FileResponse(sheet, filename=sheet.name)
    is_page = name == "index.html" or name.partition("/")[0] in ("teacher", "students", "similar")
    path = (root / name).resolve() if is_page and "\0" not in name and ".." not in name.split("/") else root
    if not (path.suffix == ".html" and path.is_relative_to(root) and path.is_file()):
        raise Refusal(404)
    return FileResponse(path, headers={"content-security-policy": "frame-ancestors 'none'"})
