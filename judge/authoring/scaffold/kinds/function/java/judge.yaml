# The student hands in this file. It may have any name; your calls know it by this one.
hand_in: [Digits.java]
# Your own answer. What each call prints with it is what a student's must print.
solution: Digits.java
# Students see these tests. The others are hidden.
samples: [example]
calls:
  example: System.out.println(Digits.digitSum(123));
  zero: System.out.println(Digits.digitSum(0));
  negative: System.out.println(Digits.digitSum(-45));
  large: System.out.println(Digits.digitSum(999999999));
