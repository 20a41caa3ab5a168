"""A submission as one reader may see it. Templates get these, so they cannot print what is hidden."""

from typing import Literal

from markupsafe import Markup
from msgspec.structs import replace

from judge.model import GroupResult, ProblemSummary, Record, TestResult, TestSummary, Verdict
from judge.report.gradebook import Cell
from judge.report.reveal import failed, reason, revealed


class Case(Record, frozen=True):
    number: int
    verdict: Verdict | None
    result: TestResult | None  # None where the test is hidden
    test: TestSummary | None


class Section(Record, frozen=True):
    group: GroupResult | None  # None for the tests outside every group
    samples: bool
    cases: list[Case]


class Work(Record, frozen=True):
    problem: ProblemSummary  # without its tests
    cell: Cell  # and its submission without theirs
    listings: list[tuple[str, Markup, bool]]
    sections: list[Section] = []
    cases: list[Case] = []
    first_failure: Case | None = None
    first_shown_failure: Case | None = None
    time_ms: float | None = None  # the most that any test took
    memory_kb: int | None = None


def work(
    problem: ProblemSummary,
    tests: dict[str, TestSummary],
    cell: Cell,
    listings: list[tuple[str, Markup, bool]],
    reveal: Literal["none", "first", "all"],
) -> Work:
    problem = replace(problem, tests=())
    submission = cell.submission
    if not submission:
        return Work(problem, cell, listings)
    samples = {name for name, test in tests.items() if test.sample}
    shown = revealed(submission, samples, reveal)
    groups = {group.name: Section(group, False, []) for group in submission.groups}
    sample_section, other_section = Section(None, True, []), Section(None, False, [])
    cases, failures = [], []
    for number, result in enumerate(submission.tests, 1):
        if result.name in shown:
            result = replace(result, message=reason(result, submission))
            case = Case(number, result.verdict, result, tests.get(result.name))
        else:
            case = Case(number, result.verdict, None, None)
        folder = result.name
        while (folder := folder.rpartition("/")[0]) and folder not in groups:
            pass
        groups.get(folder, sample_section if result.name in samples else other_section).cases.append(case)
        cases.append(case)
        if failed(result):
            failures.append(case)
    return Work(
        problem,
        replace(cell, submission=replace(submission, tests=())),
        listings,
        [section for section in (sample_section, *groups.values(), other_section) if section.cases],
        cases,
        next(iter(failures), None),
        next((case for case in failures if case.result), None),
        max((test.time_ms for test in submission.tests if test.time_ms is not None), default=None),
        max((test.memory_kb for test in submission.tests if test.memory_kb is not None), default=None),
    )
