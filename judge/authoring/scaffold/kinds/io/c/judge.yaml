# Your own answer. It is run on each X.in, and what it prints whatever the input is no part of the answer.
solution: model.c
# A student's output must have the answer's numbers, in any words. Or: contains, tokens, lines, exact.
compare: numbers
# Under tokens, lines and exact too, a program may open with prompts of its own.
prompts: free
# Students see these tests. The others are hidden.
samples: [whole]
