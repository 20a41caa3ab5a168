"""Where a class stands: the record, put through the gradebook, in the form of results.json."""

from collections.abc import Iterator
from sys import intern

from msgspec.structs import replace

from judge.course.classroom import Classroom
from judge.course.gradebook.answers import answers_in
from judge.course.gradebook.counting import count
from judge.course.gradebook.ruling import Policy, Ruling, paths_used, ruling_on
from judge.course.intake.owners import Roster
from judge.course.intake.programs import candidate_of
from judge.course.record import Grading
from judge.course.systems import SYSTEMS, System
from judge.course.work import with_twins, work_of
from judge.model import FORMAT_VERSION, Assignment, Candidate, Judged, Results, Submission
from judge.support.text import decode


class Standing:
    """It is worked out once, from the decisions as they are when it is made."""

    def __init__(self, classroom: Classroom, settings: Assignment, roster: Roster) -> None:
        self.classroom, self.settings, self.roster = classroom, settings, roster
        self.system = classroom.system
        policy = Policy(settings, tuple(classroom.problems), SYSTEMS.get(self.system, System()).knows_times)
        people = classroom.people(roster)
        works = with_twins(classroom, [work_of(classroom, student.id) for student in people.students])
        self.rulings = [ruling_on(work, classroom.decisions_of(work.student), policy) for work in works]
        # A student whose work is all withdrawn is gone, unless the roster or a score says otherwise.
        gone = {
            ruling.work.student
            for ruling in self.rulings
            if not (classroom.attempts_of(ruling.work.student) or ruling.work.student in people.enrolled)
            if not any(row.settles for row in ruling.overrides.values())
        }
        self.students = tuple(student for student in people.students if student.id not in gone)
        self.rulings = [
            replace(ruling, attention=[]) if ruling.work.student in gone else ruling
            for ruling in self.rulings
        ]
        used = {path for ruling in self.rulings for path in paths_used(ruling)}
        self.rulings.append(ruling_on(work_of(classroom, ""), classroom.decisions_of(""), policy, used))

    def competing(self) -> Iterator[Submission]:
        """Those that need a judgement."""
        entries = (entry for ruling in self.rulings for own in ruling.entries.values() for entry in own)
        return (entry.submission for entry in entries if entry.submission.key)

    def results(self, grading: Grading) -> Results:
        record = self.classroom.record
        versions = {each.summary.id: each.version for each in grading.problems}
        problems = tuple(each.summary for each in grading.problems)

        def judged(submission: Submission) -> Judged | None:
            kept = record.judgement(submission, versions[submission.problem])
            return _compact(kept.judged) if kept else None

        answers = answers_in(self.classroom.decisions_of(""))
        counted, attention = count(self.rulings, judged, problems, self.settings, answers)
        submissions = tuple(
            replace(
                graded,
                sources={
                    name: decode(data, each.encoding) for name, data in record.source(each).files.items()
                },
            )
            for each, graded in counted
        )
        asked = {path for item in attention for path in item.files}
        return Results(
            FORMAT_VERSION,
            self.settings.title or grading.title,
            grading.graded_at,
            self.system,
            problems,
            self.students,
            submissions,
            tuple(attention),
            tuple(row for ruling in self.rulings for row in ruling.overrides.values()),
            self.roster.worksheet,
            self.settings,
            grading.similar,
            tuple(row for ruling in self.rulings for row in ruling.listed),
            {path: shown for ruling in self.rulings for path, shown in self._candidates(ruling, asked)},
            grading.download,
            tuple(each for ruling in self.rulings for each in ruling.marking),
        )

    def _candidates(self, ruling: Ruling, asked: set[str]) -> Iterator[tuple[str, Candidate]]:
        chosen = [each.submission for each in ruling.work.named.values() if each.submission]
        for each in (*reversed(ruling.work.found.submissions), *chosen):
            for path, name in zip(each.paths, each.files.values(), strict=False):
                if path in asked:
                    yield path, candidate_of(decode(self.classroom.record.file(name)))
        yield from ((path, shown) for path, shown in ruling.work.found.candidates.items() if path in asked)


def _compact(judged: Judged) -> Judged:
    """A large class holds each test's name and each usual output once, not once for each student."""
    tests = (
        replace(test, name=intern(test.name), output=intern(test.output)) for test in judged.judgement.tests
    )
    return replace(judged, judgement=replace(judged.judgement, tests=tuple(tests)))
