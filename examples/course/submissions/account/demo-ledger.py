class Account:
    def __init__(self):
        self.entries = []

    @property
    def balance(self):
        return sum(self.entries)

    def deposit(self, amount):
        self.entries.append(amount)

    def withdraw(self, amount):
        if self.balance < amount:
            raise ValueError(amount)
        self.entries.append(-amount)


print(Account().balance)
