aliases: []  # other names that students may give their files
reference: reference.py

# `judge gen . --recipe` writes these into data/. Each is a given input, or one drawn by the reference.
# It deletes nothing, so remove data/ first when you rename or drop a test.
recipe:
  sample/1: {input: "6\n"}
  secret/01-already-there: {input: "1\n"}
  secret/02-two-right-answers: {input: "2\n"}
  secret/03-no-way: {input: "0\n"}
  secret/04-only-doubling: {input: "8192\n"}
  secret/05-longest: {input: "8191\n"}
  secret/06-largest: {input: "10000\n"}
  secret/07-random-near: {depth: [4, 6], seed: 1}
  secret/08-random-near: {depth: [7, 9], seed: 2}
  secret/09-random: {depth: [10, 13], seed: 3}
  secret/10-random: {depth: [14, 17], seed: 4}
  secret/11-random-far: {depth: [18, 20], seed: 5}
  secret/12-random-far: {depth: [21, 23], seed: 6}
