"""Without a solution, nothing shows that the teacher's calls, driver or unit tests are right."""

from collections.abc import Sequence

from judge.model import Attention, Problem, Submission
from judge.support.messages import Message, counted

_NAMED = 5


def unproven_tests(problem: Problem, submissions: Sequence[Submission]) -> list[Attention]:
    """A test that nobody passes may be the teacher's mistake, so every grade waits."""
    if problem.solutions or not problem.harness or problem.harness.kind == "program":
        return []
    graded = [each for each in submissions if each.problem == problem.id and each.verdict != "JE"]
    passed = {test.name for each in graded for test in each.tests if test.verdict == "AC"}
    names = [test.name for test in problem.tests if test.name not in passed]
    why = Message(
        "no student passes {}, so the mistake may be in the exercise; "
        "to settle it, name your own program as the `solution` in judge.yaml",
        counted("{} test ({})", "{} tests ({})", len(names), ", ".join(names[:_NAMED])),
    )
    return [
        Attention(each.student, problem.id, (each.file,), why, earned=each.score or 0)
        for each in graded
        if names
    ]
