"""What a student may see of their own work. Every page and reply for a student is made from this."""

from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from judge.course.gradebook import grades
from judge.course.gradebook.grades import Cell, Row
from judge.model import GradedSubmission, Results, Submission
from judge.pages import views
from judge.pages.reveal import failed
from judge.pages.views import TestView, WorkView
from judge.serve.served import Served
from judge.serve.window import has_ended_for_all, is_released_for
from judge.support.messages import NOTHING

Level = Literal["none", "samples", "score", "released", "staff"]


class Sight:
    def __init__(self, served: Served, student: str, at: datetime, *, is_staff: bool = False) -> None:
        self.served, self.student, self._at = served, student, at
        is_released = is_released_for(served, student, at)
        self.level: Level = "staff" if is_staff else "released" if is_released else served.settings.feedback
        self.has_score = self.level not in ("none", "samples")
        self.is_final = self.level in ("released", "staff")

    def row(self) -> Row | None:
        """None where nothing that depends on the score may be shown."""
        return self._row(self.served.results_of(self.student)) if self.has_score else None

    def counts(self, submission: Submission, row: Row | None) -> bool:
        counted = (
            next((c.submission for c in row.cells if c.problem == submission.problem), None) if row else None
        )
        return bool(
            counted and (counted.file, counted.submitted_at) == (submission.file, submission.submitted_at)
        )

    def work(
        self, submission: Submission, row: Row | None, listings: views.Listings | None = None
    ) -> WorkView | None:
        """Of one attempt. None before it is judged, and where not even the samples may be shown."""
        if self.level == "none":
            return None
        is_counted = self.is_final and self.counts(submission, row)
        if not (row and is_counted):
            row = self._provisional(self.served.results_of(self.student, submission))
        cell = next(each for each in row.cells if each.problem == submission.problem)
        if not cell.submission:
            return None
        problem = self.served.problems[submission.problem]
        listings = listings or []
        tests = self.served.tests[problem.id]
        if self.level == "staff":
            return views.work(problem, tests, cell, listings, "all", for_teacher=True)
        if is_counted and has_ended_for_all(self.served, self._at):
            return views.work(problem, tests, cell, listings, self.served.settings.reveal)
        return self._of_samples(cell, cell.submission, listings)

    def _row(self, results: Results) -> Row:
        return grades.rows(results)[0] if self.is_final else self._provisional(results)

    def _provisional(self, results: Results) -> Row:
        """By the tests and the deadline alone: the teacher's marks and words wait for the release."""
        return grades.rows(grades.by_tests_alone(results))[0]

    def _of_samples(self, cell: Cell, whole: GradedSubmission, listings: views.Listings) -> WorkView:
        """Times, memory, the kind of a crash and the place of a failure could spell out a hidden test."""
        tests = self.served.tests[cell.problem]
        samples = tuple(
            t for t in whole.tests if t.name in tests and tests[t.name].sample and not t.is_concealed
        )
        seen = replace(whole, tests=samples, groups=(), other_attempts=(), questions=(), doubts=())
        first = next((test.verdict for test in samples if test.verdict not in ("AC", None)), None)
        if whole.verdict != "CE" and not first:
            seen = replace(seen, notes=())  # they are chosen by how the hidden tests went
        failures = [test for test in (whole.tests if self.has_score else samples) if failed(test)]
        is_doubtful = bool(failures) and all(test.question for test in failures)
        if not self.has_score:
            verdict = "CE" if whole.verdict == "CE" else first or "AC"
            message = whole.message if verdict == "CE" else NOTHING
            seen = replace(seen, verdict=verdict, score=None, unrounded_score=None, message=message)
            cell = Cell(cell.problem, "graded", None, seen, None)
        view = views.work(
            self.served.problems[cell.problem], tests, replace(cell, submission=seen), listings, "none"
        )
        return replace(
            view,
            first_failure=view.first_failure or (TestView(0, None, None, None) if failures else None),
            is_doubtful=is_doubtful,
            is_of_samples=not self.has_score,
        )
