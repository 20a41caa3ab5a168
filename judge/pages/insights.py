"""What the class as a whole did on a problem."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from judge.course.gradebook.grades import Row
from judge.model import ProblemSummary, Record, TestResult, TestSummary
from judge.pages.reveal import failed
from judge.support.messages import Message

_HARDEST_TESTS = 6


class Spread(Record, frozen=True):
    count: int
    mean: Fraction | None
    median: Fraction | None
    bins: list[int]  # 0-9, 10-19, ... 90-99, and 100


class HardTest(Record, frozen=True):
    test: TestSummary
    failed: int
    ran: int
    message: Message  # the commonest reason
    example: tuple[Row, int]  # a student who failed it for that reason, and its number on their page


class SameFailures(Record, frozen=True):
    """Students who failed exactly the same tests."""

    tests: tuple[str, ...]
    example: TestResult  # the first student's first failure
    rows: list[Row]


class Insight(Record, frozen=True):
    problem: ProblemSummary
    spread: Spread
    verdicts: list[tuple[str, int]]
    hardest: list[HardTest]
    same_failures: list[SameFailures]


def spread(scores: Sequence[Fraction | None]) -> Spread:
    known = [score for score in scores if score is not None]
    bins = Counter(min(max(int(score // 10), 0), 10) for score in known)
    mean, median = (statistics.mean(known), statistics.median(known)) if known else (None, None)
    return Spread(len(known), mean, median, [bins[index] for index in range(11)])


def insight(problem: ProblemSummary, column: int, rows: list[Row]) -> Insight:
    verdicts: Counter[str] = Counter()
    ran: Counter[str] = Counter()
    reasons: dict[str, Counter[Message]] = defaultdict(Counter)
    same_failures: dict[tuple[str, ...], SameFailures] = {}
    examples: dict[tuple[str, Message], tuple[Row, int]] = {}
    for row in rows:
        if not (submission := row.cells[column].submission):
            continue
        verdicts[submission.verdict] += 1
        if submission.verdict in ("CE", "JE"):
            continue
        ran.update(test.name for test in submission.tests if test.verdict)
        failures = []
        for number, test in enumerate(submission.tests, 1):
            if failed(test):
                failures.append(test)
                reasons[test.name][test.message] += 1
                examples.setdefault((test.name, test.message), (row, number))
        if failures:
            names = tuple(test.name for test in failures)
            same_failures.setdefault(names, SameFailures(names, failures[0], [])).rows.append(row)
    hard = [
        HardTest(test, counts.total(), ran[test.name], why, examples[test.name, why])
        for test in problem.tests
        if (counts := reasons.get(test.name))
        for why, _ in counts.most_common(1)
    ]
    return Insight(
        problem,
        spread([row.cells[column].score for row in rows]),
        verdicts.most_common(),
        sorted(hard, key=lambda test: -test.failed)[:_HARDEST_TESTS],
        sorted((c for c in same_failures.values() if len(c.rows) > 1), key=lambda same: -len(same.rows)),
    )
