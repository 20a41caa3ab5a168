# The student hands in this file. It may have any name; your calls know it by this one.
hand_in: [digits.c]
# Your own answer. What each call prints with it is what a student's must print.
solution: model.c
# Students see these tests. The others are hidden.
samples: [example]
calls:
  example: printf("%d\n", digit_sum(123));
  zero: printf("%d\n", digit_sum(0));
  negative: printf("%d\n", digit_sum(-45));
  large: printf("%d\n", digit_sum(999999999));
