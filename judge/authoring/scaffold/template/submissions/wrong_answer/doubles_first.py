"""Doubles while it can and then adds, which is seldom the shortest way."""

target = int(input())
doublings = max(target.bit_length() - 1, 0)
buttons = "D" * doublings + "A" * (target - 2**doublings)
print(f"{len(buttons)} {buttons}" if target else -1)
