from account import Account


def test_starts_empty():
    assert Account().balance == 0
