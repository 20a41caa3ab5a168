from digits import digit_sum


def test_example():
    assert digit_sum(123) == 6
