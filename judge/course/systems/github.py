"""GitHub Classroom: SLUG-submissions/, with a clone called SLUG-LOGIN for each student."""

from judge.course.systems.node import Node
from judge.course.systems.sheet import Sheet
from judge.course.systems.system import System
from judge.model import Attempt, Student


class GitHub(System):
    name = "github"
    is_unmistakable = False
    gives_ids = False

    def read_download(self, folder: Node, sheet: Sheet | None) -> list[Attempt]:
        prefix = folder.label.removesuffix("submissions")
        clones = [node for node in folder.children if not node.is_file]
        if not (
            folder.label.endswith("-submissions") and all(node.name.startswith(prefix) for node in clones)
        ):
            return []
        return [
            Attempt(Student(node.label, node.label.removeprefix(prefix)), node.content) for node in clones
        ]
