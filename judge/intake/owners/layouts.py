"""Recognises a download's layout, and says whose each file is."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from judge.filenames import is_archive, is_binary, is_closed_archive, is_incidental, squash, stem, suffix
from judge.intake.matching import Matcher
from judge.intake.owners.gradescope import METADATA, read_gradescope
from judge.intake.owners.grouping import by_top, inside
from judge.intake.owners.spellings import Spellings, split_copy_mark
from judge.intake.owners.systems import read_system
from judge.model import Attempt, File, Student

# All are tried on squashed names.
_CLASS_NAME = re.compile(
    r".*(submissions?|export|download|handins?|students).*|class\d*|subs|source|.*[班级]"
)
_SECTION_NAME = re.compile(r".*班|(section|class|period|cohort)[a-z]?\d*[a-z]?")
_WORK_NAME = re.compile(
    r"((src|source|code|main|sol|solution|answer|app|program|project|proj|lib|include|utils?|helpers?|board"
    r"|tests?|lab|hw|homework|assignment|task|problem|ex|part|try|attempt|version|final|old|new|copy|backup"
    r"|build|bin|debug|release|docs?|第.题|实验.?|作业.?|题目.?|源?代码)\d{0,2}){0,3}|[a-z]?\d{0,2}"
)


@dataclass
class Layouts:
    matcher: Matcher
    source_suffixes: Collection[str]
    problems: Collection[str]  # those being graded
    _spellings: Spellings = field(init=False)

    def __post_init__(self) -> None:
        self._spellings = Spellings(self.one_problem)

    @property
    def one_problem(self) -> bool:
        return len(self.problems) == 1

    def read(self, files: list[File], name: str) -> tuple[str, list[Attempt]]:
        """The system and its attempts. `name` is the download's, without its suffix."""
        return self._read(files, name)

    def _read(self, files: list[File], name: str) -> tuple[str, list[Attempt]]:
        strays: list[File] = []
        while True:
            tops = by_top(files)
            work = {top: group for top, group in tops.items() if self._may_be_work(top, group)}
            found = self._recognise(tops, work)
            if not found and len(work) == 1:
                [(top, group)] = work.items()
                if self._is_wrapper(top, group, name):
                    strays += [file for file in files if file.parts[:1] != (top,)]
                    files, name = inside(group), stem(top) if is_archive(top) else top
                    continue
            if not found and self._are_sections(work):
                strays += [file for top, group in tops.items() if top not in work for file in group]
                found = self._read_sections(work)
            system, attempts = found or self._read_plain(tops, work, name)
            return system, [*attempts, Attempt(Student(""), strays)]

    def _may_be_work(self, top: str, group: list[File]) -> bool:
        is_folder = not group[0].is_loose
        return is_folder or suffix(top) in self.source_suffixes or is_archive(top) or is_closed_archive(top)

    def _recognise(
        self, tops: dict[str, list[File]], work: dict[str, list[File]]
    ) -> tuple[str, list[Attempt]] | None:
        if METADATA in tops:
            return "gradescope", read_gradescope(tops)
        if "source" in work and ("data" in work or any(suffix(top) == ".cdf" for top in tops)):
            contestants = by_top(inside(work["source"]))
            return "lemon", [self._owned(top, group, False) for top, group in contestants.items()]
        return read_system(tops, needed=len(work) // 2 + 1)

    def _are_sections(self, work: dict[str, list[File]]) -> bool:
        """Whether each folder holds a class of its own, as its name or its learning system shows."""
        classes = 0
        for top, group in work.items():
            tops = by_top(inside(group))
            system, attempts = read_system(tops, needed=len(tops) // 2 + 1) or ("", [])
            # Chaoxing's names, a number and a word, are also what students call their own files.
            if system != "chaoxing" and len({d.student.id for d in attempts} - {""}) > 1:
                classes += 1
            elif _SECTION_NAME.fullmatch(squash(stem(top))) and not group[0].is_loose:
                classes += self._is_class({k: v for k, v in tops.items() if self._may_be_work(k, v)})
            else:
                return False
        return len(work) > 1 and classes * 2 >= len(work)

    def _read_sections(self, work: dict[str, list[File]]) -> tuple[str, list[Attempt]]:
        sections = {top: self._read(inside(group), top) for top, group in work.items()}
        ids = Counter(key for _, found in sections.values() for key in {d.student.id for d in found} - {""})
        for top, (system, found) in sections.items():
            for attempt in found:
                if system == "folder" and ids[attempt.student.id] > 1:
                    attempt.student = Student(f"{top}/{attempt.student.id}")
        systems = {system for system, _ in sections.values()}
        attempts = [attempt for _, found in sections.values() for attempt in found]
        return systems.pop() if len(systems) == 1 else "folder", attempts

    def _is_wrapper(self, top: str, group: list[File], download: str) -> bool:
        """Whether the one folder that there is holds a class, and not one student's work."""
        if group[0].is_loose:
            return False
        tops = by_top(inside(group))
        work = {name: files for name, files in tops.items() if self._may_be_work(name, files)}
        if self._recognise(tops, work) or _CLASS_NAME.fullmatch(squash(top)):
            return True
        if self.matcher.exactly(top) and not self.one_problem:
            return False
        if len(work) == 1:
            [(name, files)] = work.items()
            is_namesake = squash(stem(top)) == squash(download) and not self._is_work_name(name)
            return not files[0].is_loose and (is_namesake or self._is_wrapper(name, files, ""))
        return self._is_class(work)

    def _is_class(self, work: dict[str, list[File]]) -> bool:
        sources = {
            top: [file for file in files if suffix(file.parts[-1]) in self.source_suffixes]
            for top, files in work.items()
        }
        # Two folders that each hold the same problem are two students', whatever they are called.
        solved = Counter(
            problem
            for top, files in sources.items()
            for problem in {p for f in files if f.parts[1:] for p in self.matcher.of_path(f.parts[1:], "")}
            if problem != self.matcher.exactly(top)
        )
        if max(solved.values(), default=0) > 1:
            return True
        named = Counter(problem for top in work for problem in self.matcher.named(stem(top)))
        if named.total() * 2 >= len(work) and max(named.values(), default=0) == 1:
            return False
        people = {stem(top) for top in work if not self._is_work_name(top)}
        return len(people) > 1 and len(people) * 2 > len(work)

    def _is_work_name(self, top: str) -> bool:
        return bool(_WORK_NAME.fullmatch(squash(self.matcher.without_problem(stem(top)))))

    def _read_plain(
        self, tops: dict[str, list[File]], work: dict[str, list[File]], name: str
    ) -> tuple[str, list[Attempt]]:
        if work and self._are_problems(work):
            return "folder", self._read_by_problem(tops, name)
        # Where each student has one loose file, a loose PDF is a student's too.
        loose = sum(group[0].is_loose or is_archive(top) for top, group in work.items())
        attempts = [self._owned(top, group, loose * 2 >= len(work)) for top, group in tops.items()]
        prefix = name.removesuffix("submissions")
        if name.endswith("-submissions") and work and all(top.startswith(prefix) for top in work):
            for attempt in attempts:
                attempt.student = Student(attempt.student.id, attempt.student.id.removeprefix(prefix))
            return "github", attempts
        return "folder", attempts

    def _are_problems(self, work: dict[str, list[File]]) -> bool:
        """Each is a problem that we know, or a folder that has students in common with one."""
        inner = {top: by_top(inside(group)) for top, group in work.items()}
        known = {top for top in work if self.matcher.exactly(stem(top))}
        # A folder with a problem's number may be a student's.
        classes = [inner[top] for top in known if not top.isdigit() and self._is_class(inner[top])]
        students = {stem(name) for names in classes for name in names if not self._is_work_name(name)}
        return all(top in known or not students.isdisjoint(map(stem, inner[top])) for top in work)

    def _read_by_problem(self, tops: dict[str, list[File]], name: str) -> list[Attempt]:
        """Only problems are at the top: it is PROBLEM/STUDENT.ext, or one student's own folder."""
        inner = {top: by_top(inside(group)) for top, group in tops.items() if not group[0].is_loose}
        if not any(self._is_class(students) for students in inner.values()):
            return [Attempt(Student(name), [file for group in tops.values() for file in group])]
        inner = {top: students for top, students in inner.items() if self.matcher.exactly(stem(top))}
        strays = [file for top, group in tops.items() if top not in inner for file in group]
        attempts = [Attempt(Student(""), strays)]
        for problem, students in inner.items():
            for top, group in students.items():
                attempt = self._owned(top, group, True)
                # Work that is filed under another problem is no stand-in for this one.
                files = attempt.files if self.matcher.exactly(stem(problem)) in self.problems else []
                attempt.files = [file.at(problem, *file.parts) for file in files]
                attempts.append(attempt)
        return attempts

    def _owned(self, top: str, group: list[File], documents_count: bool) -> Attempt:
        """STUDENT/..., STUDENT.ext or STUDENT_PROBLEM.ext."""
        if not (group[0].is_loose or is_archive(top)):
            return Attempt(Student(top), inside(group))
        is_document = documents_count and not (is_incidental(top) or is_binary(top))
        if not (is_document or group[0].flaw or self._may_be_work(top, group)):
            return Attempt(Student(""), group)
        student, copy_mark = split_copy_mark(stem(top))
        if not self.one_problem:
            student = self.matcher.without_problem(student) if self.matcher.named(student) else student
        return Attempt(Student(self._spellings.student(student, copy_mark)), group)
