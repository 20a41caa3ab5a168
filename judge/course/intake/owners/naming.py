"""What a name in a download stands for: a person, or a piece of work."""

import re
from collections import Counter
from collections.abc import Iterator

from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.owners.people import directory_of, ids_in
from judge.course.intake.owners.roster import Roster
from judge.course.systems import Node
from judge.model import File
from judge.program.sources.code import Kinds
from judge.program.sources.unwrapping import NOTEBOOK, plain_name
from judge.support.filenames import is_archive, is_closed_archive, is_incidental, squash, suffix

# Nothing in their shape tells ann/src/ from lab1/ann/. Tried on squashed names.
_WORK = re.compile(
    r"((src|source|code|main|solution|answer|app|program|project|lib|include|utils?|helpers?|tests?|lab|hw"
    r"|homework|assignment|task|problem|part|attempt|version|v(?=\d)|final|old|new|copy|backup|build|bin"
    r"|debug|release|docs?|submissions?|第.题|实验.?|作业.?|题目.?|源?代码)\d{0,2}){0,3}"
)
_USED = re.compile(
    rb"""\b(?:import|from|include|require|uses|new|extends)\b[ ("'./]{1,5}(\w+)|\b([A-Z]\w*)\."""
)


class Naming:
    def __init__(self, matcher: ProblemMatcher, kinds: Kinds, roster: Roster) -> None:
        self.matcher = matcher
        self._suffixes = {end for end, kind in kinds.items() if kind} | {NOTEBOOK}
        self._roster = directory_of(roster)

    def work_in(self, folder: Node) -> list[Node]:
        """The children that could be a student's work: all but loose files that hold no code."""
        return [
            node
            for node in folder.children
            if not node.is_file
            or is_archive(node.name)
            or is_closed_archive(node.name)
            or self.has_source(node)
        ]

    def has_source(self, node: Node) -> bool:
        return any(map(self._is_source, node.files))

    def problem_of(self, node: Node) -> str:
        return self.matcher.exactly(node.label)

    def is_enrolled(self, node: Node) -> bool:
        name = self.who(node)
        return bool(self._roster.by_name(name)) or any(map(self._roster.by_id, (name, *ids_in(name))))

    def is_person(self, node: Node) -> bool:
        name = self.who(node)
        return self.is_enrolled(node) or not (_WORK.fullmatch(squash(name)) or self.matcher.exactly(name))

    def is_signed(self, node: Node) -> bool:
        """Whether the name shows that it is a person's, by the roster, a student number or ann_sum.py."""
        is_plain = self.is_enrolled(node) or ids_in(self.who(node)) or self.matcher.named(node.label)
        return bool(is_plain) and self.is_person(node)

    def people_in(self, folder: Node) -> set[str]:
        """The people that a folder's children name. What a source there uses is part of its program."""
        work = self.work_in(folder)
        used = {name for node in work if node.is_file for name in _names_used(node)}
        return {
            self.who(node).casefold()
            for node in work
            if self.is_enrolled(node) or (self.is_person(node) and node.label not in used)
        }

    def holds_class(self, folder: Node) -> bool:
        """It names several people or student numbers, or two of its folders hold the same problem."""
        solved = Counter(problem for node in folder.children for problem in self._problems_in(node))
        numbers = {
            ids[0]
            for node in folder.children
            if (ids := ids_in(self.who(node))) and not is_incidental(node.name)
        }
        return max(solved.values(), default=0) > 1 or len(numbers) > 1 or len(self.people_in(folder)) > 1

    def _problems_in(self, node: Node) -> set[str]:
        paths = (file.parts[1:] for file in node.files if file.parts[1:] and self._is_source(file))
        named = {problem for path in paths for problem in self.matcher.of_path(path, "")}
        return named - {self.problem_of(node)}

    def _is_source(self, file: File) -> bool:
        return not file.is_folder and suffix(plain_name(file.parts[-1])) in self._suffixes

    def who(self, node: Node) -> str:
        """What is left of the name without a problem's."""
        return self.matcher.without_problem(node.label)


def _names_used(node: Node) -> Iterator[str]:
    for match in _USED.finditer(node.files[0].data or b""):
        if (name := (match[1] or match[2]).decode()) != node.label:
            yield name
