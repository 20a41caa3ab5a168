"""Lemon and LemonLime: source/STUDENT/, beside the contest's own files. `spec` reads its problems."""

from judge.course.systems.node import Node
from judge.course.systems.sheet import Sheet
from judge.course.systems.system import System, ignored
from judge.model import Attempt, Student
from judge.support.filenames import suffix
from judge.support.messages import Message


class Lemon(System):
    name = "lemon"
    gives_ids = False

    def read_download(self, folder: Node, sheet: Sheet | None) -> list[Attempt]:
        source = folder.child("source")
        if not source or not any(
            node.name == "data" or suffix(node.name) == ".cdf" for node in folder.children
        ):
            return []
        own = (file for node in folder.children if node is not source for file in node.files)
        return [
            *(Attempt(Student("" if node.is_file else node.label), node.content) for node in source.children),
            ignored(own, Message("It lies outside the contest's folder of sources.")),
        ]
