# The student hands in this file. It may have any name; your tests know it by this one.
hand_in: [Digits.java]
# Each test in these files is graded by itself.
unit_tests: [SamplesTest.java, HiddenTest.java]
# Your own answer, which must pass every test before anyone is graded.
solution: Digits.java
# Students may read all of this file. The other is secret.
samples: [SamplesTest.java]
