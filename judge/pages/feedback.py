"""What a student's page says, as plain text for the systems that take no page."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from judge.course.gradebook.grades import Cell, Row, number
from judge.course.systems import Feedback, ProgramFeedback
from judge.model import ProblemSummary, Results
from judge.pages import views
from judge.pages.failures import failure_lines
from judge.pages.names import on_disk, page_names
from judge.pages.wording import STATES, VERDICTS, Wording, terms_of
from judge.support.messages import Message, joined

_COMPILER_LINES = 40


class FeedbackWriter:
    def __init__(self, results: Results) -> None:
        self._results = results
        self._wording = Wording(results)
        self._say = self._wording.say
        self._tests = {each.id: {test.name: test for test in each.tests} for each in results.problems}

    @cached_property
    def _pages(self) -> dict[str, str]:
        return page_names(self._results.students)

    def feedback(self, row: Row, out: Path, *, with_sources: bool) -> Feedback:
        programs = [
            ProgramFeedback(cell.submission.file, cell.submission.sources, self._text(row, problem, cell))
            for problem, cell in zip(self._results.problems, row.cells, strict=True)
            if cell.submission and with_sources
        ]
        page = out / "students" / on_disk(self._pages[row.student.id])
        return Feedback(row.student, page, self.summary(row), programs)

    def summary(self, row: Row) -> str:
        lines = [self._say(Message("Total: {} / 100", number(row.total)))]
        for problem, cell in zip(self._results.problems, row.cells, strict=True):
            outcome = VERDICTS[cell.submission.verdict] if cell.submission else ""
            state = STATES[cell.state] if cell.state != "graded" else outcome
            grade = "" if cell.score is None else f"{number(cell.score)} / 100"
            said = joined([grade, state, *(Message("{} {}", *term) for term in terms_of(cell))], "; ")
            lines.append(self._say(Message("{}: {}", self._wording.title(problem), said)))
            lines.append(cell.override.comment if cell.override else "")
            lines += map(self._say, _remarks(cell))
        return "\n".join(filter(None, [*lines, row.comment]))

    def _text(self, row: Row, problem: ProblemSummary, cell: Cell) -> str:
        work = views.work(problem, self._tests[problem.id], cell, [], self._results.settings.reveal)
        heading = self._say(Message("Feedback on {}", self._results.title))
        return "\n\n".join(filter(None, [heading, self.summary(row), *self._details(work)]))

    def _details(self, work: views.WorkView) -> Iterator[str]:
        say, submission = self._wording.translator, work.cell.submission
        if not submission:
            return
        passed = sum(view.verdict == "AC" for view in work.tests)
        tally = Message("{} of {} tests passed", passed, len(work.tests))
        outcome = joined([VERDICTS[submission.verdict], tally if submission.verdict != "CE" else ""])
        yield say(Message("{}: {}", self._wording.title(work.problem), outcome))
        yield from map(say, (submission.message, *submission.notes))
        if submission.verdict == "CE":
            yield "\n".join(submission.compiler_output.splitlines()[:_COMPILER_LINES])
        for view in work.featured:
            if result := view.result:
                heading = say(Message("{}: {}", say.name(result.name), VERDICTS[result.verdict]))
                yield "\n".join([heading, *failure_lines(result, view.test, say)])
        if work.first_failure and not work.featured and submission.verdict != "CE":
            yield say(Message("The tests that failed are hidden."))
        if work.hidden_crash:
            yield say(work.hidden_crash)


def _remarks(cell: Cell) -> Iterator[Message]:
    has_several_files = cell.submission and len(cell.submission.sources) > 1
    for note in cell.marks.notes:
        cost = f" ({note.criterion} −{number(note.points)})" if note.points else ""
        line = Message("line {}: {}", note.made.line, note.text + cost)
        place = Message("{}: {}", note.made.file, line) if has_several_files else line
        yield place if note.made.line else Message("{}", note.text + cost)
    for said in cell.marks.second_look:
        who = Message("Request for a second look") if said.kind == "request" else Message("Marker’s reply")
        yield Message("{}: {}", who, said.value)
