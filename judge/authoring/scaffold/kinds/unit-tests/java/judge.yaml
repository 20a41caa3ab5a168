# The student hands in this file. It may have any name; your tests know it by this one.
hand_in: [Digits.java]
# Each test in this file is graded by itself.
unit_tests: DigitsTest.java
# Your own answer, which must pass every test before anyone is graded.
solution: Digits.java
# Students see these tests. The others are hidden.
samples: [example]
