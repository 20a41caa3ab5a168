"""Gives a problem the unit tests that were found in the teacher's files, and says which files are public."""

import posixpath
from collections.abc import Sequence

from msgspec.structs import replace

from judge.model import Group, Harness, Problem, Test
from judge.problem.spec.harness import with_samples
from judge.problem.spec.judge_yaml import FILE_NAME
from judge.problem.spec.weights import weighted_root
from judge.support.messages import NOTHING, Message, joined


def with_unit_tests(problem: Problem, tests: Sequence[Test]) -> Problem:
    from judge.problem.spec.given_code import with_given_code

    harness, file = problem.harness, problem.folder / FILE_NAME
    assert harness
    files = {name: _files_called(name, harness) for name in harness.samples}
    named = set().union(*files.values())
    problem = replace(problem, root=Group("", _weighted(tests)))
    problem = with_samples(problem, [name for name in files if not files[name]], file)

    def is_sample(test: Test) -> bool:
        return test.visibility == "visible" if test.visibility else test.sample or test.suite_file in named

    problem = problem.with_each_test(lambda test: replace(test, sample=is_sample(test)))
    problem = replace(problem, root=Group("", tuple(with_given_code(problem.tests, harness.files))))
    if len({test.sample for test in problem.tests}) > 1:
        problem = _with_secrets(problem, harness, named)
    return (
        replace(problem, root=weighted_root(problem, harness.weights, file)) if harness.weights else problem
    )


def why_samples_are_mute(problem: Problem) -> Message:
    """How to part the public files from the secret ones; nothing if they are apart."""
    test = next((test for test in problem.tests if test.secrets_needed), None)
    if not test:
        return NOTHING
    if test.suite_file in test.secrets_needed:
        return Message(
            "{} holds both samples and hidden tests. Move the samples to a file of their own, "
            "list both files as `unit_tests`, and name the new one in `samples`",
            problem.folder / test.suite_file,
        )
    return Message(
        "the samples in {} need {}, which is secret. Name it in `samples` if students may read all of it, "
        "or else move what the samples need to a file of its own",
        problem.folder / test.suite_file,
        joined(test.secrets_needed, ", "),
    )


def _files_called(name: str, harness: Harness) -> set[str]:
    """A file or a folder, by its path from judge.yaml. A lone file of tests is run from its own folder."""
    path = posixpath.normpath(name).removeprefix("include/")
    found = {each for each in harness.files if f"{each}/".startswith(f"{path}/")}
    return found or (set() if harness.suite else harness.files.keys() & {posixpath.basename(path)})


def _weighted(tests: Sequence[Test]) -> tuple[Test, ...]:
    """As on Gradescope, where some tests have a weight the others earn nothing."""
    total = sum(test.worth or 0 for test in tests)
    return tuple(replace(test, worth=100 * (test.worth or 0) / total if total else None) for test in tests)


def _with_secrets(problem: Problem, harness: Harness, named: set[str]) -> Problem:
    """A file is public if all its tests are samples, `samples` names it, or only public tests use it."""
    from judge.problem.spec.secret_files import given_to_all, needed_by

    files = harness.files
    hidden = {test.suite_file for test in problem.tests if not test.sample}
    shown = {test.suite_file for test in problem.tests} - hidden
    needs = {name: needed_by([name], files) for name in shown}
    used_in_secret, used_in_public = needed_by(hidden, files), set().union(*needs.values())
    empty = {name for name, data in files.items() if not data.strip()}
    public = (shown | named | empty | (used_in_public - used_in_secret)) - hidden
    for_all = given_to_all(problem, hidden)

    def with_needs(test: Test) -> Test:
        needed = needs.get(test.suite_file, {test.suite_file}) | for_all if test.sample else set()
        return replace(test, secrets_needed=tuple(sorted(needed - public)))

    problem = problem.with_each_test(with_needs)
    mute = {test.suite_file for test in problem.tests if test.secrets_needed}
    if not shown - mute:
        return problem
    return replace(problem, harness=replace(harness, public=tuple(sorted(public - mute))))
