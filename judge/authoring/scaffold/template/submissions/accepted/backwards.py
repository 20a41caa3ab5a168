"""Works back from the target, halving whenever it can."""

target = int(input())
buttons = ""
while target > 1:
    if target % 2 or target == 2:
        target, buttons = target - 1, "A" + buttons
    else:
        target, buttons = target // 2, "D" + buttons
print(f"{len(buttons)} {buttons}" if target else -1)
