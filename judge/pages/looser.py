"""Tells the teacher of programs that fail only because of how outputs are compared."""

from collections import Counter
from collections.abc import Iterator

from judge.model import Judgement, Record, Results
from judge.support.messages import Message, counted


class NewlyPassed(Record, frozen=True):
    student: str
    answer: str
    output: str


class Advice(Record, frozen=True):
    message: Message
    outputs: list[NewlyPassed]  # the first failure of each program


def looser_comparisons(results: Results) -> Iterator[Advice]:
    """For each problem the setting that passes the most programs, and then any that passes others."""
    for problem in results.problems:
        answers = {test.name: test.answer for test in problem.tests}
        programs = [(e, _passing_settings(e)) for e in results.submissions if e.problem == problem.id]
        counts = Counter(setting for _, settings in programs for setting in settings)
        advised: set[str] = set()
        for setting, count in counts.most_common():
            passed = [each for each, settings in programs if setting in settings]
            if not advised.issuperset(each.student for each in passed):
                advised.update(each.student for each in passed)
                failures = ((e.student, next(t for t in e.tests if t.verdict != "AC")) for e in passed)
                outputs = [NewlyPassed(who, answers.get(t.name, ""), t.output) for who, t in failures]
                yield Advice(_advice(problem.id, count, setting.splitlines()), outputs)


def _passing_settings(judgement: Judgement) -> list[str]:
    """Those that would pass every test that it failed, the least loose first."""
    failures = [test.passes_with for test in judgement.tests if test.verdict != "AC"]
    return [each for each in failures[0] if all(each in other for other in failures)] if failures else []


def _advice(problem: str, count: int, lines: list[str]) -> Message:
    quoted = [Message("`{}`", line) for line in lines]
    advice = counted(
        "{} program that fails would pass every test with {} in judge.yaml",
        "{} programs that fail would pass every test with {} in judge.yaml",
        count,
        quoted[0] if len(quoted) == 1 else Message("{} and {}", *quoted),
    )
    return Message("{}: {}. If such output is right, put that in and grade again.", problem, advice)
