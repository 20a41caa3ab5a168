"""A submission as one reader may see it. Templates get these, so they cannot print what is hidden."""

from typing import Literal

from markupsafe import Markup
from msgspec.structs import replace

from judge.course.gradebook.grades import Cell
from judge.course.gradebook.marks import Note
from judge.model import GroupResult, ProblemSummary, Record, TestResult, TestSummary, Verdict
from judge.pages.highlight import lines_of
from judge.pages.reveal import failed, kind_of_crash, reason, revealed
from judge.problem.spec.weights import groups_of
from judge.support.messages import NOTHING, Message

Listings = list[tuple[str, Markup, bool]]


class TestView(Record, frozen=True):
    number: int
    verdict: Verdict | None
    result: TestResult | None  # None where the test is hidden
    test: TestSummary | None


class Section(Record, frozen=True):
    group: GroupResult | None  # None for the tests outside every group
    samples: bool
    tests: list[TestView]


class WorkView(Record, frozen=True):
    problem: ProblemSummary  # without its tests
    cell: Cell  # and its submission without theirs
    listings: Listings
    sections: list[Section] = []
    tests: list[TestView] = []
    first_failure: TestView | None = None
    featured: list[TestView] = []  # the first failing sample and secret test, as far as they are shown
    hidden_crash: Message = NOTHING  # its kind, where no secret test is shown
    time_ms: float | None = None  # the most that any test took
    memory_kb: int | None = None
    is_doubtful: bool = False  # every test that failed may be right all the same
    is_of_samples: bool = False  # its verdict says nothing of the other tests

    @property
    def placed_notes(self) -> dict[tuple[str, int], list[Note]]:
        """By file and line. Those that are on no line which is shown are under ("", 0)."""
        notes, placed = self.cell.marks.notes, dict[tuple[str, int], list[Note]]()
        lengths = {name: len(lines_of(html)) for name, html, _ in self.listings if notes}
        for note in notes:
            # A lone file is the same program under any name.
            name = next(iter(lengths)) if len(lengths) == 1 else note.made.file
            is_shown = 0 < note.made.line <= lengths.get(name, 0)
            placed.setdefault((name, note.made.line) if is_shown else ("", 0), []).append(note)
        return placed

    @property
    def is_explained(self) -> bool:
        """A shown test has the cause of the verdict, which general advice could only contradict."""
        verdict = self.cell.submission and self.cell.submission.verdict
        shown = (view.result for view in self.featured if view.result and view.verdict == verdict)
        return any(result.plain_cause or verdict == "RE" for result in shown)


def work(
    problem: ProblemSummary,
    summaries: dict[str, TestSummary],
    cell: Cell,
    listings: Listings,
    reveal: Literal["none", "first", "all"],
    *,
    for_teacher: bool = False,
) -> WorkView:
    problem = replace(problem, tests=())
    submission = cell.submission
    if not submission:
        return WorkView(problem, cell, listings)
    samples = {name for name, test in summaries.items() if test.sample}
    shown = revealed(submission, samples, reveal)

    def sayable(message: Message, verdict: Verdict | None) -> Message:
        """The judge's own failure may come from a checker that quotes other tests, or its own source."""
        return message if for_teacher or verdict != "JE" else NOTHING

    groups = {group.name: Section(group, False, []) for group in submission.groups}
    sample_section, other_section = Section(None, True, []), Section(None, False, [])
    views, failures = [], []
    featured: dict[bool, TestView] = {}
    for number, result in enumerate(submission.tests, 1):
        view = TestView(number, result.verdict, None, None)
        if result.name in shown:
            said = replace(result, message=sayable(reason(result, submission), result.verdict))
            view = TestView(number, result.verdict, said, summaries.get(result.name))
        folder = result.name
        while (folder := folder.rpartition("/")[0]) and folder not in groups:
            pass
        if not folder and result.name not in samples:  # judge.yaml's groups go by any beginning of a name
            folder = max(groups_of(result.name, groups), key=len, default="")
        groups.get(folder, sample_section if result.name in samples else other_section).tests.append(view)
        views.append(view)
        if failed(result):
            failures.append(view)
            if view.result:
                featured.setdefault(result.name in samples, view)
    crash = next((test for test in submission.tests if test.verdict == "RE"), None)
    message = sayable(submission.message, submission.verdict)
    return WorkView(
        problem,
        replace(cell, submission=replace(submission, tests=(), message=message)),
        listings,
        [section for section in (sample_section, *groups.values(), other_section) if section.tests],
        views,
        next(iter(failures), None),
        list(featured.values()),
        Message("On a hidden test: {}", kind_of_crash(crash, submission))
        if crash and reveal == "none" and crash.name not in shown
        else NOTHING,
        max((test.time_ms for test in submission.tests if test.time_ms is not None), default=None),
        max((test.memory_kb for test in submission.tests if test.memory_kb is not None), default=None),
        submission.verdict == "WA" and all(test.question for test in submission.tests if failed(test)),
    )
