"""Chaoxing (超星学习通): an archive or a document for each student, named NUMBER-NAME."""

import re

from judge.course.systems.node import Node
from judge.course.systems.sheet import Sheet
from judge.course.systems.system import System
from judge.model import Attempt, Student
from judge.support.filenames import is_incidental

_NUMBER = re.compile(r"[A-Za-z]{0,3}\d{4,}[A-Za-z0-9]*")
_ENTRY = re.compile(
    rf"(?P<id>{_NUMBER.pattern})-(?P<name>.+?)(?:-\d+|-[0-9a-f]{{16,}})?\.(?i:zip|rar|7z|docx?|pdf)", re.S
)


class Chaoxing(System):
    name = "chaoxing"
    is_unmistakable = False

    def read_download(self, folder: Node, sheet: Sheet | None) -> list[Attempt]:
        attempts: dict[str, Attempt] = {}
        for node in folder.children:
            if entry := _ENTRY.fullmatch(node.name):
                student = Student(entry["id"], entry["name"])
                attempt = attempts.setdefault(student.id, Attempt(student))
                if attempt.student != student:
                    return []  # a number in front of several names is a class's or a problem's
                attempt.files += node.content
            elif _NUMBER.match(node.name) and not is_incidental(node.name):
                return []  # students named these files themselves, and not all in one way
        return list(attempts.values())
