"""Before anyone is graded: finds the unit tests, and tries the teacher's code and answers on the solution."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from judge.grade.host import Host
from judge.grade.job import Job
from judge.grade.preparation.examples import first_runnable, runnable
from judge.model import UNANSWERED, Group, Harness, Judgement, Problem, Source, Test
from judge.problem.keys import ProblemKeys, setup_key
from judge.support.cache import digest
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import Message, joined


def unit_tests_of(problem: Problem, host: Host) -> list[Test]:
    from judge.grade.bindings import junit
    from judge.grade.exercises.unit_tests import UnitTests

    harness = problem.harness
    if not harness or harness.kind != "unit_tests":
        return []
    if harness.entry.endswith(".java"):
        tests = junit.tests_in(harness)
    else:
        source = first_runnable(problem.solutions, host)[1] if problem.solutions else _empty(harness)
        key = digest("unit tests", setup_key(problem), source, host.toolchain_key(source))
        if not (found := host.cache.get(key, list[tuple[str, str, str]])):
            host.cache.put(key, found := UnitTests(Job(problem, source), host).found())
        tests = [Test(name, code.encode(), b"", selector=selector) for selector, name, code in found]
    if not tests:
        raise InputError("{}: {} holds no test that is switched on", problem.folder, harness.entry)
    return tests


def _empty(harness: Harness) -> Source:
    return Source(dict.fromkeys(harness.hand_in, b""), harness.hand_in[0])


def _require_work(problem: Problem, harness: Harness, host: Host, grade: Callable[[Job], Judgement]) -> None:
    """Only a solution can say that `abs` in a call is to be the student's own."""
    source = _empty(harness)
    key = digest("needs work", ProblemKeys.of(problem), host.toolchain_key(source))
    if not host.cache.get(key, bool):
        for result in grade(Job(problem, source)).tests:
            if result.verdict == "AC":
                raise InputError(
                    "{}: an empty file passes the test {}; name your own program as the `solution`, so that "
                    "the judge knows what students must write",
                    *(problem.folder, result.name),
                )
        host.cache.put(key, True)


def require_solution_passes(problem: Problem, host: Host, grade: Callable[[Job], Judgement]) -> None:
    if not problem.solutions:
        if problem.harness and problem.harness.kind == "calls":
            _require_work(problem, problem.harness, host, grade)
        return
    example, source = first_runnable(problem.solutions, host)
    key = digest("passes", ProblemKeys.of(problem), source, host.toolchain_key(source))
    if host.cache.get(key, bool):
        return
    judgement = grade(Job(problem, source))
    if judgement.verdict == "JE":
        raise CannotJudge("{}: {}", example.path, judgement.message)
    if judgement.verdict == "CE":
        why = Message("{}: the solution does not compile: {}", example.path, judgement.message)
        raise InputError(joined([why, judgement.compiler_output.rstrip()], "\n"))
    for result in judgement.tests:
        if result.verdict != "AC":
            why = Message(
                "{}: the solution fails on {}: {}",
                example.path,
                Message("test {}", result.name),
                result.message,
            )
            raise InputError(joined([why, result.stderr.rstrip()], "\n"))
    host.cache.put(key, True)


def require_answers_agree(
    written: Problem, completed: Problem, host: Host, grade: Callable[[Job], Judgement]
) -> None:
    """Only a wrong answer counts: a solution that is slow, crashes or cannot run shows no answer wrong."""
    given = {test.name for test in written.tests if test.answer != UNANSWERED or test.expected}
    if not given or written.checker.interactive:
        return
    tests = {test.name: test for test in completed.tests if test.name in given}
    # In one plain group, so that a failure skips no other test.
    problem = replace(completed, root=Group("", tuple(tests.values())), languages=(), forbid=())
    for example, source in runnable(problem.solutions, host)[0].items():
        key = digest("agrees", ProblemKeys.of(problem), source, host.toolchain_key(source))
        if host.cache.get(key, bool):
            continue
        judgement = grade(Job(problem, source))
        for result in judgement.tests:
            if result.verdict == "WA" and not (result.question or result.fraction or result.points):
                test, where = tests[result.name], Message("test {}", result.name)
                why = Message("{}: the solution fails on {}: {}", example.path, where, result.message)
                files = [str(each) for each in (test.answer, test.expected) if isinstance(each, Path)]
                advice = Message("correct the solution or {}", ", ".join(files) or where)
                raise InputError(joined([why, advice], "\n"))
        if judgement.verdict != "JE":
            host.cache.put(key, True)
