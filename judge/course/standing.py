"""Where a class stands: the record, put through the gradebook, in the form of results.json."""

from collections.abc import Iterator
from sys import intern

from msgspec.structs import replace

from judge.course.classroom import Classroom
from judge.course.gradebook.answers import answers_in
from judge.course.gradebook.counting import count, passed_in
from judge.course.gradebook.ruling import Policy, Ruling, alone, paths_used, ruling_on
from judge.course.intake.owners import Roster
from judge.course.intake.programs import candidate_of
from judge.course.record import Grading
from judge.course.systems import SYSTEMS, System
from judge.course.work import with_twins, work_of
from judge.model import FORMAT_VERSION, Assignment, Candidate, Judged, Results, Student, Submission, Work
from judge.support.text import decode


class Standing:
    """Each student's is worked out when it is first needed, and holds until `forget`."""

    def __init__(self, classroom: Classroom, settings: Assignment, roster: Roster) -> None:
        self.classroom, self.settings, self.roster = classroom, settings, roster
        self.system = classroom.system
        knows_times = SYSTEMS.get(self.system, System()).knows_times
        self._policy = Policy(settings, tuple(classroom.problems), knows_times)
        self.people = classroom.people(roster)
        everyone = [student.id for student in self.people.students]
        downloaded = [work_of(classroom, each) for each in everyone if classroom.last_download_of(each)]
        works = with_twins(classroom, downloaded)
        self._twins = {work.student: work.twin for work in works}
        self._rulings = {work.student: self._ruling_on(work) for work in works}
        self._passed: set[tuple[str, str]] = set()  # problems and tests
        self.students = tuple(student for student in self.people.students if not self._is_gone(student.id))

    def ruling(self, student: str) -> Ruling:
        """With the empty id, on the files that are nobody's."""
        if student not in self._rulings:
            work = replace(work_of(self.classroom, student), twin=self._twins.get(student, ""))
            self._rulings[student] = self._ruling_on(work)
        return self._rulings[student]

    def forget(self, student: str) -> None:
        self._rulings.pop(student, None)

    @property
    def rulings(self) -> list[Ruling]:
        own = [(self.ruling(each.id), self._is_gone(each.id)) for each in self.people.students]
        return [*(replace(each, attention=[]) if is_gone else each for each, is_gone in own), self.ruling("")]

    def _ruling_on(self, work: Work) -> Ruling:
        takers = (
            () if work.student else {each.student for each in self.classroom.decisions if each.kind == "file"}
        )
        used = {path for student in takers if student for path in paths_used(self.ruling(student))}
        return ruling_on(work, self.classroom.decisions_of(work.student), self._policy, used)

    def _is_gone(self, student: str) -> bool:
        """A student whose work is all withdrawn is, unless the roster or a score says otherwise."""
        if student in self.people.enrolled or self.classroom.attempts_of(student):
            return False
        return not any(row.settles for row in self.ruling(student).overrides.values())

    def competing(self) -> Iterator[Submission]:
        """Those that need a judgement."""
        entries = (entry for ruling in self.rulings for own in ruling.entries.values() for entry in own)
        return (entry.submission for entry in entries if entry.submission.key)

    def results(self, grading: Grading) -> Results:
        return self._results(grading, self.students, self.rulings)

    def results_of(self, student: Student, grading: Grading, only: Submission | None = None) -> Results:
        """With one student in them; given `only`, as if that were their one attempt."""
        ruling = self.ruling(student.id)
        rulings = [alone(only, ruling, self._policy)] if only else [ruling, self.ruling("")]
        return self._results(grading, (student,), rulings)

    def nobodys_results(self, grading: Grading) -> Results:
        return self._results(grading, (), [self.ruling("")])

    def learns_from(self, results: Results) -> bool:
        """Whether this student is the first to pass a test that no solution proves, which others wait for."""
        unproven, before = {each.id for each in results.problems if each.is_unproven}, len(self._passed)
        self._passed |= passed_in(each for each in results.submissions if each.problem in unproven)
        return len(self._passed) > before

    def _results(self, grading: Grading, students: tuple[Student, ...], rulings: list[Ruling]) -> Results:
        record = self.classroom.record
        versions = {each.summary.id: each.version for each in grading.problems}
        problems = tuple(each.summary for each in grading.problems)

        def judged(submission: Submission) -> Judged | None:
            kept = record.judgement(submission, versions[submission.problem])
            return _compact(kept.judged) if kept else None

        answers = answers_in(self.classroom.decisions_of(""))
        counted, attention = count(rulings, judged, problems, self.settings, answers, passed=self._passed)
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
            students,
            submissions,
            tuple(attention),
            tuple(row for ruling in rulings for row in ruling.overrides.values()),
            self.roster.worksheet,
            self.settings,
            grading.similar,
            tuple(row for ruling in rulings for row in ruling.listed),
            {path: shown for ruling in rulings for path, shown in self._candidates(ruling, asked)},
            grading.download,
            tuple(each for ruling in rulings for each in ruling.marking),
            record.fact("released", str) or "",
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
