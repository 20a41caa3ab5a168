"""Before anyone is graded: finds the unit tests, and tries the teacher's code and answers on the solution."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from judge.grade.host import Host
from judge.grade.job import Job
from judge.grade.preparation.examples import first_runnable, runnable
from judge.model import UNANSWERED, Example, Group, Harness, Judgement, Problem, Source, Test
from judge.problem.keys import ProblemKeys, setup_key
from judge.support.cache import digest
from judge.support.errors import CannotJudge, InputError
from judge.support.files import read_tree
from judge.support.messages import NOTHING, Message, joined

_VISIBILITIES = ("", "visible", "hidden", "after_due_date", "after_published")


def unit_tests_of(problem: Problem, host: Host) -> list[Test]:
    harness = problem.harness
    if not harness or harness.kind != "unit_tests":
        return []
    tests = (_under_junit if harness.entry.endswith(".java") else _under_pytest)(problem, harness, host)
    if not tests:
        files = ", ".join(harness.test_files)
        raise InputError("{}: {} holds no test that is switched on", problem.folder, files)
    return tests


def _under_junit(problem: Problem, harness: Harness, host: Host) -> list[Test]:
    from judge.grade.bindings import junit

    language = junit.with_libraries(host.languages.named("java"), harness.files.values())
    jars = [*(path for path in language.reads if path.endswith(".jar")), *map(str, problem.jars)]
    models = [data for each in problem.solutions[:1] for data in read_tree(each.path).values()]
    if package := junit.absent_library(harness, models, jars):
        raise InputError("{}: the tests import {}; name its library in `jars`", problem.folder, package)
    return junit.tests_in(harness)


def _under_pytest(problem: Problem, harness: Harness, host: Host) -> list[Test]:
    from judge.grade.exercises.unit_report import Event
    from judge.grade.exercises.unit_tests import UnitTests

    source = first_runnable(problem.solutions, host)[1] if problem.solutions else _empty(harness)
    key = digest("unit tests", setup_key(problem), source, host.toolchain_key(source))
    if not (found := host.cache.get(key, list[Event])):
        host.cache.put(key, found := UnitTests(Job(problem, source), host).found())
    tests = []
    for event in found:
        file, (weight, _, visibility) = event.key.partition("::")[0], event.output.rpartition(" ")
        name = f"{file}::{event.text}" if len(harness.test_files) > 1 else event.text
        if not re.fullmatch(r"(?:\d+\.?\d*(?:e-\d+)?)?", weight) or visibility not in _VISIBILITIES:
            raise InputError(
                "{}: the test {} needs a weight of 0 or more, and one of Gradescope's four visibilities",
                *(problem.folder, name),
            )
        test = Test(name, event.details.encode(), b"", selector=event.key, suite_file=file)
        tests.append(replace(test, worth=float(weight) if weight else None, visibility=visibility))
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
    # Only the teacher reads these results.
    unguarded = problem.with_each_test(lambda test: replace(test, secrets_needed=(), sample=False))
    is_mute = any(test.secrets_needed for test in problem.tests)
    _require_passed(grade(Job(unguarded if is_mute else problem, source)), example, problem, NOTHING)
    if problem.harness and problem.harness.public:
        samples = tuple(test for test in problem.tests if test.sample and not test.secrets_needed)
        advice = Message(
            "that is without the secret files; name in `samples` each file that the samples need"
        )
        judgement = grade(Job(replace(problem, root=Group("", samples)), source))
        _require_passed(judgement, example, problem, advice)
    host.cache.put(key, True)


def _require_passed(judgement: Judgement, example: Example, problem: Problem, advice: Message) -> None:
    """A unit test that gives partial credit may give less than all of it to the solution too."""
    if judgement.verdict == "JE":
        raise CannotJudge("{}: {}", example.path, judgement.message)
    if judgement.verdict == "CE":
        why = Message("{}: the solution does not compile: {}", example.path, judgement.message)
        raise InputError(joined([why, judgement.compiler_output.rstrip(), advice], "\n"))
    unit_tests = {test.name for test in problem.tests if test.selector}
    for result in judgement.tests:
        if result.verdict != "AC" and (result.fraction is None or result.name not in unit_tests):
            why = Message(
                "{}: the solution fails on {}: {}",
                example.path,
                Message("test {}", result.name),
                result.message,
            )
            raise InputError(joined([why, result.stderr.rstrip(), advice], "\n"))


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
