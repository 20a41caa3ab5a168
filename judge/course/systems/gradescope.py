"""Gradescope's export: numbered folders, and a YAML file that says whose they are."""

from msgspec import field

from judge.course.systems.node import Node
from judge.course.systems.sheet import Sheet
from judge.course.systems.system import System, ignored
from judge.model import Attempt, File, Record, Student
from judge.support.errors import InputError
from judge.support.filenames import squash
from judge.support.files import MB
from judge.support.messages import Message
from judge.support.yamlfile import parse_yaml

_METADATA = "submission_metadata.yml"
_MAX_METADATA = 128 * MB
# The file also holds every attempt's test results. Its keys are Ruby's symbols.
_KEYS = (":submitters", ":created_at", ":name", ":sid", ":email")


class _Submitter(Record, frozen=True):
    name: str = field(default="", name=":name")
    sid: str = field(default="", name=":sid")
    email: str = field(default="", name=":email")


class _Submission(Record, frozen=True):
    submitters: tuple[_Submitter, ...] = field(default=(), name=":submitters")
    created_at: str = field(default="", name=":created_at")


class Gradescope(System):
    name = "gradescope"
    knows_times = True

    def bytes_needed(self, name: str) -> int:
        return _MAX_METADATA if name == _METADATA else 0

    def read_download(self, folder: Node, sheet: Sheet | None) -> list[Attempt]:
        metadata = folder.child(_METADATA)
        if not metadata:
            return []
        submissions = _submissions(metadata.files[0])
        emails: dict[str, set[str]] = {}
        for submission in submissions.values():
            for person in submission.submitters:
                emails.setdefault(person.sid.strip(), set()).add(squash(person.email))
        contents = {node.name: node.content for node in folder.children}
        attempts = [ignored(metadata.files, Message("It is Gradescope's list of submitters."))]
        for name, submission in submissions.items():
            for number, person in enumerate(submission.submitters, 1):
                sid, email = person.sid.strip(), person.email.strip()
                # Students type their own ids, so two may have the same one.
                key = sid if sid and len(emails[sid]) == 1 else email or f"{name}-{number}"
                student, files = Student(key, person.name.strip()), list(contents.get(name, ()))
                attempts.append(Attempt(student, files, submitted_at=submission.created_at, email=email))
        return attempts


def _submissions(file: File) -> dict[str, _Submission]:
    if file.data is None:
        raise InputError("{}: cannot be read, or is larger than {} MB", file.path, _MAX_METADATA // MB)
    submissions = parse_yaml(file.data, dict[str, _Submission], file.path, only=_KEYS)
    if not any(submission.submitters for submission in submissions.values()):
        raise InputError("{}: names no submitters", file.path)
    return submissions
