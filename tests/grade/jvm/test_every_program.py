"""The whole differential test of the shared JVM, for `make test-long`."""

import pytest

from tests.grade.jvm.differential import compare
from tests.grade.jvm.programs import REFUSED, SHARED, STOPPED


@pytest.mark.parametrize("name", [*SHARED, *STOPPED, *REFUSED])
def test_a_shared_run_is_a_fresh_one(grader, name):
    compare(grader, name)
