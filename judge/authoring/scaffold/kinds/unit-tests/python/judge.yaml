# The student hands in this file. It may have any name; your tests know it by this one.
hand_in: [digits.py]
# Each test in these files is graded by itself.
unit_tests: [test_samples.py, test_hidden.py]
# Your own answer, which must pass every test before anyone is graded.
solution: model.py
# Students may read all of this file. The other is secret.
samples: [test_samples.py]
