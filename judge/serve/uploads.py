"""From what a student sends to one program, and to an attempt in the record."""

import tempfile
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.course.intake.attempts import matcher_for
from judge.course.intake.download import read_files
from judge.course.intake.programs import SortedAttempt, submission_of
from judge.model import Attempt, Brief, Choice, File, Findings, Source, Stake, Student, Submission
from judge.program.languages import Languages
from judge.program.sources.code import kinds_by_suffix
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.support.archives import Quota
from judge.support.cache import digest
from judge.support.filenames import safe_path
from judge.support.files import MB
from judge.support.messages import Message
from judge.support.text import printable

MAX_UPLOAD = 8 * MB
MAX_FILES = 200
_UNPACKED = Quota(files=5000, unpacked=96 * MB, kept=24 * MB)

languages = cache(Languages)


class Upload(NamedTuple):
    files: list[File]  # with their data
    source: Source
    paths: list[str]  # of the program's files
    choice: Choice | None


def read_upload(sent: Sequence[tuple[str, bytes]], problem: Brief, language: str, main: str) -> Upload:
    """Where the files do not say which is the program, the student does, as `main`."""
    files = _unpacked(sent)
    attempt = Attempt(Student("-"), files, knows_id=False)
    kinds = kinds_by_suffix(languages().kinds)
    found = SortedAttempt(attempt, {problem.id: problem}, matcher_for([problem], for_programs=True), kinds)
    program = found.programs.get(problem.id)
    candidates = {
        file.path: file
        for file, code in found.codes.items()
        if found.can_be_graded(file) and code.data.strip()
    }
    if not program or (program.choice and len(candidates) > 1):
        if not candidates:
            known = " ".join(row.suffixes[0] for row in languages().rows.values())
            why = Message(
                "There is no program in these files. A source file is not empty, and ends in one of {}.",
                known,
            )
            raise Refusal(422, why, field="code[]")
        if len(candidates) > 1 and main not in candidates:
            why = Message("Which of these files is your program? {}", ", ".join(map(printable, candidates)))
            raise Refusal(422, why, field="code[]", choices=list(candidates))
        program = found.program_at(candidates.get(main) or next(iter(candidates.values())), problem)
        assert program
    source = program.source
    if language and (named := languages().named(language)) != languages().of(source):
        source = replace(source, language=named.key)
    return Upload(files, source, [file.path for file in program.files], program.choice)


def _unpacked(sent: Sequence[tuple[str, bytes]]) -> list[File]:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in sent:
            path = Path(folder, safe_path((name.replace("\\", "/").rpartition("/")[2],)))
            if path.exists():
                raise Refusal(
                    422, Message("Each file needs a name of its own: {}", printable(name)), field="code[]"
                )
            path.write_bytes(data)
        files = read_files(Path(folder), lambda name: MAX_UPLOAD, quota=_UNPACKED, is_class=False)
    for file in (file for file in files if file.flaw not in (None, "empty")):
        why = Message(
            "{} cannot be read. An archive must be whole, have no password and no links, "
            "and hold at most {} files and {} MB.",
            *(printable(file.path), _UNPACKED.files // 2, MAX_UPLOAD // MB),
        )
        raise Refusal(422, why, field="code[]")
    return files


def repeated(upload: Upload, served: Served, student: str, problem: str, time: str = "") -> Submission | None:
    """The last attempt whose time begins so, if this is the same again. Sending twice is then harmless."""
    own = (each for each in served.submissions_of(student) if each.problem == problem)
    last = next((each for each in own if each.submitted_at.startswith(time)), None)
    if not (last and last.key == digest(problem, upload.source) and served.classroom.is_direct(last)):
        return None
    kept = served.classroom.attempt(last.attempt).files
    is_same = [(f.parts, f.size) for f in kept] == [(f.parts, f.size) for f in upload.files]
    return last if is_same else None


def keep(upload: Upload, served: Served, student: str, problem: str, at: datetime) -> Submission:
    record, earlier = served.record, served.classroom.count_of(student, problem)
    place = f"{student}/{problem}/{earlier + 1}/"
    files = [replace(record.kept(file), path=place + file.path) for file in upload.files]
    when = at.isoformat(timespec="microseconds")
    attempt = Attempt(served.students[student], files, submitted_at=when, system="server", problem=problem)
    attempt = replace(attempt, id=record.add_attempt(attempt, 0))
    paths = [place + path for path in upload.paths]
    choice = upload.choice and replace(
        upload.choice, files=tuple(place + path for path in upload.choice.files)
    )
    submission = submission_of(upload.source, paths, problem, attempt, record.keep_file)
    submission = replace(submission, earlier_attempts=earlier, choice=choice)
    stake = Stake(
        frozenset(file.fingerprint for file in files if file.path in paths),
        frozenset(file.fingerprint for file in files),
    )
    record.keep_findings(attempt.id, Findings((submission,), stakes={problem: stake}))
    served.commit()
    served.hand_in(attempt)
    return submission
