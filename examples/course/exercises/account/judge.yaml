hand_in: [account.py]
unit_tests: [test_samples.py, test_account.py]
solution: model.py
samples: [test_samples.py]
groups:
  TestDeposit: 40
  TestWithdraw: 60
