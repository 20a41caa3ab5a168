# The student hands in this file. It may have any name; your tests know it by this one.
hand_in: [digits.py]
# Each test in this file is graded by itself.
unit_tests: test_digits.py
# Your own answer, which must pass every test before anyone is graded.
solution: model.py
# Students see these tests. The others are hidden.
samples: [test_example]
