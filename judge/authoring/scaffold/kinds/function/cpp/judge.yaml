# The student hands in this file. It may have any name; your calls know it by this one.
hand_in: [digits.cpp]
# Your own answer. What each call prints with it is what a student's must print.
solution: model.cpp
# Students see these tests. The others are hidden.
samples: [example]
calls:
  example: cout << digit_sum(123) << endl;
  zero: cout << digit_sum(0) << endl;
  negative: cout << digit_sum(-45) << endl;
  large: cout << digit_sum(999999999) << endl;
