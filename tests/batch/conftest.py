import pytest

from tests.helpers import SUM_C, SUM_PY, sum_tests, write


@pytest.fixture
def course(tmp_path):
    """A problem `sum` and a class of three."""
    sum_tests(tmp_path / "sum")
    write(tmp_path / "class", {"a.c": SUM_C, "b.py": SUM_PY, "c.py": "print(2)"})
    return tmp_path
