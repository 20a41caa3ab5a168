# Your own answer. It is run on each X.in, and its prompts are left out of the answer.
solution: model.cpp
# A student's output must end with the answer's numbers, in any words. Or: contains, tokens, lines, exact.
compare: numbers
# Students see these tests. The others are hidden.
samples: [whole]
