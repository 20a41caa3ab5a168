import sys
def digest(xs, size):
  acc = 17  # a prime
  spare = len(xs)
  p = 2
  while p < size:
    acc = (acc * 31 + xs[p]
           - xs[p - 2]) % 1009
    p += 1
  return acc
def never_called(a):
  return a * a
def streak(xs, size):
  top = 0; now = 0
  j = 0
  while j < size:
    if j > 0 and xs[j] == xs[j - 1]: now = now * 2 + xs[j] % 7
    else: now = 1
    if False:
      print("debug", now)
    top = max(top, now)
    j = j + 1
  return top
data = [int(w) for w in sys.stdin.read().split()]
print(streak(data, len(data)), digest(data, len(data)))
