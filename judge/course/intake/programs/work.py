"""From all of one student's attempts to what is graded, what needs attention, and what is ignored."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.course.intake import reasons
from judge.course.intake.programs.leftovers import Leftover
from judge.course.intake.programs.program import FoundProgram
from judge.course.intake.programs.sorting import SortedAttempt
from judge.model import Attention, Choice, Fate, File, Handin
from judge.support.filenames import is_compiled, is_incidental
from judge.support.messages import Message


class Question(NamedTuple):
    """What the teacher is asked about a file."""

    path: str
    problem: str
    reason: Message
    bears_on: frozenset[str]  # the problems whose grades the answer could change


@dataclass
class StudentWork:
    """One student's. With the empty id, it is the files that are nobody's."""

    student: str
    attempts: Sequence[SortedAttempt]  # the latest first
    handins: dict[str, Handin] = field(default_factory=dict)  # by problem, as is `paths`
    paths: dict[str, list[str]] = field(default_factory=dict)  # of each hand-in's files
    questions: list[Question] = field(default_factory=list)
    rules: dict[str, Message] = field(default_factory=dict)  # by path: why it is ignored, if it is

    def hand_in(self, problem: str, program: FoundProgram, index: int) -> None:
        self.paths[problem] = [file.path for file in program.files]
        self.handins[problem] = self.handin_of(problem, program, index)

    def handin_of(self, problem: str, program: FoundProgram, index: int) -> Handin:
        attempt, earlier = self.attempts[index].attempt, len(self.attempts) - 1 - index
        choice = program.choice
        if strays := list(self._strays(problem, program, index)):
            paths = [file.path for file in (program.files[0], *strays)]
            paths += choice.files if choice else ()
            choice = Choice("full marks", tuple(dict.fromkeys(paths)), reasons.SPLIT)
        return Handin(
            self.student,
            problem,
            program.files[0].path,
            program.source,
            attempt.late,
            attempt.submitted_at,
            earlier,
            choice,
        )

    def _strays(self, problem: str, program: FoundProgram, index: int) -> Iterator[File]:
        """What other attempts hold of the program: files that it lacks, and those sent again on their own."""
        own = {file.parts[-1]: file.data for file in self.attempts[index].attempt.files if file.parts}
        for place, other in enumerate(self.attempts):
            if place == index or (place < index and problem in other.programs):
                continue
            spare = {left.file for left in other.leftovers} if place < index else set()
            for file in other.files_that_fit(program):
                if file.parts[-1] not in own or (file in spare and file.data != own[file.parts[-1]]):
                    yield file

    def attention(self) -> list[Attention]:
        items: dict[tuple[str, Message], dict[str, None]] = {}
        for question in self.questions:
            items.setdefault((question.problem, question.reason), {})[question.path] = None
        return [
            Attention(self.student, problem, tuple(paths), why) for (problem, why), paths in items.items()
        ]

    def fates(self) -> list[Fate]:
        fates = [
            Fate(path, "graded", self.student, key) for key, paths in self.paths.items() for path in paths
        ]
        fates += [Fate(q.path, "listed", self.student, q.problem, q.reason) for q in self.questions]
        told = {fate.path for fate in fates}
        return fates + [
            Fate(path, "ignored", self.student, "", rule)
            for path, rule in self.rules.items()
            if path not in told
        ]


def work_of(attempts: Sequence[SortedAttempt], problems: Collection[str]) -> StudentWork:
    """For each problem, the latest attempt that holds it counts."""
    work = StudentWork(attempts[0].attempt.student.id, attempts)
    work.rules = {file.path: file.ignored for a in attempts for file in a.attempt.files if file.ignored}
    if not work.student:
        return _nobodys(work, frozenset(problems))
    leftovers: list[Leftover] = []
    wanted = set(problems)
    for index, attempt in enumerate(attempts):
        later = list(leftovers)
        for problem, program in attempt.programs.items():
            work.rules |= {file.path: reasons.REPLACED for file in program.files}
            if problem not in wanted:
                continue
            if rivals := [left.file for left in later if left.may_be_work_for(problem)]:
                leftovers += [
                    Leftover(f, problem, "always", "superseded") for f in (program.files[0], *rivals)
                ]
            else:
                work.hand_in(problem, program, index)
        for left in attempt.leftovers:
            is_current = bool(wanted) and left.problem in ("", *wanted)
            work.rules[left.file.path] = left.rule if is_current else reasons.REPLACED
            if is_current and left.is_listed != "never":
                leftovers.append(left)
        wanted -= attempt.programs.keys()
        wanted -= {left.problem for left in attempt.leftovers if left.cause == "several"}
    work.questions = _questions(leftovers, frozenset(problems), work.handins.keys())
    return work


def _nobodys(work: StudentWork, problems: frozenset[str]) -> StudentWork:
    for file in (file for attempt in work.attempts for file in attempt.attempt.files):
        if not (file.is_folder or file.ignored):
            work.rules[file.path] = reasons.INCIDENTAL
            if not (is_incidental(file.parts[-1]) or is_compiled(file.parts[-1])):
                work.questions.append(Question(file.path, "", reasons.NO_STUDENT, problems))
    return work


def _questions(
    leftovers: list[Leftover], problems: frozenset[str], graded: Collection[str]
) -> list[Question]:
    ungraded = problems.difference(graded)
    missing = ungraded - {left.problem for left in leftovers if left.cause in ("several", "superseded")}
    has_more = bool(graded) or any(left.is_listed != "if there is nothing else" for left in leftovers)
    questions = []
    for left in leftovers:
        file, problem, is_listed, cause = left
        bears_on = frozenset([problem]) if problem else problems
        if is_listed != "always":
            bears_on &= missing
        if not bears_on or (is_listed == "if there is nothing else" and has_more):
            continue
        if bears_on.isdisjoint(ungraded):  # no grade waits for it
            is_spare = cause in ("no problem", "two problems", "other problem")
            questions.append(Question(file.path, "", reasons.SPARE if is_spare else left.reason, bears_on))
        else:
            questions.append(Question(file.path, problem, left.reason, bears_on))
    return questions
