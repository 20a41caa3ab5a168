"""How a download is laid out. Where it could be read in two ways, the teacher is asked."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from judge.course.intake.owners.naming import Naming
from judge.course.intake.owners.spellings import unify
from judge.course.systems import SYSTEMS, Node, Sheet, System
from judge.model import Attempt, Student
from judge.support.errors import InputError
from judge.support.filenames import is_archive, is_compiled, is_incidental, squash
from judge.support.messages import Message, counted, joined
from judge.support.text import printable

LAYOUTS = ("folders", "files", "problems", "sections", "one-student", *SYSTEMS)
NO_SYSTEM = "folder"

_SECTION = re.compile(r".*班|(section|class|period|cohort)[a-z]?\d*[a-z]?")  # tried on squashed names


@dataclass
class Ownership:
    layout: str
    attempts: list[Attempt]  # a file that is in none of them is nobody's
    system: str = NO_SYSTEM

    @property
    def students(self) -> set[str]:
        return {attempt.student.id for attempt in self.attempts} - {""}

    @property
    def owners(self) -> dict[str, str]:
        return {file.path: attempt.student.id for attempt in self.attempts for file in attempt.files}


class Ambiguous(Exception):
    def __init__(self, *readings: Ownership) -> None:
        """The first reading is the careful one: what it cannot place, it leaves for the teacher."""
        self.readings = readings

    @property
    def question(self) -> Message:
        first, second = (reading.owners for reading in self.readings)
        paths = [*second, *first]
        path = next((path for path in paths if first.get(path) != second.get(path)), paths[0])
        lines = [Message("can be read in two ways; say which with --layout")]
        for reading, owners in zip(self.readings, (first, second), strict=True):
            count = counted("{} student", "{} students", len(reading.students))
            example = Message("{} is nobody's", printable(path))
            if owner := owners.get(path):
                example = Message("{} belongs to {}", printable(path), printable(owner))
            lines.append(Message("--layout {}: {}; {}", reading.layout, count, example))
        return joined(lines, "\n  ")


@dataclass
class Layouts:
    naming: Naming
    problems: Collection[str]  # those being graded
    sheet: Sheet | None

    def read(self, root: Node, layout: str = "", *, is_section: bool = False) -> Ownership:
        chain = self._wrappers(root)
        if layout:
            reading = self._as_told(chain, layout)
        else:
            found = filter(None, map(self._by_system, chain))
            reading = next(found, None) or self._by_shape(self._class_folder(chain), is_section)
        # A problem's name on a wrapper says what the files are for.
        labels = [node.name for node in chain[1:] if self.naming.problem_of(node) in self.problems]
        for attempt in reading.attempts if labels and len(self.problems) > 1 else ():
            attempt.files = [file.at(*labels, *file.parts) for file in attempt.files]
        return reading

    # Which folder holds the class

    def _wrappers(self, root: Node) -> list[Node]:
        """The download, and then each folder that is all there is in the one before."""
        chain = [root]
        is_outside = True  # of any student's folder, so that a stray main.c does not count
        while True:
            work = self.naming.work_in(chain[-1])
            work = [node for node in work if not (is_outside and node.is_file) or self.naming.is_person(node)]
            if len(work) != 1 or work[0].is_file:
                return chain
            chain += work
            is_outside &= not self.naming.is_person(work[0])

    def _class_folder(self, chain: list[Node]) -> Node:
        """The innermost, unless it holds only one student's work and a wrapper has that student's name."""
        naming, innermost = self.naming, chain[-1]
        levels = [innermost, *filter(naming.problem_of, innermost.children)]
        has_enrolled = any(map(naming.is_enrolled, naming.work_in(innermost)))
        is_class = has_enrolled or any(map(naming.holds_class, levels))
        for parent, node in pairwise(chain):
            if naming.is_enrolled(node) and not any(map(naming.is_enrolled, node.children)):
                return parent
        for parent, node in pairwise(chain):
            if not is_class and naming.is_person(node) and node.label != parent.label:
                return parent
        return innermost if is_class or any(map(naming.people_in, levels)) else chain[0]

    # Which layout it has

    def _as_told(self, chain: list[Node], layout: str) -> Ownership:
        if system := SYSTEMS.get(layout):
            readings = (self._as_system(folder, system) for folder in chain)
            return next((each for each in readings if each.students), None) or self._sections(
                chain[-1], layout
            )
        if layout == "one-student":
            return self._one_student(chain[:2][-1])
        folder = self._class_folder(chain)
        if layout == "files":
            is_packed = any(is_archive(node.name) for node in chain[chain.index(folder) + 1 :])
            return self._files(folder if is_packed else chain[-1])
        if all(node.is_file for node in folder.children) and folder is not chain[0]:
            folder = chain[chain.index(folder) - 1]
        readers = {"folders": self._folders, "problems": self._problems, "sections": self._sections}
        return readers[layout](folder)

    def _by_system(self, folder: Node) -> Ownership | None:
        for system in SYSTEMS.values():
            reading = self._as_system(folder, system)
            if not any(
                attempt.student.id or not file.ignored
                for attempt in reading.attempts
                for file in attempt.files
            ):
                continue
            explained = reading.owners
            rest = [node for node in self.naming.work_in(folder) if node.files[0].path not in explained]
            others = sum(map(self.naming.is_person, rest))
            if system.is_unmistakable or not others:
                return reading
            # One name may fit by chance, and one file may have been added by hand.
            if len(reading.students) > 1 and others > 1:
                raise Ambiguous(reading, self._files(folder))
            if len(reading.students) > 1:
                return reading
        return None

    def _by_shape(self, folder: Node, is_section: bool) -> Ownership:
        work = self.naming.work_in(folder)
        if by_problem := self._if_problems(folder, work):
            return by_problem
        if work and all(self.naming.problem_of(node) or _is_main(node) for node in work):
            return self._one_student(folder)
        sections = None if is_section else self._if_sections(folder, work)
        return sections or self._folders_or_files(folder, work)

    def _if_problems(self, folder: Node, work: list[Node]) -> Ownership | None:
        """Each folder is a problem that we know, or has students in common with one."""
        naming = self.naming
        known = [node for node in work if naming.problem_of(node)]
        others = [node for node in work if not (node.is_file or naming.problem_of(node))]
        people = {name for node in known for name in naming.people_in(node)}
        fits = people and not any(people.isdisjoint(naming.people_in(node)) for node in others)
        if not any(map(naming.holds_class, known)):
            return self._problems(folder) if fits and not any(node.is_file for node in work) else None
        if not fits:
            raise Ambiguous(self._problems(folder), self._folders(folder))
        return self._problems(folder)

    def _if_sections(self, folder: Node, work: list[Node]) -> Ownership | None:
        naming = self.naming
        folders = [node for node in work if not node.is_file]
        if len(folders) < 2 or not any(map(self._holds_class, folders)):
            return None
        named = [node for node in folders if _SECTION.fullmatch(squash(node.label))]
        if all((node in named and naming.people_in(node)) or self._is_download(node) for node in folders):
            return self._sections(folder)
        # Students call their files alike, or after themselves; sections have different people.
        inner = [
            {name for name in naming.people_in(node) if squash(node.label) not in squash(name)}
            for node in folders
        ]
        is_apart = min(map(len, inner)) > 1 and len(set().union(*inner)) == sum(map(len, inner))
        has_enrolled = all(any(map(naming.is_enrolled, node.children)) for node in folders)
        is_possible = is_apart or has_enrolled or (len(named) > 1 and all(map(self._holds_class, named)))
        if is_possible and not any(map(naming.is_enrolled, folders)):
            raise Ambiguous(self._folders(folder), self._sections(folder))
        return None

    def _folders_or_files(self, folder: Node, work: list[Node]) -> Ownership:
        naming = self.naming
        packed = {node for node in work if is_archive(node.name)}
        loose = [node for node in work if node.is_file and node not in packed]
        if not any(naming.has_source(node) for node in work if not (node.is_file or node in packed)):
            unnamed = {node for node in loose if _is_main(node) or not squash(naming.who(node))}
            return self._files(folder, {node for node in unnamed if not naming.is_enrolled(node)})
        # Beside students' folders, a loose source may be one more student's, or the teacher's own.
        people = list(filter(naming.is_person, loose))
        if 2 * len(people) > len(work):  # a class of single files, in which a few have projects
            return self._files(folder, set(loose) - set(people))
        if any(naming.has_source(node) and not naming.is_signed(node) for node in people):
            raise Ambiguous(self._folders(folder), self._files(folder))
        return self._folders(folder, people)

    def _holds_class(self, node: Node) -> bool:
        return self.naming.holds_class(self._wrappers(node)[-1])

    def _is_download(self, node: Node) -> bool:
        """Whether it is a system's. One name is not enough where a student might have typed it."""
        try:
            return any(
                len(self._as_system(folder, system).students) > (0 if system.has_own_ids else 1)
                for folder in (node, self._wrappers(node)[-1])
                for system in SYSTEMS.values()
            )
        except InputError:  # a student's file that only has the name of a system's
            return False

    # Each layout

    def _as_system(self, folder: Node, system: System) -> Ownership:
        sheet = self.sheet if self.sheet and self.sheet.system == system.name else None
        return Ownership(system.name, system.read_download(folder, sheet), system.name)

    def _one_student(self, folder: Node) -> Ownership:
        return Ownership("one-student", [Attempt(Student(folder.label), folder.content)])

    def _folders(self, folder: Node, signed: Iterable[Node] = ()) -> Ownership:
        nodes = [node for node in folder.children if not node.is_file or is_archive(node.name)]
        nodes += [node for node in folder.children if node.is_file and node.files[0].flaw]  # such as a link
        return Ownership("folders", self._attempts(list(dict.fromkeys([*nodes, *signed]))))

    def _files(self, folder: Node, unnamed: Collection[Node] = ()) -> Ownership:
        return Ownership(
            "files", self._attempts([node for node in self._handed_in(folder) if node not in unnamed])
        )

    def _problems(self, folder: Node) -> Ownership:
        folders = [node for node in folder.children if not node.is_file]
        folders = [node for node in folders if self.problems and self.naming.problem_of(node)] or folders
        places = [(problem, node) for problem in folders for node in self._handed_in(problem)]
        attempts = self._attempts([node for _, node in places])
        for (problem, _), attempt in zip(places, attempts, strict=True):
            attempt.files = [file.at(problem.name, *file.parts) for file in attempt.files]
            if self.problems and self.naming.problem_of(problem) not in ("", *self.problems):
                rule = Message("It is for a problem that is not being graded.")
                attempt.files = [replace(file, ignored=rule) for file in attempt.files]
        return Ownership("problems", attempts)

    def _sections(self, folder: Node, layout: str = "") -> Ownership:
        sections = {}
        for node in folder.children:
            if not node.is_file and layout:
                sections[node.name] = self._as_system(node, SYSTEMS[layout])
            elif not node.is_file:
                try:
                    sections[node.name] = self.read(node, is_section=True)
                except Ambiguous as doubt:
                    sections[node.name] = doubt.readings[0]
        uses = Counter(student for section in sections.values() for student in section.students)
        for name, section in sections.items():
            for attempt in section.attempts:
                if section.system == NO_SYSTEM and uses[attempt.student.id] > 1:
                    attempt.student = Student(f"{name}/{attempt.student.id}")
        systems = {section.system for section in sections.values() if section.students}
        attempts = [attempt for section in sections.values() for attempt in section.attempts]
        return Ownership("sections", attempts, systems.pop() if len(systems) == 1 else NO_SYSTEM)

    def _handed_in(self, folder: Node) -> list[Node]:
        """Where students hand in loose files, a PDF is a student's too."""
        work = set(self.naming.work_in(folder))
        return [n for n in folder.children if n in work or not (is_incidental(n.name) or is_compiled(n.name))]

    def _attempts(self, nodes: list[Node]) -> list[Attempt]:
        """A folder's name is an id as it stands. In a file's name, the student may have added the problem."""
        named = [node for node in nodes if node.is_file or is_archive(node.name)]
        matcher = None if len(self.problems) == 1 else self.naming.matcher
        ids = dict(zip(named, unify([node.label for node in named], matcher), strict=True))
        return [
            Attempt(Student(ids[node]), list(node.files))
            if node in ids
            else Attempt(Student(node.name), node.content)
            for node in nodes
        ]


def _is_main(node: Node) -> bool:
    return node.is_file and node.label.casefold() == "main"
