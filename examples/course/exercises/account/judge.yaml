hand_in: [account.py]
unit_tests: test_account.py
solution: model.py
samples: [test_starts_empty]
groups:
  TestDeposit: 40
  TestWithdraw: 60
