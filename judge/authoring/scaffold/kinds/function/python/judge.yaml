# The student hands in this file. It may have any name; your calls know it by this one.
hand_in: [digits.py]
# Your own answer. What each call prints with it is what a student's must print.
solution: model.py
# Students see these tests. The others are hidden.
samples: [example]
calls:
  example: print(digit_sum(123))
  zero: print(digit_sum(0))
  negative: print(digit_sum(-45))
  large: print(digit_sum(999999999))
