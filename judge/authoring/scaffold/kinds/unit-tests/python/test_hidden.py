import pytest
from digits import digit_sum


@pytest.mark.parametrize(("n", "total"), [(0, 0), (999999999, 81)])
def test_extremes(n, total):
    assert digit_sum(n) == total


def test_negative():
    assert digit_sum(-45) == 9
