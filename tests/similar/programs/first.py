import sys


def longest_run(values, n):
    """How many equal values stand side by side."""
    best = 0
    run = 0
    for i in range(n):
        if i > 0 and values[i] == values[i - 1]:
            run = run * 2 + values[i] % 7
        else:
            run = 1
        best = max(best, run)
    return best


def checksum(values, n):
    total = 17
    for k in range(2, n):
        total = (total * 31 + values[k] - values[k - 2]) % 1009
    return total


numbers = [int(word) for word in sys.stdin.read().split()]
print(longest_run(numbers, len(numbers)), checksum(numbers, len(numbers)))
