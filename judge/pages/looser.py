"""Tells the teacher of programs that fail only because of how outputs are compared."""

from collections import Counter
from collections.abc import Iterator

from judge.model import Judgement, Results
from judge.support.messages import Message, counted


def looser_comparisons(results: Results) -> Iterator[Message]:
    """For each problem the setting that passes the most programs, and then any that passes others."""
    for problem in results.problems:
        programs = [_passing_settings(each) for each in results.submissions if each.problem == problem.id]
        counts = Counter(setting for settings in programs for setting in settings)
        # A tolerance also passes some wrong results, so it is never the first advice.
        for setting, count in sorted(counts.most_common(), key=lambda each: "tolerance" in each[0]):
            if any(setting in settings for settings in programs):
                programs = [settings for settings in programs if setting not in settings]
                yield _advice(problem.id, count, setting.splitlines())


def _passing_settings(judgement: Judgement) -> list[str]:
    """Those that would pass every test that it failed, the least loose first."""
    failures = [test.passes_with for test in judgement.tests if test.verdict != "AC"]
    return [each for each in failures[0] if all(each in other for other in failures)] if failures else []


def _advice(problem: str, count: int, lines: list[str]) -> Message:
    quoted = [f"`{line}`" for line in lines]
    advice = counted(
        "{} program that fails would pass every test with {} in judge.yaml",
        "{} programs that fail would pass every test with {} in judge.yaml",
        count,
        quoted[0] if len(quoted) == 1 else Message("{} and {}", *quoted),
    )
    return Message("{}: {}. If such output is right, put that in and grade again.", problem, advice)
