import pytest
from account import Account


@pytest.fixture
def account():
    account = Account()
    account.deposit(50)
    return account


class TestDeposit:
    def test_adds_up(self, account):
        account.deposit(5)
        assert account.balance == 55


class TestWithdraw:
    @pytest.mark.parametrize("amount", [20, 50])
    def test_within_the_balance(self, account, amount):
        account.withdraw(amount)
        assert account.balance == 50 - amount

    def test_too_much(self, account):
        with pytest.raises(ValueError):
            account.withdraw(51)
        assert account.balance == 50
