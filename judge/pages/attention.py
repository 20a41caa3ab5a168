"""What needs attention, with all that the teacher must see in order to settle it."""

from collections import defaultdict
from fractions import Fraction

from markupsafe import Markup

from judge.course.gradebook.grades import Row, worth
from judge.model import Attention, Candidate, GradedSubmission, Record, Results
from judge.pages import highlight
from judge.support.messages import Message

_MOST_FILES = 20  # of one item


class FileView(Record, frozen=True):
    path: str
    can_be_graded: bool
    listing: Markup  # empty for a file that is not text
    is_cut: bool
    was_graded: bool  # as the only attempt, so that choosing it accepts what it earned


class Item(Record, frozen=True):
    """Something that needs attention."""

    attention: Attention
    files: list[FileView]
    is_judge_error: bool = False
    can_be_accepted: bool = False
    would_count: Fraction | None = None  # if it is accepted: the best attempt, after its penalty
    texts: list[tuple[Message, str]] = []  # of the first test that the question is about, with their labels


class Attending:
    def __init__(self, results: Results, rows: list[Row]) -> None:
        self._candidates = results.candidates
        self._settings = results.settings
        self._graded = {(each.student, each.problem): each for each in results.submissions}
        self._tests = {(each.id, test.name): test for each in results.problems for test in each.tests}
        errors = [
            Attention(row.student.id, cell.problem, (), cell.submission.message)
            for row in rows
            for cell in row.cells
            if cell.state == "error" and cell.submission
        ]
        self.items = [*map(self._item, results.attention), *(Item(e, [], True) for e in errors)]
        self.items_of: dict[str, list[Item]] = defaultdict(list)
        for item in self.items:
            self.items_of[item.attention.student].append(item)

    def _item(self, attention: Attention) -> Item:
        graded = self._graded.get((attention.student, attention.problem))
        files = []
        for path in attention.files[:_MOST_FILES]:
            candidate = self._candidates.get(path, Candidate(can_be_graded=True))  # earlier results have none
            [(_, html, is_cut)] = highlight.listings({path: candidate.text})
            listing = html if candidate.text.strip() else Markup()
            was_graded = bool(graded and path == graded.file and not graded.other_attempts)
            files.append(
                FileView(path, candidate.can_be_graded, listing, is_cut or candidate.is_cut, was_graded)
            )
        if not (graded and (attention.earned is not None or (attention.is_choice and graded.other_attempts))):
            return Item(attention, files)
        scores = [
            worth(graded, self._settings),
            *(worth(each, self._settings) for each in graded.other_attempts),
        ]
        best = None if None in scores else max(score or Fraction(0) for score in scores)
        texts = self._texts(graded, attention)
        return Item(attention, files, can_be_accepted=True, would_count=best, texts=texts)

    def _texts(self, graded: GradedSubmission, attention: Attention) -> list[tuple[Message, str]]:
        for result in graded.tests:
            test = self._tests.get((graded.problem, result.name))
            is_asked = result.question and result.question in attention.reason.arguments
            if test and (result.group == attention.group if attention.group else is_asked):
                return [
                    (Message("Input"), test.input or test.args),
                    (Message("Expected output"), test.answer),
                    (Message("Program’s output"), result.output),
                ]
        return []
