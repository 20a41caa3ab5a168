"""The teacher's code around a submission, without its secret files."""

from msgspec.structs import replace

from judge.model import Harness, Problem
from judge.problem.spec.secret_files import files_for_calls
from judge.problem.spec.unit_tests import why_samples_are_mute
from judge.support.errors import InputError


def public_harness(problem: Problem) -> Harness | None:
    harness, tests = problem.harness, problem.tests
    if not harness or harness.kind not in ("calls", "unit_tests") or all(test.sample for test in tests):
        return harness
    if not any(test.sample for test in tests):
        return replace(harness, files={})
    if harness.kind == "calls":
        return replace(
            harness, files=files_for_calls(harness, [test for test in tests if test.sample], tests)
        )
    if why := why_samples_are_mute(problem):
        raise InputError("a handout holds only public files, but {}", why)
    return harness.only_public()
